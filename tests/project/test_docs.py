"""Every example in the manual and in the docstrings runs, and every link leads somewhere."""

import ast
import contextlib
import doctest
import importlib
import inspect
import itertools
import re
import shutil
from pathlib import Path

import manual
import pytest

import hitmask

ROOT = manual.ROOT
PACKAGE = Path(hitmask.__file__).parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("fuzz/*.md")])
MODULES = [
    ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
    for file in sorted(PACKAGE.rglob("*.py"))
    if b">>> " in file.read_bytes()
]
NATIVE_TYPES = [
    "Batch",
    "Contact",
    "Contacts",
    "Hit",
    "Hits",
    "Mask",
    "Move",
    "Navigator",
    "Sprite",
    "Terrain",
    "World",
]
EXTRAS = {"arcade": "arcade", "blessed": "terminal", "pygame": "pygame", "zstandard": "zstd"}
EXTRAS["pymunk"] = "arcade"  # which installs it
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
FENCE = re.compile(r"^```(python|pycon)\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.fixture(autouse=True)
def _in_a_fresh_folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@contextlib.contextmanager
def skipping_without_extras():
    try:
        yield
    except ImportError as error:
        if error.name not in EXTRAS:
            raise
        pytest.skip(f"needs the extra hitmask[{EXTRAS[error.name]}]")


def run(text, names, where, line=0):
    """Runs the doctests in a text, keeping the names that they define. Gives their number."""
    test = doctest.DocTestParser().get_doctest(text, names, where, where, line)
    runner = doctest.DebugRunner(verbose=False, optionflags=FLAGS)
    try:
        runner.run(test, clear_globs=False)
    except doctest.UnexpectedException as failure:
        raise failure.exc_info[1] from None
    except doctest.DocTestFailure as failure:
        example = failure.example
        report = f"{example.source}should give\n{example.want}but gave\n{failure.got}"
        pytest.fail(f"{where}:{line + example.lineno + 1}\n>>> {report}", pytrace=False)
    names |= test.globs
    return len(test.examples)


def public_names(*modules):
    return {name: getattr(module, name) for module in modules for name in module.__all__}


def has_own_examples(page):
    """test_games.py puts the tutorials together, and tests/engines runs each engine's program."""
    return page.name not in (*manual.TUTORIALS, "engines.md") and FENCE.search(
        page.read_text("utf-8")
    )


@pytest.mark.parametrize("page", [*filter(has_own_examples, PAGES)], ids=lambda page: page.name)
def test_the_examples_of_a_page(page):
    text, names = page.read_text("utf-8"), {"__name__": "example"}
    with skipping_without_extras(), contextlib.ExitStack() as stack:
        if "set_mode" in text:  # Each game loop runs for two frames.
            stack.enter_context(manual.window(itertools.cycle([[], [], None]).__next__))
        for fence in FENCE.finditer(text):
            line, code = text.count("\n", 0, fence.start(2)), fence[2]
            if fence[1] == "python":
                exec(compile("\n" * line + code, page, "exec"), names)
            else:
                assert run(code, names, str(page), line)


@pytest.mark.parametrize("name", MODULES)
def test_the_examples_of_a_module(name):
    """They may use public names only, as a reader of the reference would."""
    package = name.partition("._")[0]
    with skipping_without_extras():
        names = public_names(hitmask, importlib.import_module(package))
        if (engine := package.rpartition(".")[2]) in EXTRAS:
            names[engine] = importlib.import_module(engine)
        source = Path(importlib.import_module(name).__file__).read_text("utf-8")
        count = sum(run(text, dict(names), name) for text in docstrings_in(source))
    assert count == source.count(">>> ")


def docstrings_in(source):
    kinds = ast.Module | ast.ClassDef | ast.FunctionDef
    nodes = (node for node in ast.walk(ast.parse(source)) if isinstance(node, kinds))
    return filter(None, map(ast.get_docstring, nodes))


def test_the_examples_of_the_native_types():
    count = 0
    for name in NATIVE_TYPES:
        kind = getattr(hitmask, name)
        for owner in [kind, *(getattr(kind, key) for key in vars(kind) if key[0] != "_")]:
            count += run(inspect.getdoc(owner) or "", public_names(hitmask), name)
    sources = [file.read_text("utf-8") for file in ROOT.glob("src/hitmask/_core/**/*.pxi")]
    assert count == "".join(sources).count(">>> ") > 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text("utf-8"), flags=re.DOTALL)
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        linked = page.parent / (target or page.name)
        assert linked.exists(), target
        if anchor:
            titles = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]
            assert anchor in slugs
