package arena.micromouse;

/** What the mouse knows at one step. */
public final class Senses {
    /** Where it stands. */
    public Cell cell = new Cell(0, 0);
    /** 1 while exploring, 2 while racing. */
    public int run;
    /** Whether {@link #cell} is a goal. */
    public boolean onGoal;
    /** Whether {@link #cell} is the start, the only place where run 1 may end. */
    public boolean onStart;
    /** Where both runs begin. */
    public Cell start = new Cell(0, 0);
    /** What {@link #open} gives, clockwise from up. */
    public int[] openCells = new int[4];

    /** The open cells before the next wall: 0 means a wall right here. */
    public int open(Direction direction) {
        return openCells[direction.ordinal()];
    }
}
