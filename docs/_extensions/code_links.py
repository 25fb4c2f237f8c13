"""Makes inline code that names a public thing, such as `World.walk`, a link to the reference."""

import re

from api import NAMES, inherited_by
from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.nodes import make_refnode

# These may as well be an engine's, or Python's.
FOREIGN = re.compile(r"(pygame|arcade|typing)\b|(Rect|Path|hitmask)$")
INHERITED = {
    f"{name.path}.{member.name}": member.path
    for name in NAMES.values()
    for member in inherited_by(name)
}


def link_code(app: Sphinx, doctree: nodes.document, page: str) -> None:
    domain = app.env.domains.python_domain
    module = next((name for name, entry in domain.modules.items() if entry.docname == page), "")
    for code in list(doctree.findall(nodes.literal)):
        text = re.sub(r"\([^()]*\)$", "", code.astext())
        if FOREIGN.match(text) or isinstance(code.parent, nodes.reference | nodes.title):
            continue
        if (module, text.partition(".")[0]) == ("hitmask.arcade", "Sprite"):
            continue
        owner, parameters = surroundings(code)
        scopes = [owner, owner.rpartition(".")[0], module]
        paths = [*(f"{scope}.{text}" for scope in scopes), *meanings_anywhere(text)]
        known = (path for each in paths if (path := INHERITED.get(each, each)) in domain.objects)
        if text not in parameters and (path := next(known, owner)) != owner:
            entry = domain.objects[path]
            link = make_refnode(app.builder, page, entry.docname, entry.node_id, [], path)
            code.parent.replace(code, link)
            link += code


def surroundings(node: nodes.Element) -> tuple[str, set[str]]:
    """The path and the parameters of the thing whose docstring has this node, if there is one."""
    while node is not None and not isinstance(node, addnodes.desc):
        node = node.parent
    if node is None:
        return "", set()
    parameters = node[0].findall(addnodes.desc_parameter)
    return node[0]["ids"][0], {re.split("[:=]", each.astext())[0].strip("*") for each in parameters}


def meanings_anywhere(text: str) -> list[str]:
    """A name's module can be left out if it is the core, or if nothing else has that name."""
    first, dot, rest = text.partition(".")
    if text.islower() and f"hitmask.{text}" in NAMES and not dot:
        return []  # a plain word, such as `text` or `kernel`
    found = [each for name in NAMES.values() for each in name.members if each.name == first]
    alone = [found[0].path + dot + rest] if len(found) == 1 and found[0].home else []
    return [text, f"hitmask.{text}", *alone]


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", link_code)
