"""Writes docs/reference.md from the docstrings."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

import public_api
from public_api import Name

PAGE = Path(__file__).resolve().parents[1] / "docs" / "reference.md"
WIDTH = 96
INTRODUCTION = """\
# API reference

<!-- `make reference` writes this page from the docstrings. Edit those. -->
<!-- fmt:off -->

Every public name is here. [Conventions](conventions.md) has the rules that they share. An example
assumes `from hitmask import *`, the same for its own module, and that its engine is imported.
Types such as `Pair` and `Shape` are those of [`hitmask.typing`](#hitmasktyping)."""


def page() -> str:
    modules = public_api.modules()
    index = [
        f"| [`{module.path}`](#{anchor(module)}) | "
        + ", ".join(f"[`{name.name}`](#{anchor(name)})" for name in module.members)
        + " |"
        for module in modules
    ]
    blocks = [INTRODUCTION, "\n".join(["| Module | Names |", "|---|---|", *index])]
    for module in modules:
        blocks += [f"## {module.path}", *paragraphs(module)]
        if aliases := [name for name in module.members if name.kind == "alias"]:
            rows = (f"| `{name.name}` | {' '.join(paragraphs(name))} |" for name in aliases)
            blocks.append("\n".join(["| Type | Means |", "|---|---|", *rows]))
        for name in module.members:
            if name.kind != "alias":
                blocks += section(name)
    return "\n\n".join(blocks) + "\n"


def anchor(name: Name) -> str:
    """An alias has no heading of its own, but a row under its module's."""
    title = name.path.rpartition(".")[0] if name.kind == "alias" else heading(name)
    return title.replace(".", "").replace(" ", "-").lower()


def heading(name: Name) -> str:
    """The kind keeps apart the anchors of a class and a function that differ only in case."""
    return f"class {name.path}" if name.kind == "class" else name.path


def section(name: Name) -> Iterator[str]:
    yield "### " + heading(name).replace("__", r"\_\_")  # which would otherwise be bold
    if name.parameters:
        yield f"```py\n{signature(name, wrap=True)}\n```"
    if name.bases:
        yield f"Derives from {' and '.join(f'`{base}`' for base in name.bases)}."
    yield from paragraphs(name)
    for member in name.members:
        # The class's own docstring speaks for its operators and its plain fields.
        if not member.name.startswith("__") and (text := "\n\n".join(paragraphs(member))):
            owner = f"{name.name}." if member.kind == "class method" else ""
            note = " (assignable)" if member.kind == "assignable" else ""
            yield f"- `{owner}{signature(member)}`{note}\n\n" + re.sub(r"(?m)^(?=.)", "  ", text)


def signature(name: Name, *, wrap: bool = False) -> str:
    if name.parameters is None:
        return f"{name.name}: {readable(name.type)}"
    result = f" -> {readable(name.type)}" if name.type else ""
    parameters = readable(name.parameters)
    line = f"{name.name}({parameters}){result}"
    if not wrap or len(line) <= WIDTH:
        return line
    each = re.split(r", (?=\*|\w+: )", parameters)
    return "".join([f"{name.name}(\n", *(f"    {one},\n" for one in each), f"){result}"])


def readable(node: ast.AST) -> str:
    """As a person would write it, and with private aliases named as in `hitmask.typing`."""
    text = ast.unparse(node).replace("=", " = ").replace("'", '"')
    return re.sub(r"\b_(types\.)?(?=[A-Z])", "", text)


def paragraphs(name: Name) -> Iterator[str]:
    """A docstring as Markdown."""
    for text in filter(None, name.doc.split("\n\n")):
        if text.startswith(">>>"):
            yield f"```pycon\n{text}\n```"
        elif text.startswith(("Args:\n", "Attributes:\n", "Raises:\n")):
            title, _, fields = text.partition("\n")
            fields = re.sub(r"(?m)^    (\w+):", r"- `\1`:", fields)
            yield title.replace("Args", "Arguments")
            yield re.sub(r"(?m)^ +", "  ", fields).replace("``", "`")
        else:
            yield text.replace("``", "`")


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8", newline="\n")
