// A Flags agent. It takes a mine that one number gives away, and otherwise picks blindly.
// To win more: pick where a mine is likeliest, and think of what a miss would show your rival.
import arena.Random;
import arena.flags.Board;
import arena.flags.Briefing;
import arena.flags.FlagsAgent;
import arena.flags.Move;
import arena.minesweeper.Cell;
import java.util.ArrayList;
import java.util.List;

public class MyAgent implements FlagsAgent {
    private final Random random;

    public MyAgent(Briefing briefing) {
        random = new Random(briefing.seed);
    }

    @Override
    public Move act(Board board) {
        // A number that lacks as many mines as it has hidden neighbours has a mine in each.
        for (Cell cell : board.cells()) {
            int lacking = board.number(cell);
            List<Cell> hidden = new ArrayList<>();
            for (Cell neighbour : board.neighbours(cell)) {
                if (board.found(neighbour)) {
                    lacking--;
                } else if (board.hidden(neighbour)) {
                    hidden.add(neighbour);
                }
            }
            if (lacking > 0 && lacking == hidden.size()) {
                return new Move(hidden.get(0));
            }
        }
        return new Move(random.pick(board.hiddenCells()), "a blind pick");
    }
}
