from __future__ import annotations

from dataclasses import dataclass, field


class Params(dict[str, str]):
    """The values given to this entrant as `--param AGENT.KEY=VALUE`. A value of the wrong kind raises ValueError."""

    def has(self, key: str) -> bool:
        return key in self

    def text(self, key: str, otherwise: str = "") -> str:
        return self.get(key, otherwise)

    def number(self, key: str, otherwise: float = 0) -> float:
        try:
            return float(self.get(key, otherwise))
        except ValueError:
            raise self._refusal(key, "a number") from None

    def flag(self, key: str, otherwise: bool = False) -> bool:
        if key not in self:
            return otherwise
        if self[key] in ("true", "1", "yes", "on"):
            return True
        if self[key] in ("false", "0", "no", "off"):
            return False
        raise self._refusal(key, "true or false")

    def _refusal(self, key: str, kind: str) -> ValueError:
        return ValueError(f"the param '{key}' must be {kind}, not '{self[key]}'")


@dataclass
class CommonBriefing:
    """What every game's Briefing holds. `seed` is for `Random`: it is the same in every episode."""

    seed: int = 0
    params: Params = field(default_factory=Params)
    # From 0. These are left out of the constructor, whose later arguments are each game's own.
    seat: int = field(default=0, init=False)
    seats: int = field(default=1, init=False)
