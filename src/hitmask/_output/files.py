"""Atomic saving: a temporary file is written, and then renamed over the target."""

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
        # Name the file that was asked for, not the temporary one.
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def _replace(path: Path, data: bytes) -> None:
    exists = path.exists()
    if exists and not path.is_file():
        path.write_bytes(data)  # Renaming would replace the pipe or device itself.
        return
    if exists and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    target = Path(os.path.realpath(path))  # Write through a link, not over it.
    temporary = target.with_name(f".hitmask-{os.urandom(8).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if exists:
            shutil.copymode(target, temporary)
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)
