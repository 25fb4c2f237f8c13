"""The ``hitmask`` command: running it, and turning whatever goes wrong into one line."""

from __future__ import annotations

import importlib
import os
import sys
from collections.abc import Sequence

from hitmask._base.errors import Error
from hitmask._cli.options import parse
from hitmask._cli.output import warn
from hitmask._input import files_read

_FAILED = 2
# As a shell reports a program that SIGINT or SIGPIPE has ended.
_INTERRUPTED = 130
_BROKEN_PIPE = 141

_EXTRAS = {"blessed": "demos", "pygame": "demos", "zstandard": "zstd"}


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line, and give its exit status."""
    try:
        status = _run(argv)
        print(end="", flush=True)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        _drop_unwritable_output()
        return _BROKEN_PIPE
    except Exception as error:  # Uncaught, it would exit with 1, which means "no collision".
        if sys.flags.dev_mode:
            raise
        _drop_unwritable_output()
        warn(f"error: {_describe(error)}")
        return _FAILED
    return status


def _run(argv: Sequence[str] | None) -> int:
    token = files_read.set([])
    try:
        options = parse(argv)
        # Each command is a module, and only the chosen one pays for its imports.
        command = importlib.import_module(f"{__name__}.{options.command}")
        status: int = command.run(options)
    except SystemExit as stop:  # as after --help, whose text has yet to be flushed
        if not isinstance(stop.code, int | None):
            raise Error(stop.code) from None
        return stop.code or 0
    finally:
        files_read.reset(token)
    return status


def _describe(error: Exception) -> str:
    if isinstance(error, ImportError) and (package := str(error.name).split(".")[0]) in _EXTRAS:
        return (
            f"this needs the package {package}; "
            f'in hitmask\'s folder, run: pip install ".[{_EXTRAS[package]}]"'
        )
    if isinstance(error, Error | ValueError):
        return str(error)
    if isinstance(error, OSError):
        cause = error.strerror or str(error)
        return f"{error.filename}: {cause}" if error.filename else cause
    if isinstance(error, MemoryError):
        return "there is not enough memory for this"
    return f"{type(error).__name__}: {error} (python -X dev -m hitmask shows where)"


def _drop_unwritable_output() -> None:
    """Python flushes standard output at exit, and prints an error if that fails."""
    try:
        print(end="", flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
