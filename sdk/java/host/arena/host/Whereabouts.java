package arena.host;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import sun.misc.Signal;
import sun.misc.SignalHandler;

/** Answers the SIGABRT that the warden sends at a time limit, with the line where the agent was and its callers. */
final class Whereabouts implements SignalHandler {
    private final Thread player = Thread.currentThread();

    private Whereabouts() { }

    /** Called by the thread that plays. */
    static void tellAtTimeLimit() {
        Signal.handle(new Signal("ABRT"), new Whereabouts());
    }

    @Override
    public void handle(Signal signal) {
        // Not through System.err, whose lock the agent may hold.
        try (FileOutputStream log = new FileOutputStream(FileDescriptor.err)) {
            for (String place : busiestPlaces()) {
                log.write(("\narena: at " + place + "\n").getBytes(StandardCharsets.UTF_8));
            }
        } catch (IOException closed) {
            return;
        } finally {
            Runtime.getRuntime().halt(134);
        }
    }

    private Set<String> busiestPlaces() {
        if (player.getState() != Thread.State.RUNNABLE) {
            for (Map.Entry<Thread, StackTraceElement[]> thread : Thread.getAllStackTraces().entrySet()) {
                Set<String> places = ownPlaces(thread.getValue());
                if (!places.isEmpty() && thread.getKey().getState() == Thread.State.RUNNABLE) {
                    return places;
                }
            }
        }
        return ownPlaces(player.getStackTrace());
    }

    /** Innermost first, and each once. */
    private static Set<String> ownPlaces(StackTraceElement[] frames) {
        Set<String> places = new LinkedHashSet<>();
        for (StackTraceElement frame : frames) {
            if (Traces.isOwn(frame)) {
                String folder = frame.getClassName().substring(0, frame.getClassName().lastIndexOf('.') + 1);
                places.add(folder.replace('.', '/') + frame.getFileName() + ":" + frame.getLineNumber());
            }
        }
        return places;
    }
}
