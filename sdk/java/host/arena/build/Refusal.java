package arena.build;

/** What is wrong with a submission, in words for its author. */
final class Refusal extends Exception {
    private static final long serialVersionUID = 1;

    /** Whether the message is the compiler's own. */
    final boolean diagnostics;

    Refusal(String message) {
        this(message, false);
    }

    Refusal(String message, boolean diagnostics) {
        super(message);
        this.diagnostics = diagnostics;
    }
}
