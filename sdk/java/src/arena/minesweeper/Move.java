package arena.minesweeper;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/** What to do in one turn. */
public final class Move {
    /** The cells to reveal, in order. */
    public List<Cell> reveal;
    /** Marks for the replay and for {@link Board#flagged}; they do not affect the game. */
    public List<Cell> flags = new ArrayList<>();
    /** Shown in the replay. */
    public String note = "";
    /** Ends the game as lost, unless these reveals win it. */
    public boolean giveUp;

    /** Reveals these cells, and any that are added to {@link #reveal}. */
    public Move(Cell... cells) {
        this(Arrays.asList(cells));
    }

    /** Reveals these cells, and any that are added to {@link #reveal}. */
    public Move(Collection<Cell> cells) {
        reveal = new ArrayList<>(cells);
    }
}
