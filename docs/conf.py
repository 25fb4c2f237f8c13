"""The settings of the site, which `make docs` builds."""

import sys
import tomllib
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

ROOT = Path(__file__).resolve().parents[1]
sys.path += [str(ROOT / folder) for folder in ("docs/_extensions", "tools", "src")]

SIDEBAR = {
    "Start here": ["first-collision", "ideas", "platformer", "top-down"],
    "Make a game": ["motion", "recipes", "crowds", "routes", "art", "tiled", "shipping"],
    "Engines": ["pygame", "arcade", "engines"],
    "Tools": ["tools", "text", "drawing"],
    "Look up": ["rules", "limits", "how-it-works", "performance", "reference/index", "changelog"],
}

project = "hitmask"
release = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
extensions = ["myst_parser", "sphinx.ext.napoleon", "sphinx_copybutton", "api", "code_links"]

myst_heading_anchors = 6
smartquotes = False  # which would make a dash of "--"

default_role = "literal"
maximum_signature_line_length = 72
python_display_short_literal_types = True
toc_object_entries_show_parents = "hide"
napoleon_use_rtype = False

copybutton_prompt_text = r">>> |\.\.\. (?! *#)|\$ "
copybutton_prompt_is_regexp = True
copybutton_line_continuation_character = "\\"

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


def setup(app: Sphinx) -> None:
    app.connect("source-read", add_sidebar)
    app.connect("doctree-read", prefer_github_anchors, priority=400)  # before the contents
