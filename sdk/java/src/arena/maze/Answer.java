package arena.maze;

import java.util.List;

/** An empty list is a claim ("no path", "not 2-colourable"). A part that is left as null is missing, and so wrong. */
public final class Answer {
    /** A path from start to finish that repeats no room. */
    public List<Integer> dfs;
    /** A shortest path from start to finish. */
    public List<Integer> bfs;
    /** The rooms of one colour: exactly one end of every hallway. */
    public List<Integer> coloring;

    /** With every part missing. */
    public Answer() { }

    /** With all three parts. */
    public Answer(List<Integer> dfs, List<Integer> bfs, List<Integer> coloring) {
        this.dfs = dfs;
        this.bfs = bfs;
        this.coloring = coloring;
    }
}
