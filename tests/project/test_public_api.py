"""No public name or signature changes unseen, and the stub keeps up with the native module."""

import ast
import importlib
import re
import runpy
from pathlib import Path

import pytest

import hitmask

ROOT = Path(__file__).parents[2]
SNAPSHOT = (ROOT / "tests/fixtures/public-api.txt").read_text("utf-8").splitlines()
EXTRAS = {"hitmask.arcade": "arcade", "hitmask.pygame": "pygame", "hitmask.terminal": "blessed"}


@pytest.fixture
def tool(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "tools")
    return importlib.import_module


def test_the_snapshot_is_current(tool):
    cure = "if meant: python tools/public_api.py > tests/fixtures/public-api.txt"
    assert tool("public_api").snapshot() == SNAPSHOT, cure


@pytest.mark.parametrize("path", re.findall(r"(?m)^(\S+): module$", "\n".join(SNAPSHOT)))
def test_the_running_package_has_the_names_that_its_source_shows(tool, path):
    if path in EXTRAS:
        pytest.importorskip(EXTRAS[path])
    module = importlib.import_module(path)
    for name in tool("public_api").read_module(path).members:
        thing = getattr(module, name.name)
        if name.kind == "class":
            real = {*vars(thing), *getattr(thing, "__annotations__", ())}
            listed = {member.name for member in name.members}
            assert listed <= real
            assert {member for member in real if not member.startswith("_")} <= listed


def test_the_stub_is_current(tool):
    written = (ROOT / "src/hitmask/_core.pyi").read_text("utf-8")
    assert written.splitlines() == tool("write_stub").stub().splitlines(), "make stub"


def test_editors_have_a_docstring_for_every_native_name(tool):
    for name in tool("public_api").read_module("hitmask").members:
        if hasattr(hitmask._core, name.name):
            bare = [each.path for each in name.walk() if not each.doc and each.name[0] != "_"]
            assert bare == []


def test_no_native_parameter_has_a_type_that_refuses_numpys_numbers(tool):
    """`Real`, `Whole` and `Flag` stand for these."""
    stub = tool("public_api").source_of("hitmask._core")
    classes = [node for node in stub.body if getattr(node, "name", "") in hitmask.__all__]
    parameters = [
        ast.unparse(node)
        for kind in classes
        for node in ast.walk(kind)
        if isinstance(node, ast.arg | ast.AnnAssign)
    ]
    assert "angle: Real" in parameters
    assert [each for each in parameters if re.search(r":.*\b(int|float|bool)\b", each)] == []


def test_the_reference_has_every_module_and_every_name_of_the_core(tool):
    pages = "".join(page.read_text("utf-8") for page in ROOT.glob("docs/reference/*.md"))
    core, *others = tool("public_api").modules()
    paths = [name.path for name in (core, *core.members, *others)]
    assert sorted(re.findall(r"autoapi\w+:: ([\w.]+)", pages)) == sorted(paths)


def test_pyinstaller_is_told_what_the_native_module_imports():
    sources = "".join(
        file.read_text("utf-8") for file in ROOT.glob("src/hitmask/_core/**/*.p[xy]?")
    )
    found = re.findall(r"(?m)^ *(?:from (\S+) import |import (\S+)$)", sources)
    imported = {"".join(name) for name in found}
    hook = runpy.run_path(str(Path(hitmask.__file__).parent / "_pyinstaller/hook-hitmask.py"))
    assert set(hook["hiddenimports"]) == imported - {"os", "sys", "_signal"}  # always there
