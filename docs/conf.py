"""The settings of the site, which `make docs` builds."""

import re
import sys
import tomllib
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT / "docs"))

SIDEBAR = {
    "Start here": ["first-collision", "ideas", "platformer", "top-down"],
    "Make a game": ["motion", "recipes", "crowds", "routes", "art", "tiled", "shipping"],
    "Engines": ["pygame", "arcade", "engines"],
    "Tools": ["tools", "text", "drawing"],
    "Look up": ["rules", "limits", "how-it-works", "performance", "reference/index", "changelog"],
}
# Users get these from a call, and never from their constructors.
MADE_BY_THE_LIBRARY = re.compile(r".*\.(Animation|Contact|Frame|Layer|Level|MapObject|Sheet|Slice)")

project = "hitmask"
release = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
extensions = [
    "autoapi.extension",
    "code_links",
    "myst_parser",
    "sphinx.ext.napoleon",
    "sphinx_copybutton",
]

myst_heading_anchors = 6

# AutoAPI reads the source and the native module's stub, so it needs no compiler and no engine.
autoapi_dirs = [ROOT / "src" / "hitmask"]
autoapi_file_patterns = ["*.pyi", "*.py"]
autoapi_ignore = ["*/demos/*", "*/_cli/*", "*/_images/*"]
autoapi_generate_api_docs = False
suppress_warnings = ["autoapi.python_import_resolution"]  # of private names
autodoc_default_options = {"members": True, "member-order": "bysource"}
python_use_unqualified_type_names = True
default_role = "literal"
maximum_signature_line_length = 72
python_display_short_literal_types = True
toc_object_entries_show_parents = "hide"
napoleon_use_rtype = False

copybutton_prompt_text = r">>> |\.\.\. (?! *#)|\$ "
copybutton_prompt_is_regexp = True
copybutton_line_continuation_character = "\\"

pygments_style = "default"  # which colours a diff
pygments_dark_style = "github-dark"
html_theme = "furo"
html_title = f"{project} {release}"
html_static_path = ["_static"]
html_css_files = ["site.css"]
html_copy_source = False
html_show_copyright = False
html_domain_indices = False


def add_sidebar(app: Sphinx, page: str, source: list[str]) -> None:
    """Sphinx wants these directives on the home page, where GitHub would show them as code."""
    if page == app.config.root_doc:
        for caption, pages in SIDEBAR.items():
            lines = ["```{toctree}", ":hidden:", f":caption: {caption}", *pages, "```"]
            source[0] += "\n\n" + "\n".join(lines)


def prefer_github_anchors(app: Sphinx, doctree: nodes.document) -> None:
    """MyST adds GitHub's anchor after that of docutils, and a heading's link shows the first."""
    for section in doctree.findall(nodes.section):
        section["ids"].sort(key=lambda anchor: anchor != section.get("slug"))


def constructor(
    app: Sphinx, kind: str, name: str, found: Any, *_: object
) -> tuple[str, None] | None:
    """AutoAPI shows every `__init__`, and no `__new__`."""
    if MADE_BY_THE_LIBRARY.fullmatch(name):
        return "", None
    return next(((f"({new.args})", None) for new in found.children if new.name == "__new__"), None)


def is_private(app: Sphinx, kind: str, name: str, member: Any, *_: object) -> bool | None:
    """It is not in its module's `__all__`, or its class's own docstring speaks for it."""
    return None if member.display and member.docstring else True


def setup(app: Sphinx) -> None:
    app.connect("autodoc-process-signature", constructor)
    app.connect("autodoc-skip-member", is_private)
    app.connect("source-read", add_sidebar)
    app.connect("doctree-read", prefer_github_anchors, priority=400)  # before the contents
