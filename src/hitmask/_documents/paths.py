"""Finding the files that a file names."""

import os
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path, PureWindowsPath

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


def resolve(reference: str, node: Node, kind: str, search: Sequence[Path] = ()) -> Path:
    """The file that `node` names, as `find` finds it. `kind`, such as "image", is for the error."""
    if (found := find(reference, node.path, search)) is None:
        paths = dict.fromkeys(_candidates(reference, node.path, search))
        tried = ", then ".join(map(safe_text, paths))
        raise MissingFileError(f"{node.where}: cannot find the {kind} {reference!r}: tried {tried}")
    return found


def find(reference: str, named_in: Path, search: Sequence[Path] = ()) -> Path | None:
    """The regular file at a path relative to the file `named_in`, or None.

    Files get moved, so one that is not there is looked for by the last part of its path: beside
    `named_in`, and then in each folder of `search`.
    """
    return next(filter(None, map(_existing, _candidates(reference, named_in, search))), None)


def _candidates(reference: str, named_in: Path, search: Sequence[Path]) -> Iterator[Path]:
    """Either slash separates, since art is often made on Windows."""
    yield named_in.parent / reference.replace("\\", "/")
    for folder in named_in.parent, *search:
        yield folder / PureWindowsPath(reference).name


def _existing(path: Path) -> Path | None:
    """As on Windows and macOS, a name that is not there as written may differ in case."""
    try:
        return path if path.is_file() or (path := _match_ignoring_case(path)).is_file() else None
    except (OSError, ValueError):  # No file can have that name, or a folder cannot be listed.
        return None


def _match_ignoring_case(path: Path) -> Path:
    found = Path()
    for part in path.parts:
        if (found / part).exists():
            found /= part
        else:
            matches = (entry for entry in found.iterdir() if folded(entry.name) == folded(part))
            found = min(matches, default=found / part)
    return found


def folded(name: str) -> str:
    """Equal for names that Windows or macOS would take for one file."""
    return unicodedata.normalize("NFD", name).casefold()
