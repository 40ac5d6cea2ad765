package arena.wire;

/** A mistake in how an agent is put together, which a stack trace would not explain. */
public final class AgentError extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The message is all that the agent's author is shown. */
    public AgentError(String message) {
        super(message);
    }

    /** Returns {@code part} of an action, unless it is null. */
    public static <T> T unlessNull(T part, String what) {
        if (part == null) {
            throw new AgentError("act returned null as " + what);
        }
        return part;
    }
}
