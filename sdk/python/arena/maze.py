"""Graph mazes. An agent is a class with `def act(self, maze: Maze) -> Answer`."""

from __future__ import annotations

import gc
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from . import _wire as wire
from ._episode import Codec, wrong_action
from ._params import CommonBriefing, Params
from ._random import Random
from ._serve import serve

__all__ = ["Answer", "Briefing", "Maze", "Params", "Point", "Random", "Rooms", "serve"]

Rooms = list[int]


@dataclass
class Briefing(CommonBriefing):
    """Given to the agent's constructor, if it takes an argument."""


class Point(NamedTuple):
    """Where a room is drawn; y grows downward."""

    x: float = 0
    y: float = 0


class Maze:
    """An undirected graph of rooms, numbered from 0. `neighbours[room]` are the rooms one hallway away."""

    def __init__(self, start: int, finish: int, neighbours: list[Rooms], positions: Iterable[Point] = ()) -> None:
        self.start = start
        self.finish = finish
        self.neighbours = neighbours
        self._positions = positions

    @cached_property
    def positions(self) -> list[Point]:
        """Made on first use: few agents want them, and they would double a large maze's memory."""
        return list(self._positions) or [Point()] * self.size()

    def size(self) -> int:
        return len(self.neighbours)

    __len__ = size


@dataclass
class Answer:
    """An empty list is a claim ("no path", "not 2-colourable"). A part that is left as None is missing, and so wrong.

    `dfs` is a path from start to finish that repeats no room, and `bfs` a shortest such path. `coloring` holds the
    rooms of one colour: exactly one end of every hallway.
    """

    dfs: Iterable[int] | None = None
    bfs: Iterable[int] | None = None
    coloring: Iterable[int] | None = None


def _split(ends: Rooms, degrees: list[int]) -> list[Rooms]:
    # The collector would go through the growing result again and again, which triples the time for a large maze.
    collecting = gc.isenabled()
    gc.disable()
    try:
        return [ends[last - degree:last] for degree, last in zip(degrees, accumulate(degrees))]
    finally:
        if collecting:
            gc.enable()


def _points(observation: wire.Message) -> Iterable[Point]:
    yield from map(Point, observation.reals(5), observation.reals(6))


class _Codec(Codec, game="maze"):
    """The messages of proto/arena/maze/v1/maze.proto."""

    def __init__(self, data: bytes) -> None:
        self.briefing = Briefing()

    def observe(self, data: bytes) -> Maze:
        observation = wire.Message(data)
        neighbours = _split(observation.unsigneds(4), observation.unsigneds(3))
        return Maze(observation.unsigned(1), observation.unsigned(2), neighbours, _points(observation))

    def write(self, action: object) -> bytes:
        if not isinstance(action, Answer):
            raise wrong_action(action, "Answer(dfs, bfs, coloring)")
        parts = enumerate((action.dfs, action.bfs, action.coloring), start=1)
        return b"".join(wire.message(field, wire.packed(1, rooms)) for field, rooms in parts if rooms is not None)
