"""Finds the agent in a file."""

from __future__ import annotations

import os
import sys
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from types import ModuleType

from ._episode import AgentError


def load_agent_class(path: str) -> type:
    """Runs the file as an imported module, and returns its `AGENT`, or else its one class with `act`."""
    module = _import(os.path.abspath(path))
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


def _import(path: str) -> ModuleType:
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
