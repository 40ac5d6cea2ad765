package arena.flags;

import arena.minesweeper.Cell;

/** One pick. */
public final class Move {
    /** It must be hidden. */
    public Cell cell;
    /** Shown in the replay, and never to the rival. */
    public String note;

    /** Picks this cell. */
    public Move(Cell cell) {
        this(cell, "");
    }

    /** Picks this cell, with a note. */
    public Move(Cell cell, String note) {
        this.cell = cell;
        this.note = note;
    }
}
