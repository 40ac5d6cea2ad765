"""The referee's fork server for Python agents.

This process is trusted and never loads an agent. It imports what agents commonly need, then forks for each episode.
Each child is confined before it returns from `arena_serve_jobs`, and only then loads the agent. So an episode starts
in a few milliseconds, is charged nothing for the interpreter's start, and inherits nothing from earlier episodes.

A child speaks to the referee as a plugin's host does, in the frames of referee/sandbox/protocol/frames.hpp.
"""

from __future__ import annotations

import ctypes
import gc
import os
import random
import signal
import struct
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from itertools import count, takewhile
from pkgutil import iter_modules
from typing import BinaryIO

from ._episode import Episode, explain
from ._loader import load_agent
from ._wire import Message

_Frame = tuple[int, bytes]
_HEADER = struct.Struct("=II")
_DESCRIBE, _GAME, _START, _OBSERVATION = range(1, 5)
_ACTION, _DESCRIPTION, _NOT_LOADED, _OTHER_GAME, _FAILED, _TERMINATED, _OUT_OF_MEMORY = range(0x41726E00, 0x41726E07)
_COMMON_MODULES = ("bisect", "fractions", "heapq", "json", "math", "threading", "time")


def main(library: str, *modules: str) -> None:
    games = [f"arena.{found.name}" for found in iter_modules([os.path.dirname(__file__)]) if found.name[0] != "_"]
    for name in *games, *_COMMON_MODULES, *modules:
        # If the agent does need it, its own import says what is wrong.
        with suppress(ImportError):
            import_module(name)
    # All of the SDK is loaded by now, and a child could not read its folder.
    del sys.path[0]
    # A KeyboardInterrupt would look like the agent's own exception.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _fork_for_each_job(library)
    with open(3, "rb") as requests, open(4, "wb") as replies:
        try:
            for kind, data in _replies(os.environ["ARENA_AGENT_FILE"], _frames(requests)):
                _send(replies, kind, data)
        except MemoryError:
            _send(replies, _OUT_OF_MEMORY, b"")
    os._exit(0)


def _fork_for_each_job(library: str) -> None:
    """Returns in each child."""
    serve_jobs = ctypes.PyDLL(library).arena_serve_jobs
    environ = ctypes.POINTER(ctypes.c_char_p).in_dll(ctypes.CDLL(None), "environ")
    before_fork, after_fork = ctypes.pythonapi.PyOS_BeforeFork, ctypes.pythonapi.PyOS_AfterFork_Child
    # A child's collector would otherwise touch, and so copy, every page of the warm heap.
    gc.freeze()
    before_fork()
    if serve_jobs() != 0:
        os._exit(1)
    after_fork()
    for entry in list(takewhile(bool, (environ[index] for index in count()))):
        name, _, value = entry.partition(b"=")
        os.environb[name] = value


def _frames(requests: BinaryIO) -> Iterator[_Frame]:
    while header := requests.read(_HEADER.size):
        kind, size = _HEADER.unpack(header)
        yield kind, requests.read(size)


def _replies(path: str, requests: Iterator[_Frame]) -> Iterator[_Frame]:
    agent_class: type | None = None
    try:
        _seed(0)
        agent_class, games = load_agent(path)
        for kind, data in requests:
            if kind == _START:
                start = Message(data)
                _seed(start.unsigned(2))
                episode = Episode(agent_class, start)
            elif kind == _OBSERVATION:
                yield _ACTION, episode.act(data)
            elif kind == _DESCRIBE:
                yield _DESCRIPTION, games[0].encode() if len(games) == 1 else b""
            elif kind == _GAME and games and data.decode() not in games:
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


def _send(replies: BinaryIO, kind: int, data: bytes) -> None:
    replies.write(_HEADER.pack(kind, len(data)) + data)
    replies.flush()
