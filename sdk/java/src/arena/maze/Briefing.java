package arena.maze;

import arena.CommonBriefing;

/** Given to the agent's constructor, if it takes one. */
public final class Briefing extends CommonBriefing { }
