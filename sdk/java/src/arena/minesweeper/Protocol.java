package arena.minesweeper;

import arena.Agent;
import arena.wire.AgentError;
import arena.wire.Codec;
import arena.wire.Message;
import arena.wire.Writer;
import java.util.ArrayList;
import java.util.List;

/** The messages of proto/arena/minesweeper/v1/minesweeper.proto. */
final class Protocol implements Codec {
    private Board board;

    @Override
    public String game() {
        return "minesweeper";
    }

    @Override
    public Briefing brief(byte[] bytes) {
        Message in = new Message(bytes);
        Briefing briefing = new Briefing();
        briefing.width = in.integer(1);
        briefing.height = in.integer(2);
        briefing.mines = in.integer(3);
        if (in.integer(4) < FirstClick.values().length) {
            briefing.firstClick = FirstClick.values()[in.integer(4)];
        }
        board = new Board(briefing.width, briefing.height, briefing.mines);
        return briefing;
    }

    @Override
    public byte[] act(Agent agent, byte[] observation) {
        Message in = new Message(observation);
        int[] cells = in.integers(1);
        int[] numbers = in.integers(2);
        board.beginTurn();
        for (int next = 0; next < cells.length; next++) {
            board.show(board.cellAt(cells[next]), numbers[next]);
        }
        return write(AgentError.unlessNull(((MinesweeperAgent) agent).act(board), "its Move"));
    }

    private byte[] write(Move move) {
        // An index cannot name a cell off the board, so from the first such cell on they go as coordinates.
        List<Integer> indices = new ArrayList<>();
        List<Cell> rest = new ArrayList<>();
        for (Cell cell : AgentError.unlessNull(move.reveal, "its Move's reveal")) {
            if (board.contains(AgentError.unlessNull(cell, "a cell to reveal")) && rest.isEmpty()) {
                indices.add(board.index(cell));
            } else {
                rest.add(cell);
            }
        }
        List<Integer> flagged = new ArrayList<>();
        for (Cell cell : AgentError.unlessNull(move.flags, "its Move's flags")) {
            if (board.contains(AgentError.unlessNull(cell, "a cell to flag")) && !board.flagged(cell)) {
                board.flag(cell);
                flagged.add(board.index(cell));
            }
        }
        Writer out = new Writer().packed(1, indices).packed(2, flagged).text(3, move.note == null ? "" : move.note);
        out.integer(5, move.giveUp ? 1 : 0);
        for (Cell cell : rest) {
            out.message(4, new Writer().integer(1, cell.x).integer(2, cell.y));
        }
        return out.toBytes();
    }
}
