package arena.flags;

import arena.CommonBriefing;

/** Given to the agent's constructor, if it takes one. */
public final class Briefing extends CommonBriefing {
    /** In cells. */
    public int width;
    /** In cells. */
    public int height;
    /** On the whole board. The first to find more than half of them wins. */
    public int mines;
}
