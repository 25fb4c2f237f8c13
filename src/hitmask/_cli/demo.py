"""``hitmask demo``: listing the demos, and starting one."""

from __future__ import annotations

import ast
import importlib
import os
import pkgutil
import shutil
import textwrap
from argparse import Namespace
from importlib.util import find_spec

from hitmask import demos
from hitmask._base.errors import Error
from hitmask._cli.output import say


def run(options: Namespace) -> int:
    modules = pkgutil.iter_modules(demos.__path__)
    names = sorted(module.name for module in modules if not module.name.startswith("_"))
    if options.name is None:
        _list(names)
        return 0
    if options.name not in names:
        raise Error(f"there is no demo {options.name!r}; choose from {', '.join(names)}")
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    status: int = importlib.import_module(f"{demos.__name__}.{options.name}").main(
        options.arguments
    )
    return status


def _list(names: list[str]) -> None:
    indent = max(map(len, names), default=0) + 4
    width = max(shutil.get_terminal_size().columns, indent + 16)
    say("Start one with: hitmask demo NAME", "")
    for name in names:
        line = f"  {name}".ljust(indent) + _summary(name)
        say(*textwrap.wrap(line, width, subsequent_indent=" " * indent))


def _summary(name: str) -> str:
    """The first line of a demo's docstring. Importing the demo would need its extra."""
    spec = find_spec(f"{demos.__name__}.{name}")
    get_source = getattr(spec and spec.loader, "get_source", None)
    source = get_source(f"{demos.__name__}.{name}") if get_source else None
    return (ast.get_docstring(ast.parse(source or "")) or "").partition("\n")[0]
