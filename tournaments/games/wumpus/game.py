from arena.game import Game, Json, Refused, Result

Cell = tuple[int, int]
HEADINGS = {"east": (1, 0), "north": (0, 1), "west": (-1, 0), "south": (0, -1)}


class Wumpus(Game):
    """Find the gold in a dark cave, and climb out alive."""

    name = "wumpus"
    scores = (-1210, 1000)
    metrics = ["gold", "alive"]
    generators = ["classic", "large"]
    settings = {"arrow": True}

    def generate(self, name: str) -> Json:
        size, danger = (4, 0.2) if name == "classic" else (8, 0.1)
        cells = [(x, y) for x in range(size) for y in range(size)][1:]
        marks = {cell: "P" for cell in cells if self.random.random() < danger}
        marks.update(zip(self.random.sample(cells, 2), "WG"))
        return ["".join(marks.get((x, y), ".") for x in range(size)) for y in reversed(range(size))]

    def read(self, text: str) -> Json:
        rows = [row.replace(" ", "") for row in text.rstrip().split("\n")]
        for number, row in enumerate(rows, 1):
            if len(row) != len(rows) or set(row) - set(".PWG"):
                raise Refused(f"a cave of {len(rows)} rows needs {len(rows)} of . P W G in each", number)
        if rows[-1][0] != "." or any("".join(rows).count(mark) != 1 for mark in "WG"):
            raise Refused("a cave needs one W and one G, and a . at the bottom left")
        return rows

    def write(self, instance: Json) -> str:
        return "\n".join(instance) + "\n"

    def start(self, instance: Json) -> None:
        self.size = len(instance)
        self.cave = {(x, y): mark for y, row in enumerate(reversed(instance)) for x, mark in enumerate(row)}
        self.at: Cell = (0, 0)
        self.heading, self.arrow, self.gold, self.score = "east", self.settings["arrow"], False, 0
        self.event = ""  # What the last action brought about.

    def briefing(self, seat: int) -> dict[str, Json]:
        return {"size": self.size}

    def ahead(self, heading: str, distance: int = 1) -> Cell:
        return self.at[0] + HEADINGS[heading][0] * distance, self.at[1] + HEADINGS[heading][1] * distance

    def observe(self, seat: int) -> dict[str, Json]:
        near = [self.cave.get(self.ahead(heading)) for heading in HEADINGS]
        return {"at": self.at, "heading": self.heading, "stench": "W" in near, "breeze": "P" in near,
                "glitter": self.cave[self.at] == "G", "bump": self.event == "bump", "scream": self.event == "scream"}

    def actions(self, seat: int) -> list[Json]:
        return ["forward", "left", "right", "grab"] + ["shoot"] * self.arrow + ["climb"] * (self.at == (0, 0))

    def apply(self, seat: int, action: Json) -> None:
        self.score -= 1
        self.event = "out" if action == "climb" else ""
        if action in ("left", "right"):
            turns = list(HEADINGS)
            self.heading = turns[(turns.index(self.heading) + (1 if action == "left" else -1)) % 4]
        elif action == "forward" and self.ahead(self.heading) not in self.cave:
            self.event = "bump"
        elif action == "forward":
            self.at = self.ahead(self.heading)
        elif action == "grab" and self.cave[self.at] == "G":
            self.gold, self.cave[self.at] = True, "."
        elif action == "shoot":
            self.arrow, self.score = False, self.score - 10
            for cell in (self.ahead(self.heading, distance) for distance in range(self.size)):
                if self.cave.get(cell) == "W":
                    self.event, self.cave[cell] = "scream", "."

    def over(self) -> bool:
        return self.event == "out" or self.cave[self.at] in "PW" or self.steps == 200

    def result(self, seat: int) -> Result:
        if self.event == "out":
            metrics = {"gold": self.gold, "alive": 1}
            return Result(self.score + 1000 * self.gold, self.gold, "it left without the gold", metrics)
        fate = {"P": "it fell into a pit", "W": "it met the wumpus"}.get(self.cave[self.at], "its lamp went out")
        return Result(self.score - 1000, detail=f"{fate} at {self.at}", metrics={"gold": 0, "alive": 0})

    def draw(self, seat: int) -> str:
        marks = {**self.cave, self.at: ">^<v"[list(HEADINGS).index(self.heading)] + self.cave[self.at].strip(".")}
        rows = [" ".join(f"{marks[x, y]:2}" for x in range(self.size)) for y in reversed(range(self.size))]
        return "\n".join([*rows, "", f"score {self.score}" + ", gold" * self.gold])
