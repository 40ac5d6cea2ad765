// A micromouse that skips run 1, and in run 2 heads for the goal as if no unseen wall existed.
// A step of run 1 costs 31 times less than one of run 2: to score better, explore first and come back to the start.
import arena.micromouse.Briefing;
import arena.micromouse.Cell;
import arena.micromouse.KnownMaze;
import arena.micromouse.MicromouseAgent;
import arena.micromouse.Move;
import arena.micromouse.Senses;
import arena.micromouse.Unseen;
import java.util.List;

public class MyAgent implements MicromouseAgent {
    private final KnownMaze maze;
    private final List<Cell> targets;

    public MyAgent(Briefing briefing) {
        maze = new KnownMaze(briefing);
        // Under --set goal=hidden the goals are not told, so any cell may be one.
        targets = briefing.goals.isEmpty() ? maze.cells() : briefing.goals;
    }

    @Override
    public Move act(Senses now) {
        maze.learn(now);
        if (now.run == 1) {
            return Move.endExploration();
        }

        // The episode ends on a goal, so this cell is none.
        targets.remove(now.cell);
        return maze.bestMove(now.cell, maze.stepsTo(targets, Unseen.OPEN));
    }
}
