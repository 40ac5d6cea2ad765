package arena.minesweeper;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * All that has been revealed so far. Each list that it returns is a new one, and asking about a cell off the board
 * throws {@link IndexOutOfBoundsException}.
 */
public final class Board {
    private final int width;
    private final int height;
    private final int mines;
    private final Cell[] cells;
    private final int[] numbers;
    private final boolean[] flags;
    private final List<Cell> justRevealed = new ArrayList<>();
    private int revealedCount;

    /** With every cell hidden. */
    public Board(int width, int height, int mines) {
        this.width = width;
        this.height = height;
        this.mines = mines;
        cells = new Cell[width * height];
        numbers = new int[cells.length];
        flags = new boolean[cells.length];
        for (int index = 0; index < cells.length; index++) {
            cells[index] = new Cell(index % width, index / width);
            numbers[index] = -1;
        }
    }

    /** In cells. */
    public int width() {
        return width;
    }

    /** In cells. */
    public int height() {
        return height;
    }

    /** On the whole board. */
    public int mines() {
        return mines;
    }

    /** Whether the cell lies on the board. */
    public boolean contains(Cell cell) {
        return cell.x >= 0 && cell.x < width && cell.y >= 0 && cell.y < height;
    }

    /** The cell's place in {@link #cells}. */
    public int index(Cell cell) {
        if (!contains(cell)) {
            throw new IndexOutOfBoundsException(cell + " is off the board");
        }
        return cell.y * width + cell.x;
    }

    /** The cell that has this {@link #index}. */
    public Cell cellAt(int index) {
        return cells[index];
    }

    /** The mines next to a revealed cell; -1 for a hidden one. */
    public int number(Cell cell) {
        return numbers[index(cell)];
    }

    /** Whether it is yet to be revealed. */
    public boolean hidden(Cell cell) {
        return number(cell) < 0;
    }

    /** Whether an earlier Move flagged it. */
    public boolean flagged(Cell cell) {
        return flags[index(cell)];
    }

    /** How many cells are not hidden. */
    public int revealedCount() {
        return revealedCount;
    }

    /** What the last Move uncovered. */
    public List<Cell> justRevealed() {
        return new ArrayList<>(justRevealed);
    }

    /** The up to eight cells around one, row by row. */
    public List<Cell> neighbours(Cell cell) {
        List<Cell> around = new ArrayList<>(8);
        for (int y = Math.max(cell.y - 1, 0); y <= Math.min(cell.y + 1, height - 1); y++) {
            for (int x = Math.max(cell.x - 1, 0); x <= Math.min(cell.x + 1, width - 1); x++) {
                if (x != cell.x || y != cell.y) {
                    around.add(cells[y * width + x]);
                }
            }
        }
        return around;
    }

    /** Row by row. */
    public List<Cell> cells() {
        return new ArrayList<>(Arrays.asList(cells));
    }

    /** Row by row, flagged ones too. */
    public List<Cell> hiddenCells() {
        List<Cell> found = new ArrayList<>();
        for (int index = 0; index < cells.length; index++) {
            if (numbers[index] < 0) {
                found.add(cells[index]);
            }
        }
        return found;
    }

    /** The SDK keeps the board with this, {@link #show} and {@link #flag}; a test of your own agent can too. */
    public void beginTurn() {
        justRevealed.clear();
    }

    /** Reveals a cell. */
    public void show(Cell cell, int minesAround) {
        if (hidden(cell)) {
            revealedCount++;
        }
        numbers[index(cell)] = minesAround;
        flags[index(cell)] = false;
        justRevealed.add(cell);
    }

    /** Flags a cell, if it is hidden. */
    public void flag(Cell cell) {
        flags[index(cell)] = hidden(cell);
    }
}
