package arena.custom;

import arena.Agent;

/** An agent for any game from outside. The game's README says what its observations hold. */
public interface CustomAgent extends Agent {
    /**
     * Each observation has "actions", an array of what may be returned.
     *
     * @return a {@link Json}, or a string, number, boolean, map, list or array that stands for one
     */
    Object act(Json observation);
}
