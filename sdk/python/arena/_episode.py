"""Turns an agent class into bytes in and bytes out, for the sandbox and for gRPC alike."""

from __future__ import annotations

import dis
import inspect
import os
import sys
import traceback
from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import takewhile
from types import FrameType, TracebackType
from typing import Any, ClassVar

from ._breakpoints import breakpoint_words, was_quit
from ._params import CommonBriefing, Params
from ._wire import Message

_SDK_FOLDER = os.path.dirname(__file__)
# The referee keeps about this much of a message.
_MOST_CHARACTERS = 1800


class AgentError(Exception):
    """A mistake in how an agent is put together, which a traceback would not explain."""


class Codec(ABC):
    """One game's messages, for one episode. Importing a game's module lists its codec in `games`."""

    games: ClassVar[dict[str, type[Codec]]] = {}
    briefing: CommonBriefing

    def __init_subclass__(cls, game: str) -> None:
        Codec.games[game] = cls

    @abstractmethod
    def __init__(self, data: bytes) -> None:
        """Sets `self.briefing` from the game's Briefing."""

    @abstractmethod
    def observe(self, data: bytes) -> object:
        """What `act` is given for this Observation."""

    @abstractmethod
    def write(self, action: object) -> bytes:
        """The Action for what `act` returned."""


def wrong_action(action: object, wanted: str) -> AgentError:
    found = "None (is a `return` missing?)" if action is None else f"a value of type {type(action).__name__}"
    return AgentError(f"act must return {wanted}, but it returned {found}")


def _takes_briefing(agent_class: type) -> bool:
    """Whether the constructor's first argument is required, or is called `briefing`."""
    # `inspect` takes longer over a class with no constructor than all the rest of an episode's start.
    if not any("__init__" in vars(base) or "__new__" in vars(base) for base in agent_class.__mro__[:-1]):
        return False
    try:
        first = next(iter(inspect.signature(agent_class).parameters.values()))
    except (StopIteration, ValueError):
        return False
    positional = first.kind in (first.POSITIONAL_ONLY, first.POSITIONAL_OR_KEYWORD)
    return positional and (first.default is first.empty or first.name == "briefing")


class Episode:
    """One agent in one episode."""

    def __init__(self, agent_class: type, game: str, start: Message) -> None:
        self._codec = Codec.games[game](start.data(4))
        briefing = self._codec.briefing
        briefing.seed = start.unsigned(2)
        briefing.seat, briefing.seats = start.unsigned(5), start.unsigned(6) or 1
        briefing.params = Params({param.text(1): param.text(2) for param in start.messages(3)})
        self._agent: Any = agent_class(briefing) if _takes_briefing(agent_class) else agent_class()

    def act(self, observation: bytes) -> bytes:
        codec = self._codec
        return codec.write(self._agent.act(codec.observe(observation)))


def _advice(error: BaseException) -> str:
    if not isinstance(error, ModuleNotFoundError):
        return ""
    return (f"\nThe agent is run by {sys.executable}: install the module for that, or set ARENA_PYTHON to a Python "
            "that has it.\nA module of your own must be in the folder that you give as the agent.")


def _calls(entry: TracebackType | None) -> Iterator[tuple[FrameType, int]]:
    """As `traceback.walk_tb`, but a loop's jump back, which may have no line, gets the last one before it."""
    while entry:
        code, line = entry.tb_frame.f_code, entry.tb_lineno
        if not line or line < 0:
            earlier = [number for start, number in dis.findlinestarts(code) if number and start <= entry.tb_lasti]
            line = earlier[-1] if earlier else code.co_firstlineno
        yield entry.tb_frame, line
        entry = entry.tb_next


def explain(error: BaseException, advice: str = "") -> str:
    """The error first, since a table shows only the first line, then the end of the agent's own traceback."""
    if isinstance(error, AgentError):
        return str(error)
    if was_quit(error):
        return "its debugger was quit"
    lines = traceback.format_exception_only(type(error), error)
    if stopped := breakpoint_words(error):
        lines = [stopped]
    # Only a SyntaxError has indented lines before its message: they show its place.
    place = list(takewhile(lambda line: line.startswith(" "), lines))
    headline = "".join(lines[len(place):]).rstrip()[:_MOST_CHARACTERS // 3] + (advice or _advice(error))
    frames = traceback.StackSummary.extract((frame, line) for frame, line in _calls(error.__traceback__)
                                            if not frame.f_code.co_filename.startswith((_SDK_FOLDER, "<frozen "))
                                            and not frame.f_code.co_filename.endswith("/arena_adapter.py"))
    calls = [call.replace(f'File "{os.getcwd()}/', 'File "') for call in traceback.format_list(frames) + place]
    while len(calls) > 1 and len(headline) + sum(map(len, calls)) > _MOST_CHARACTERS:
        del calls[0]
    return "".join([headline, "\nTraceback (most recent call last):\n" if calls else "", *calls]).rstrip()
