"""A full-screen terminal to draw text sprites on. It needs the ``terminal`` extra."""

from __future__ import annotations

import math
import os
import signal
import sys
import threading
import time
import unicodedata
from collections.abc import Callable
from contextlib import ExitStack
from itertools import groupby, product
from operator import itemgetter
from types import FrameType
from typing import TYPE_CHECKING, Self

from hitmask._base.errors import Error, LimitError
from hitmask._core import Sprite, check_choice, checked_number, checked_pixel, wrong_type
from hitmask._output.terminal import columns, for_terminal
from hitmask.text import TextSprite

try:
    from blessed import Terminal
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'hitmask.terminal needs blessed: in hitmask\'s folder, run pip install ".[terminal]"',
        name=error.name,
    ) from None

if TYPE_CHECKING:
    from hitmask._base.types import Pair

__all__ = ["Screen"]

_HUES = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
_COLORS = (*_HUES, *(f"bright_{hue}" for hue in _HUES))
_BLANK = (" ", None)
_RIGHT_HALF = ""  # What stands in the second cell of a wide character.
_RESIZE_CHECK_SECONDS = 0.1


class Screen:
    """The whole terminal as a grid of characters, with (0, 0) at the top-left.

    Use it in a ``with`` block: build a frame with ``clear``, ``draw`` and ``write``, then ``show``
    it. Whatever falls off the screen is clipped. Entering the block raises ``hitmask.Error`` if
    input or output is not a terminal.

    The terminal is put back as it was when the block ends, even by an exception or Ctrl-C, and for
    as long as Ctrl-Z lasts. On the main thread, ``SIGTERM``, ``SIGHUP`` and ``SIGQUIT`` end the
    block with ``SystemExit``, unless your program handles them itself.

    A ``color`` is ``"black"``, ``"red"``, ``"green"``, ``"yellow"``, ``"blue"``, ``"magenta"``,
    ``"cyan"`` or ``"white"``, alone or after ``"bright_"``. The environment variable ``NO_COLOR``
    turns colours off.

    Control characters, and any that the terminal's encoding lacks, appear as ``?``. So do
    double-width characters in a sprite, but ``write`` gives those two columns.
    """

    def __init__(self) -> None:
        self._opened: Terminal | None = None
        self._cleanup = ExitStack()
        self._modes = ExitStack()
        self._cells: dict[tuple[int, int], tuple[str, str | None]] = {}
        self._shown: dict[int, str] = {}
        self._shown_size = (0, 0)

    def __enter__(self) -> Self:
        if self._opened is not None:
            raise RuntimeError("this Screen is already open")
        if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
            raise Error("a terminal is needed: run this in one, with no pipe or redirection")
        with ExitStack() as cleanup:
            self._opened = _open_terminal()
            cleanup.callback(setattr, self, "_opened", None)
            for name in "SIGTERM", "SIGHUP", "SIGQUIT":
                _catch(name, _exit, cleanup)
            _catch("SIGTSTP", self._suspend, cleanup)
            cleanup.callback(self._restore_modes)
            self._enter_modes()
            self._cleanup = cleanup.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._cleanup.close()

    @property
    def size(self) -> tuple[int, int]:
        """The columns and rows that the terminal has now."""
        return self._terminal.width, self._terminal.height

    def clear(self) -> None:
        """Start an empty frame."""
        self._cells.clear()

    def draw(self, sprite: Sprite, *, color: str | None = None) -> None:
        """Draw a sprite on exactly the cells where it collides, and leave what is behind the rest.

        A ``TextSprite`` shows its characters, which must be one column wide. Any other sprite
        is drawn with ``#``.
        """
        if not isinstance(sprite, Sprite):
            raise wrong_type("sprite", "a TextSprite or Sprite", sprite)
        _check_color(color)
        screen, bounds = (0, 0, *self.size), sprite.bounds
        if bounds and (seen := bounds.intersection(screen)):
            for x, y in product(range(seen.left, seen.right), range(seen.top, seen.bottom)):
                if sprite.contains((x, y)):
                    character = for_terminal(_character(sprite, x, y))
                    self._set(x, y, character if columns(character) == 1 else "?", color)

    def write(self, text: str, position: Pair = (0, 0), *, color: str | None = None) -> None:
        """Write ``text``, spaces included, from ``position``. It may have several lines."""
        if not isinstance(text, str):
            raise wrong_type("text", "a string", text)
        _check_color(color)
        left, top = checked_pixel(position, "position")
        width, height = self.size
        for y, line in enumerate(text.splitlines(), top):
            x = left
            for glyph in _glyphs(line) if 0 <= y < height else ():
                span = columns(glyph)
                if 0 <= x <= width - span:
                    self._set(x, y, glyph, color)
                    if span == 2:
                        self._set(x + 1, y, _RIGHT_HALF, color)
                x += span

    def show(self) -> None:
        """Put the frame on the terminal. Only the rows that changed are sent."""
        width, height = size = self.size
        shown = self._shown if size == self._shown_size else {}
        rows = {y: self._row(y, width) for y in range(height)}
        self._shown, self._shown_size = rows, size
        changed = (self._terminal.move_xy(0, y) + rows[y] for y in rows if rows[y] != shown.get(y))
        print(*changed, sep="", end="", file=self._terminal.stream, flush=True)

    def wait_key(self, *, timeout: float | None = None) -> str | None:
        """The next key, or ``None`` if there is none within ``timeout`` seconds.

        A key is its character or a name, such as ``"up"``, ``"down"``, ``"left"``, ``"right"``,
        ``"enter"``, ``"escape"`` or ``"f1"``. ``"resize"`` means that the terminal changed its
        size, and the frame should be drawn again.
        """
        deadline = math.inf if timeout is None else time.monotonic() + _seconds(timeout)
        size = self.size
        while True:
            left = max(deadline - time.monotonic(), 0)
            if key := self._terminal.inkey(timeout=min(left, _RESIZE_CHECK_SECONDS)):
                return key.name.removeprefix("KEY_").lower() if key.code and key.name else str(key)
            if self.size != size:
                return "resize"
            if not left:
                return None

    @property
    def _terminal(self) -> Terminal:
        if self._opened is None:
            raise RuntimeError("the Screen is not open: use it as `with Screen() as screen:`")
        return self._opened

    def _set(self, x: int, y: int, glyph: str, color: str | None) -> None:
        # Covering either half of a wide character removes the other half.
        if self._cells.get((x, y), _BLANK)[0] == _RIGHT_HALF:
            del self._cells[x - 1, y]
        elif self._cells.get((x + 1, y), _BLANK)[0] == _RIGHT_HALF:
            del self._cells[x + 1, y]
        self._cells[x, y] = glyph, color

    def _row(self, y: int, width: int) -> str:
        cells = [self._cells.get((x, y), _BLANK) for x in range(width)]
        if self._cells.get((width, y), _BLANK)[0] == _RIGHT_HALF:
            cells[-1] = _BLANK
        runs = []
        for color, run in groupby(cells, itemgetter(1)):
            text = "".join(glyph for glyph, _ in run)
            if color and not os.environ.get("NO_COLOR"):
                text = getattr(self._terminal, color)(text)
            runs.append(text)
        return "".join(runs)

    def _enter_modes(self) -> None:
        for mode in self._terminal.cbreak, self._terminal.fullscreen, self._terminal.hidden_cursor:
            self._modes.enter_context(mode())
        self._shown = {}

    def _restore_modes(self) -> None:
        try:
            self._modes.close()
        except Exception:
            if sys.stdout.isatty():  # A terminal that has hung up cannot be restored.
                raise

    def _suspend(self, number: int, frame: FrameType | None) -> None:
        self._restore_modes()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)  # This returns when the shell resumes the program.
        signal.signal(number, self._suspend)
        self._enter_modes()
        self.show()


