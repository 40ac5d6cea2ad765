package arena.micromouse;

/** (0,0) is the bottom-left cell. Cells sort column by column. */
public final class Cell implements Comparable<Cell> {
    /** Grows to the right. */
    public final int x;
    /** Grows upward. */
    public final int y;

    /** The cell (x,y). */
    public Cell(int x, int y) {
        this.x = x;
        this.y = y;
    }

    /** The next cell that way, which may lie outside the maze. */
    public Cell step(Direction direction) {
        return step(direction, 1);
    }

    /** The cell {@code length} cells away. */
    public Cell step(Direction direction, int length) {
        return new Cell(x + direction.across * length, y + direction.upward * length);
    }

    /** The distance in cells, were there no walls. */
    public int manhattan(Cell other) {
        return Math.abs(x - other.x) + Math.abs(y - other.y);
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
