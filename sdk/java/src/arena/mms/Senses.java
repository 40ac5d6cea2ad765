package arena.mms;

/** What the mouse knows before a command. */
public final class Senses {
    /** The answer to the last command. */
    public Reply reply = Reply.NONE;
    /** Set when {@link #reply} is {@code NUMBER}. */
    public double number;
    /** Where it is. An edge belongs to the cell north or east of it. */
    public Cell cell = new Cell(0, 0);
    /** The exact place, in half cells: the middle of cell (x,y) is (2x+1, 2y+1). */
    public int halfX;
    /** See {@link #halfX}. */
    public int halfY;
    /** The way that it faces. */
    public Heading heading = Heading.NORTH;
    /** Whether a wall or a post is within one half-step ahead. */
    public boolean wallFront;
    /** The same, to the right. */
    public boolean wallRight;
    /** The same, behind. */
    public boolean wallBack;
    /** The same, to the left. */
    public boolean wallLeft;
    /** How many runs have reached the goal. */
    public int finishedRuns;
}
