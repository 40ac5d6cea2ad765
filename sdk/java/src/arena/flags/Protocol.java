package arena.flags;

import arena.Agent;
import arena.minesweeper.Cell;
import arena.wire.AgentError;
import arena.wire.Codec;
import arena.wire.Message;
import arena.wire.Writer;

/** The messages of proto/arena/flags/v1/flags.proto. */
final class Protocol implements Codec {
    private Board board;

    @Override
    public String game() {
        return "flags";
    }

    @Override
    public Briefing brief(byte[] bytes) {
        Message in = new Message(bytes);
        board = new Board(in.integer(1), in.integer(2), in.integer(3));
        Briefing briefing = new Briefing();
        briefing.width = board.width();
        briefing.height = board.height();
        briefing.mines = board.mines();
        return briefing;
    }

    @Override
    public byte[] act(Agent agent, byte[] observation) {
        observe(new Message(observation));
        Move move = AgentError.unlessNull(((FlagsAgent) agent).act(board), "its Move");
        Cell cell = AgentError.unlessNull(move.cell, "its Move's cell");
        return new Writer().integer(1, cell.x).integer(2, cell.y).text(3, move.note == null ? "" : move.note).toBytes();
    }

    private void observe(Message news) {
        int[] cells = news.integers(1);
        int[] numbers = news.integers(2);
        board.beginTurn();
        for (int next = 0; next < cells.length; next++) {
            board.show(board.cellAt(cells[next]), numbers[next]);
        }
        for (int mine : news.integers(3)) {
            board.showMine(board.cellAt(mine), true);
        }
        for (int mine : news.integers(4)) {
            board.showMine(board.cellAt(mine), false);
        }
    }
}
