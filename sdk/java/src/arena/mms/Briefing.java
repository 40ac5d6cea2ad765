package arena.mms;

import arena.CommonBriefing;
import java.util.ArrayList;
import java.util.List;

/** Given to the agent's constructor, if it takes one. */
public final class Briefing extends CommonBriefing {
    /** In cells. */
    public int width;
    /** In cells. */
    public int height;
    /** The most moves, turns and resets. */
    public int moveLimit;
    /** The most queries and drawing commands. */
    public int queryLimit;

    /** Whether the cell lies in the maze. */
    public boolean contains(Cell cell) {
        return cell.x >= 0 && cell.x < width && cell.y >= 0 && cell.y < height;
    }

    /** A new list of the central 1, 2 or 4 cells. */
    public List<Cell> goals() {
        List<Cell> centre = new ArrayList<>();
        for (int x = (width - 1) / 2; x <= width / 2; x++) {
            for (int y = (height - 1) / 2; y <= height / 2; y++) {
                centre.add(new Cell(x, y));
            }
        }
        return centre;
    }
}
