package arena.host;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import sun.misc.Signal;
import sun.misc.SignalHandler;

/** Answers the SIGABRT that the warden sends at a time limit, with the line where the agent was. */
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
            StackTraceElement frame = busiestFrame();
            if (frame != null) {
                String folder = frame.getClassName().substring(0, frame.getClassName().lastIndexOf('.') + 1);
                String place = folder.replace('.', '/') + frame.getFileName() + ":" + frame.getLineNumber();
                log.write(("\narena: at " + place + "\n").getBytes(StandardCharsets.UTF_8));
            }
        } catch (IOException closed) {
            return;
        } finally {
            Runtime.getRuntime().halt(134);
        }
    }

    private StackTraceElement busiestFrame() {
        if (player.getState() != Thread.State.RUNNABLE) {
            for (Map.Entry<Thread, StackTraceElement[]> thread : Thread.getAllStackTraces().entrySet()) {
                StackTraceElement frame = innermostOwn(thread.getValue());
                if (frame != null && thread.getKey().getState() == Thread.State.RUNNABLE) {
                    return frame;
                }
            }
        }
        return innermostOwn(player.getStackTrace());
    }

    private static StackTraceElement innermostOwn(StackTraceElement[] frames) {
        for (StackTraceElement frame : frames) {
            if (Traces.isOwn(frame)) {
                return frame;
            }
        }
        return null;
    }
}
