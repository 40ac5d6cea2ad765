"""Write a game of your own: one subclass of `Game`, in a file called game.py. See docs/own-games.md."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from .._json import Json
from ._chance import Chance

__all__ = ["Game", "Json", "Refused", "Result"]


class Refused(Exception):
    """Raise it to turn down an action in `apply`, a file in `read`, or settings in `check_settings`."""

    def __init__(self, reason: str, line: int = 0) -> None:
        super().__init__(reason)
        self.line = line


@dataclass
class Result:
    """How a seat did. `detail` tells a student why it is not `solved`. `metrics` has each of the game's `metrics`."""

    score: float
    solved: bool = False
    detail: str = ""
    metrics: Mapping[str, float] = field(default_factory=dict)


class Game:
    """The rules. Each episode, and each call about instances or settings, gets a new object in a fresh process.

    The first line of the subclass's docstring is the game's summary. Seats count from 0.
    """

    name: ClassVar[str] = ""
    """Letters, digits, - and _."""
    scores: ClassVar[tuple[float, float]] = (0, 1)
    """The worst and the best. A fault gets the worst."""
    win_rate: ClassVar[bool] = False
    """Every score is 0 or 1, and standings show a percentage."""
    metrics: ClassVar[Sequence[str]] = ()
    generators: ClassVar[Sequence[str]] = ("standard",)
    """The names that `generate` is called with. A hundred of the first are the default set."""
    step_limit: ClassVar[int] = 0
    """An episode that is not over after so many turns is cut off. Set it if an agent could go on for ever."""
    open_actions: ClassVar[bool] = False
    """`actions` gives only examples. `apply` is then given any action of their shape, and may raise `Refused`."""
    cpu_seconds: ClassVar[float] = 10
    memory_mib: ClassVar[int] = 512
    """An agent's default limits for one episode."""

    settings: dict[str, Any] = {}
    """In the class, each `--set` key with its default: a number, a bool, text, or a list of choices whose first is the
    default. In `self.settings`, the values in force."""
    seats: Any = 1
    """In the class, a number up to 8, or (fewest, most) for `--set seats=N`. In `self.seats`, the number in force."""
    random: Chance
    """The source of all chance, in `generate` and in play. It is a `random.Random` that no agent can foresee."""
    steps: int = 0
    """How many turns are complete."""

    # Instances. One is any JSON value, so a tuple comes back as a list.

    def generate(self, name: str) -> Json:
        """A new instance from the generator `name`."""
        return None

    def read(self, text: str) -> Json:
        """The instance in a file, whose line ends are "\\n". Raises `Refused` with the cause and the line."""
        try:
            return json.loads(text)
        except json.JSONDecodeError as error:
            raise Refused(f"this is not JSON: {error.msg}", error.lineno) from None

    def write(self, instance: Json) -> str:
        """The file that `read` would turn into this instance."""
        return json.dumps(instance) + "\n"

    def check_settings(self) -> None:
        """Raises `Refused` if `self.settings` will not do."""

    # One episode.

    def start(self, instance: Json) -> None:
        """Sets up the state."""
        raise NotImplementedError("the game needs a method `start`")

    def briefing(self, seat: int) -> dict[str, Json]:
        """What an agent is told before play."""
        return {}

    def to_move(self) -> Sequence[int]:
        """The seats that act in this turn; several if they move at once. By default they take turns."""
        return (self.steps % self.seats,)

    def observe(self, seat: int) -> dict[str, Json]:
        """All that this seat may know now. Arena adds the key "actions"."""
        raise NotImplementedError("the game needs a method `observe`")

    def actions(self, seat: int) -> Sequence[Json]:
        """The legal actions, of which there is at least one. Any other ends the seat's play as `illegal_action`."""
        raise NotImplementedError("the game needs a method `actions`")

    def apply(self, seat: int, action: Json) -> None:
        """Plays one of the `actions`."""
        raise NotImplementedError("the game needs a method `apply`")

    def end_turn(self) -> None:
        """Called once every seat that was to move has been applied."""

    def forfeit(self, seat: int) -> bool:
        """Among three or more seats: takes out one that has failed, and returns True if the rest play on."""
        return False

    def over(self) -> bool:
        raise NotImplementedError("the game needs a method `over`")

    def result(self, seat: int) -> Result:
        """Called once the game is `over`. Among several seats, the better score beats the worse."""
        raise NotImplementedError("the game needs a method `result`")

    def draw(self, seat: int) -> str:
        """Plain text, or an <svg> picture, for this seat's replay. No agent sees it, so it may show everything."""
        return ""
