"""What wheels are built for, and how to get each platform's own CPython."""

import platform
from dataclasses import dataclass
from pathlib import Path

import conda_forge

ROOT = Path(__file__).resolve().parents[2]
WORK = ROOT / "build" / "wheels"
PYTHONS = ("3.11", "3.12", "3.13", "3.14")


@dataclass(frozen=True)
class Platform:
    """A system and a CPU, by the names that each tool has for them."""

    system: str
    cpu: str
    zig: str
    conda: str
    uv: str
    tag: str
    pythons: tuple[str, ...] = PYTHONS

    @property
    def is_host(self) -> bool:
        return (self.system, self.cpu) == (platform.system(), platform.machine())


def _linux(cpu: str, conda: str) -> Platform:
    tag = f"manylinux_2_17_{cpu}"
    return Platform("Linux", cpu, f"{cpu}-linux-gnu.2.17", conda, f"{cpu}-manylinux_2_28", tag)


def _macos(cpu: str, conda: str, tag: str) -> Platform:
    return Platform("Darwin", cpu, f"{cpu}-macos.11.0", conda, f"{cpu}-apple-darwin", tag)


OFFERED = {
    "windows": Platform(
        "Windows", "x86_64", "x86_64-windows-gnu", "win-64", "x86_64-pc-windows-msvc", "win_amd64"
    ),
    "linux": _linux("x86_64", "linux-64"),
    "linux-arm": _linux("aarch64", "linux-aarch64"),
    # zig and uv have no part in this one. Each Python has a Pyodide, and a tag, of its own.
    "pyodide": Platform(
        "Emscripten", "wasm32", "", "emscripten-wasm32", "", "pyemscripten_2026_0_wasm32", ("3.14",)
    ),
}
# Nothing on Linux can run these, so they are compiled only as a check.
UNTRIED = {
    "macos": _macos("x86_64", "osx-64", "macosx_11_0_x86_64"),
    "macos-arm": _macos("aarch64", "osx-arm64", "macosx_11_0_arm64"),
}


def install_python(target: Platform, version: str, prefix: Path) -> None:
    # The second rules out the free-threaded build.
    abi = f"python_abi {version}.* *_cp{version.replace('.', '')}"
    conda_forge.install([f"python {version}.*", abi], target.conda, prefix)


def write_script(path: Path, command: str) -> Path:
    """Makes a program that runs a shell command, with its own arguments added."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f'#!/bin/sh\nexec {command} "$@"\n', "utf-8")
    path.chmod(0o755)
    return path
