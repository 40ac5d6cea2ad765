"""Finds the agent in a file."""

from __future__ import annotations

import builtins
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from types import ModuleType
from typing import Any

from ._breakpoints import loading_agent
from ._episode import AgentError, Codec


def load_agent(path: str) -> tuple[type, list[str]]:
    """Runs the file as an imported module. Returns its agent, and the games whose modules it imported."""
    with _noting_imports() as names, loading_agent():
        module = import_file(os.path.abspath(path))
    return _agent_class(module, path), [game for game in Codec.games if f"arena.{game}" in names]


@contextmanager
def _noting_imports() -> Iterator[set[str]]:
    """The fork server has imported every game, so `sys.modules` cannot tell which the agent asked for."""
    names: set[str] = set()
    plain_import = builtins.__import__

    def noting_import(name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        names.update([name], (f"{name}.{item}" for item in fromlist or ()))
        return plain_import(name, globals, locals, fromlist, level)

    builtins.__import__ = noting_import
    try:
        yield names
    finally:
        builtins.__import__ = plain_import


def _agent_class(module: ModuleType, path: str) -> type:
    """The module's `AGENT`, or else its one class with `act`."""
    chosen = vars(module).get("AGENT")
    if isinstance(chosen, type) and _can_act(chosen):
        return chosen

    classes: list[type] = list(dict.fromkeys(value for value in vars(module).values() if _can_act(value)))
    classes = [one for one in classes if one.__module__ == module.__name__] or classes
    classes = [one for one in classes if not any(one in other.__mro__[1:] for other in classes)]
    if not classes:
        raise AgentError(f"{path} has no class with a method `act`")
    if len(classes) > 1:
        names = [one.__name__ for one in classes]
        raise AgentError(f"{path} has several classes with `act` ({', '.join(names)}); "
                         f"choose one with a last line such as: AGENT = {names[-1]}")
    return classes[0]


def _can_act(value: object) -> bool:
    return isinstance(value, type) and callable(getattr(value, "act", None))


def import_file(path: str) -> ModuleType:
    name = os.path.splitext(os.path.basename(path))[0]
    if name in sys.modules:
        name = "__agent__"
    loader = SourceFileLoader(name, path)
    spec = spec_from_loader(name, loader)
    assert spec is not None
    module = sys.modules[name] = module_from_spec(spec)
    sys.argv = [path]
    sys.path.insert(0, os.path.dirname(path))
    loader.exec_module(module)
    return module
