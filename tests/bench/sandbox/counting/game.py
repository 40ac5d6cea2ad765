from arena.game import Game, Result


class Counting(Game):
    """Rules that cost next to nothing, so that only the referee is measured."""

    name = "counting"
    step_limit = 12_800

    def start(self, instance):
        self.total = 0

    def observe(self, seat):
        return {"total": self.total, "steps": self.steps}

    def actions(self, seat):
        return ["up", "down"]

    def apply(self, seat, action):
        self.total += 1 if action == "up" else -1

    def over(self):
        return self.total < 0

    def result(self, seat):
        return Result(0)

    def draw(self, seat):
        return f"total {self.total}"
