"""Builds wheels for every platform on Linux, into wheelhouse/. Run it as `make wheels ARGS=...`."""

import argparse
import shlex
import subprocess
import sys

from building import build_wheel
from platforms import OFFERED, PYTHONS, ROOT, UNTRIED, WORK
from testing import missing_emulator, test_wheel


def main() -> None:
    platforms = OFFERED | UNTRIED
    parser = argparse.ArgumentParser(prog="tools/wheels", description=__doc__)
    parser.add_argument(
        "--platform",
        nargs="+",
        choices=platforms,
        default=OFFERED,
        help="default: all but macOS, whose wheels cannot be tested and stay in build/",
    )
    parser.add_argument(
        "--python",
        nargs="+",
        choices=PYTHONS,
        default=PYTHONS,
        help="default: all; Pyodide has one",
    )
    parser.add_argument(
        "--test",
        nargs=argparse.REMAINDER,
        help="install each wheel and run the tests on it; pytest gets the arguments that follow",
    )
    options = parser.parse_args()
    testing = options.test is not None
    jobs = [
        (name, version)
        for name in options.platform
        for version in options.python
        if version in platforms[name].pythons
    ]
    if not jobs:
        parser.error(f"pyodide has only Python {', '.join(OFFERED['pyodide'].pythons)}")
    for name in options.platform:
        if testing and (reason := missing_emulator(platforms[name])):
            parser.error(f"cannot test {name}: {reason}")

    for name, version in jobs:
        folder = ROOT / "wheelhouse" if name in OFFERED else WORK / "untried"
        print(f"Building for {name}, Python {version}", flush=True)
        wheel = build_wheel(platforms[name], version, folder)
        print(wheel.relative_to(ROOT), flush=True)
        if testing:
            test_wheel(wheel, platforms[name], version, options.test)


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(f"Failed with status {error.returncode}: {shlex.join(map(str, error.cmd))}")
