// A Minesweeper agent. It reasons from one number at a time, and guesses blindly when that is not enough.
// To win more: compare numbers that share hidden cells, and guess where a mine is least likely.
import arena.Random;
import arena.minesweeper.Board;
import arena.minesweeper.Briefing;
import arena.minesweeper.Cell;
import arena.minesweeper.MinesweeperAgent;
import arena.minesweeper.Move;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

public class MyAgent implements MinesweeperAgent {
    private final Set<Cell> mines = new TreeSet<>();
    private final Random random;

    public MyAgent(Briefing briefing) {
        random = new Random(briefing.seed);
    }

    @Override
    public Move act(Board board) {
        if (board.revealedCount() == 0) {
            return new Move(new Cell(0, 0));
        }

        // A number with just that many hidden neighbours has a mine in each.
        for (Cell cell : board.cells()) {
            List<Cell> around = hiddenAround(board, cell);
            if (board.number(cell) == around.size()) {
                mines.addAll(around);
            }
        }

        // A number whose mines are all known makes its other neighbours safe.
        Move move = new Move();
        move.flags.addAll(mines);
        for (Cell cell : board.cells()) {
            List<Cell> around = hiddenAround(board, cell);
            List<Cell> unknown = withoutMines(around);
            if (board.number(cell) == around.size() - unknown.size()) {
                move.reveal.addAll(unknown);
            }
        }

        if (move.reveal.isEmpty()) {
            move.reveal.add(random.pick(withoutMines(board.hiddenCells())));
            move.note = "a blind guess";
        }
        return move;
    }

    private static List<Cell> hiddenAround(Board board, Cell cell) {
        List<Cell> hidden = new ArrayList<>();
        for (Cell neighbour : board.neighbours(cell)) {
            if (board.hidden(neighbour)) {
                hidden.add(neighbour);
            }
        }
        return hidden;
    }

    private List<Cell> withoutMines(List<Cell> cells) {
        List<Cell> rest = new ArrayList<>(cells);
        rest.removeAll(mines);
        return rest;
    }
}
