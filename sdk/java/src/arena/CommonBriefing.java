package arena;

/** What every game's {@code Briefing} holds. */
public class CommonBriefing {
    /** For {@link Random}. It is the same in every episode and tells nothing of the instance. */
    public long seed;
    /** The entrant's tuning values. */
    public Params params = new Params();
    /** The agent's own seat, from 0. */
    public int seat;
    /** How many seats the match has. */
    public int seats = 1;
}
