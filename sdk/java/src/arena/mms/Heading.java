package arena.mms;

import java.util.List;

/** Clockwise, in steps of 45 degrees. */
public enum Heading {
    NORTH(0, 1), NORTH_EAST(1, 1), EAST(1, 0), SOUTH_EAST(1, -1),
    SOUTH(0, -1), SOUTH_WEST(-1, -1), WEST(-1, 0), NORTH_WEST(-1, 1);

    /** The headings along which cells are neighbours. */
    public static final List<Heading> COMPASS = List.of(NORTH, EAST, SOUTH, WEST);
    static final Heading[] ALL = values();

    final int eastward;
    final int northward;

    Heading(int eastward, int northward) {
        this.eastward = eastward;
        this.northward = northward;
    }

    /** The heading that lies on {@code side} of a mouse that faces this way. */
    public Heading turned(Side side) {
        return ALL[(ordinal() + side.ordinal()) % 8];
    }

    /** The side on which a mouse that faces this way has {@code target}. */
    public Side sideOf(Heading target) {
        return Side.values()[(target.ordinal() - ordinal() + 8) % 8];
    }
}
