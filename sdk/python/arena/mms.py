"""The mms simulator's rules. An agent is a class with `def act(self, now: Senses) -> Command`.

It lives for one maze, and is given the Briefing if its constructor takes an argument. A program that already speaks
mms's text protocol needs none of this: it runs as it is.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from . import _wire as wire
from ._episode import Codec, wrong_action
from ._params import CommonBriefing, Params
from ._random import Random
from ._serve import serve

__all__ = [
    "Briefing", "Cell", "Command", "Heading", "Params", "Random", "Reply", "Senses", "Side", "ack_reset", "ask_wall",
    "clear_all_color", "clear_all_text", "clear_color", "clear_text", "clear_wall", "compass", "get_stat",
    "move_forward", "move_forward_half", "serve", "set_color", "set_text", "set_wall", "side_of", "stop", "turn_left",
    "turn_left_45", "turn_right", "turn_right_45", "turned",
]


class Heading(IntEnum):
    """Clockwise, in steps of 45 degrees."""

    north, north_east, east, south_east, south, south_west, west, north_west = range(8)


class Side(IntEnum):
    """Where something lies as the mouse sees it; also clockwise, in steps of 45 degrees."""

    front, front_right, right, back_right, back, back_left, left, front_left = range(8)


#: The headings along which cells are neighbours.
compass = (Heading.north, Heading.east, Heading.south, Heading.west)
_HEADINGS = tuple(Heading)
_OFFSETS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))


def turned(heading: Heading, side: Side) -> Heading:
    """The heading that lies on `side` of a mouse that faces `heading`."""
    return _HEADINGS[(heading + side) % 8]


def side_of(heading: Heading, target: Heading) -> Side:
    """The side on which a mouse that faces `heading` has `target`."""
    return Side((target - heading) % 8)


class Cell(NamedTuple):
    """(0,0) is the bottom-left cell; x grows to the east and y to the north."""

    x: int = 0
    y: int = 0

    def step(self, heading: Heading, length: int = 1) -> Cell:
        eastward, northward = _OFFSETS[heading]
        return Cell(self.x + eastward * length, self.y + northward * length)


@dataclass
class Briefing(CommonBriefing):
    """`move_limit` is for moves, turns and resets, and `query_limit` for queries and drawing commands."""

    width: int = 0
    height: int = 0
    move_limit: int = 0
    query_limit: int = 0

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def goals(self) -> list[Cell]:
        """The central 1, 2 or 4 cells."""
        return [Cell(x, y) for x in range((self.width - 1) // 2, self.width // 2 + 1)
                for y in range((self.height - 1) // 2, self.height // 2 + 1)]


class Reply(IntEnum):
    """The answer to the last command: `none` before the first, and after a drawing command."""

    none, ack, crash, yes, no, number = range(6)


class Senses(NamedTuple):
    """`half_x` and `half_y` are the exact place, in half cells: the middle of cell (x,y) is (2x+1, 2y+1).

    An edge belongs to the `cell` north or east of it. The walls are those, or posts, within one half-step.
    """

    reply: Reply
    number: float
    cell: Cell
    half_x: int
    half_y: int
    heading: Heading
    wall_front: bool
    wall_right: bool
    wall_back: bool
    wall_left: bool
    finished_runs: int


class Command(NamedTuple):
    """Make one with the functions below. `code` is an arena.mms.v1.Command."""

    code: int
    distance: int = 0
    cell: Cell = Cell()
    text: str = ""


def stop() -> Command:
    """Ends the episode, as a program does by exiting. Every later move would add to the score."""
    return Command(1)


def move_forward(cells: int = 1) -> Command:
    return Command(2, cells)


def move_forward_half(half_steps: int = 1) -> Command:
    return Command(3, half_steps)


def turn_left() -> Command:
    return Command(4)


def turn_right() -> Command:
    return Command(5)


def turn_left_45() -> Command:
    return Command(6)


def turn_right_45() -> Command:
    return Command(7)


def ack_reset() -> Command:
    """Back to the start, with 15 added to the next run."""
    return Command(8)


def ask_wall(side: Side, half_steps: int = 1) -> Command:
    """Asks whether a wall is within `half_steps`. The reply is `yes` or `no`."""
    return Command(9 + side, half_steps)


def get_stat(name: str) -> Command:
    """Asks for a statistic, such as "best-run-turns" or "score". The reply is a number, -1 when it is unset."""
    return Command(20, text=name)


# Drawing shows in the replay, and changes nothing else.


def set_wall(cell: Cell, side: str) -> Command:
    """`side` is "n", "e", "s" or "w"."""
    return Command(21, cell=cell, text=side)


def clear_wall(cell: Cell, side: str) -> Command:
    return Command(22, cell=cell, text=side)


def set_color(cell: Cell, colour: str) -> Command:
    """`colour` is one of mms's letters, such as "r", "g", "b" or "y"."""
    return Command(23, cell=cell, text=colour)


def clear_color(cell: Cell) -> Command:
    return Command(24, cell=cell)


def clear_all_color() -> Command:
    return Command(25)


def set_text(cell: Cell, text: str) -> Command:
    return Command(26, cell=cell, text=str(text))


def clear_text(cell: Cell) -> Command:
    return Command(27, cell=cell)


def clear_all_text() -> Command:
    return Command(28)


class _Codec(Codec, game="mms"):
    """The messages of proto/arena/mms/v1/mms.proto."""

    def __init__(self, data: bytes) -> None:
        briefing = wire.Message(data)
        self.briefing = Briefing(width=briefing.integer(1), height=briefing.integer(2), move_limit=briefing.integer(3),
                                 query_limit=briefing.integer(4))

    def observe(self, data: bytes) -> Senses:
        observation = wire.Message(data)
        number = observation.unsigned
        x, y = number(3), number(4)
        return Senses(Reply(number(1)), observation.real(2), Cell(x // 2, y // 2), x, y, _HEADINGS[number(5) - 1],
                      number(6) != 0, number(7) != 0, number(8) != 0, number(9) != 0, number(10))

    def write(self, action: object) -> bytes:
        if not isinstance(action, Command):
            raise wrong_action(action, "a Command, such as move_forward()")
        numbers = enumerate((action.code, action.distance, *action.cell), start=1)
        return b"".join(wire.integer(field, value) for field, value in numbers) + wire.text(5, action.text)
