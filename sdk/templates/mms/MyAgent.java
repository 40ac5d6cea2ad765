// A mouse that heads for the centre as if no unseen wall existed, one cell at a time, and stops there.
// To score better, go back and make a second run, with long moves: moveForward(8) costs 5, not 8.
import arena.mms.Briefing;
import arena.mms.Cell;
import arena.mms.Command;
import arena.mms.Heading;
import arena.mms.MmsAgent;
import arena.mms.Senses;
import arena.mms.Side;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

public class MyAgent implements MmsAgent {
    private final Briefing maze;
    // For each heading, the cells that have a wall on that side.
    private final Map<Heading, Set<Cell>> walls = new HashMap<>();

    public MyAgent(Briefing briefing) {
        maze = briefing;
        for (Heading heading : Heading.COMPASS) {
            walls.put(heading, new HashSet<>());
        }
    }

    @Override
    public Command act(Senses now) {
        if (now.finishedRuns > 0) {
            return Command.stop();
        }
        if (now.wallFront) {
            addWall(now.cell, now.heading);
        }
        if (now.wallLeft) {
            addWall(now.cell, now.heading.turned(Side.LEFT));
        }
        if (now.wallRight) {
            addWall(now.cell, now.heading.turned(Side.RIGHT));
        }

        Side side = now.heading.sideOf(flood().get(now.cell));
        if (side == Side.FRONT) {
            return Command.moveForward();
        }
        return side == Side.LEFT ? Command.turnLeft() : Command.turnRight();
    }

    private void addWall(Cell cell, Heading heading) {
        walls.get(heading).add(cell);
        walls.get(heading.turned(Side.BACK)).add(cell.step(heading));
    }

    // The way to go from each cell, by a breadth-first search outward from the goal.
    private Map<Cell, Heading> flood() {
        Map<Cell, Heading> way = new HashMap<>();
        List<Cell> queue = maze.goals();
        for (int next = 0; next < queue.size(); next++) {
            Cell cell = queue.get(next);
            for (Heading heading : Heading.COMPASS) {
                Cell beyond = cell.step(heading);
                if (!way.containsKey(beyond) && maze.contains(beyond) && !walls.get(heading).contains(cell)) {
                    way.put(beyond, heading.turned(Side.BACK));
                    queue.add(beyond);
                }
            }
        }
        return way;
    }
}
