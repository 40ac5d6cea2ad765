package arena.host;

import arena.Agent;
import arena.CommonBriefing;
import arena.wire.Codec;
import arena.wire.Message;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.nio.charset.StandardCharsets;

/**
 * Plays an agent for the referee: {@code Host AGENT_CLASS CODEC_CLASS}.
 *
 * <p>Every episode pays for what runs here, so this package uses no lambdas, streams or regular expressions.
 */
public final class Host {
    private final Frames frames;
    private final String agentClass;
    private final Class<?> codecClass;
    private Codec codec;
    private Agent agent;

    private Host(Frames frames, String agentClass, String codecClass) throws ReflectiveOperationException {
        this.frames = frames;
        this.agentClass = agentClass;
        this.codecClass = Class.forName(codecClass);
        codec = newCodec();
    }

    /** Never returns, so that no thread of the agent's keeps the process alive. */
    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        Whereabouts.tellAtTimeLimit();
        Repeatable.fixOrderOfSets();
        Host host = new Host(new Frames(), arguments[0], arguments[1]);
        try {
            host.serve();
        } catch (Throwable error) {
            host.say(Frames.FAILED, Traces.explain(error));
        }
        Runtime.getRuntime().halt(0);
    }

    private void serve() throws IOException, ReflectiveOperationException {
        while (frames.next()) {
            if (frames.kind() == Frames.OBSERVATION) {
                frames.send(Frames.ACTION, codec.act(agent, frames.takePayload()));
            } else if (frames.kind() == Frames.START) {
                begin(new Message(frames.takePayload()));
            } else if (frames.kind() == Frames.DESCRIBE) {
                say(Frames.DESCRIPTION, codec.game());
            } else if (frames.kind() == Frames.GAME && !isOwnGame(frames.takePayload())) {
                say(Frames.OTHER_GAME, codec.game());
                return;
            }
        }
    }

    private boolean isOwnGame(byte[] id) {
        return codec.game().equals(new String(id, StandardCharsets.UTF_8));
    }

    private void begin(Message start) throws ReflectiveOperationException {
        codec = newCodec();
        CommonBriefing briefing = codec.brief(start.bytes(4));
        briefing.seed = start.number(2);
        briefing.seat = start.integer(5);
        briefing.seats = Math.max(1, start.integer(6));
        for (Message param : start.messages(3)) {
            briefing.params.set(param.text(1), param.text(2));
        }
        Repeatable.seedSharedGenerators(briefing.seed);
        Class<?> type = Class.forName(agentClass, true, ClassLoader.getSystemClassLoader());
        Constructor<?> constructor = constructorOf(type, briefing.getClass());
        constructor.setAccessible(true);
        agent = (Agent) (constructor.getParameterCount() == 0 ? constructor.newInstance()
                                                              : constructor.newInstance(briefing));
    }

    /** The one that takes the briefing, or else the one that takes nothing, or else null. */
    public static Constructor<?> constructorOf(Class<?> agent, Class<?> briefing) {
        Constructor<?> plain = null;
        for (Constructor<?> constructor : agent.getDeclaredConstructors()) {
            Class<?>[] parameters = constructor.getParameterTypes();
            if (parameters.length == 1 && parameters[0] == briefing) {
                return constructor;
            }
            if (parameters.length == 0) {
                plain = constructor;
            }
        }
        return plain;
    }

    private Codec newCodec() throws ReflectiveOperationException {
        Constructor<?> constructor = codecClass.getDeclaredConstructor();
        constructor.setAccessible(true);
        return (Codec) constructor.newInstance();
    }

    private void say(int kind, String words) throws IOException {
        frames.send(kind, words.getBytes(StandardCharsets.UTF_8));
    }
}
