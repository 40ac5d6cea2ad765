package arena.minesweeper;

/** (0,0) is the top-left cell. Cells sort row by row. */
public final class Cell implements Comparable<Cell> {
    /** Grows to the right. */
    public final int x;
    /** Grows downward. */
    public final int y;

    /** The cell (x,y). */
    public Cell(int x, int y) {
        this.x = x;
        this.y = y;
    }

    @Override
    public int compareTo(Cell other) {
        return y == other.y ? Integer.compare(x, other.x) : Integer.compare(y, other.y);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Cell && compareTo((Cell) other) == 0;
    }

    @Override
    public int hashCode() {
        return 1021 * y + x;
    }

    @Override
    public String toString() {
        return "(" + x + "," + y + ")";
    }
}
