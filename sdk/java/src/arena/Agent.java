package arena;

/**
 * What every game's agent is. Implement the game's own interface, such as {@link arena.maze.MazeAgent}.
 *
 * <p>An agent lives for one episode. It is given the game's {@code Briefing} if it has a constructor that takes one.
 */
public interface Agent { }
