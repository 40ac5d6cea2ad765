"""JSON as games from outside and their agents trade it: one line of ASCII, with finite numbers."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any

Json = Any


def _plain(value: Any) -> Json:
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"a value of type {type(value).__name__} cannot be JSON: use dict, list, tuple, str, int, float, "
                    "bool and None")


def _make_encode() -> Callable[[Json], str]:
    """`JSONEncoder.encode` sets up its C encoder at each call, which costs more than encoding a small value."""
    module: Any = json.encoder
    try:
        pieces = module.c_make_encoder(None, _plain, module.encode_basestring_ascii, None, ":", ",", *[False] * 3)
    except (AttributeError, TypeError):
        return json.JSONEncoder(separators=(",", ":"), allow_nan=False, default=_plain).encode
    return lambda value: "".join(pieces(value, 0))


def _finite(text: str) -> float:
    number = float(text)
    if number - number != 0:
        raise ValueError(f"{text} is not a finite number")
    return number


encode = _make_encode()
_decoder = json.JSONDecoder(parse_float=_finite, parse_constant=_finite)
_scan: Callable[[str, int], tuple[Json, int]] = getattr(_decoder, "scan_once")


def decode(text: str) -> Json:
    """Raises ValueError, or RecursionError for a value that is nested too deeply."""
    try:
        value, end = _scan(text, 0)
    except StopIteration:
        end = -1
    return value if end == len(text) else _decoder.decode(text)
