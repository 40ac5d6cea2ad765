from __future__ import annotations

import random
# Not from hashlib, which loads OpenSSL and so makes each fork slower.
from _blake2 import blake2b  # type: ignore[import]
from typing import Any


class Chance(random.Random):
    """BLAKE2b of a counter under the referee's key. Unlike Python's own generator, it cannot be foretold."""

    _bits: int
    gauss_next: float | None

    def __init__(self, key: bytes = b"") -> None:
        self.setstate((key, 0, 0, 0, None))

    def seed(self, *arguments: Any, **keywords: Any) -> None:
        raise TypeError("Arena has seeded self.random, and seeding it again would make every instance alike")

    def getrandbits(self, k: int) -> int:
        while self._bit_count < k:
            block = blake2b(self._blocks.to_bytes(8, "little"), key=self._key).digest()
            self._bits |= int.from_bytes(block, "little") << self._bit_count
            self._blocks += 1
            self._bit_count += 512
        taken = self._bits & ((1 << k) - 1)
        self._bits >>= k
        self._bit_count -= k
        return taken

    def random(self) -> float:
        return self.getrandbits(53) / (1 << 53)

    def getstate(self) -> tuple[Any, ...]:
        return self._key, self._blocks, self._bits, self._bit_count, self.gauss_next

    def setstate(self, state: tuple[Any, ...]) -> None:
        self._key, self._blocks, self._bits, self._bit_count, self.gauss_next = state
