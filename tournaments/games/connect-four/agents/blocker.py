# Wins if it can, blocks if it must, and otherwise plays at random.
from arena.custom import Briefing, Json, Observation, Random


def wins(rows: list[str], column: int, disc: str) -> bool:
    row = max(y for y in range(6) if rows[y][column] == ".")

    def run(dx: int, dy: int) -> int:
        x, y, length = column + dx, row + dy, 0
        while 0 <= x < 7 and 0 <= y < 6 and rows[y][x] == disc:
            x, y, length = x + dx, y + dy, length + 1
        return length

    return any(run(dx, dy) + run(-dx, -dy) >= 3 for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1)))


class Blocker:
    def __init__(self, briefing: Briefing) -> None:
        self.random = Random(briefing.seed)

    def act(self, observation: Observation) -> Json:
        for disc in "XO" if observation["you"] == "X" else "OX":
            for column in observation["actions"]:
                if wins(observation["rows"], column, disc):
                    return column
        return self.random.pick(observation["actions"])
