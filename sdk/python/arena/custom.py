"""Any game from outside. An agent is a class with `def act(self, observation: dict) -> action`.

The game's README says what its observations hold. Each also has "actions", a list of what `act` may return.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from ._episode import AgentError, Codec
from ._json import Json, decode, encode
from ._params import CommonBriefing, Params
from ._random import Random
from ._serve import serve

__all__ = ["Briefing", "Json", "Observation", "Params", "Random", "serve"]

Observation = dict[str, Json]


@dataclass
class Briefing(CommonBriefing):
    """Given to the agent's constructor, if it takes an argument. `data` is what the game tells before play."""

    data: dict[str, Json] = field(default_factory=dict)


class _Codec(Codec, game="custom"):
    def __init__(self, data: bytes) -> None:
        self.briefing = Briefing(data=decode(data.decode() or "{}"))

    def observe(self, data: bytes) -> Json:
        return decode(data.decode() or "{}")

    def write(self, action: object) -> bytes:
        try:
            return encode(action).encode()
        except (TypeError, ValueError, RecursionError) as error:
            raise AgentError(f"act returned no action: {error}") from None
