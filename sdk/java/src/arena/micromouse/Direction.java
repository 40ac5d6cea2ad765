package arena.micromouse;

/** {@code values()} goes clockwise from up. */
public enum Direction {
    UP(0, 1), RIGHT(1, 0), DOWN(0, -1), LEFT(-1, 0);

    static final Direction[] ALL = values();

    final int across;
    final int upward;

    Direction(int across, int upward) {
        this.across = across;
        this.upward = upward;
    }

    /** A quarter turn clockwise. */
    public Direction turnRight() {
        return ALL[(ordinal() + 1) % 4];
    }

    /** A half turn. */
    public Direction opposite() {
        return ALL[(ordinal() + 2) % 4];
    }

    /** A quarter turn anticlockwise. */
    public Direction turnLeft() {
        return ALL[(ordinal() + 3) % 4];
    }
}
