"""Writes src/hitmask/_core.pyi: the signatures in stubs/, with the compiled module's docstrings.

Editors read only the stub, and `help` only the module. Each file in stubs/ is a stub in itself,
which imports what the others define from `hitmask._core`.
"""

import ast
import inspect
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from hitmask import _core

ROOT = Path(__file__).resolve().parents[1]
STUB = ROOT / "src" / "hitmask" / "_core.pyi"
NOTICE = "# `make stub` writes this file from stubs/*.pyi and the docstrings. Edit those."

Import = ast.Import | ast.ImportFrom


def stub() -> str:
    imports: list[Import] = []
    bodies = []
    for file in sorted(ROOT.glob("stubs/*.pyi")):
        source = file.read_text("utf-8")
        tree, lines = ast.parse(source, file), source.splitlines()
        imports += [node for node in tree.body if isinstance(node, Import)]
        for node, text in docstrings(tree, _core):
            add_docstring(lines, node, text)
        bodies.append("\n".join(lines[imports[-1].end_lineno :]).strip())
    return "\n\n".join([NOTICE, "\n".join(merged(imports)), *bodies]) + "\n"


def merged(imports: list[Import]) -> Iterator[str]:
    """One statement for each module, but none for the stub's own."""
    yield from sorted({ast.unparse(node) for node in imports if isinstance(node, ast.Import)})
    names = defaultdict(set)
    for node in imports:
        if isinstance(node, ast.ImportFrom) and node.module != _core.__name__:
            names[node.module].update(map(ast.unparse, node.names))
    for module in sorted(names):
        yield f"from {module} import {', '.join(sorted(names[module]))}"


def docstrings(parent: ast.Module | ast.ClassDef, owner: object) -> Iterator[tuple[ast.stmt, str]]:
    """Each definition that has a docstring in the running module, with that text."""
    for node in parent.body:
        if isinstance(node, ast.ClassDef | ast.FunctionDef):
            name = node.name
        elif isinstance(node, ast.AnnAssign) and isinstance(parent, ast.ClassDef):
            name = ast.unparse(node.target)
        else:
            continue
        # An operator's docstring is Python's own, and a setter shares that of its getter.
        if name.startswith("__") or f"@{name}.setter" in ast.unparse(node).split():
            continue
        thing = getattr(owner, name)
        if text := inspect.cleandoc(thing.__doc__ or ""):
            yield node, text
        if isinstance(node, ast.ClassDef):
            yield from docstrings(node, thing)


def add_docstring(lines: list[str], node: ast.stmt, text: str) -> None:
    """Appends to an item of `lines`, so that the other nodes' line numbers still hold."""
    prefix, ending = "r" if "\\" in text else "", "\n" if "\n" in text else ""
    indent = " " * (node.col_offset + (0 if isinstance(node, ast.AnnAssign) else 4))
    block = textwrap.indent(f'{prefix}"""{text}{ending}"""', indent)
    row = (node.lineno if isinstance(node, ast.ClassDef) else node.end_lineno) - 1
    lines[row] = f"{lines[row].removesuffix(' ...')}\n{block}"


if __name__ == "__main__":
    STUB.write_text(stub(), "utf-8", newline="\n")
