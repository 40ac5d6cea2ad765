package arena.micromouse;

import arena.Agent;
import arena.wire.AgentError;
import arena.wire.Codec;
import arena.wire.Message;
import arena.wire.Writer;

/** The messages of proto/arena/micromouse/v1/micromouse.proto. */
final class Protocol implements Codec {
    private Cell start;

    @Override
    public String game() {
        return "micromouse";
    }

    @Override
    public Briefing brief(byte[] bytes) {
        Message in = new Message(bytes);
        start = cellOf(in.message(3));
        Briefing briefing = new Briefing();
        briefing.width = in.integer(1);
        briefing.height = in.integer(2);
        briefing.start = start;
        for (Message goal : in.messages(4)) {
            briefing.goals.add(cellOf(goal));
        }
        briefing.stepLimit = in.integer(5);
        return briefing;
    }

    @Override
    public byte[] act(Agent agent, byte[] observation) {
        Move move = AgentError.unlessNull(((MicromouseAgent) agent).act(read(new Message(observation))), "its Move");
        if (move.endsExploration) {
            return new Writer().integer(3, 1).toBytes();
        }
        Direction direction = AgentError.unlessNull(move.direction, "its Move's direction");
        return new Writer().integer(1, direction.ordinal() + 1).integer(2, move.length).toBytes();
    }

    private Senses read(Message in) {
        Senses now = new Senses();
        now.cell = cellOf(in.message(1));
        now.run = in.integer(2);
        now.onGoal = in.flag(3);
        now.onStart = now.cell.equals(start);
        now.start = start;
        for (int side = 0; side < now.openCells.length; side++) {
            now.openCells[side] = in.integer(4 + side);
        }
        return now;
    }

    private static Cell cellOf(Message in) {
        return new Cell(in.integer(1), in.integer(2));
    }
}
