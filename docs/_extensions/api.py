"""The directive ``.. api:: hitmask.Mask``, which shows a public name, or a module with its names.

It hands Sphinx what tools/public_api.py reads from the source. autodoc would have to run the
source, which hides what only type checkers see: the native module's stub, and the aliases' names.
"""

import ast
import functools
import re
import textwrap
from collections.abc import Iterator

import public_api
from docutils import nodes
from docutils.statemachine import StringList
from public_api import Name
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.ext.napoleon import GoogleDocstring
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective, switch_source_input
from sphinx.util.parsing import nested_parse_to_nodes

NAMES = {name.path: name for module in public_api.modules() for name in [module, *module.members]}
DIRECTIVES = {
    "alias": ["type"],
    "assignable": ["attribute", ":annotation: assignable"],
    "class method": ["method", ":classmethod:"],
    "constant": ["data"],
    "read-only": ["attribute", ":annotation: read-only"],
}
ATTRIBUTES = re.compile(r"^Attributes:\n((?: .*\n?)+)", re.MULTILINE)
source_of = functools.cache(public_api.source_of)


class Api(SphinxDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        name = NAMES[self.arguments[0]]
        content = StringList()
        for path, line in self.describe(name, name.home):
            content.append(line, f"docstring of {path}")
        with switch_source_input(self.state, content):
            return nested_parse_to_nodes(self.state, content)

    def describe(self, name: Name, home: str) -> Iterator[tuple[str, str]]:
        """Lines of reStructuredText, each with the name that a warning about it should give."""
        indent = "" if name.kind == "module" else "   "
        text = GoogleDocstring(ATTRIBUTES.sub("", name.doc), self.config).lines()
        body = (indent + line for line in [*text, "", *bases(name), ""])
        for line in [*heading(name, home), "", *body]:
            yield name.path, line
        if name.path != "hitmask":  # whose names have pages of their own
            for member in members(name):
                for path, line in self.describe(member, member.home or home):
                    yield path, indent + line


def heading(name: Name, home: str) -> Iterator[str]:
    directive, *options = DIRECTIVES.get(name.kind, [name.kind])
    title = name.path if name.kind == "module" else name.name
    if name.parameters:
        title += f"({readable(name.parameters, home)})"
        title += f" -> {readable(name.type, home)}" if name.type else ""
    elif name.type and name.kind != "alias":
        options.append(f":type: {readable(name.type, home)}")
    if name.home:
        options.append(f":module: {name.path.rpartition('.')[0]}")
    yield f".. py:{directive}:: {title}"
    yield from (f"   {option}" for option in options)


def bases(name: Name) -> Iterator[str]:
    if name.bases:
        yield f"Derives from {' and '.join(f'`{base}`' for base in name.bases)}."
    if inherited := inherited_by(name):
        links = (f":py:obj:`~{member.path}`" for member in inherited)
        yield f"From `hitmask.Sprite` it has {', '.join(links)}."


def inherited_by(name: Name) -> list[Name]:
    """`Sprite` is the only public class whose members others inherit."""
    if not {"Sprite", "hitmask.Sprite"} & {*name.bases}:
        return []
    own = {member.name for member in name.members}
    return [member for member in members(NAMES["hitmask.Sprite"]) if member.name not in own]


def members(name: Name) -> list[Name]:
    """A class's own docstring speaks for its operators, and may for its attributes."""
    section = textwrap.dedent("".join(ATTRIBUTES.findall(name.doc)))
    by_name = {member.name: member for member in name.members}
    for attributes, text in re.findall(r"(?m)^(\S.*?):(.*(?:\n .*)*)", section):
        for attribute in attributes.split(", "):
            by_name[attribute].doc = by_name[attribute].doc or " ".join(text.split())
    return [member for member in name.members if member.home or member.name[0] != "_"]


def readable(node: ast.AST, home: str) -> str:
    """Parameters or a type, as written in the module `home`, with names that a reader can find."""
    text = re.sub(r"\b_types\.", "", ast.unparse(node))
    text = re.sub(r"(?<![\w.'])[A-Z]\w*(?![\w.'])", lambda name: spelled_out(name[0], home), text)
    return re.sub(r"None\[.*?\]", "None", text)  # the arguments of a generic alias


def spelled_out(name: str, home: str) -> str:
    """A link for a public name, and the meaning of a private alias or a type variable."""
    for node in ast.walk(source_of(home)):
        if isinstance(node, ast.ImportFrom) and name in (alias.name for alias in node.names):
            if node.module.startswith("hitmask"):
                return spelled_out(name, node.module)
            return f"arcade.{name}" if node.module == "arcade" else name
    for public in NAMES.values():
        if public.name == name and (public.home == home or public.kind == "alias"):
            return f"~{public.path}"
    for node in source_of(home).body:
        if public_api.name_of(node) == name:
            if not isinstance(node.value, ast.Call):
                return readable(node.value, home)
            bounds = [word.value for word in node.value.keywords if word.arg == "bound"]
            return readable(bounds[0], home) if bounds else "Any"
    return name


def check_that_nothing_is_missing(app: Sphinx, env: BuildEnvironment) -> None:
    for path in sorted(NAMES.keys() - env.domains.python_domain.objects.keys()):
        logging.getLogger(__name__).warning(f"no page of docs/reference has '.. api:: {path}'")


def setup(app: Sphinx) -> None:
    app.add_directive("api", Api)
    app.connect("env-check-consistency", check_that_nothing_is_missing)
