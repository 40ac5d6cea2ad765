package arena.maze;

import arena.Agent;
import arena.wire.AgentError;
import arena.wire.Codec;
import arena.wire.Message;
import arena.wire.Writer;
import java.util.Arrays;
import java.util.List;

/** The messages of proto/arena/maze/v1/maze.proto. */
final class Protocol implements Codec {
    @Override
    public String game() {
        return "maze";
    }

    @Override
    public Briefing brief(byte[] bytes) {
        return new Briefing();
    }

    @Override
    public byte[] act(Agent agent, byte[] observation) {
        Answer answer = AgentError.unlessNull(((MazeAgent) agent).act(read(new Message(observation))), "its Answer");
        Writer out = new Writer();
        writePart(out, 1, answer.dfs);
        writePart(out, 2, answer.bfs);
        writePart(out, 3, answer.coloring);
        return out.toBytes();
    }

    private static Maze read(Message in) {
        int[] degrees = in.integers(3);
        int[] ends = in.integers(4);
        int[][] neighbours = new int[degrees.length][];
        int first = 0;
        for (int room = 0; room < degrees.length; room++) {
            neighbours[room] = Arrays.copyOfRange(ends, first, first + degrees[room]);
            first += degrees[room];
        }
        return new Maze(in.integer(1), in.integer(2), neighbours, in.reals(5), in.reals(6));
    }

    private static void writePart(Writer out, int field, List<Integer> rooms) {
        if (rooms != null) {
            out.message(field, new Writer().packed(1, rooms));
        }
    }
}
