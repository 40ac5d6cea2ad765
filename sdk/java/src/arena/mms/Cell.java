package arena.mms;

/** (0,0) is the bottom-left cell. Cells sort column by column. */
public final class Cell implements Comparable<Cell> {
    /** Grows to the east. */
    public final int x;
    /** Grows to the north. */
    public final int y;

    /** The cell (x,y). */
    public Cell(int x, int y) {
        this.x = x;
        this.y = y;
    }

    /** The next cell that way, which may lie outside the maze. */
    public Cell step(Heading heading) {
        return step(heading, 1);
    }

    /** The cell {@code length} cells away. */
    public Cell step(Heading heading, int length) {
        return new Cell(x + heading.eastward * length, y + heading.northward * length);
    }

    @Override
    public int compareTo(Cell other) {
        return x == other.x ? Integer.compare(y, other.y) : Integer.compare(x, other.x);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Cell && compareTo((Cell) other) == 0;
    }

    @Override
    public int hashCode() {
        return 1021 * x + y;
    }

    @Override
    public String toString() {
        return "(" + x + "," + y + ")";
    }
}
