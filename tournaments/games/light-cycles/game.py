from typing import Any

from arena.game import Game, Json, Refused, Result

Cell = tuple[int, int]
DIRECTIONS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
COLOURS = ["#56b4e9", "#e69f00", "#009e73", "#cc79a7"]
LARGEST = 40


class LightCycles(Game):
    """Ride at the same time as your rivals, leave a wall behind you, and be the last to crash."""

    name = "light-cycles"
    seats: Any = (2, 4)
    scores = (0, LARGEST * LARGEST)
    generators = ["pillars", "open"]

    def generate(self, name: str) -> Json:
        """A field that looks the same from each of the four starts."""
        size = self.random.randrange(11, 18, 2)
        quarter = [(x, y) for x in range(1, size // 2) for y in range(1, size // 2 + 1)]
        start, *pillars = self.random.sample(quarter, 1 + (len(quarter) // 8 if name == "pillars" else 0))
        marks = {}
        for (x, y), turned in [(start, "0213"), *((pillar, "####") for pillar in pillars)]:
            for mark in turned:
                marks[x, y] = mark
                x, y = size - 1 - y, x
        return ["".join(marks.get((x, y), ".") for x in range(size)) for y in range(size)]

    def read(self, text: str) -> Json:
        rows = [row.strip() for row in text.rstrip().split("\n")]
        for number, row in enumerate(rows, 1):
            if max(number, len(row)) > LARGEST:
                raise Refused(f"a field has at most {LARGEST} rows and columns", number)
            if len(row) != len(rows[0]) or set(row) - set(".#0123"):
                raise Refused(f"each row needs {len(rows[0])} of . # 0 1 2 3, as many as the first", number)
        if any("".join(rows).count(start) != 1 for start in "0123"):
            raise Refused("a field needs one each of the starts 0, 1, 2 and 3")
        return rows

    def write(self, instance: Json) -> str:
        return "\n".join(instance) + "\n"

    def start(self, instance: Json) -> None:
        self.width, self.height = len(instance[0]), len(instance)
        marks = {(x, y): mark for y, row in enumerate(instance) for x, mark in enumerate(row)}
        self.pillars = [cell for cell, mark in marks.items() if mark == "#"]
        self.trails = [[cell] for seat in range(self.seats) for cell, mark in marks.items() if mark == str(seat)]
        self.field = {cell: "#" if mark == "#" else "." for cell, mark in marks.items()}
        self.field.update((trail[0], str(seat)) for seat, trail in enumerate(self.trails))
        self.riding = list(range(self.seats))
        self.aims: dict[int, Cell] = {}

    def to_move(self) -> list[int]:
        return self.riding

    def ahead(self, seat: int, direction: str) -> Cell:
        (x, y), (dx, dy) = self.trails[seat][-1], DIRECTIONS[direction]
        return x + dx, y + dy

    def observe(self, seat: int) -> dict[str, Json]:
        return {"rows": ["".join(self.field[x, y] for x in range(self.width)) for y in range(self.height)],
                "heads": [trail[-1] if rider in self.riding else None for rider, trail in enumerate(self.trails)],
                "you": seat}

    def actions(self, seat: int) -> list[Json]:
        return [way for way in DIRECTIONS if self.field.get(self.ahead(seat, way)) == "."] or list(DIRECTIONS)

    def apply(self, seat: int, action: Json) -> None:
        self.aims[seat] = self.ahead(seat, action)

    def forfeit(self, seat: int) -> bool:
        self.riding.remove(seat)
        return True

    def end_turn(self) -> None:
        aims = [self.aims[seat] for seat in self.riding]
        self.riding = [seat for seat, aim in zip(self.riding, aims)
                       if self.field.get(aim) == "." and aims.count(aim) == 1]
        for seat in self.riding:
            self.trails[seat].append(self.aims[seat])
            self.field[self.aims[seat]] = str(seat)

    def over(self) -> bool:
        return len(self.riding) < 2

    def result(self, seat: int) -> Result:
        ridden = len(self.trails[seat]) - 1
        return Result(ridden, solved=seat in self.riding, detail=f"it crashed in turn {ridden + 1}")

    def draw(self, seat: int) -> str:
        shapes = [f'<rect x="-.5" y="-.5" width="{self.width}" height="{self.height}" fill="#14181f"/>',
                  '<path fill="#8a93a0" d="' + "".join(f"M{x - .5} {y - .5}h1v1h-1z" for x, y in self.pillars) + '"/>']
        for rider, trail in enumerate(self.trails):
            points, (x, y) = " ".join(f"{x},{y}" for x, y in trail), trail[-1]
            ring = "white" if rider == seat else "none"
            shapes.append(f'<g opacity="{1 if rider in self.riding else .45}" stroke="{COLOURS[rider]}">'
                          f'<polyline points="{points}" fill="none" stroke-width=".5" stroke-linejoin="round"/>'
                          f'<circle cx="{x}" cy="{y}" r=".4" fill="{COLOURS[rider]}" stroke="{ring}" '
                          'stroke-width=".12"/></g>')
        return (f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-.5 -.5 {self.width} {self.height}">'
                f'{"".join(shapes)}</svg>')
