// An agent that picks one of the listed actions at random. The game's README says what else an observation holds.
// Read a value with integer(), number(), text() or flag(), as in observation.get("cells").get(0).integer().
import arena.Random;
import arena.custom.Briefing;
import arena.custom.CustomAgent;
import arena.custom.Json;

public class MyAgent implements CustomAgent {
    private final Random random;

    // briefing.data is what the game tells before play.
    public MyAgent(Briefing briefing) {
        random = new Random(briefing.seed + briefing.seat);
    }

    @Override
    public Object act(Json observation) {
        return random.pick(observation.get("actions").items());
    }
}
