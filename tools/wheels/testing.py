"""Installing a wheel away from the checkout, and testing it under Wine, qemu or Node."""

import contextlib
import os
import platform
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pyodide
from platforms import ROOT, Platform, install_python, write_script

Command = list[str | Path]

# Many users' folders have such names, and no Windows code page holds all of this one.
AWKWARD_NAME = "Zoë ゲーム"


def missing_emulator(target: Platform) -> str | None:
    """Why this machine cannot run a platform's programs, or None if it can."""
    if target.is_host or target.system == "Emscripten":  # Node comes with the compiler
        return None
    if target.system == "Darwin":
        return "it needs a Mac"
    if target.system == "Windows" and platform.machine() != target.cpu:
        return f"Wine needs an {target.cpu} CPU"
    program = "wine" if target.system == "Windows" else f"qemu-{target.cpu}"
    return None if shutil.which(program) else f"`.ci/run packages` installs {program}"


def test_wheel(wheel: Path, target: Platform, version: str, arguments: list[str]) -> None:
    with tempfile.TemporaryDirectory(prefix="hitmask-") as scratch:
        home = Path(scratch, AWKWARD_NAME)
        prefix = home / "python"
        pytest = ["pytest", "-q", f"--basetemp={home / 'tests'}"]
        if target.system == "Emscripten":
            node = pyodide.install(wheel, version, prefix)
            subprocess.run([node, "-m", *pytest, *arguments], cwd=ROOT, check=True)
            return

        install_python(target, version, prefix)
        windows = target.system == "Windows"
        packages = prefix / ("Lib" if windows else f"lib/python{version}") / "site-packages"

        # uv follows the target's environment markers, where pip would follow this machine's.
        uv: Command = ["uv", "pip", "install", "-q", "--only-binary=:all:", "--target", packages]
        uv += ["--python-platform", target.uv, "--python-version", version, "--group", "test"]
        extras = "--extra=pygame", "--extra=terminal", "--extra=zstd"
        subprocess.run([*uv, "-r", "pyproject.toml", *extras, "pip"], cwd=ROOT, check=True)

        with (_wine if windows else _linux)(target, prefix) as (python, environment):

            def run(*command: str | Path) -> None:
                subprocess.run([*python, "-m", *command], cwd=ROOT, env=environment, check=True)

            # The target's own pip checks the wheel's tags, and that it has what it depends on.
            pip = "pip", "install", "-q", "--no-index", "--no-warn-script-location"
            run(*pip, "--root-user-action=ignore", wheel.relative_to(ROOT))
            run(*pytest, "-n", "auto", *arguments)


@contextlib.contextmanager
def _linux(target: Platform, prefix: Path) -> Iterator[tuple[Command, dict[str, str]]]:
    python = prefix / "bin" / "python"
    if not target.is_host:
        # The script becomes sys.executable, so that the tests' children are emulated too.
        script = python.with_name("emulated-python")
        qemu = [f"qemu-{target.cpu}", "-L", f"/usr/{target.cpu}-linux-gnu", "-0", str(script)]
        python = write_script(script, shlex.join([*qemu, str(python)]))
    yield [python], dict(os.environ)


@contextlib.contextmanager
def _wine(_: Platform, prefix: Path) -> Iterator[tuple[Command, dict[str, str]]]:
    environment = os.environ | {
        "WINEPREFIX": str(prefix.parents[1] / "wine"),
        "WINEDEBUG": "-all",
        # Fetch no .NET or browser, add no menus, and let a crash end the program. NumPy needs
        # crealf, which only the C runtime that comes with Python has.
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;ucrtbase=n,b",
        "LC_ALL": "C.UTF-8",  # how Wine reads the names of files
    }
    # Wine 8 lacks VariantToString and CopyFile2. Python does without them when these are absent.
    (prefix / "DLLs" / "_wmi.pyd").unlink(missing_ok=True)
    (prefix / "Lib" / "site-packages" / "sitecustomize.py").write_text(
        "import _winapi\nvars(_winapi).pop('CopyFile2', None)\n", "utf-8"
    )
    try:
        subprocess.run(["wine", "winecfg", "-v", "win10"], env=environment, check=True)
        # Python refuses to start on the handles that Wine makes of files, so it is given pipes.
        piped = ["bash", "-o", "pipefail", "-c", ': | wine "$@" 2>&1 | cat', "wine"]
        yield [*piped, prefix / "python.exe"], environment
    finally:
        subprocess.run(["wineserver", "--kill"], env=environment, check=False)
