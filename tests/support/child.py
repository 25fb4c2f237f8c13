"""Running code in a fresh interpreter, where it can use up memory or take a signal."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

SANITIZED = "asan" in os.environ.get("LD_PRELOAD", "")

can_cap_memory = pytest.mark.skipif(
    sys.platform != "linux" or SANITIZED, reason="needs Linux, and a sanitizer reserves terabytes"
)

_PRELUDE = '''
import numpy as np
import pytest
from hitmask import *

def megabytes(field="VmRSS"):
    lines = dict(line.split(":", 1) for line in open("/proc/self/status"))
    return int(lines[field].split()[0]) / 1024

def cap_memory(more):
    """From now on the process may grow by this many megabytes."""
    import resource
    resource.setrlimit(resource.RLIMIT_AS, (int((megabytes("VmSize") + more) * 2**20), -1))

def press_ctrl_c(after):
    """Has Ctrl-C arrive in so many seconds, even if this thread holds the GIL by then."""
    import ctypes, os, signal, subprocess, sys
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if sys.platform != "win32":
        subprocess.Popen(f"sleep {after}; kill -INT {os.getpid()}", shell=True)
        return
    # A timer's thread calls raise(SIGINT), as a console's thread does. A real key press would
    # reach every process of the console, pytest among them.
    raise_signal = getattr(ctypes.cdll.ucrtbase, "raise")
    timer, signal_number = ctypes.c_void_p(), ctypes.c_void_p(signal.SIGINT)
    assert ctypes.windll.kernel32.CreateTimerQueueTimer(
        ctypes.byref(timer), None, raise_signal, signal_number, int(after * 1000), 0, 0
    )
'''


def run(code, **environment):
    """What the code prints. It must end well."""
    command = [sys.executable, "-c", _PRELUDE + textwrap.dedent(code)]
    done = subprocess.run(
        command,
        capture_output=True,
        text=True,
        timeout=300,
        env=os.environ | environment,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def on_one_thread(function):
    """What a function of a test file returns, as text, when no call may start a thread."""
    code = f"""
        import runpy, sys
        sys.path.append({str(Path(__file__).parent)!a})
        print(runpy.run_path({function.__code__.co_filename!a})[{function.__name__!a}]())
    """
    return run(code, HITMASK_THREADS="1").splitlines()[-1]
