from __future__ import annotations

from collections.abc import MutableSequence, Sequence
from operator import index
from typing import TypeVar

_Item = TypeVar("_Item")
_MASK = (1 << 64) - 1


class Random:
    """A seeded generator (SplitMix64) that makes the same choices as the C++ SDK's."""

    def __init__(self, seed: int = 0) -> None:
        self._state = index(seed) & _MASK

    def next(self) -> int:
        """From 0 to 2**64 - 1."""
        mixed = self._state = (self._state + 0x9E3779B97F4A7C15) & _MASK
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & _MASK
        return mixed ^ mixed >> 31

    def below(self, bound: int) -> int:
        """From 0 to `bound` - 1."""
        if bound <= 0:
            raise ValueError("Random was asked to choose among nothing")
        return self.next() % index(bound)

    def real(self) -> float:
        """At least 0 and less than 1."""
        return (self.next() >> 11) / (1 << 53)

    def pick(self, items: Sequence[_Item]) -> _Item:
        return items[self.below(len(items))]

    def shuffle(self, items: MutableSequence[_Item]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
