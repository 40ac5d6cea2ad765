"""The part of the protobuf wire format that the games use, so that an agent needs no generated code."""

from __future__ import annotations

import struct
from collections.abc import Iterable
from operator import index
from typing import Any

_VARINT, _FIXED64, _BYTES, _FIXED32 = 0, 1, 2, 5


def _varint_at(data: bytes, at: int) -> tuple[int, int]:
    """A number, and where the next thing begins."""
    value = shift = 0
    while data[at] >= 0x80:
        value |= (data[at] & 0x7F) << shift
        shift += 7
        at += 1
    return value | data[at] << shift, at + 1


def _unpack(data: bytes) -> list[int]:
    if data.isascii():
        return list(data)
    values = []
    value = shift = 0
    for byte in data:
        if byte < 0x80:
            values.append(value | byte << shift)
            value = shift = 0
        else:
            value |= (byte & 0x7F) << shift
            shift += 7
    return values


class Message:
    """The fields of one message, by number. As in proto3, one that is absent reads as zero or empty."""

    __slots__ = ("_last", "_earlier")

    def __init__(self, data: bytes) -> None:
        last: dict[int, Any] = {}
        earlier: dict[int, list[Any]] = {}
        at, end = 0, len(data)
        try:
            # Every step comes through here, so one-byte numbers are read in line.
            while at < end:
                tag, at = (data[at], at + 1) if data[at] < 0x80 else _varint_at(data, at)
                field, kind = tag >> 3, tag & 7
                if kind == _VARINT or kind == _BYTES:
                    number, at = (data[at], at + 1) if data[at] < 0x80 else _varint_at(data, at)
                else:
                    number = {_FIXED64: 8, _FIXED32: 4}[kind]
                if field in last:
                    earlier.setdefault(field, []).append(last[field])
                if kind == _VARINT:
                    last[field] = number
                else:
                    last[field] = data[at:at + number]
                    at += number
        except LookupError:
            at = -1
        if at != end:
            raise ValueError("the referee's message is malformed")
        self._last = last
        self._earlier = earlier

    def unsigned(self, field: int) -> int:
        value: int = self._last.get(field, 0)
        return value

    def integer(self, field: int) -> int:
        value: int = self._last.get(field, 0)
        return value - (1 << 64) if value >> 63 else value

    def data(self, field: int) -> bytes:
        value: bytes = self._last.get(field, b"")
        return value

    def text(self, field: int) -> str:
        return self.data(field).decode(errors="replace")

    def real(self, field: int) -> float:
        return self.reals(field)[-1] if field in self._last else 0.0

    def message(self, field: int) -> Message:
        return Message(self._last.get(field, b""))

    def messages(self, field: int) -> list[Message]:
        return [Message(part) for part in self._all(field)]

    def unsigneds(self, field: int) -> list[int]:
        """A repeated field, packed or not."""
        values = []
        for part in self._all(field):
            values += _unpack(part) if isinstance(part, bytes) else [part]
        return values

    def reals(self, field: int) -> tuple[float, ...]:
        data = b"".join(self._all(field))
        return struct.unpack(f"<{len(data) // 8}d", data)

    def _all(self, field: int) -> list[Any]:
        return [*self._earlier.get(field, ()), self._last[field]] if field in self._last else []


def _pack(values: Iterable[int]) -> bytes:
    out = bytearray()
    for value in map(index, values):
        if not 0 <= value < 1 << 31:
            # The referee would keep the low 32 bits, which might pass for a right answer.
            if not -(1 << 31) <= value < 0:
                raise OverflowError(f"{value} is too large for an action")
            value += 1 << 64
        while value >= 0x80:
            out.append(value & 0x7F | 0x80)
            value >>= 7
        out.append(value)
    return bytes(out)


# Each of these gives one field, and a message is its fields joined. Zero and empty values are left out, as the C++ SDK
# leaves them out, so that the two send the same bytes.


def integer(field: int, value: int) -> bytes:
    return _pack((field << 3 | _VARINT, value)) if index(value) else b""


def message(field: int, content: bytes) -> bytes:
    """A nested message or bytes, written even when empty."""
    return _pack((field << 3 | _BYTES, len(content))) + content


def text(field: int, value: str) -> bytes:
    return message(field, value.encode(errors="replace")) if value else b""


def packed(field: int, values: Iterable[int]) -> bytes:
    content = _pack(values)
    return message(field, content) if content else b""
