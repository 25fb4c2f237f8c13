"""Symbolic links, which not every system makes."""

from contextlib import suppress

import pytest


def link(path, target):
    """Make `path` a link, to a folder if it has no suffix, or else skip the test."""
    with suppress(OSError):
        path.symlink_to(target, target_is_directory=not path.suffix)
    if not path.is_symlink():
        pytest.skip("this system makes no symbolic links")
