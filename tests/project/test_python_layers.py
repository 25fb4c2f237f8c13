"""Imports run one way, and stay out of other packages' private modules."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[2] / "src" / "hitmask"

# Each may import only itself and the lines below its own.
LAYERS = [
    "__main__ _pyinstaller",
    "_cli",
    "demos",
    "pygame arcade terminal debug",
    "sheets tiled raster text typing",
    "__init__",
    "_documents _drawing _output",
    "_convert _images _pickling",
    "_surfaces",
    "_core _input",
    "_base",
]
HEIGHT = {part: height for height, line in enumerate(reversed(LAYERS)) for part in line.split()}

# The one exception: `_core` imports these inside the methods that need them.
LOADED_ON_DEMAND = {"_convert", "_images", "_pickling", "_surfaces"}

ENGINES = {"pygame": {"pygame", "demos"}, "arcade": {"arcade"}, "blessed": {"terminal"}}


def part_of(module):
    """The entry of LAYERS that a dotted name belongs to."""
    part = [*module.split("."), ""][1]
    is_module = part and ((PACKAGE / part).is_dir() or (PACKAGE / f"{part}.py").is_file())
    return part if is_module else "__init__"


def python_imports():
    """Each (importing module, imported name), wherever in the file the import stands."""
    for file in sorted(PACKAGE.rglob("*.py")):
        module = ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts)
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((module, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{module} has a relative import"
                yield from ((module, f"{node.module}.{alias.name}") for alias in node.names)


IMPORTS = list(python_imports())
CROSSINGS = [
    (module, name)
    for module, name in IMPORTS
    if name.split(".")[0] == "hitmask" and part_of(module) != part_of(name)
]


def test_every_part_has_a_layer():
    assert {part_of(module) for module, _ in IMPORTS} | {"_core"} == set(HEIGHT)


def test_imports_run_downwards():
    assert [(a, b) for a, b in CROSSINGS if HEIGHT[part_of(a)] <= HEIGHT[part_of(b)]] == []


def test_no_package_reaches_into_another():
    private = {(a, b) for a, b in CROSSINGS if any(w.startswith("_") for w in b.split(".")[2:])}
    assert private == set()


def test_the_core_imports_upwards_only_on_demand():
    sources = "\n".join(file.read_text("utf-8") for file in PACKAGE.glob("_core/**/*.p[xy]?"))
    found = re.findall(r"(?m)^( *)(?:from|import) (hitmask\S*)", sources)
    assert {part_of(name) for indent, name in found if not indent} == {"_base"}
    assert {part_of(name) for indent, name in found if indent} <= {"_base", *LOADED_ON_DEMAND}


@pytest.mark.parametrize("engine", ENGINES)
def test_an_engine_is_imported_only_by_its_adapter(engine):
    users = {part_of(module) for module, name in IMPORTS if name.split(".")[0] == engine}
    assert users <= ENGINES[engine]


def test_importing_hitmask_loads_only_the_core_and_its_base():
    code = "import sys, hitmask; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    own = {part_of(name) for name in loaded if name.startswith("hitmask.")}
    assert own == {"_base", "_core"}
