"""The referee's fork server for a game. Each child serves one episode, so that no state passes from one to the next."""

from __future__ import annotations

import ctypes
import gc
import os
import signal
import struct

from .._episode import AgentError
from .._loader import import_file
from . import Game
from ._rules import Rules, failure, seed_shared_generators

_HEADER = struct.Struct("=II")
_ANSWER, _FAILED = 0x41726E00, 0x41726E04


def main(library: str, path: str, when_to_load: str) -> None:
    """The rules are loaded "first", once for all children, only when a child has shown that they load."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.chdir(os.path.dirname(path))
    game_class = _load(path) if when_to_load == "first" else None
    gc.collect()
    gc.freeze()
    ctypes.PyDLL(library).arena_serve_jobs()
    _serve(path, game_class)
    os._exit(0)


def _load(path: str) -> type[Game]:
    seed_shared_generators(b"")
    module = import_file(path)
    games = [one for one in vars(module).values() if isinstance(one, type) and Game in one.__mro__[1:]]
    games = [one for one in dict.fromkeys(games) if not any(one in other.__mro__[1:] for other in games)]
    if len(games) != 1:
        raise AgentError(f"it needs one subclass of arena.game.Game, and has {len(games)}")
    return games[0]


def _serve(path: str, game_class: type[Game] | None) -> None:
    requests = open(3, "rb")
    rules = None
    while header := requests.read(_HEADER.size):
        request = requests.read(_HEADER.unpack(header)[1]).decode(errors="surrogateescape")
        try:
            rules = rules or Rules(game_class or _load(path))
            kind, reply = _ANSWER, rules.answer(request)
        except BaseException as error:
            kind, reply = _FAILED, failure(rules.method if rules else "", error)
        data = reply.encode(errors="replace")
        data = _HEADER.pack(kind, len(data)) + data
        while data := data[os.write(4, data):]:
            pass
