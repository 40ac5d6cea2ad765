"""What `breakpoint()` does in an agent that Arena runs."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_ADVICE = "breakpoint() needs a terminal: play the agent with 'arena debug', or take that line out"


class _NoTerminal(BaseException):
    """No `Exception`, so that the agent's own handlers let it pass."""


def _refuse(*arguments: object, **keywords: object) -> None:
    raise _NoTerminal


def _advise(*arguments: object, **keywords: object) -> None:
    print(_ADVICE, file=sys.stderr)


def _is_debugged() -> bool:
    return "ARENA_DEBUG" in os.environ


@contextmanager
def loading_agent() -> Iterator[None]:
    """Even `arena debug` first loads an agent with no terminal, to learn its game, so no breakpoint may fail that."""
    if _is_debugged():
        # Ctrl-C then shows where the agent was.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        yield
    else:
        sys.breakpointhook = _advise
        yield
        sys.breakpointhook = _refuse


def breakpoint_words(error: BaseException) -> str:
    """What to say if a breakpoint ended the agent with `error`; else empty."""
    if not isinstance(error, _NoTerminal) and type(error).__name__ != "BdbQuit":
        return ""
    return "its debugger was quit" if _is_debugged() else _ADVICE


def stop_on_terminal() -> None:
    """For a program, whose stdin and stdout are the game's."""
    import pdb
    pdb.Pdb(stdin=open("/dev/tty"), stdout=open("/dev/tty", "w", buffering=1)).set_trace(sys._getframe(1))
