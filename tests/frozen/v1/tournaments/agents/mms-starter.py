# A mouse that heads for the centre as if no unseen wall existed, one cell at a time, and stops there.
# To score better, go back and make a second run, with long moves: move_forward(8) costs 5, not 8.
from arena.mms import (Briefing, Cell, Command, Heading, Senses, Side, compass, move_forward, serve, side_of, stop,
                       turn_left, turn_right, turned)


class Mouse:
    def __init__(self, briefing: Briefing) -> None:
        self.maze = briefing
        self.walls: set[tuple[Cell, Heading]] = set()

    def act(self, now: Senses) -> Command:
        if now.finished_runs > 0:
            return stop()
        for side, wall in (Side.front, now.wall_front), (Side.left, now.wall_left), (Side.right, now.wall_right):
            if wall:
                self.add_wall(now.cell, turned(now.heading, side))

        side = side_of(now.heading, self.flood()[now.cell])
        return move_forward() if side == Side.front else turn_left() if side == Side.left else turn_right()

    def add_wall(self, cell: Cell, heading: Heading) -> None:
        self.walls |= {(cell, heading), (cell.step(heading), turned(heading, Side.back))}

    def flood(self) -> dict[Cell, Heading]:
        """The way to go from each cell, by a breadth-first search outward from the goal."""
        way = {}
        queue = self.maze.goals()
        for cell in queue:
            for heading in compass:
                beyond = cell.step(heading)
                if beyond not in way and self.maze.contains(beyond) and (cell, heading) not in self.walls:
                    way[beyond] = turned(heading, Side.back)
                    queue.append(beyond)
        return way


if __name__ == "__main__":
    serve(Mouse)  # Only for remote play or a debugger: `arena run` finds the class by itself.
