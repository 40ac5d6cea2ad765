# A Flags agent. It takes a mine that one number gives away, and otherwise picks blindly.
# To win more: pick where a mine is likeliest, and think of what a miss would show your rival.
from arena.flags import Board, Briefing, Move, Random, serve


class MyAgent:
    def __init__(self, briefing: Briefing) -> None:
        self.random = Random(briefing.seed)

    def act(self, board: Board) -> Move:
        # A number that lacks as many mines as it has hidden neighbours has a mine in each.
        for cell in board.cells():
            if board.number(cell) > 0:
                lacking = board.number(cell) - sum(map(board.found, board.neighbours(cell)))
                hidden = list(filter(board.hidden, board.neighbours(cell)))
                if lacking > 0 and lacking == len(hidden):
                    return Move(hidden[0])
        return Move(self.random.pick(board.hidden_cells()), "a blind pick")


if __name__ == "__main__":
    serve(MyAgent)  # Only for remote play or a debugger: `arena run` finds the class by itself.
