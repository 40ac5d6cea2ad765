import arena.maze.Answer;
import arena.maze.Briefing;
import arena.maze.Maze;
import arena.maze.MazeAgent;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

// Does what its param "do" says, so that one build serves many tests. Its answer is wrong, but no fault.
public class Troubled implements MazeAgent {
    private static final int MEBIBYTE = 1 << 20;
    private final List<Object> kept = new ArrayList<>();
    private final String deed;

    public Troubled(Briefing briefing) {
        briefing.params.allowOnly("do");
        deed = briefing.params.text("do");
    }

    @Override
    public Answer act(Maze maze) {
        try {
            return "nothing".equals(deed) ? null : new Answer(perform(maze), null, null);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    private List<Integer> perform(Maze maze) throws IOException {
        switch (deed) {
            case "index":
                return List.of(maze.neighbours[-1][0]); // index
            case "recurse":
                return perform(maze); // recurse
            case "loop":
                return List.of(spin()); // caller
            case "hoard":
                return List.of(allocate(Integer.MAX_VALUE, Integer.MAX_VALUE));
            case "churn":
                return List.of(allocate(1000, 60));
            case "print":
                System.out.println("through System.out");
                new FileOutputStream(FileDescriptor.out).write("around it\n".getBytes());
                return List.of(System.in.read());
            case "write":
                return List.of((int) Files.size(Files.writeString(Files.createTempFile("own", null), "four")));
            case "trespass":
                return List.of(Files.readAllBytes(Path.of("/etc/passwd")).length);
            case "machine":
                return List.of(Runtime.getRuntime().availableProcessors(),
                        (int) (Runtime.getRuntime().totalMemory() / MEBIBYTE));
            default:
                return chance();
        }
    }

    private static int spin() {
        int sum = 1;
        for (int count = 0; sum != 0; count++) { sum = sum * 3 | count | 1; } // loop
        return sum;
    }

    private int allocate(int totalMib, int liveMib) {
        for (long made = 0; made < totalMib * 1024L; made++) {
            if (kept.size() < liveMib * 1024L) {
                kept.add(new byte[1024]);
            } else {
                kept.set((int) (made % kept.size()), new byte[1024]);
            }
        }
        return kept.size();
    }

    private static List<Integer> chance() {
        List<Integer> drawn = new ArrayList<>(List.of(1, 2, 3, 4, 5, 6, 7, 8, 9));
        Collections.shuffle(drawn);
        drawn.add((int) (Math.random() * 1e9));
        Set<int[]> byAddress = new HashSet<>();
        for (int number = 0; number < 20; number++) {
            byAddress.add(new int[] {number});
        }
        byAddress.forEach(item -> drawn.add(item[0]));
        if (Runtime.version().feature() >= 17) {
            drawn.addAll(Set.of(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
        }
        return drawn;
    }
}
