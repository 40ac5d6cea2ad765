# Visits every cell that it can show to be safe, and leaves when it has the gold or there is no such cell left.
from collections import deque

from arena.custom import Briefing, Json, Observation

Cell = tuple[int, int]
HEADINGS = {"east": (1, 0), "north": (0, 1), "west": (-1, 0), "south": (0, -1)}


class Careful:
    def __init__(self, briefing: Briefing) -> None:
        cells = {(x, y) for x in range(briefing.data["size"]) for y in range(briefing.data["size"])}
        self.cells, self.maybe_pit, self.maybe_wumpus = cells, set(cells), set(cells)
        self.visited: set[Cell] = set()
        self.has_gold = False
        self.steps = 0

    def beside(self, cell: Cell) -> dict[Cell, str]:
        around = {(cell[0] + dx, cell[1] + dy): heading for heading, (dx, dy) in HEADINGS.items()}
        return {other: heading for other, heading in around.items() if other in self.cells}

    def learn(self, at: Cell, observation: Observation) -> None:
        near = set(self.beside(at))
        self.visited.add(at)
        self.maybe_pit -= {at} if observation["breeze"] else {at, *near}
        self.maybe_wumpus = self.maybe_wumpus & near if observation["stench"] else self.maybe_wumpus - {at, *near}

    def first_heading(self, at: Cell, goals: set[Cell], safe: set[Cell]) -> str:
        """Of a shortest safe way to any of `goals`; empty if there is none."""
        ways, queue = {at: ""}, deque([at])
        while queue and queue[0] not in goals:
            cell = queue.popleft()
            for other, heading in self.beside(cell).items():
                if other in safe and other not in ways:
                    ways[other] = ways[cell] or heading
                    queue.append(other)
        return ways[queue[0]] if queue else ""

    def act(self, observation: Observation) -> Json:
        at = observation["at"][0], observation["at"][1]
        self.learn(at, observation)
        self.steps += 1
        if observation["glitter"]:
            self.has_gold = True
            return "grab"
        safe = self.cells - self.maybe_pit - self.maybe_wumpus
        unseen = set() if self.has_gold or self.steps > 150 else safe - self.visited
        heading = self.first_heading(at, unseen, safe) or self.first_heading(at, {(0, 0)}, safe)
        if not heading:
            return "climb"
        turns = (list(HEADINGS).index(heading) - list(HEADINGS).index(observation["heading"])) % 4
        return ["forward", "left", "left", "right"][turns]
