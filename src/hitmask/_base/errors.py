"""The exceptions that hitmask defines."""


class Error(Exception):
    """The base of hitmask's own exceptions."""

    __module__ = "hitmask"


class FormatError(Error, ValueError):
    """A file or saved state is cut off, malformed, or not of a kind that hitmask reads."""

    __module__ = "hitmask"


class LimitError(Error, ValueError):
    """A size, coordinate or result is past one of the documented limits."""

    __module__ = "hitmask"
