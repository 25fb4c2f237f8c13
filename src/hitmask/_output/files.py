"""Saving that never leaves half a file."""

from __future__ import annotations

import errno
import os
import shutil
from pathlib import Path


def save_whole(path: str | os.PathLike[str], data: bytes) -> None:
    """Write `data` to `path`. An older file there is replaced only once the new one is whole."""
    try:
        _replace(Path(path), data)
    except OSError as error:
        # Name the file that was asked for, not the draft beside it.
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def _replace(path: Path, data: bytes) -> None:
    exists = path.exists()
    if exists and not path.is_file():
        path.write_bytes(data)  # A pipe or a device must stay what it is.
        return
    if exists and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    target = Path(os.path.realpath(path))  # Write through a link, not over it.
    draft = target.with_name(f".hitmask-{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if exists:
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
