"""Turns what an agent sent into an action that the rules are ready for."""

from __future__ import annotations

from collections.abc import Sequence

from .._json import Json, decode, encode
from . import Refused

_DEEPEST = 32
_LARGEST_INTEGER = 2**31 - 1


def admitted(text: str, listed: Sequence[Json], are_examples: bool) -> Json:
    """The rules' own value for a listed action, or else one in the shape of an example. Raises `Refused`."""
    try:
        action = decode(text)
    except (ValueError, RecursionError):
        raise Refused("it is not JSON") from None
    if (index := _index_of(action, listed)) is not None:
        return listed[index]
    # A tuple has become a list on its way.
    as_sent = decode(encode(listed))
    if (index := _index_of(action, as_sent)) is not None:
        return listed[index]
    if not are_examples:
        raise Refused("it is not among the legal actions")
    if not any(_fits(action, example, _DEEPEST) for example in as_sent):
        raise Refused("it has not the shape of any example")
    return action


def _index_of(action: Json, listed: Sequence[Json]) -> int | None:
    try:
        index = listed.index(action)
        while type(action) is not str and not _flags_agree(action, listed[index]):
            index = listed.index(action, index + 1)
    except ValueError:
        return None
    return index


def _flags_agree(action: Json, equal: Json) -> bool:
    """To Python True is 1, but not to JSON or to a game in C++."""
    if type(action) is list:
        return type(equal) is list and all(map(_flags_agree, action, equal))
    if type(action) is dict:
        return all(_flags_agree(value, equal[key]) for key, value in action.items())
    return (type(action) is bool) == (type(equal) is bool)


def _fits(value: Json, example: Json, depth: int) -> bool:
    """Whether they have the same keys and the same kinds of value throughout."""
    if depth == 0:
        return False
    if type(value) is int:
        return type(example) in (int, float) and abs(value) <= _LARGEST_INTEGER
    if type(value) is not type(example):
        return False
    if isinstance(value, dict):
        return value.keys() == example.keys() and all(_fits(value[key], example[key], depth - 1) for key in value)
    if isinstance(value, list):
        return all(any(_fits(item, model, depth - 1) for model in example) for item in value)
    return not isinstance(value, str) or value.isascii() or value == value.encode(errors="replace").decode()
