# Opens the cells in reading order, `stride` apart. With a stride that is too long it leaves the board.
from arena.minesweeper import Cell, Move


class Counter:
    def __init__(self, briefing):
        self.stride = int(briefing.params.number("stride", 1))
        self.place = 0

    def act(self, board):
        self.place += self.stride
        cell = Cell(self.place % board.width, self.place // board.width)
        return Move([cell], flags=[Cell(0, 0)], note=f"cell {self.place}")
