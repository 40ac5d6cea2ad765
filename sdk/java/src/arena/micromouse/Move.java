package arena.micromouse;

/** {@code new Move(Direction.UP, 2)}, or {@code Move.endExploration()}. */
public final class Move {
    /** The most cells that one step covers. */
    public static final int LONGEST_MOVE = 3;

    /** Which way it goes. */
    public final Direction direction;
    /** In cells. */
    public final int length;
    /** Whether it is {@link #endExploration}. */
    public final boolean endsExploration;

    /** 0 to 3 cells, for one step. A move that would cross a wall goes nowhere. */
    public Move(Direction direction, int length) {
        this(direction, length, false);
    }

    private Move(Direction direction, int length, boolean endsExploration) {
        this.direction = direction;
        this.length = length;
        this.endsExploration = endsExploration;
    }

    /** Ends run 1, at no cost. Legal only on the start cell. */
    public static Move endExploration() {
        return new Move(Direction.UP, 0, true);
    }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof Move)) {
            return false;
        }
        Move move = (Move) other;
        return direction == move.direction && length == move.length && endsExploration == move.endsExploration;
    }

    @Override
    public int hashCode() {
        return 4 * length + direction.ordinal();
    }

    @Override
    public String toString() {
        return endsExploration ? "end exploration" : direction + " " + length;
    }
}
