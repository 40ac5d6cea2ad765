package arena.mms;

import arena.Agent;

/**
 * A mouse under the mms simulator's rules. It lives for one maze. A program that already speaks mms's text protocol
 * needs none of this: it runs as it is.
 */
public interface MmsAgent extends Agent {
    /** Called for each command. */
    Command act(Senses now);
}
