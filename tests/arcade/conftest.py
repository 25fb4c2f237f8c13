import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

NO_WINDOW = 77  # the status that arcade_scenes.py then exits with


@pytest.fixture(scope="session")
def display():
    """The display that there is, or else an Xvfb of our own."""
    if sys.platform != "linux" or os.environ.get("DISPLAY"):
        yield
        return
    if not shutil.which("Xvfb"):
        pytest.skip("there is no display, and Xvfb is not installed")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "320x240x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            number = server.stdout.readline().decode().strip()
            if not number:
                pytest.skip("Xvfb did not start")
            yield f":{number}"
        finally:
            server.terminate()


@pytest.fixture(scope="session")
def frames(display, tmp_path_factory):
    """For each scene of arcade_scenes.py, the pixels that arcade draws, as ``[sprite, y, x]``.

    Drawing has a process of its own, because one that loses its X server is ended on the spot.
    """
    path = tmp_path_factory.mktemp("arcade") / "frames.npz"
    command = [sys.executable, Path(__file__).parents[1] / "support/arcade_scenes.py", path]
    environment = {**os.environ, **({"DISPLAY": display} if display else {})}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)
    if done.returncode == NO_WINDOW:
        pytest.skip(f"arcade cannot open a window: {done.stdout.strip()}")
    assert done.returncode == 0, done.stderr
    with np.load(path) as saved:
        return dict(saved)
