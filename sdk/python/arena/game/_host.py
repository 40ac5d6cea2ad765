"""The referee's fork server for a game. Each child serves one episode, so that no state passes from one to the next."""

from __future__ import annotations

import os
import signal

from .._episode import AgentError
from .._forking import REPLIES, REQUESTS, frames, send, serve_jobs
from .._loader import import_file
from . import Game, Json, Result
from ._rules import Rules, failure, seed_shared_generators

_ANSWER, _FAILED = 0x41726E00, 0x41726E04


def main(library: str, path: str, when_to_load: str) -> None:
    """The rules are loaded "first", once for all children, only when a child has shown that they load."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.chdir(os.path.dirname(path))
    game_class = _load(path) if when_to_load == "first" else None
    _rehearse()
    serve_jobs(library)
    _serve(path, game_class)
    os._exit(0)


class _StandIn(Game):
    def start(self, instance: Json) -> None:
        pass

    def observe(self, seat: int) -> dict[str, Json]:
        return {"steps": [self.steps]}

    def actions(self, seat: int) -> list[Json]:
        return [0]

    def apply(self, seat: int, action: Json) -> None:
        pass

    def over(self) -> bool:
        return self.steps == 2

    def result(self, seat: int) -> Result:
        return Result(0)


def _rehearse() -> None:
    """Python rewrites code as it first runs it, which each child would pay for. The real rules might keep something."""
    for _ in range(10):
        rules = Rules(_StandIn)
        for request in 'start\n{"settings":{},"seats":2,"key":"00","value":0}\nd0', "turn\na00\nd0", "turn\na10\nd0":
            rules.answer(request)


def _load(path: str) -> type[Game]:
    seed_shared_generators(b"")
    module = import_file(path)
    games = [one for one in vars(module).values() if isinstance(one, type) and Game in one.__mro__[1:]]
    games = [one for one in dict.fromkeys(games) if not any(one in other.__mro__[1:] for other in games)]
    if len(games) != 1:
        raise AgentError(f"it needs one subclass of arena.game.Game, and has {len(games)}")
    return games[0]


def _serve(path: str, game_class: type[Game] | None) -> None:
    rules = None
    for _, data in frames(REQUESTS):
        request = data.decode(errors="surrogateescape")
        try:
            rules = rules or Rules(game_class or _load(path))
            kind, reply = _ANSWER, rules.answer(request)
        except BaseException as error:
            kind, reply = _FAILED, failure(rules.method if rules else "", error)
        send(REPLIES, kind, reply.encode(errors="replace"))
