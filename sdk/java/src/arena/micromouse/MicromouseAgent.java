package arena.micromouse;

import arena.Agent;

/** A micromouse. It lives for both runs of one maze. */
public interface MicromouseAgent extends Agent {
    /** Called for each step. */
    Move act(Senses now);
}
