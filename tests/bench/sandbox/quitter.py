"""Ends its episode at once by an illegal move, so that only the referee is measured."""

from arena.micromouse import Direction, Move, Senses


class Quitter:
    def act(self, now: Senses) -> Move:
        return Move(Direction.up, 99)
