from arena.game import Game, Json, Result


class LastStone(Game):
    """Take turns to take stones from a pile. Whoever takes the last one wins."""

    name = "my-game"
    seats = 2
    scores = (0, 1)  # The worst and the best. The better score beats the worse.
    settings = {"most": 3}  # Changed by --set most=5.

    def generate(self, name: str) -> Json:
        return {"stones": self.random.randint(15, 40)}

    def start(self, instance: Json) -> None:
        self.stones = instance["stones"]
        self.waiting = list(range(self.seats))  # The first is to move.
        self.last_taker = 0

    def to_move(self) -> list[int]:
        return self.waiting[:1]

    def observe(self, seat: int) -> dict[str, Json]:
        return {"stones": self.stones}

    def actions(self, seat: int) -> list[Json]:
        return list(range(1, min(max(1, self.settings["most"]), self.stones) + 1))

    def apply(self, seat: int, action: Json) -> None:
        self.stones -= action
        self.last_taker = seat
        self.waiting.append(self.waiting.pop(0))

    def forfeit(self, seat: int) -> bool:
        self.waiting.remove(seat)
        return True

    def over(self) -> bool:
        return bool(self.stones <= 0)

    def result(self, seat: int) -> Result:
        return Result(1 if seat == self.last_taker else 0)

    def draw(self, seat: int) -> str:
        return f"{self.stones:2} {'o' * self.stones}"
