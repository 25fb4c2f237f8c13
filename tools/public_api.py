"""Prints every public name and signature, as tests/fixtures/public-api.txt holds them.

It reads the installed package's source and the native module's stub, and imports no engine. So
the answer is the same with or without the extras, and on every Python.
"""

import argparse
import ast
import pkgutil
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from unittest import mock

import hitmask
from hitmask import _cli

PACKAGE = Path(hitmask.__file__).parent
# Users get these from a call, so their constructors are no promise.
MADE_BY_THE_LIBRARY = {
    "hitmask.arcade.Contact",
    *(f"hitmask.sheets.{name}" for name in ("Animation", "Frame", "Sheet", "Slice")),
    *(f"hitmask.tiled.{name}" for name in ("Layer", "Level", "MapObject")),
}
PUBLIC_BASES = {"ActorBase": "hitmask.Sprite", "Group": "pygame.sprite.Group"}
CONSTRUCTORS = ("__init__", "__new__")
PLUMBING = (
    "__copy__",
    "__deepcopy__",
    "__getstate__",
    "__setstate__",
    "__repr__",
    "__init_subclass__",
)


@dataclass
class Name:
    """A module, class, function, attribute or type alias."""

    path: str
    kind: str
    doc: str = ""
    parameters: ast.arguments | None = None  # without `self` or `cls`
    bases: list[str] = field(default_factory=list)
    members: list["Name"] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.path.rpartition(".")[2]

    def walk(self) -> Iterator["Name"]:
        yield self
        for member in self.members:
            yield from member.walk()


def modules() -> list[Name]:
    """The public modules. The demos are programs, and have no API."""
    names = [name for name in public_modules_in(PACKAGE) if name != "demos"]
    return [read_module(path) for path in ["hitmask", *(f"hitmask.{name}" for name in names)]]


def public_modules_in(folder: Path) -> list[str]:
    names = (module.name for module in pkgutil.iter_modules([str(folder)]))
    return sorted(name for name in names if not name.startswith("_"))


def source_of(module: str) -> ast.Module:
    stem = PACKAGE.joinpath(*module.split(".")[1:])
    files = stem / "__init__.py", stem.with_suffix(".py"), stem.with_suffix(".pyi")
    tree = ast.parse(next(file for file in files if file.exists()).read_bytes())
    for parent in ast.walk(tree):
        if isinstance(parent, ast.Module | ast.ClassDef):
            attach_docstrings(parent.body)
    return tree


def attach_docstrings(body: list[ast.stmt]) -> None:
    """Gives each variable, as `doc`, the string that follows it."""
    for node, following in pairwise(body):
        if isinstance(node, ast.AnnAssign):
            node.doc = ast.get_docstring(ast.Module([following], []))


def definition(module: str, name: str) -> ast.stmt:
    """The statement that defines a name of a module, following imports."""
    for node in source_of(module).body:
        if isinstance(node, ast.ImportFrom) and name in (alias.name for alias in node.names):
            return definition(node.module, name)
        if name_of(node) == name:
            return node
    raise LookupError(f"{module} does not define {name}")


def name_of(node: ast.stmt) -> str:
    if isinstance(node, ast.Assign):
        return ast.unparse(node.targets[0])
    if isinstance(node, ast.AnnAssign):
        return ast.unparse(node.target)
    return getattr(node, "name", "")


def read_module(path: str) -> Name:
    names = sorted(ast.literal_eval(definition(path, "__all__").value))
    if path == "hitmask":
        names.append("__version__")  # not in `__all__`, where `import *` would read it
    members = [read(f"{path}.{name}", definition(path, name)) for name in names]
    return Name(path, "module", ast.get_docstring(source_of(path)) or "", members=members)


def read(path: str, node: ast.stmt) -> Name:
    if isinstance(node, ast.ClassDef):
        return read_class(path, node)
    if isinstance(node, ast.FunctionDef):
        return Name(path, "function", ast.get_docstring(node) or "", node.args)
    kind = "alias" if ast.unparse(node.annotation) == "TypeAlias" else "constant"
    return read_variable(path, node, kind)


