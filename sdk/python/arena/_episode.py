"""Turns an agent class into bytes in and bytes out, for the sandbox and for gRPC alike."""

from __future__ import annotations

import inspect
import os
import traceback
from abc import ABC, abstractmethod
from typing import Any, ClassVar

from ._params import CommonBriefing, Params
from ._wire import Message

_SDK_FOLDER = os.path.dirname(__file__)
_MOST_FRAMES = 8


class AgentError(Exception):
    """A mistake in how an agent is put together, which a traceback would not explain."""


class Codec(ABC):
    """One game's messages, for one episode. Importing a game's module lists its codec in `games`."""

    games: ClassVar[dict[str, type[Codec]]] = {}
    briefing: CommonBriefing

    def __init_subclass__(cls, game: str) -> None:
        Codec.games[game] = cls

    @abstractmethod
    def __init__(self, briefing: Message) -> None:
        """Sets `self.briefing` to the game's own part of it."""

    @abstractmethod
    def observe(self, observation: Message) -> object:
        """What `act` is given."""

    @abstractmethod
    def write(self, action: object) -> bytes:
        """The Action for what `act` returned."""


def wrong_action(action: object, wanted: str) -> AgentError:
    found = "None (is a `return` missing?)" if action is None else f"a value of type {type(action).__name__}"
    return AgentError(f"act must return {wanted}, but it returned {found}")


def imported_game(expected: str = "") -> str:
    """The game whose module the agent has imported, or `expected` where that leaves room for it."""
    games = list(Codec.games)
    if expected and (expected in games or not games):
        return expected
    if len(games) != 1:
        raise AgentError("cannot tell which game it plays: import the module arena.GAME of exactly one game")
    return games[0]


def _takes_briefing(agent_class: type) -> bool:
    """Whether the constructor's first argument is required, or is called `briefing`."""
    try:
        first = next(iter(inspect.signature(agent_class).parameters.values()))
    except (StopIteration, ValueError):
        return False
    positional = first.kind in (first.POSITIONAL_ONLY, first.POSITIONAL_OR_KEYWORD)
    return positional and (first.default is first.empty or first.name == "briefing")


class Episode:
    """One agent in one episode."""

    def __init__(self, agent_class: type, start: Message) -> None:
        self._codec = Codec.games[start.text(1)](start.message(4))
        briefing = self._codec.briefing
        briefing.seed = start.unsigned(2)
        briefing.params = Params({param.text(1): param.text(2) for param in start.messages(3)})
        self._agent: Any = agent_class(briefing) if _takes_briefing(agent_class) else agent_class()

    def act(self, observation: bytes) -> bytes:
        codec = self._codec
        return codec.write(self._agent.act(codec.observe(Message(observation))))


def explain(error: BaseException) -> str:
    """The error first, since a table shows only the first line, then the agent's own part of the traceback."""
    if isinstance(error, AgentError):
        return str(error)
    report = traceback.TracebackException.from_exception(error)
    frames = [frame for frame in report.stack if not frame.filename.startswith((_SDK_FOLDER, "<frozen "))]
    *source, headline = report.format_exception_only() if isinstance(error, SyntaxError) else [_headline(error)]
    lines = traceback.format_list(frames[-_MOST_FRAMES:]) + source
    return "".join([headline, "Traceback (most recent call last):\n" if lines else "", *lines]).rstrip()


def _headline(error: BaseException) -> str:
    return "".join(traceback.format_exception_only(type(error), error))[:1000].rstrip() + "\n"
