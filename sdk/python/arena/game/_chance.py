from __future__ import annotations

import random
# Not from hashlib, which loads OpenSSL and so makes each fork slower.
from _blake2 import blake2b  # type: ignore[import]
from typing import Any


class Chance(random.Random):
    """BLAKE2b of a counter under the referee's key. Unlike Python's own generator, it cannot be foretold."""

    def __init__(self, key: bytes) -> None:
        self._key = key
        self._blocks = 0
        self._bits = 0
        self._bit_count = 0
        self.gauss_next = None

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

    def __reduce__(self) -> Any:
        """So that a game can be copied."""
        return Chance, (self._key,), dict(vars(self))

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
