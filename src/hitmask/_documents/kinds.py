"""Telling Tiled's files from atlases, which are JSON or XML too."""

from pathlib import Path

from hitmask._documents.syntax import parse

TILED_KINDS = ("map", "template", "tileset")
# Tiled's oldest encoding has an element for each cell. The parser turns those into CSV.
TILED_COLUMNS = {("data", "tile"): "gid", ("chunk", "tile"): "gid"}


def is_tiled_file(data: bytes, path: Path) -> bool:
    """Whether a JSON or XML file comes from Tiled, rather than being an atlas."""
    root = parse(data, path, columns=TILED_COLUMNS)
    return root.tag in TILED_KINDS if root.is_xml else "tilewidth" in root and "frames" not in root
