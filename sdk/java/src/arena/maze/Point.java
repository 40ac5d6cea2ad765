package arena.maze;

/** Where a room is drawn. */
public final class Point {
    /** Grows to the right. */
    public final double x;
    /** Grows downward. */
    public final double y;

    /** The point (x,y). */
    public Point(double x, double y) {
        this.x = x;
        this.y = y;
    }

    @Override
    public String toString() {
        return "(" + x + "," + y + ")";
    }
}
