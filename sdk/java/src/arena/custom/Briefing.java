package arena.custom;

import arena.CommonBriefing;

/** Given to the agent's constructor, if it takes one. */
public final class Briefing extends CommonBriefing {
    /** What the game tells before play. */
    public final Json data;

    /** With no seed and no params. */
    public Briefing(Json data) {
        this.data = data;
    }
}
