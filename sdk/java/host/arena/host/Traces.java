package arena.host;

import arena.wire.AgentError;
import java.lang.reflect.InvocationTargetException;

/** Stack traces, cut down to the agent's own code. */
final class Traces {
    /** The referee keeps about this much of a message. */
    private static final int MOST_CHARACTERS = 1800;
    private static final int MOST_CAUSES = 3;

    private Traces() { }

    /** The SDK is on the boot class path, so only the submission is loaded by the application's loader. */
    static boolean isOwn(StackTraceElement frame) {
        return "app".equals(frame.getClassLoaderName()) && frame.getModuleName() == null && frame.getLineNumber() > 0;
    }

    /** The error first, since a table shows only the first line, then the innermost of the agent's own calls. */
    static String explain(Throwable thrown) {
        Throwable error = unwrapped(thrown);
        if (error instanceof AgentError) {
            return error.getMessage();
        }
        StringBuilder text = new StringBuilder(describe(error, 8));
        Throwable cause = error.getCause();
        for (int count = 0; cause != null && count < MOST_CAUSES; count++) {
            text.append("\nCaused by: ").append(describe(cause, 2));
            cause = cause.getCause();
        }
        return text.substring(0, Math.min(text.length(), MOST_CHARACTERS));
    }

    /** In as few lines as a verdict shows of a log. */
    static String explainBriefly(Throwable thrown) {
        return describe(unwrapped(thrown), 4);
    }

    private static Throwable unwrapped(Throwable error) {
        boolean wraps = error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError;
        return wraps && error.getCause() != null ? unwrapped(error.getCause()) : error;
    }

    private static String describe(Throwable error, int mostCalls) {
        String headline = error + (error instanceof StackOverflowError ? ": its recursion is too deep" : "");
        StringBuilder text = new StringBuilder(headline.substring(0, Math.min(headline.length(), MOST_CHARACTERS / 3)));
        StackTraceElement previous = null;
        int calls = 0;
        for (StackTraceElement frame : error.getStackTrace()) {
            if (isOwn(frame) && !frame.equals(previous) && calls++ < mostCalls) {
                text.append("\n  at ").append(frame.getClassName()).append('.').append(frame.getMethodName());
                text.append('(').append(frame.getFileName()).append(':').append(frame.getLineNumber()).append(')');
                previous = frame;
            }
        }
        return text.toString();
    }
}
