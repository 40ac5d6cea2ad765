"""Plays a MyAI.py that was written for UC Irvine's Minesweeper course.

There, Y counts from the bottom, the first cell is opened for the agent, and a zero opens no others.
"""

from __future__ import annotations

import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from arena._episode import AgentError, explain
from arena.minesweeper import Board, Briefing, Cell, FirstClick, Move

NO_NUMBER = -1


def find_my_ai() -> Any:
    own = Path(__file__).resolve()
    scripts = [path for path in own.parent.rglob("*.py") if path != own and b"class MyAI" in path.read_bytes()]
    if not scripts:
        raise AgentError("it imports AI and Action, as in UC Irvine's course, but has no class MyAI")
    script = min(scripts, key=lambda path: (path.name != "MyAI.py", len(path.parts), path))
    sys.path.insert(0, str(script.parent))
    return import_module(script.stem).MyAI


MyAI = find_my_ai()


class Adapter:
    def __init__(self, briefing: Briefing) -> None:
        self.briefing = briefing
        self.ai: Any = None
        self.last: Cell | None = None
        self.moves_left = 2 * briefing.width * briefing.height + 1
        self.has_erred = False

    def act(self, board: Board) -> Move:
        if self.ai is None:
            if not board.just_revealed:
                # These agents count on a zero. A corner is the likeliest one, where the rules promise none.
                promised = self.briefing.first_click == FirstClick.opening
                return Move([Cell(board.width // 2, board.height // 2) if promised else Cell(0, board.height - 1)])
            self.last = board.just_revealed[0]
            self.ai = MyAI(board.height, board.width, board.mines, self.last.x, board.height - 1 - self.last.y)
        return self.next_move(board)

    def next_move(self, board: Board) -> Move:
        """Answers the agent from what the board shows, until it uncovers a cell that is still hidden."""
        flags: list[Cell] = []
        while self.moves_left > 0:
            self.moves_left -= 1
            kind, cell = self.ask(board)
            if kind == "LEAVE":
                return Move(flags=flags, note="it left the game", give_up=True)
            if kind == "UNCOVER":
                self.last = cell
                if board.hidden(cell):
                    return Move([cell], flags)
            elif kind:
                self.last = None
                flags = [other for other in flags if other != cell] + [cell] * (kind == "FLAG")
        return Move(flags=flags, note="it used all the moves that the course allows", give_up=True)

    def ask(self, board: Board) -> tuple[str, Cell]:
        """The course forgives these two errors, and asks again; the kind is then empty."""
        try:
            action = self.ai.getAction(NO_NUMBER if self.last is None else board.number(self.last))
            if not hasattr(action, "getMove"):
                raise AgentError(f"getAction must return an Action, but it returned {action!r:.80}")
            kind = getattr(action.getMove(), "name", "")
            cell = Cell(int(action.getX()), board.height - 1 - int(action.getY()))
            if kind not in ("LEAVE", "UNCOVER", "FLAG", "UNFLAG"):
                raise ValueError(f"{action.getMove()!r} is no member of AI.Action")
            if kind != "LEAVE" and cell not in board:
                raise IndexError(f"({action.getX()},{action.getY()}) is off the board")
            return kind, cell
        except (ValueError, IndexError) as error:
            if self.moves_left == 0:
                raise
            if not self.has_erred:
                print("asking again, as the course does, after", explain(error).splitlines()[0], file=sys.stderr)
            self.has_erred = True
            return "", Cell()


AGENT = Adapter
