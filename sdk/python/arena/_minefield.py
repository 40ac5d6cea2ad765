"""What the games on a minefield share. A game's module cannot hold it, since importing one chooses that game."""

from __future__ import annotations

from typing import NamedTuple


class Cell(NamedTuple):
    """(0,0) is the top-left cell. Cells sort row by row, as in the C++ SDK."""

    x: int = 0
    y: int = 0

    def __lt__(self, other: tuple[int, ...]) -> bool:
        return self[::-1] < other[::-1]

    def __le__(self, other: tuple[int, ...]) -> bool:
        return self[::-1] <= other[::-1]

    def __gt__(self, other: tuple[int, ...]) -> bool:
        return self[::-1] > other[::-1]

    def __ge__(self, other: tuple[int, ...]) -> bool:
        return self[::-1] >= other[::-1]


class Minefield:
    """A board's cells, and the numbers that they have shown."""

    def __init__(self, width: int, height: int, mines: int) -> None:
        self.width = width
        self.height = height
        self.mines = mines
        self.just_revealed: list[Cell] = []
        self._cells = [Cell(x, y) for y in range(height) for x in range(width)]
        self._numbers = dict.fromkeys(self._cells, -1)
        self._neighbours: dict[Cell, tuple[Cell, ...]] = {}

    def contains(self, cell: Cell) -> bool:
        return cell in self._numbers

    __contains__ = contains

    def index(self, cell: Cell) -> int:
        return cell[1] * self.width + cell[0]

    def cell_at(self, index: int) -> Cell:
        return self._cells[index]

    def number(self, cell: Cell) -> int:
        """The mines next to a revealed safe cell; -1 for any other."""
        return self._numbers[cell]

    def neighbours(self, cell: Cell) -> tuple[Cell, ...]:
        """The up to eight cells around one, row by row."""
        if cell not in self._neighbours:
            x, y = cell
            block = (Cell(x + across, y + down) for down in (-1, 0, 1) for across in (-1, 0, 1) if across or down)
            self._neighbours[cell] = tuple(filter(self.contains, block))
        return self._neighbours[cell]

    def cells(self) -> list[Cell]:
        """Row by row."""
        return list(self._cells)
