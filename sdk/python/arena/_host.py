"""The referee's fork server for Python agents.

This process is trusted and never loads an agent. It imports what agents commonly need, then forks for each episode.
Each child is confined before it returns from `arena_serve_jobs`, and only then loads the agent. So an episode starts
in a few milliseconds, is charged nothing for the interpreter's start, and inherits nothing from earlier episodes.

A child speaks to the referee as a plugin's host does, in the frames of referee/sandbox/protocol/frames.hpp.
"""

from __future__ import annotations

import ctypes
import os
import posix
import random
import signal
import sys
import warnings
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from importlib.util import cache_from_source
from itertools import count, takewhile

from ._episode import Codec, Episode, explain
from ._forking import REPLIES, REQUESTS, Frame, frames, send, serve_jobs
from ._loader import load_agent
from ._wire import Message, text

_DESCRIBE, _GAME, _START, _OBSERVATION = range(1, 5)
_ACTION, _DESCRIPTION, _NOT_LOADED, _OTHER_GAME, _FAILED, _TERMINATED, _OUT_OF_MEMORY = range(0x41726E00, 0x41726E07)
_COMMON_MODULES = ("bisect", "heapq", "json", "math", "threading", "time")
_REHEARSALS = 3
_MOST_PRECOMPILED = 50
_ENVIRON = ctypes.POINTER(ctypes.c_char_p).in_dll(ctypes.CDLL(None), "environ")


def main(library: str, *modules: str) -> None:
    files = sorted(os.listdir(os.path.dirname(__file__)))
    games = [f"arena.{name[:-3]}" for name in files if name.endswith(".py") and name[0] != "_"]
    for name in *games, *_COMMON_MODULES, *modules:
        # If the agent does need it, its own import says what is wrong.
        with suppress(ImportError):
            import_module(name)
    # All of the SDK is loaded by now, and a child could not read its folder.
    del sys.path[0]
    # A KeyboardInterrupt would look like the agent's own exception.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _rehearse()
    serve_jobs(library)
    _take_environment()
    if b"ARENA_PRECOMPILE" in posix.environ:
        _precompile(os.environ["TMPDIR"])
    else:
        _play(posix.environ[b"ARENA_AGENT_FILE"].decode(errors="surrogateescape"), REQUESTS, REPLIES)
    os._exit(0)


def _rehearse() -> None:
    """Python fills caches and rewrites code as it first runs it. Done here, that is not paid for in every child."""
    stand_in = os.path.join(os.path.dirname(__file__), "_stand_in.py")
    path, arguments = sys.path[:], sys.argv
    for game in [*Codec.games] * _REHEARSALS:
        episode = (_GAME, game.encode()), (_START, text(1, game)), (_OBSERVATION, b"")
        requests, referee = os.pipe()
        for kind, data in episode:
            send(referee, kind, data)
        os.close(referee)
        _take_environment()
        with open(os.devnull, "wb") as replies:
            _play(stand_in, requests, replies.fileno())
        os.close(requests)
        del sys.modules["_stand_in"]
    sys.path[:], sys.argv = path, arguments


def _take_environment() -> None:
    """The job's entries are in the C library's list already, and `os.environ` is a view of `posix.environ`."""
    for entry in takewhile(bool, map(_ENVIRON.__getitem__, count())):
        name, _, posix.environ[name] = entry.partition(b"=")


def _precompile(scratch: str) -> None:
    """Writes the bytecode of the agent's files, and runs none of it. One with a warning is left to warn as it loads."""
    from py_compile import PyCompileError, PycInvalidationMode, compile

    warnings.simplefilter("error")
    sources = sorted((folder.count("/"), os.path.join(folder, name)) for folder, _, names in os.walk(".")
                     for name in names if name.endswith(".py"))
    for _depth, source in sources[:_MOST_PRECOMPILED]:
        with suppress(PyCompileError, OSError):
            compile(source, os.path.join(scratch, cache_from_source(source)), doraise=True,
                    invalidation_mode=PycInvalidationMode.UNCHECKED_HASH)


def _play(path: str, requests: int, replies: int) -> None:
    try:
        for kind, data in _replies(path, frames(requests)):
            send(replies, kind, data)
    except MemoryError:
        send(replies, _OUT_OF_MEMORY, b"")


def _replies(path: str, requests: Iterator[Frame]) -> Iterator[Frame]:
    agent_class: type | None = None
    game = ""
    try:
        _seed(0)
        agent_class, games = load_agent(path)
        for kind, data in requests:
            if kind == _START:
                start = Message(data)
                _seed(start.unsigned(2))
                episode = Episode(agent_class, game, start)
            elif kind == _OBSERVATION:
                yield _ACTION, episode.act(data)
            elif kind == _DESCRIBE:
                yield _DESCRIPTION, games[0].encode() if len(games) == 1 else b""
            elif kind == _GAME:
                game = data.decode()
                if games and game not in games:
                    yield _OTHER_GAME, games[0].encode()
    except MemoryError:
        raise
    except BaseException as error:
        yield _FAILED if agent_class else _NOT_LOADED, explain(error).encode(errors="replace")


def _seed(seed: int) -> None:
    """Makes the global generators, which start from the system's entropy, give the same numbers in every run."""
    random.seed(seed)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(seed % 2**32)
