"""The movers and the queries beside them, against release 1.1.

That is built once from git, into build/. Each version runs `mover_jobs.py` in a process of its
own, and the two take turns.
"""

from __future__ import annotations

import os
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from art import Gallery
from mover_jobs import JOBS
from race import Row, best_of

ROOT = Path(__file__).resolve().parents[1]
RELEASE = "c7a18c6"


def rows(gallery: Gallery) -> Iterator[Row]:
    # With -S, an editable install of this checkout cannot take the release's place.
    path = os.pathsep.join([str(built_release()), sysconfig.get_path("purelib")])
    with worker() as ours, worker("-S", PYTHONPATH=path) as release:
        for name, (target, _) in JOBS.items():
            times = best_of(partial(time_of, ours, name), partial(time_of, release, name))
            yield Row(name, times[0], times[1], target, against_self=True)


def built_release() -> Path:
    folder = ROOT / "build" / f"release-{RELEASE}-{sys.implementation.cache_tag}"
    if not folder.exists():
        with tempfile.TemporaryDirectory() as temporary:
            archive = f"{temporary}/hitmask.tar"
            subprocess.run(["git", "archive", "-o", archive, RELEASE], cwd=ROOT, check=True)
            install = "-m", "pip", "install", "--quiet", "--no-deps", "--target", folder, archive
            subprocess.run([sys.executable, *install], check=True)
    return folder


def worker(*flags: str, **environment: str) -> subprocess.Popen[str]:
    command = sys.executable, *flags, ROOT / "benchmarks" / "mover_jobs.py"
    pipe = subprocess.PIPE
    return subprocess.Popen(
        command, stdin=pipe, stdout=pipe, text=True, env=os.environ | environment
    )


def time_of(process: subprocess.Popen[str], name: str) -> float:
    assert process.stdin
    assert process.stdout
    print(name, file=process.stdin, flush=True)
    return float(process.stdout.readline())
