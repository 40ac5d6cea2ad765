package arena.flags;

import arena.minesweeper.Cell;
import java.util.ArrayList;
import java.util.List;

/**
 * All that the two seats have uncovered so far. Each list that it returns is a new one, and asking about a cell off the
 * board throws {@link IndexOutOfBoundsException}.
 */
public final class Board {
    private final arena.minesweeper.Board field;
    private final List<Cell> ownMines = new ArrayList<>();
    private final List<Cell> rivalMines = new ArrayList<>();

    /** With every cell hidden. */
    public Board(int width, int height, int mines) {
        field = new arena.minesweeper.Board(width, height, mines);
    }

    /** In cells. */
    public int width() {
        return field.width();
    }

    /** In cells. */
    public int height() {
        return field.height();
    }

    /** On the whole board, found or not. */
    public int mines() {
        return field.mines();
    }

    /** Those that nobody has found. */
    public int minesLeft() {
        return mines() - ownMines.size() - rivalMines.size();
    }

    /** The mines that this seat has found, oldest first. */
    public List<Cell> ownMines() {
        return new ArrayList<>(ownMines);
    }

    /** The mines that its rival has found, oldest first. */
    public List<Cell> rivalMines() {
        return new ArrayList<>(rivalMines);
    }

    /** Whether the cell lies on the board. */
    public boolean contains(Cell cell) {
        return field.contains(cell);
    }

    /** The cell's place in {@link #cells}. */
    public int index(Cell cell) {
        return field.index(cell);
    }

    /** The cell that has this {@link #index}. */
    public Cell cellAt(int index) {
        return field.cellAt(index);
    }

    /** The mines next to an open cell, found or not; -1 for a hidden cell or a found mine. */
    public int number(Cell cell) {
        return field.number(cell);
    }

    /** Whether it is a mine that either seat has found. */
    public boolean found(Cell cell) {
        return field.flagged(cell);
    }

    /** Whether it may be picked. */
    public boolean hidden(Cell cell) {
        return field.hidden(cell) && !found(cell);
    }

    /** The safe cells that either seat has opened since the last turn of this one. */
    public List<Cell> justRevealed() {
        return field.justRevealed();
    }

    /** The up to eight cells around one, row by row. */
    public List<Cell> neighbours(Cell cell) {
        return field.neighbours(cell);
    }

    /** Row by row. */
    public List<Cell> cells() {
        return field.cells();
    }

    /** Row by row. */
    public List<Cell> hiddenCells() {
        List<Cell> left = field.hiddenCells();
        left.removeIf(this::found);
        return left;
    }

    /** The SDK keeps the board with this, {@link #show} and {@link #showMine}; a test of your own agent can too. */
    public void beginTurn() {
        field.beginTurn();
    }

    /** Opens a safe cell. */
    public void show(Cell cell, int minesAround) {
        field.show(cell, minesAround);
    }

    /** Gives a mine to this seat or to its rival. */
    public void showMine(Cell cell, boolean own) {
        field.flag(cell);
        (own ? ownMines : rivalMines).add(cell);
    }
}
