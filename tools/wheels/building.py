"""Cross-compiling one wheel with Emscripten, or with zig: clang with every target's libraries."""

import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pyodide
from platforms import ROOT, WORK, Platform, install_python, write_script


def build_wheel(target: Platform, version: str, folder: Path) -> Path:
    work = WORK / target.conda  # shared by the Pythons, so that native/ is compiled once
    prefix = work / f"python{version}"
    if target.system == "Emscripten":
        pyodide.install_headers(version, prefix)
        # A side module leaves the C and C++ libraries to Pyodide. CMake's trial programs are such
        # modules too, which saves building those.
        compiler, ar, ranlib = map(pyodide.tool, ["em++ -sSIDE_MODULE=2", "emar", "emranlib"])
    else:
        install_python(target, version, prefix)
        zig = shlex.join([sys.executable, "-m", "ziglang"])
        # zig takes minutes to build its libraries, anew for each set of these flags. So CMake's
        # trial programs get the same flags as the module.
        compiler = f"{zig} c++ -target {target.zig} -O3 -s"
        ar, ranlib = f"{zig} ar", f"{zig} ranlib"
    defines = {
        "CMAKE_SYSTEM_NAME": target.system,
        "CMAKE_SYSTEM_PROCESSOR": target.cpu,
        "CMAKE_CXX_COMPILER": write_script(work / "c++", compiler),
        "CMAKE_AR": write_script(work / "ar", ar),
        "CMAKE_RANLIB": write_script(work / "ranlib", ranlib),
        "CMAKE_MODULE_PATH": Path(__file__).resolve().parent,
        "CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE": "OFF",
        "CMAKE_LINK_DEPENDS_USE_LINKER": "OFF",
        "HITMASK_STRICT": "ON",
        "TARGET_PREFIX": prefix,
        "TARGET_VERSION": version,
    }
    settings = [f"-Ccmake.define.{name}={value}" for name, value in defines.items()]
    settings += [f"-Cbuild-dir={work / 'build'}", "-Cinstall.strip=false"]  # the linker has done it
    python = "cp" + version.replace(".", "")
    tags = ["--python-tag", python, "--abi-tag", python, "--platform-tag", target.tag]
    with tempfile.TemporaryDirectory() as scratch:
        pip = [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "--no-build-isolation"]
        subprocess.run([*pip, "--wheel-dir", scratch, *settings, ROOT], check=True)
        [wheel] = Path(scratch).iterdir()  # tagged for this machine
        retag = [sys.executable, "-m", "wheel", "tags", *tags, wheel]
        name = subprocess.check_output(retag, text=True).strip()
        folder.mkdir(parents=True, exist_ok=True)
        return Path(shutil.copy(wheel.with_name(name), folder))
