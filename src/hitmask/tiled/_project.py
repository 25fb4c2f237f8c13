"""Finding a map's project, which the map does not name, for the classes that it defines."""

import os
from collections.abc import Sequence
from pathlib import Path

from hitmask._documents import Node, read
from hitmask._documents.paths import folded

_SUFFIX, _TYPES = ".tiled-project", "propertyTypes"


def project_types(map_path: Path) -> list[Node]:
    """The classes and enums of the nearest project at or above the map whose folders hold it."""
    # Through a link, the map lies in two places.
    for path in dict.fromkeys([Path(os.path.normpath(map_path)), map_path.resolve()]):
        for folder in path.parents:
            if projects := [each for each in _projects_in(folder) if _holds(each, path.parents)]:
                typed = [each for each in projects if each.fields.get(_TYPES)]
                if rivals := [x for x in typed if x.fields[_TYPES] != typed[0].fields[_TYPES]]:
                    name = rivals[0].path.name
                    raise typed[0].error(f"{name!r} holds the map too, with other classes")
                return typed[0].children(_TYPES) if typed else []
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
