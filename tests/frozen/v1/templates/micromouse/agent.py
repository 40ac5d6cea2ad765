# A micromouse that heads for the goal as if no unseen wall existed, goes home the same way, then races.
# To score better, use run 1 to look for a shorter route than the first one found.
from arena.micromouse import Briefing, Cell, KnownMaze, Move, Senses, Unseen, end_exploration, serve


class Mouse:
    def __init__(self, briefing: Briefing) -> None:
        self.maze = KnownMaze(briefing)
        self.goals = set(briefing.goals)  # Empty under --set goal=hidden, until the mouse stops on one.
        self.unvisited = set(self.maze.cells())
        self.found_goal = False

    def act(self, now: Senses) -> Move:
        self.maze.learn(now)
        self.unvisited.discard(now.cell)
        if now.on_goal:
            self.found_goal = True
            self.goals.add(now.cell)

        if now.run == 2:
            return self.towards(self.goals, now, Unseen.wall)
        if not self.found_goal:
            return self.towards(self.goals or self.unvisited, now, Unseen.open)
        return end_exploration() if now.on_start else self.towards({now.start}, now, Unseen.open)

    def towards(self, targets: set[Cell], now: Senses, unseen: Unseen) -> Move:
        return self.maze.best_move(now.cell, self.maze.steps_to(targets, unseen))


if __name__ == "__main__":
    serve(Mouse)  # Only for remote play or a debugger: `arena run` finds the class by itself.
