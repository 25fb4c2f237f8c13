"""Running code in a fresh interpreter, where it can use up memory or take a signal."""

import os
import subprocess
import sys
import textwrap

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
'''


def run(code):
    """What the code prints. It must end well."""
    command = [sys.executable, "-c", _PRELUDE + textwrap.dedent(code)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout
