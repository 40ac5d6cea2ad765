"""What `breakpoint()` does in an agent that Arena runs."""

from __future__ import annotations

import os
import signal
import sys
from functools import lru_cache

_ADVICE = "breakpoint() needs a terminal: play the agent with 'arena debug', or take that line out"


class _NoTerminal(BaseException):
    """No `Exception`, so that the agent's own handlers let it pass."""


def _refuse(*arguments: object, **keywords: object) -> None:
    raise _NoTerminal


def _advise(*arguments: object, **keywords: object) -> None:
    print(_ADVICE, file=sys.stderr)


def _is_debugged() -> bool:
    return "ARENA_DEBUG" in os.environ


@lru_cache(maxsize=None)
def _show_original_files(folder: str) -> None:
    """The agent runs from a copy in `folder`, but pdb is to name the files that its author can open and edit."""
    import bdb
    import filecmp
    copies, canonic = folder + "/", bdb.Bdb.canonic

    @lru_cache(maxsize=None)
    def original_of(path: str) -> str:
        original = os.path.join(os.environ.get("ARENA_DEBUG_FOLDER", copies), path[len(copies):])
        is_copy = path.startswith(copies) and os.path.isfile(path) and os.path.isfile(original)
        return original if is_copy and filecmp.cmp(path, original, shallow=False) else path

    setattr(bdb.Bdb, "canonic", lambda debugger, path: original_of(canonic(debugger, path)))


def agent_is_loading() -> None:
    """Even `arena debug` first loads an agent with no terminal, to learn its game, so no breakpoint may fail that."""
    if _is_debugged():
        # Ctrl-C then shows where the agent was.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        _show_original_files(os.getcwd())
    else:
        sys.breakpointhook = _advise


def agent_is_loaded() -> None:
    if not _is_debugged():
        sys.breakpointhook = _refuse


def was_quit(error: BaseException) -> bool:
    """Whether a person left the debugger, which is no fault of the agent's."""
    return _is_debugged() and type(error).__name__ == "BdbQuit"


def breakpoint_words(error: BaseException) -> str:
    """What to say if a breakpoint with no terminal ended the agent with `error`; else empty."""
    return _ADVICE if isinstance(error, _NoTerminal) or type(error).__name__ == "BdbQuit" else ""


def stop_on_terminal() -> None:
    """For a program, whose stdin and stdout are the game's."""
    import pdb
    _show_original_files(os.getcwd())
    pdb.Pdb(stdin=open("/dev/tty"), stdout=open("/dev/tty", "w", buffering=1)).set_trace(sys._getframe(1))