def read_variable(path: str, node: ast.AnnAssign, kind: str) -> Name:
    return Name(path, kind, getattr(node, "doc", None) or "")


def read_class(path: str, node: ast.ClassDef) -> Name:
    found = Name(path, "class", ast.get_docstring(node) or "")
    found.bases = [PUBLIC_BASES.get(base, base) for base in map(ast.unparse, node.bases)]
    is_tuple = "NamedTuple" in found.bases
    frozen = is_tuple or any("frozen=True" in text for text in decorators(node))
    members: dict[str, Name] = {}
    for item in (each for top in node.body for each in as_checkers_see(top)):
        name = name_of(item)
        is_operator = name.startswith("__") and isinstance(item, ast.FunctionDef)
        if not name or name in PLUMBING or (name.startswith("_") and not is_operator):
            continue
        if isinstance(item, ast.AnnAssign):
            kind = "read-only" if frozen else "assignable"
            members[name] = read_variable(f"{path}.{name}", item, kind)
        elif f"{name}.setter" in decorators(item):
            members[name].kind = "assignable"
        elif name not in CONSTRUCTORS:
            members[name] = read_method(f"{path}.{name}", item)
        elif path not in MADE_BY_THE_LIBRARY:
            found.parameters = read_method(path, item).parameters
    if is_tuple:
        fields = (ast.unparse(item) for item in node.body if isinstance(item, ast.AnnAssign))
        found.parameters = ast.parse(f"def _({', '.join(fields)}): ...").body[0].args
    found.members = list(members.values())
    return found


def as_checkers_see(node: ast.stmt) -> list[ast.stmt]:
    """The only `if` in a class is ``if TYPE_CHECKING``."""
    return node.body if isinstance(node, ast.If) else [node]


def read_method(path: str, node: ast.FunctionDef) -> Name:
    found, marks = read(path, node), decorators(node)
    if marks & {"property", "cached_property"}:
        found.kind, found.parameters = "read-only", None
        return found
    found.kind = "class method" if marks & {"classmethod", "staticmethod"} else "method"
    if "staticmethod" not in marks:
        del (node.args.posonlyargs or node.args.args)[0]
    return found


def decorators(node: ast.ClassDef | ast.FunctionDef) -> set[str]:
    return set(map(ast.unparse, node.decorator_list))


def python_lines() -> Iterator[str]:
    for module in modules():
        for name in sorted(module.walk(), key=lambda name: name.path):
            call = "" if name.parameters is None else f"({without_types(name.parameters)})"
            bases = f" from {', '.join(name.bases)}" if name.bases else ""
            yield f"{name.path}{call}: {name.kind}{bases}"


def without_types(parameters: ast.arguments) -> str:
    for node in ast.walk(parameters):
        if isinstance(node, ast.arg):
            node.annotation = None
    return ast.unparse(parameters)


def command_lines() -> Iterator[str]:
    with mock.patch.object(argparse.ArgumentParser, "parse_args", autospec=True) as parse_args:
        parse_args.return_value.version = False
        _cli.parse([])
    yield from arguments_of("$ hitmask", parse_args.call_args.args[0])
    yield from (f"$ hitmask demo {name}" for name in public_modules_in(PACKAGE / "demos"))
    for node in ast.walk(source_of("hitmask.demos._kit.program")):
        if isinstance(node, ast.Call) and ast.unparse(node.func).endswith(".add_argument"):
            yield f"$ hitmask demo NAME {node.args[0].value}"


def arguments_of(command: str, parser: argparse.ArgumentParser) -> Iterator[str]:
    for action in parser._actions:
        if isinstance(action.choices, dict):
            for name, inner in action.choices.items():
                yield from arguments_of(f"{command} {name}", inner)
        elif action.dest != "help":
            facts = {key: getattr(action, key) for key in ("nargs", "choices", "default")}
            known = [f"{key}={value!r}" for key, value in facts.items() if value is not None]
            yield " ".join([command, *(action.option_strings or [action.dest.upper()]), *known])


def snapshot() -> list[str]:
    return [*python_lines(), *command_lines()]


if __name__ == "__main__":
    print(*snapshot(), sep="\n")
