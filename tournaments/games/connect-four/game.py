from arena.game import Game, Json, Refused, Result

WIDTH, HEIGHT = 7, 6
DISCS = "XO"
# The board is one string: each row from the top, and a line break that keeps lines of four from wrapping round.
STRIDE = WIDTH + 1
EMPTY_BOARD = ("." * WIDTH + "\n") * HEIGHT


def dropped(board: str, column: int, disc: str) -> tuple[str, bool]:
    """The board afterwards, and whether the disc is one of four in a line."""
    cell = column + STRIDE * board[column::STRIDE].rindex(".")
    board = board[:cell] + disc + board[cell + 1:]
    across, down, falling, rising = 1, STRIDE, STRIDE + 1, STRIDE - 1
    return board, any(disc * 4 in board[cell % step::step] for step in (across, down, falling, rising))


class ConnectFour(Game):
    """Drop discs in turn, and be the first with four in a line."""

    name = "connect-four"
    seats = 2
    generators = ["openings", "empty"]

    def generate(self, name: str) -> Json:
        return [self.random.randrange(WIDTH) for _ in range(4 if name == "openings" else 0)]

    def read(self, text: str) -> Json:
        board, opening = EMPTY_BOARD, list[int]()
        for number, line in enumerate(text.split("\n"), 1):
            for word in line.partition("#")[0].replace(",", " ").split():
                if word not in map(str, range(WIDTH)):
                    raise Refused(f"'{word}' is no column: they are 0 to {WIDTH - 1}", number)
                if board[int(word)] != ".":
                    raise Refused(f"column {word} is full", number)
                board, won = dropped(board, int(word), DISCS[len(opening) % 2])
                if won or "." not in board:
                    raise Refused("the opening ends the game", number)
                opening.append(int(word))
        return opening

    def write(self, instance: Json) -> str:
        return "# The columns of the opening, from 0.\n" + " ".join(map(str, instance)) + "\n"

    def start(self, instance: Json) -> None:
        self.board, self.mover, self.won = EMPTY_BOARD, 0, False
        for column in instance:
            self.apply(self.mover, column)

    def to_move(self) -> list[int]:
        return [self.mover]

    def observe(self, seat: int) -> dict[str, Json]:
        return {"rows": self.board.split(), "you": DISCS[seat]}

    def actions(self, seat: int) -> list[Json]:
        return [column for column in range(WIDTH) if self.board[column] == "."]

    def apply(self, seat: int, action: Json) -> None:
        self.board, self.won = dropped(self.board, action, DISCS[seat])
        self.mover = 1 - seat

    def over(self) -> bool:
        return self.won or "." not in self.board

    def result(self, seat: int) -> Result:
        if not self.won:
            return Result(0.5, detail="the board is full")
        return Result(0, detail="its rival has four in a line") if seat == self.mover else Result(1, solved=True)

    def draw(self, seat: int) -> str:
        return f"{self.board}0123456\n\nyou are {DISCS[seat]}"
