"""Printing lines that hold names from users' files."""

import sys
from contextlib import suppress

from hitmask._output.terminal import for_terminal


def say(*lines: str) -> None:
    for line in lines:
        print(for_terminal(line))


def warn(message: str) -> None:
    if sys.stderr:  # print() takes None to mean standard output.
        with suppress(OSError):
            print(for_terminal(f"hitmask: {' '.join(message.splitlines())}"), file=sys.stderr)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
