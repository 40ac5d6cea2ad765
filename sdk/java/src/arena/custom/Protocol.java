package arena.custom;

import arena.Agent;
import arena.wire.AgentError;
import arena.wire.Codec;
import java.nio.charset.StandardCharsets;

/** A game from outside trades JSON text. */
final class Protocol implements Codec {
    @Override
    public String game() {
        return "custom";
    }

    @Override
    public Briefing brief(byte[] bytes) {
        return new Briefing(read(bytes));
    }

    @Override
    public byte[] act(Agent agent, byte[] observation) {
        Object action = ((CustomAgent) agent).act(read(observation));
        try {
            return Json.of(action).toString().getBytes(StandardCharsets.UTF_8);
        } catch (IllegalArgumentException error) {
            throw new AgentError("act returned no action: " + error.getMessage());
        }
    }

    private static Json read(byte[] bytes) {
        return Json.parse(new String(bytes, StandardCharsets.UTF_8));
    }
}
