"""Finding the files that a file names."""

import os
import unicodedata
from pathlib import Path

from hitmask._base.errors import FormatError
from hitmask._base.messages import safe_text
from hitmask._documents.node import Node


class MissingFileError(FormatError, FileNotFoundError):
    """A file names another that is not there: both a format error and a missing file."""


def as_path(path: object, name: str = "path") -> Path:
    """A caller's argument as a `Path`."""
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"{name} must be a str or a Path, not {type(path).__name__}")
    return Path(os.fsdecode(path))


def resolve(reference: str, node: Node, kind: str) -> Path:
    """The file that `node` names. `kind`, such as ``"image"``, is for the error."""
    found = find(reference, node.path)
    if found is None:
        tried = safe_text(_join(reference, node.path))
        raise MissingFileError(f"{node.where}: cannot find the {kind} {reference!r}: tried {tried}")
    return found


def find(reference: str, named_in: Path) -> Path | None:
    """The regular file at a path relative to the file `named_in`, or None.

    Paths are taken as Windows and macOS take them, since art is often made there: either slash
    separates, and a name that is not there as written may differ in case.
    """
    path = _join(reference, named_in)
    try:
        if not path.is_file():
            path = _match_ignoring_case(path)
        return path if path.is_file() else None
    except (OSError, ValueError):  # No file can have that name, or a folder cannot be listed.
        return None


def _join(reference: str, named_in: Path) -> Path:
    return named_in.parent / reference.replace("\\", "/")


def _match_ignoring_case(path: Path) -> Path:
    found = Path()
    for part in path.parts:
        if (found / part).exists():
            found /= part
        else:
            matches = (entry for entry in found.iterdir() if _folded(entry.name) == _folded(part))
            found = min(matches, default=found / part)
    return found


def _folded(name: str) -> str:
    return unicodedata.normalize("NFD", name).casefold()
