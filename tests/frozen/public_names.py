"""Prints what an agent can name in the Python SDK that lies in the given folder, one to a line."""
import enum
import importlib
import inspect
import re
import sys
from pathlib import Path


def members_of(kind):
    """Its attributes, fields and methods, with those that a constructor sets."""
    for base in kind.__mro__:
        if base.__module__.startswith("arena"):
            yield from vars(base)
            yield from vars(base).get("__annotations__", {})
            yield from re.findall(r"\bself\.(\w+)(?:: .+)? = ", inspect.getsource(base))


def describe(name, value):
    print(name)
    if isinstance(value, enum.Enum):
        print(f"{name} = {value.value}")
    elif inspect.isfunction(value):
        for position, parameter in enumerate(inspect.signature(value).parameters):
            print(f"{name}({position}: {parameter})")
    elif inspect.isclass(value):
        for member in {*members_of(value), *getattr(value, "__members__", ())}:
            if not member.startswith("_") or member in ("__init__", "__new__", "__len__", "__iter__", "__getitem__"):
                describe(f"{name}.{member}", getattr(value, member, None))


if __name__ == "__main__":
    sys.path.insert(0, sys.argv[1])
    for file in Path(sys.argv[1], "arena").glob("*.py"):
        if file.stem == "__init__" or not file.stem.startswith("_"):
            module = importlib.import_module(f"arena.{file.stem}".removesuffix(".__init__"))
            for name in module.__all__:
                describe(f"{module.__name__}.{name}", getattr(module, name))