def _open_terminal() -> Terminal:
    # With NO_COLOR set, blessed turns off cursor movement as well as colour.
    no_color = os.environ.pop("NO_COLOR", None)
    try:
        terminal = Terminal()
    finally:
        if no_color is not None:
            os.environ["NO_COLOR"] = no_color
    if os.environ.get("TERM") == "dumb" or not terminal.move_xy(0, 0):
        raise Error("this terminal cannot move its cursor: use another, or set TERM to its kind")
    return terminal


def _catch(name: str, handler: Callable[[int, FrameType | None], None], undo: ExitStack) -> None:
    """Handle a signal, if this system has it and the program has no handler of its own."""
    number = getattr(signal, name, None)
    on_main_thread = threading.current_thread() is threading.main_thread()
    if number and on_main_thread and signal.getsignal(number) == signal.SIG_DFL:
        undo.callback(signal.signal, number, signal.signal(number, handler))


def _exit(number: int, frame: FrameType | None) -> None:
    raise SystemExit(128 + number)


def _check_color(color: str | None) -> None:
    if color is not None:
        check_choice(color, _COLORS, "color")


def _seconds(timeout: float) -> float:
    try:
        seconds = checked_number(timeout, "timeout")
    except LimitError:  # too large for a float
        return math.inf if timeout > 0 else 0
    if math.isnan(seconds):
        raise ValueError("timeout must be a number of seconds, not NaN")
    return seconds


def _character(sprite: Sprite, x: int, y: int) -> str:
    """What a sprite shows on a cell of its footprint."""
    if isinstance(sprite, TextSprite):
        column, row = map(math.floor, sprite.to_local((x + 0.5, y + 0.5)))
        if 0 <= column < sprite.width and 0 <= row < sprite.height:
            return sprite.bitmap[row * sprite.width + column].replace(" ", "#")
    return "#"


def _glyphs(line: str) -> list[str]:
    """The characters of a line, each with the accents that follow it."""
    glyphs: list[str] = []
    for character in map(for_terminal, unicodedata.normalize("NFC", line).expandtabs()):
        if columns(character):
            glyphs.append(character)
        elif glyphs:
            glyphs[-1] += character
    return glyphs
