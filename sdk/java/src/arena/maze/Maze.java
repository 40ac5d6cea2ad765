package arena.maze;

/** An undirected graph of rooms, numbered from 0. */
public final class Maze {
    /** Where a path begins. */
    public final int start;
    /** Where a path ends. */
    public final int finish;
    /** {@code neighbours[room]} are the rooms one hallway away. */
    public final int[][] neighbours;

    private final double[] across;
    private final double[] down;

    /** A maze for a test of your own agent. */
    public Maze(int start, int finish, int[][] neighbours) {
        this(start, finish, neighbours, new double[0], new double[0]);
    }

    Maze(int start, int finish, int[][] neighbours, double[] across, double[] down) {
        this.start = start;
        this.finish = finish;
        this.neighbours = neighbours;
        this.across = across;
        this.down = down;
    }

    /** The number of rooms. */
    public int size() {
        return neighbours.length;
    }

    /** Where a room is drawn: (0,0) in a maze that has no drawing. */
    public Point position(int room) {
        return across.length == 0 ? new Point(0, 0) : new Point(across[room], down[room]);
    }
}
