"""Answers the requests of sdk/include/arena/game_abi.h from a subclass of `Game`."""

from __future__ import annotations

import random
import sys
from collections.abc import Sequence
from typing import Any

from .._episode import AgentError, explain
from .._json import Json, decode, encode
from . import Game, Refused, Result
from ._actions import admitted
from ._chance import Chance

_DESCRIBED = ("name", "scores", "win_rate", "metrics", "generators", "step_limit", "open_actions", "cpu_seconds",
              "memory_mib", "settings", "seats")


def seed_shared_generators(key: bytes) -> None:
    """So that rules which use `random` or `numpy.random` repeat too."""
    random.seed(key)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed([0, *key])


def _one_line(text: str) -> str:
    return text.replace("\r", "").replace("\n", "\r")


def _misspelt_members(game_class: type[Game]) -> dict[str, str]:
    """Each of its names that is much like a member of `Game` that it leaves as it is."""
    from difflib import get_close_matches

    own = {name for base in game_class.__mro__[:game_class.__mro__.index(Game)] for name in vars(base)}
    unused = [name for name in vars(Game) if name not in own and name != "steps" and not name.startswith("_")]
    return {name: near for name in sorted(own - set(vars(Game))) for near in get_close_matches(name, unused, 1, 0.85)}


def failure(method: str, error: BaseException) -> str:
    advice = ""
    if isinstance(error, FileNotFoundError):
        advice = "\nOf the game's folder, the rules can read only data/."
    if isinstance(error, ModuleNotFoundError):
        advice = (f"\nThe rules are run by {sys.executable}: install the module for that, or set ARENA_PYTHON."
                  "\nA module of your own must lie in the game's folder, and be named in an import statement.")
    return f"{method}\n{explain(error, advice)}"


class Rules:
    def __init__(self, game_class: type[Game]) -> None:
        self._class = game_class
        self._listed: dict[int, Sequence[Json]] = {}
        self._out: set[int] = set()
        self._steps = 0
        self.method = "__init__"
        """The method of the game that was last called."""

    def answer(self, request: str) -> str:
        verb, *lines = request.split("\n")
        if verb == "turn":
            return "\n".join(self._turn(lines))
        if verb == "describe":
            summary = (self._class.__doc__ or "").strip().partition("\n")[0]
            said = {key: getattr(self._class, key) for key in _DESCRIBED}
            return "v0" + encode({"summary": summary, **said, "misspelt": _misspelt_members(self._class)})
        given = decode(lines[0])
        game = self._game = self._class()
        game.settings, game.seats = given["settings"], given["seats"]
        key = bytes.fromhex(given["key"])
        game.random = Chance(key)
        seed_shared_generators(game.random.randbytes(32))
        self.method = verb
        if verb == "start":
            return "\n".join(self._start(given["value"], lines[1:]))
        try:
            arguments = () if verb == "check_settings" else (given["value"],)
            return "v0" + encode(getattr(game, verb)(*arguments))
        except Refused as refusal:
            return f"x0{refusal.line} {_one_line(str(refusal))}"

    def _start(self, instance: Json, lines: list[str]) -> list[str]:
        game = self._game
        game.start(instance)
        self.method = "briefing"
        reply = [f"b{seat}{encode(self._object(game.briefing(seat)))}" for seat in range(game.seats)]
        self._go_on(reply)
        return reply + self._drawings() if lines else reply

    def _turn(self, lines: list[str]) -> list[str]:
        game = self._game
        reply: list[str] = []
        failed: list[int] = []
        draws = lines[-1] == "d0"
        for line in lines[:-1] if draws else lines:
            seat = int(line[1])
            if line[0] == "f":
                failed.append(seat)
                continue
            self.method = "apply"
            try:
                game.apply(seat, admitted(line[2:], self._listed[seat], game.open_actions))
            except Refused as refusal:
                reply.append(f"x{seat}{_one_line(str(refusal))}")
                failed.append(seat)
        if len(lines) > draws and (not failed or self._plays_on_without(failed)):
            self.method = "end_turn"
            game.end_turn()
            game.steps = self._steps = self._steps + 1
            self._go_on(reply)
        return reply + self._drawings() if draws else reply

    def _plays_on_without(self, failed: list[int]) -> bool:
        self._out.update(failed)
        self.method = "forfeit"
        return self._game.seats - len(self._out) > 1 and all(self._game.forfeit(seat) for seat in failed)

    def _go_on(self, reply: list[str]) -> None:
        game = self._game
        self.method = "over"
        if game.over():
            self.method = "result"
            still_in = (seat for seat in range(game.seats) if seat not in self._out)
            reply += [f"r{seat}{self._result(game.result(seat))}" for seat in still_in]
            return
        self.method = "to_move"
        movers = game.to_move()
        if not movers:
            raise AgentError("no seat is to move, but the game is not over")
        for seat in movers:
            if not 0 <= seat < game.seats or seat in self._out:
                raise AgentError(f"seat {seat} is not in the game")
            self.method = "actions"
            listed = self._listed[seat] = list(game.actions(seat))
            if not listed:
                raise AgentError("there is no legal action, but the game is not over")
            self.method = "observe"
            seen = self._object(game.observe(seat))
            if "actions" in seen:
                raise AgentError('the key "actions" is kept for the list that Arena adds')
            reply.append(f"o{seat:d}{encode({**seen, 'actions': listed})}")

    def _drawings(self) -> list[str]:
        """A drawing that fails costs only the picture, or an agent could void its loss by what it leaves to draw."""
        self.method = "draw"
        lines = []
        luck = self._game.random.getstate()
        for seat in range(self._game.seats):
            try:
                drawing = self._game.draw(seat)
                if not isinstance(drawing, str):
                    raise AgentError(f"it must return text, not a value of type {type(drawing).__name__}")
                lines.append(f"d{seat}{_one_line(drawing)}")
            except Exception as error:
                lines.append(f"e{seat}{_one_line(failure('draw', error))}")
        self._game.random.setstate(luck)
        return lines

    @staticmethod
    def _object(value: Any) -> dict[str, Json]:
        if not isinstance(value, dict):
            raise AgentError(f"it must return a dict, not a value of type {type(value).__name__}")
        return value

    @staticmethod
    def _result(result: Any) -> str:
        if not isinstance(result, Result):
            raise AgentError(f"it must return a Result, not a value of type {type(result).__name__}")
        return encode({"score": float(result.score), "solved": bool(result.solved), "detail": str(result.detail),
                       "metrics": {name: float(value) for name, value in result.metrics.items()}})
