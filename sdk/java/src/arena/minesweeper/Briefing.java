package arena.minesweeper;

import arena.CommonBriefing;

/** Given to the agent's constructor, if it takes one. */
public final class Briefing extends CommonBriefing {
    /** In cells. */
    public int width;
    /** In cells. */
    public int height;
    /** On the whole board. */
    public int mines;
    /** The rule of this game. */
    public FirstClick firstClick = FirstClick.UNSPECIFIED;
}
