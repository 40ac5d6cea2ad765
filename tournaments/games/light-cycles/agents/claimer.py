# Goes where it would reach the most cells before any rival, and shuns a cell that a rival may enter too.
from arena.custom import Json, Observation

Cell = tuple[int, int]
DIRECTIONS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}


def beside(cells: set[Cell]) -> set[Cell]:
    return {(x + dx, y + dy) for x, y in cells for dx, dy in DIRECTIONS.values()}


def claimed(mine: set[Cell], theirs: set[Cell], free: set[Cell]) -> int:
    count = 0
    while mine:
        theirs = beside(theirs) & free
        mine = mine & free - theirs
        count += len(mine)
        free = free - mine - theirs
        mine = beside(mine)
    return count


class Claimer:
    def act(self, observation: Observation) -> Json:
        free = {(x, y) for y, row in enumerate(observation["rows"]) for x, mark in enumerate(row) if mark == "."}
        x, y = observation["heads"][observation["you"]]
        rivals = {(head[0], head[1]) for head in observation["heads"] if head} - {(x, y)}

        def worth(direction: str) -> tuple[int, int]:
            aim = {(x + DIRECTIONS[direction][0], y + DIRECTIONS[direction][1])}
            return claimed(aim, rivals, free), -len(beside(aim) & free)

        return max(observation["actions"], key=worth)
