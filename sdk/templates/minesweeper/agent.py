# A Minesweeper agent that reasons from one number at a time, and guesses at random when that tells nothing.
# To win more, compare neighbouring numbers, and guess the cell that is least likely to be a mine.
from arena.minesweeper import Board, Briefing, Cell, Move, Random, serve


class Sweeper:
    def __init__(self, briefing: Briefing) -> None:
        self.random = Random(briefing.seed)
        self.mines: set[Cell] = set()

    def act(self, board: Board) -> Move:
        clues = [(board.number(cell), set(filter(board.hidden, board.neighbours(cell))))
                 for cell in board.cells() if board.number(cell) > 0]
        for number, hidden in clues:
            if len(hidden) == number:
                self.mines |= hidden
        safe = {cell for number, hidden in clues if len(hidden & self.mines) == number for cell in hidden - self.mines}
        if safe:
            return Move(sorted(safe), flags=sorted(self.mines))
        guess = self.random.pick([cell for cell in board.hidden_cells() if cell not in self.mines])
        return Move([guess], flags=sorted(self.mines), note="a guess")


if __name__ == "__main__":
    serve(Sweeper)  # Only for remote play or a debugger: `arena run` finds the class by itself.
