package arena.mms;

/** Make one with the static methods. Drawing shows in the replay, and changes nothing else. */
public final class Command {
    private static final Cell NOWHERE = new Cell(0, 0);

    /** An arena.mms.v1.Command. */
    public final int code;
    /** The distance of a move or a query. */
    public final int count;
    /** Where it draws. */
    public final Cell cell;
    /** What it draws, or the statistic's name. */
    public final String text;

    private Command(int code, int count) {
        this(code, count, NOWHERE, "");
    }

    private Command(int code, int count, Cell cell, String text) {
        this.code = code;
        this.count = count;
        this.cell = cell;
        this.text = text;
    }

    /** Ends the episode, as a program does by exiting. Every later move would add to the score. */
    public static Command stop() {
        return new Command(1, 0);
    }

    /** One cell ahead. */
    public static Command moveForward() {
        return moveForward(1);
    }

    /** Several cells ahead, which costs less than moving one at a time. */
    public static Command moveForward(int cells) {
        return new Command(2, cells);
    }

    /** Half a cell ahead. */
    public static Command moveForwardHalf() {
        return moveForwardHalf(1);
    }

    /** Several half-steps ahead. */
    public static Command moveForwardHalf(int halfSteps) {
        return new Command(3, halfSteps);
    }

    /** By 90 degrees. */
    public static Command turnLeft() {
        return new Command(4, 0);
    }

    /** By 90 degrees. */
    public static Command turnRight() {
        return new Command(5, 0);
    }

    /** By 45 degrees. */
    public static Command turnLeft45() {
        return new Command(6, 0);
    }

    /** By 45 degrees. */
    public static Command turnRight45() {
        return new Command(7, 0);
    }

    /** Back to the start, with 15 added to the next run. */
    public static Command ackReset() {
        return new Command(8, 0);
    }

    /** Asks whether a wall is within one half-step. */
    public static Command askWall(Side side) {
        return askWall(side, 1);
    }

    /** Asks whether a wall is within {@code halfSteps}. The reply is {@code YES} or {@code NO}. */
    public static Command askWall(Side side, int halfSteps) {
        return new Command(9 + side.ordinal(), halfSteps);
    }

    /** Asks for a statistic, such as "best-run-turns" or "score". The reply is a number, -1 when it is unset. */
    public static Command getStat(String name) {
        return new Command(20, 0, NOWHERE, name);
    }

    /** Draws a wall. {@code side} is 'n', 'e', 's' or 'w'. */
    public static Command setWall(Cell cell, char side) {
        return new Command(21, 0, cell, String.valueOf(side));
    }

    /** Undoes {@link #setWall}. */
    public static Command clearWall(Cell cell, char side) {
        return new Command(22, 0, cell, String.valueOf(side));
    }

    /** Colours a cell with one of mms's letters, such as 'r', 'g', 'b' or 'y'. */
    public static Command setColor(Cell cell, char colour) {
        return new Command(23, 0, cell, String.valueOf(colour));
    }

    /** Undoes {@link #setColor}. */
    public static Command clearColor(Cell cell) {
        return new Command(24, 0, cell, "");
    }

    /** Clears every cell's colour. */
    public static Command clearAllColor() {
        return new Command(25, 0);
    }

    /** Writes in a cell. */
    public static Command setText(Cell cell, String text) {
        return new Command(26, 0, cell, text);
    }

    /** Undoes {@link #setText}. */
    public static Command clearText(Cell cell) {
        return new Command(27, 0, cell, "");
    }

    /** Clears every cell's text. */
    public static Command clearAllText() {
        return new Command(28, 0);
    }
}
