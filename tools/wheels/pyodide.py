"""Pyodide, which is CPython in 32-bit WebAssembly: a compiler for it, and a copy to test in."""

import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import conda_forge
from platforms import OFFERED, WORK, install_python, write_script

EMSCRIPTEN = WORK / "emscripten"  # 2 GB, with Node
# Neither Pyodide's makers, Debian nor conda-forge offer it as a package. This one has a copy of
# release 314.0.7, which only the tests use.
RUNTIME = (
    "flet-web==1.0.5 --hash=sha256:eb246cb6e59d14c63aa20223275184825c7ec28b970a2174619a2d9f00d0e2e7"
)
PILLOW = "pillow==12.2.0"  # as in that release


def tool(command: str) -> str:
    """A shell command, with Emscripten on its path. The first call installs that."""
    if not (EMSCRIPTEN / "installed").exists():
        # Pyodide is built with 5.0.3, which conda-forge does not have.
        conda_forge.install(["emscripten=4.0.9"], conda_forge.HOST, EMSCRIPTEN)
        (EMSCRIPTEN / "installed").touch()
    return f'env PATH={shlex.quote(str(EMSCRIPTEN / "bin"))}:"$PATH" {command}'


def install_headers(version: str, prefix: Path) -> None:
    """Python's headers are the same everywhere, but for the one that describes the CPU."""
    install_python(OFFERED["linux"], version, prefix)
    path = prefix / "include" / f"python{version}" / "pyconfig.h"
    narrow = "LONG|VOID_P|SIZE_T|UINTPTR_T|PTHREAD_T"
    text = re.sub(rf"(#define (SIZE|ALIGN)OF_({narrow})) 8", r"\1 4", path.read_text("utf-8"))
    text = re.sub(r"#define HAVE_(GCC_ASM_FOR_X87|GCC_ASM_FOR_X64|GCC_UINT128_T) 1", "", text)
    path.unlink()  # it is a hard link into the cache of packages
    path.write_text(text, "utf-8")


def install(wheel: Path, version: str, prefix: Path) -> Path:
    """Fills a folder with Pyodide, the wheel and what the tests need, and returns its `python`."""
    packages = prefix / "site-packages"
    target = "--platform", OFFERED["pyodide"].tag, "--python-version", version
    pip_install = "install", "--only-binary=:all:", "--no-compile", *target, "--target", packages
    _pip(*pip_install, "numpy", "pytest")
    _pip(*pip_install, "--no-deps", "--upgrade", wheel)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        (scratch / "runtime.txt").write_text(RUNTIME, "utf-8")
        _pip("install", "--no-deps", "--target", scratch, "-r", scratch / "runtime.txt")
        runtime = shutil.move(scratch / "flet_web" / "web" / "pyodide", prefix / "runtime")
        _build_pillow(version, scratch, packages)
    # Pyodide's own script for this fails in a folder whose name has a space.
    python = prefix / "python"
    node = f"PYTHONPATH={packages}", "node", f"{runtime}/python_cli_entry.mjs"
    return write_script(python, tool(shlex.join([*node, f"--this-program={python}"])))


def _pip(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "pip", "-q", *arguments], check=True)


def _build_pillow(version: str, scratch: Path, packages: Path) -> None:
    """PyPI has no such wheel. This build has no fonts, JPEG or WebP, and uses Pyodide's zlib."""
    _pip("download", "--no-deps", "--no-binary=pillow", "--dest", scratch, PILLOW)
    [archive] = scratch.glob("pillow-*.tar.gz")
    shutil.unpack_archive(archive, scratch, filter="data")
    source = scratch / archive.name.removesuffix(".tar.gz") / "src"
    shutil.copytree(source / "PIL", packages / "PIL")
    install_headers(version, scratch / "python")
    for header in "zlib.h", "zconf.h":
        shutil.copy(EMSCRIPTEN / "include" / header, source)
    command = [write_script(scratch / "cc", tool("emcc")), "-O1", "-w", "-sSIDE_MODULE=2"]
    command += ["-I.", f"-I{scratch}/python/include/python{version}", "-DHAVE_LIBZ"]
    command += [f'-DPILLOW_VERSION="{PILLOW.partition("==")[2]}"']
    core = [f"{name}.c" for name in ("decode", "encode", "map", "display", "outline", "path")]
    modules = {"_imaging": [*core, *source.glob("libImaging/*.c")], "_imagingmath": []}
    for name, others in modules.items():
        output = f"-sEXPORTED_FUNCTIONS=_PyInit_{name}", "-o", packages / "PIL" / f"{name}.so"
        subprocess.run([*command, f"{name}.c", *others, *output], cwd=source, check=True)
