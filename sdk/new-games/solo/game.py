from arena.game import Game, Json, Refused, Result


class HiddenNumber(Game):
    """Find a hidden number in few guesses."""

    name = "my-game"
    scores = (0, 10)  # The worst and the best.
    metrics = ["guesses"]
    generators = ["small", "large"]
    settings = {"hints": True}  # Changed by --set hints=false.

    def generate(self, name: str) -> Json:
        highest = 30 if name == "small" else 500
        return {"highest": highest, "secret": self.random.randint(1, highest)}

    # Without `read` and `write`, an instance's file is its JSON.
    def read(self, text: str) -> Json:
        words = text.split()
        if len(words) != 2 or not all(map(str.isdecimal, words)) or not 1 <= int(words[1]) <= int(words[0]) <= 1000:
            raise Refused("write the highest number, up to 1000, and then the secret one", line=1)
        return {"highest": int(words[0]), "secret": int(words[1])}

    def write(self, instance: Json) -> str:
        return f"{instance['highest']} {instance['secret']}\n"

    def start(self, instance: Json) -> None:
        self.highest, self.secret = instance["highest"], instance["secret"]
        self.guesses: list[int] = []

    def briefing(self, seat: int) -> dict[str, Json]:
        return {"highest": self.highest}

    def observe(self, seat: int) -> dict[str, Json]:
        if not self.guesses or not self.settings["hints"]:
            return {"hint": None}
        return {"hint": "higher" if self.secret > self.guesses[-1] else "lower"}

    def actions(self, seat: int) -> list[Json]:
        return list(range(1, self.highest + 1))

    def apply(self, seat: int, action: Json) -> None:
        self.guesses.append(action)

    def over(self) -> bool:
        return self.secret in self.guesses or len(self.guesses) == 10

    def result(self, seat: int) -> Result:
        metrics = {"guesses": len(self.guesses)}
        if self.secret in self.guesses:
            return Result(11 - len(self.guesses), solved=True, metrics=metrics)
        return Result(0, detail=f"ten guesses all missed {self.secret}", metrics=metrics)

    def draw(self, seat: int) -> str:
        return f"secret:  {self.secret} of {self.highest}\nguesses: {' '.join(map(str, self.guesses))}"
