"""Finds the agent in a file."""

from __future__ import annotations

import builtins
import marshal
import os
import sys
from _imp import _fix_co_filename  # type: ignore[attr-defined]
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import MAGIC_NUMBER
from types import CodeType, ModuleType
from typing import Any

from ._breakpoints import agent_is_loaded, agent_is_loading
from ._episode import AgentError, Codec

_UNCHECKED_BYTECODE = MAGIC_NUMBER + b"\1\0\0\0"
_BYTECODE_ENDING = f".{sys.implementation.cache_tag}.pyc"


def load_agent(path: str) -> tuple[type, list[str]]:
    """Runs the file as an imported module. Returns its agent, and the games whose modules it imported."""
    # The fork server has imported every game, so `sys.modules` cannot tell which the agent asked for.
    names: list[str] = []
    plain_import = builtins.__import__

    def noting_import(name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        if name == "arena":
            names.extend(fromlist or ())
        elif name[:6] == "arena.":
            names.append(name[6:])
        return plain_import(name, globals, locals, fromlist, level)

    builtins.__import__ = noting_import
    agent_is_loading()
    try:
        module = import_file(path if path[0] == "/" else f"{os.getcwd()}/{path}")
    finally:
        builtins.__import__ = plain_import
    agent_is_loaded()
    return _agent_class(module, path), [game for game in Codec.games if game in names]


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
    """As `importlib` would with this absolute path, but that alone takes a fifth of an episode's start."""
    folder, _, file = path.rpartition("/")
    stem = file.rpartition(".")[0] or file
    name = "__agent__" if stem in sys.modules else stem
    loader = SourceFileLoader(name, path)
    spec = ModuleSpec(name, loader, origin=path)
    spec.has_location = True
    bytecode = f"{folder}/__pycache__/{stem}{_BYTECODE_ENDING}"
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(__spec__=spec, __loader__=loader, __package__="", __file__=path, __cached__=bytecode)
    sys.argv = [path]
    sys.path.insert(0, folder)
    if os.access(path, os.F_OK) and (code := _precompiled(bytecode)):
        _fix_co_filename(code, path)
        exec(code, vars(module))
    else:
        loader.exec_module(module)
    return module


def _precompiled(path: str) -> CodeType | None:
    """What `_host._precompile` wrote there, if anything."""
    try:
        file = os.open(path, os.O_RDONLY)
    except OSError:
        return None
    data = os.pread(file, os.lseek(file, 0, os.SEEK_END), 0)
    os.close(file)
    header_bytes = 16
    return marshal.loads(data[header_bytes:]) if data.startswith(_UNCHECKED_BYTECODE) else None
