# A Minesweeper agent. It reasons from one number at a time, and guesses blindly when that is not enough.
# To win more: compare numbers that share hidden cells, and guess where a mine is least likely.
from arena.minesweeper import Board, Briefing, Cell, Move, Random, serve


class MyAgent:
    def __init__(self, briefing: Briefing) -> None:
        self.mines: set[Cell] = set()
        self.random = Random(briefing.seed)

    def act(self, board: Board) -> Move:
        if board.revealed_count == 0:
            return Move([Cell(0, 0)])
        clues = [(board.number(cell), list(filter(board.hidden, board.neighbours(cell))))
                 for cell in board.cells() if not board.hidden(cell)]

        # A number with just that many hidden neighbours has a mine in each.
        for number, around in clues:
            if number == len(around):
                self.mines.update(around)

        # A number whose mines are all known makes its other neighbours safe.
        move = Move(flags=sorted(self.mines))
        for number, around in clues:
            unknown = self.without_mines(around)
            if number == len(around) - len(unknown):
                move.reveal += unknown

        if not move.reveal:
            move.reveal = [self.random.pick(self.without_mines(board.hidden_cells()))]
            move.note = "a blind guess"
        return move

    def without_mines(self, cells: list[Cell]) -> list[Cell]:
        return [cell for cell in cells if cell not in self.mines]


if __name__ == "__main__":
    serve(MyAgent)  # Only for remote play or a debugger: `arena run` finds the class by itself.
