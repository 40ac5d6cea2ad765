# A port of wanderer.cpp: with the same seed, the two make the same moves.
from collections import Counter

from arena.micromouse import Briefing, Cell, KnownMaze, Move, Random, Senses, Unseen, directions, end_exploration, serve


class Wanderer:
    def __init__(self, briefing: Briefing) -> None:
        self.maze = KnownMaze(briefing)
        self.random = Random(briefing.seed)
        self.visits: Counter[Cell] = Counter()
        self.goal: list[Cell] = []

    def act(self, now: Senses) -> Move:
        self.maze.learn(now)
        if now.on_goal and not self.goal:
            self.goal = [now.cell]
        if not self.goal:
            return self.wander(now)
        if now.run == 1 and now.on_start:
            return end_exploration()
        targets = [now.start] if now.run == 1 else self.goal
        return self.maze.best_move(now.cell, self.maze.steps_to(targets, Unseen.wall))

    def wander(self, now: Senses) -> Move:
        self.visits[now.cell] += 1
        ways = [direction for direction in directions if now.open(direction) > 0]
        self.random.shuffle(ways)
        return Move(min(ways, key=lambda way: self.visits[now.cell.step(way)]), 1)


if __name__ == "__main__":
    serve(Wanderer)
