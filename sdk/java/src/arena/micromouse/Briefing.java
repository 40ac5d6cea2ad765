package arena.micromouse;

import arena.CommonBriefing;
import java.util.ArrayList;
import java.util.List;

/** Given to the agent's constructor, if it takes one. */
public final class Briefing extends CommonBriefing {
    /** In cells. */
    public int width;
    /** In cells. */
    public int height;
    /** Where both runs begin. */
    public Cell start = new Cell(0, 0);
    /** Empty when the goal is hidden. */
    public List<Cell> goals = new ArrayList<>();
    /** For both runs together. */
    public int stepLimit;
}
