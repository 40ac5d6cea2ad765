package arena.maze;

import arena.Agent;

/** An agent for graph mazes. */
public interface MazeAgent extends Agent {
    /** Called once, with the whole maze. */
    Answer act(Maze maze);
}
