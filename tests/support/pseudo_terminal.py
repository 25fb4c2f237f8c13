"""Runs Python on a pseudo-terminal, and reads back what a person would see there."""

import os
import re
import select
import signal
import subprocess
import sys
import time

import pytest

termios = pytest.importorskip("termios")
pytest.importorskip("blessed")

_PATIENCE = 20
_MOVE = re.compile(r"\x1b\[(\d+);1H")
_SEQUENCE = re.compile(r"\x1b(\[[?\d;]*[a-zA-Z]|\(B)")
_WHERE_IS_THE_CURSOR = b"\x1b[6n"


def _heed_signals():
    """Tests that run in the background, or under nohup, would pass on signals as ignored."""
    for number in signal.SIGINT, signal.SIGQUIT, signal.SIGHUP:
        signal.signal(number, signal.SIG_DFL)


class Session:
    def __init__(self, *arguments, size=(80, 24), **environment):
        self.master, self.slave = os.openpty()
        self.resize(*size)
        self.modes = termios.tcgetattr(self.slave)
        self.output = b""
        usual = {"TERM": "xterm-256color", "NO_COLOR": "", "PYTHONIOENCODING": "utf-8"}
        self.process = subprocess.Popen(
            [sys.executable, *arguments],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env=os.environ | usual | environment,
            process_group=0,
            preexec_fn=_heed_signals,
        )

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()
        os.close(self.master)
        os.close(self.slave)

    def resize(self, columns, rows):
        termios.tcsetwinsize(self.slave, (rows, columns))

    def press(self, keys):
        os.write(self.master, keys.encode())

    @property
    def rows(self):
        """The last text sent to each row that is not blank."""
        _, *parts = _MOVE.split(self.output.decode(errors="replace"))
        sent = dict(zip(parts[::2], parts[1::2], strict=True))
        rows = {int(row) - 1: _SEQUENCE.sub("", text).rstrip() for row, text in sent.items()}
        return {row: text for row, text in rows.items() if text}

    @property
    def restored(self):
        """Whether the keyboard, the cursor and the main screen are back."""
        last = self.output.rfind
        return (
            termios.tcgetattr(self.slave) == self.modes
            and last(b"\x1b[?25h") > last(b"\x1b[?25l")
            and last(b"\x1b[?1049l") > last(b"\x1b[?1049h")
        )

    def until(self, condition):
        deadline = time.monotonic() + _PATIENCE
        while self._read() or not condition():
            assert time.monotonic() < deadline, self.output

    def finish(self):
        self.until(lambda: self.process.poll() is not None)
        self.until(lambda: True)
        return self.process.returncode

    def _read(self):
        if not select.select([self.master], [], [], 0.01)[0]:
            return False
        data = os.read(self.master, 65536)
        self.output += data
        self.press("\x1b[1;1R" * data.count(_WHERE_IS_THE_CURSOR))
        return True
