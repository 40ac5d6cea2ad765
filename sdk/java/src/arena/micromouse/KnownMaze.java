package arena.micromouse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The walls that a mouse has sensed so far, and routes among them. */
public final class KnownMaze {
    /** What {@link #stepsTo} gives a cell with no route. */
    public static final int UNREACHABLE = Integer.MAX_VALUE;

    private final int width;
    private final int height;
    private final Grid<Void> shape;
    /** Four for each cell. */
    private final Edge[] edges;

    /** With only the outer walls known. */
    public KnownMaze(Briefing briefing) {
        this(briefing.width, briefing.height);
    }

    /** With only the outer walls known. */
    public KnownMaze(int width, int height) {
        this.width = width;
        this.height = height;
        shape = new Grid<>(width, height, null);
        edges = new Edge[4 * width * height];
        Arrays.fill(edges, Edge.UNKNOWN);
        for (int x = 0; x < width; x++) {
            set(new Cell(x, 0), Direction.DOWN, Edge.WALL);
            set(new Cell(x, height - 1), Direction.UP, Edge.WALL);
        }
        for (int y = 0; y < height; y++) {
            set(new Cell(0, y), Direction.LEFT, Edge.WALL);
            set(new Cell(width - 1, y), Direction.RIGHT, Edge.WALL);
        }
    }

    /** In cells. */
    public int width() {
        return width;
    }

    /** In cells. */
    public int height() {
        return height;
    }

    /** Whether the cell lies in the maze. */
    public boolean contains(Cell cell) {
        return shape.contains(cell);
    }

    /** A new list, row by row from the bottom. */
    public List<Cell> cells() {
        List<Cell> all = new ArrayList<>(width * height);
        for (int index = 0; index < width * height; index++) {
            all.add(new Cell(index % width, index / width));
        }
        return all;
    }

    /** What is known of one side of a cell. */
    public Edge edge(Cell cell, Direction direction) {
        return edges[4 * shape.index(cell) + direction.ordinal()];
    }

    /** Sets an edge from both of its sides. */
    public void set(Cell cell, Direction direction, Edge state) {
        edges[4 * shape.index(cell) + direction.ordinal()] = state;
        Cell beyond = cell.step(direction);
        if (contains(beyond)) {
            edges[4 * shape.index(beyond) + direction.opposite().ordinal()] = state;
        }
    }

    /** Takes in all that the sensors show. Returns whether any of it was new. */
    public boolean learn(Senses now) {
        boolean learned = false;
        for (Direction direction : Direction.ALL) {
            for (int distance = 0; distance <= now.open(direction); distance++) {
                Cell cell = now.cell.step(direction, distance);
                learned |= edge(cell, direction) == Edge.UNKNOWN;
                set(cell, direction, distance < now.open(direction) ? Edge.OPEN : Edge.WALL);
            }
        }
        return learned;
    }

    /** The longest move, 0 to 3, that can be made from {@code cell}. */
    public int reach(Cell cell, Direction direction, Unseen unseen) {
        int length = 0;
        while (length < Move.LONGEST_MOVE && passes(edge(cell.step(direction, length), direction), unseen)) {
            length++;
        }
        return length;
    }

    /** The fewest steps from each cell to any of {@code targets}, or {@link #UNREACHABLE}. */
    public Grid<Integer> stepsTo(Iterable<Cell> targets, Unseen unseen) {
        // Agents call this at most steps, so it works on indices and not on cells.
        int[] steps = new int[width * height];
        Arrays.fill(steps, UNREACHABLE);
        int[] queue = new int[steps.length];
        int queued = 0;
        for (Cell target : targets) {
            if (steps[shape.index(target)] != 0) {
                steps[shape.index(target)] = 0;
                queue[queued++] = shape.index(target);
            }
        }
        Grid<Integer> grid = new Grid<>(width, height, UNREACHABLE);
        int[] strides = {width, 1, -width, -1};
        for (int next = 0; next < queued; next++) {
            int source = queue[next];
            grid.setAt(source, steps[source]);
            for (int side = 0; side < 4; side++) {
                int at = source;
                for (int length = 0; length < Move.LONGEST_MOVE && passes(edges[4 * at + side], unseen); length++) {
                    at += strides[side];
                    if (steps[at] == UNREACHABLE) {
                        steps[at] = steps[source] + 1;
                        queue[queued++] = at;
                    }
                }
            }
        }
        return grid;
    }

    /** The longest of the moves through known openings that most lower {@code steps}; one of length 0 if none does. */
    public Move bestMove(Cell from, Grid<Integer> steps) {
        Move best = new Move(Direction.UP, 0);
        int afterBest = steps.get(from);
        for (Direction direction : Direction.ALL) {
            for (int length = reach(from, direction, Unseen.WALL); length > 0; length--) {
                int after = steps.get(from.step(direction, length));
                if (after < afterBest || after == afterBest && best.length > 0 && best.length < length) {
                    best = new Move(direction, length);
                    afterBest = after;
                }
            }
        }
        return best;
    }

    private static boolean passes(Edge edge, Unseen unseen) {
        return edge == Edge.OPEN || edge == Edge.UNKNOWN && unseen == Unseen.OPEN;
    }
}
