"""Reading users' files, and refusing by name what is often given in place of art or a map."""

from __future__ import annotations

import re
from contextvars import ContextVar
from pathlib import Path

from hitmask._base.errors import FormatError
from hitmask._base.messages import safe_text

_HEAD_BYTES = 8192
_BYTE_ORDER_MARKS = b"\xef\xbb\xbf\xff\xfe"

# How each kind of file begins, and what to say of it.
_FOREIGN_KINDS = (
    (
        rb"(?s)(?>\s|<\?.*?\?>|<!--.*?-->)*+<(?:!DOCTYPE\s+)?(?:\w+:)?svg\b",
        "an SVG drawing, which has no pixels; export it as a PNG of the size that the game draws",
    ),
    (
        rb'(?s)\s*+\{(?:\s*+"__header__"\s*:[^}]*LDtk|(?=.*"jsonVersion").*"appBuildId")',
        "an LDtk project, which hitmask does not read; have LDtk also save Tiled files and give "
        "those to tiled.load, or export its layers as PNG",
    ),
    (
        rb"\s*+[^\r\n<{]+\.\w+[ \t]*[\r\n]\s*+(?:size|format|filter|repeat|pma)[ \t]*:",
        "a libGDX or Spine atlas, which hitmask does not read; pack the frames as TexturePacker "
        "JSON or Sparrow XML and give that to sheets.load",
    ),
    (rb"ASEF\x01", "an Adobe colour swatch file, not a sprite; give the .ase that Aseprite saved"),
)

# The command line sets a list here, to learn which files it must not write over.
files_read: ContextVar[list[Path] | None] = ContextVar("files_read", default=None)


class FolderError(FormatError, IsADirectoryError):
    """A folder was given as a file. Windows alone would call that a lack of permission."""


def read_bytes(path: Path) -> bytes:
    """The contents of a file that a user has named."""
    if (noted := files_read.get()) is not None:
        noted.append(path)
    try:
        return path.read_bytes()
    except (IsADirectoryError, PermissionError):
        if not path.is_dir():
            raise
        raise FolderError(
            f"{safe_text(path)} is a folder; name a file in it, "
            "or if its images are the frames of a sprite, give the folder to sheets.load"
        ) from None


def refuse_foreign(data: bytes, name: str) -> None:
    """Raise a `FormatError` with the way forward if the file is of a kind known but not read."""
    head = data[:_HEAD_BYTES].replace(b"\0", b"").lstrip(_BYTE_ORDER_MARKS)  # UTF-16 as ASCII
    for pattern, description in _FOREIGN_KINDS:
        if re.match(pattern, head):
            raise FormatError(f"{name} is {description}") from None
