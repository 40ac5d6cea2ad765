"""Agents for Arena. An agent is a class with `act`; each game's module says what `act` is given and returns."""

from ._params import Params
from ._random import Random
from ._serve import serve

__all__ = ["Params", "Random", "serve"]
