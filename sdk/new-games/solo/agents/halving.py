# A reference agent. Students' handouts leave this folder out.
from arena.custom import Briefing, Json, Observation


class Halving:
    def __init__(self, briefing: Briefing) -> None:
        self.low, self.high, self.guess = 1, briefing.data["highest"], 0

    def act(self, observation: Observation) -> Json:
        if observation["hint"] == "higher":
            self.low = self.guess + 1
        elif observation["hint"] == "lower":
            self.high = self.guess - 1
        self.guess = (self.low + self.high) // 2
        return self.guess
