"""Finding a map's project, which the map does not name, for the classes that it defines."""

import os
from collections.abc import Sequence
from pathlib import Path

from hitmask._documents import Node, folded, read

_SUFFIX = ".tiled-project"


def project_types(map_path: Path) -> list[Node]:
    """The classes and enums of the nearest project at or above the map whose folders hold it."""
    folders = Path(os.path.normpath(map_path)).parents
    for folder in folders:
        if projects := [each for each in _projects_in(folder) if _holds(each, folders)]:
            first, *others = projects
            for other in others:
                if other.fields.get("propertyTypes") != first.fields.get("propertyTypes"):
                    raise first.error(f"{other.path.name!r} holds the map too, with other classes")
            return first.children("propertyTypes")
    return []


def _projects_in(folder: Path) -> list[Node]:
    try:
        names = sorted(name for name in os.listdir(folder) if name.endswith(_SUFFIX))  # noqa: PTH208
    except OSError:
        return []
    # macOS keeps a file's attributes in another, whose name starts with "._".
    paths = (folder / name for name in names if not name.startswith("._"))
    return [read(path) for path in paths if path.is_file()]


def _holds(project: Node, folders: Sequence[Path]) -> bool:
    listed = project.fields.get("folders", [])
    if project.is_xml or not isinstance(listed, list) or set(map(type, listed)) - {str}:
        raise project.error("a Tiled project must be JSON, with a list of paths in 'folders'")
    paths = (os.path.normpath(project.path.parent / each.replace("\\", "/")) for each in listed)
    return not set(map(folded, paths)).isdisjoint(folded(str(folder)) for folder in folders)
