package arena.mms;

import arena.Agent;
import arena.wire.AgentError;
import arena.wire.Codec;
import arena.wire.Message;
import arena.wire.Writer;

/** The messages of proto/arena/mms/v1/mms.proto. */
final class Protocol implements Codec {
    @Override
    public String game() {
        return "mms";
    }

    @Override
    public Briefing brief(byte[] bytes) {
        Message in = new Message(bytes);
        Briefing briefing = new Briefing();
        briefing.width = in.integer(1);
        briefing.height = in.integer(2);
        briefing.moveLimit = in.integer(3);
        briefing.queryLimit = in.integer(4);
        return briefing;
    }

    @Override
    public byte[] act(Agent agent, byte[] observation) {
        Command command = AgentError.unlessNull(((MmsAgent) agent).act(read(new Message(observation))), "its Command");
        Cell cell = AgentError.unlessNull(command.cell, "its Command's cell");
        return new Writer().integer(1, command.code).integer(2, command.count).integer(3, cell.x).integer(4, cell.y)
                .text(5, AgentError.unlessNull(command.text, "its Command's text")).toBytes();
    }

    private static Senses read(Message in) {
        Senses now = new Senses();
        now.reply = Reply.values()[in.integer(1)];
        now.number = in.real(2);
        now.halfX = in.integer(3);
        now.halfY = in.integer(4);
        now.cell = new Cell(now.halfX / 2, now.halfY / 2);
        now.heading = Heading.ALL[in.integer(5) - 1];
        now.wallFront = in.flag(6);
        now.wallRight = in.flag(7);
        now.wallBack = in.flag(8);
        now.wallLeft = in.flag(9);
        now.finishedRuns = in.integer(10);
        return now;
    }
}
