"""Links inline code such as `World.walk`, and the types in signatures, to the reference."""

import re
from collections import defaultdict

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.nodes import make_refnode

# These may as well be an engine's, or Python's, or a plain word.
FOREIGN = re.compile(r"(pygame|arcade|typing)\b|(Rect|Path|hitmask|debug|kernel|text)$")


def link_code(app: Sphinx, doctree: nodes.document, page: str) -> None:
    domain = app.env.domains.python_domain
    here = next((name for name, entry in domain.modules.items() if entry.docname == page), "")
    unique = without_modules(list(domain.objects), list(domain.modules))
    for code in list(doctree.findall(nodes.literal)):
        text = code.astext()
        if FOREIGN.match(text) or isinstance(code.parent, nodes.reference | nodes.title):
            continue
        if (here, text.partition(".")[0]) == ("hitmask.arcade", "Sprite"):
            continue
        owner, parameters = surroundings(code)
        scopes = owner, owner.rpartition(".")[0], here, "hitmask"
        paths = *(f"{scope}.{text}" for scope in scopes), text, unique.get(text)
        path = next((path for path in paths if path in domain.objects), owner)
        if text not in parameters and path != owner:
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


def without_modules(paths: list[str], modules: list[str]) -> dict[str, str]:
    """The path of each name, such as `Actor.walk`, that only one module has. No plain words."""
    prefix = re.compile("|".join(sorted((f"^{module}\\." for module in modules), key=len)[::-1]))
    found = defaultdict(list)
    for path in paths:
        if not re.fullmatch("[a-z]+", name := prefix.sub("", path)):
            found[name].append(path)
    return {name: each[0] for name, each in found.items() if len(each) == 1}


def link_type(
    app: Sphinx, env: BuildEnvironment, link: addnodes.pending_xref, text: nodes.Element
) -> nodes.Node | None:
    """A signature names a type by the private module that defines it."""
    path = link["reftarget"].replace("._base.types.", ".typing.")
    path = re.sub(r"\._[a-z_.]+(?=\.[A-Z])", "", path)
    if entry := env.domains.python_domain.objects.get(path):
        return make_refnode(app.builder, link["refdoc"], entry.docname, entry.node_id, text, path)
    if path.startswith(("hitmask.", "collections.")):
        return nodes.Text(path.rpartition(".")[2])
    return None


def setup(app: Sphinx) -> None:
    app.connect("missing-reference", link_type)
    app.connect("doctree-resolved", link_code)
