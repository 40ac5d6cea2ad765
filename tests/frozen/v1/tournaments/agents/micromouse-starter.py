# A micromouse that skips run 1, and in run 2 heads for the goal as if no unseen wall existed.
# A step of run 1 costs 31 times less than one of run 2: to score better, explore first and come back to the start.
from arena.micromouse import Briefing, KnownMaze, Move, Senses, Unseen, end_exploration, serve


class Mouse:
    def __init__(self, briefing: Briefing) -> None:
        self.maze = KnownMaze(briefing)
        # Under --set goal=hidden the goals are not told, so any cell may be one.
        self.targets = set(briefing.goals or self.maze.cells())

    def act(self, now: Senses) -> Move:
        self.maze.learn(now)
        if now.run == 1:
            return end_exploration()

        # The episode ends on a goal, so this cell is none.
        self.targets.discard(now.cell)
        return self.maze.best_move(now.cell, self.maze.steps_to(self.targets, Unseen.open))


if __name__ == "__main__":
    serve(Mouse)  # Only for remote play or a debugger: `arena run` finds the class by itself.
