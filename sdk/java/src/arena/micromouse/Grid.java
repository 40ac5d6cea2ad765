package arena.micromouse;

import java.util.ArrayList;
import java.util.List;

/**
 * One value for each cell.
 *
 * @param <T> the values' type
 */
public final class Grid<T> {
    private final int width;
    private final int height;
    private final List<T> values;

    /** Every cell begins with the same {@code value}, not with a copy of it. */
    public Grid(int width, int height, T value) {
        this.width = width;
        this.height = height;
        values = new ArrayList<>(width * height);
        for (int index = 0; index < width * height; index++) {
            values.add(value);
        }
    }

    /** Whether the cell lies in the maze. */
    public boolean contains(Cell cell) {
        return cell.x >= 0 && cell.x < width && cell.y >= 0 && cell.y < height;
    }

    /** Throws {@link IndexOutOfBoundsException} for a cell outside the maze. */
    public T get(Cell cell) {
        return values.get(index(cell));
    }

    /** Throws {@link IndexOutOfBoundsException} for a cell outside the maze. */
    public void set(Cell cell, T value) {
        values.set(index(cell), value);
    }

    int index(Cell cell) {
        if (!contains(cell)) {
            throw new IndexOutOfBoundsException(cell + " is outside the maze");
        }
        return cell.y * width + cell.x;
    }

    void setAt(int index, T value) {
        values.set(index, value);
    }
}
