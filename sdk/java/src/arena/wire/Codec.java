package arena.wire;

import arena.Agent;
import arena.CommonBriefing;

/**
 * One game's messages, for one episode. The host knows nothing else of a game: it finds this as the class
 * {@code Protocol} in the package of the interface that the agent implements.
 */
public interface Codec {
    /** The game's id. */
    String game();

    /** Called first. Returns what the agent's constructor is given, to which the host adds the seed and params. */
    CommonBriefing brief(byte[] briefing);

    /** Shows the agent an observation, and returns its action. */
    byte[] act(Agent agent, byte[] observation);
}
