"""Flags: Minesweeper for two. An agent is a class with `def act(self, board: Board) -> Move`.

It lives for one match, and is given the Briefing if its constructor takes an argument.
"""

from __future__ import annotations

from dataclasses import dataclass

from . import _wire as wire
from ._episode import Codec, wrong_action
from ._minefield import Cell, Minefield
from ._params import CommonBriefing, Params
from ._random import Random
from ._serve import serve

__all__ = ["Board", "Briefing", "Cell", "Move", "Params", "Random", "serve"]


@dataclass
class Briefing(CommonBriefing):
    width: int = 0
    height: int = 0
    mines: int = 0


@dataclass
class Move:
    """The hidden cell to pick. `act` may also return the Cell alone. `note` shows in the replay, never to the rival."""

    cell: Cell
    note: str = ""


class Board(Minefield):
    """All that the two seats have uncovered so far. A number counts the mines next to it, found or not.

    `own_mines` and `rival_mines` are oldest first. `just_revealed` is the safe cells that either seat has opened since
    the last `act`.
    """

    def __init__(self, width: int, height: int, mines: int) -> None:
        super().__init__(width, height, mines)
        self.own_mines: list[Cell] = []
        self.rival_mines: list[Cell] = []
        self._found: set[Cell] = set()

    @property
    def mines_left(self) -> int:
        return self.mines - len(self._found)

    def found(self, cell: Cell) -> bool:
        """Whether it is a mine that either seat has found."""
        return cell in self._found

    def hidden(self, cell: Cell) -> bool:
        """Whether it may be picked."""
        return self._numbers[cell] < 0 and cell not in self._found

    def hidden_cells(self) -> list[Cell]:
        """Row by row."""
        return [cell for cell, number in self._numbers.items() if number < 0 and cell not in self._found]

    # The SDK keeps the board with these three; a test of your own agent can too.

    def begin_turn(self) -> None:
        self.just_revealed = []

    def show(self, cell: Cell, mines_around: int) -> None:
        self._numbers[cell] = mines_around
        self.just_revealed.append(cell)

    def show_mine(self, cell: Cell, own: bool) -> None:
        self._found.add(cell)
        (self.own_mines if own else self.rival_mines).append(cell)


class _Codec(Codec, game="flags"):
    """The messages of proto/arena/flags/v1/flags.proto."""

    def __init__(self, data: bytes) -> None:
        width, height, mines = map(wire.Message(data).integer, (1, 2, 3))
        self.briefing = Briefing(width=width, height=height, mines=mines)
        self._board = Board(width, height, mines)

    def observe(self, data: bytes) -> Board:
        news, board = wire.Message(data), self._board
        board.begin_turn()
        for index, number in zip(news.unsigneds(1), news.unsigneds(2)):
            board.show(board.cell_at(index), number)
        for field, own in (3, True), (4, False):
            for index in news.unsigneds(field):
                board.show_mine(board.cell_at(index), own)
        return board

    def write(self, action: object) -> bytes:
        cell, note = (action.cell, action.note) if isinstance(action, Move) else (action, "")
        try:
            x, y = cell  # type: ignore[misc]
            place = wire.integer(1, x) + wire.integer(2, y)  # type: ignore[has-type]
        except (TypeError, ValueError):
            raise wrong_action(cell, "one Cell, or a Move with one") from None
        return place + wire.text(3, note)
