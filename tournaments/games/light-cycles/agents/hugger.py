# Keeps to the walls, which wastes little room, and pays its rivals no heed.
from arena.custom import Json, Observation

DIRECTIONS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}


class Hugger:
    def act(self, observation: Observation) -> Json:
        free = {(x, y) for y, row in enumerate(observation["rows"]) for x, mark in enumerate(row) if mark == "."}
        head = observation["heads"][observation["you"]]

        def exits(direction: str) -> int:
            x, y = head[0] + DIRECTIONS[direction][0], head[1] + DIRECTIONS[direction][1]
            dead_end = 4
            return sum((x + dx, y + dy) in free for dx, dy in DIRECTIONS.values()) or dead_end

        return min(observation["actions"], key=exits)
