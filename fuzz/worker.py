"""One fuzzer's process, which run.py starts: worker.py NAME FOLDER [libFuzzer's arguments]."""

import gc
import hashlib
import importlib
import os
import shutil
import sys
import types
import warnings
from pathlib import Path

import atheris

LONGEST_INPUT = 16_384
CORPUS = os.environ.get("HITMASK_CORPUS", Path(__file__).resolve().parents[2] / "shared" / "corpus")

# A small file may rightly ask for gigabytes. With lower limits, the same checks refuse it sooner.
MAX_PIXELS = 2**18
LOWER_LIMITS = {
    "MAX_IMAGE_PIXELS": MAX_PIXELS,
    "MAX_ITEMS": 2_000,
    "MAX_TOTAL_PIXELS": 2**22,
    "MAX_PAINTED_PIXELS": MAX_PIXELS,
    "MAX_BLENDED_PIXELS": 2**21,
    "MAX_BRUSHED_PIXELS": 2**22,
    "MAX_TILE_SPRITES": 2**12,
    "MAX_CELLS": 2**14,
    "MAX_MASK_PIXELS": 2**24,
    "MAX_DRAWN_PIXELS": 2**26,
}


def lower_limits() -> None:
    """Replace the limits in each module that holds them, and fail if one has been renamed."""
    from hitmask import LimitError, _core

    native_check = _core.check_size

    # The core's own limit is compiled in, so its Python callers get a stricter check.
    def check_size(width: float, height: float, name: str) -> None:
        native_check(width, height, name)
        if width * height > MAX_PIXELS:
            raise LimitError(f"{name} would be {width} by {height} pixels, too many to fuzz")

    for reader in "_images", "sheets", "tiled":
        importlib.import_module(f"hitmask.{reader}")
    modules = [
        module
        for name, module in sys.modules.items()
        if name.startswith("hitmask.") or name == "PIL.Image"
    ]
    for key, value in {**LOWER_LIMITS, "check_size": check_size}.items():
        holders = [module for module in modules if key in vars(module)]
        assert holders, f"no module has {key}"
        for module in holders:
            setattr(module, key, value)


def real_files(patterns: tuple[str, ...]) -> list[bytes]:
    paths = (path for pattern in patterns for path in Path(CORPUS).glob(pattern))
    return [p.read_bytes() for p in paths if p.is_file() and p.stat().st_size <= LONGEST_INPUT]


def main(name: str, folder: Path, arguments: list[str]) -> None:
    # Targets write their files, and those that these name, into the current folder.
    arguments[-1] = str(Path(arguments[-1]).resolve())
    shutil.rmtree(folder / "files", ignore_errors=True)
    for each in "files", "inputs":
        (folder / each).mkdir(exist_ok=True)
    os.chdir(folder / "files")

    with atheris.instrument_imports(include=["hitmask", "targets"]):
        target = importlib.import_module(f"targets.{name}")
        importlib.import_module("hitmask._images")  # the core imports it only when it is needed
    # An editable install has a loader of its own, which instrument_imports does not reach.
    for function in gc.get_objects():
        if type(function) is types.FunctionType and str(function.__module__).startswith("hitmask"):
            atheris.instrument_func(function)
    for seed in [*target.seeds(), *real_files(getattr(target, "REAL_FILES", ()))]:
        (folder / "inputs" / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
    lower_limits()
    warnings.simplefilter("error")
    warnings.filterwarnings("ignore", module="PIL")

    flags = [f"-artifact_prefix={folder}/", f"-max_len={getattr(target, 'LONGEST', LONGEST_INPUT)}"]
    flags += ["-timeout=30", "-rss_limit_mb=4096"]
    mutator = {"custom_mutator": target.mutate} if hasattr(target, "mutate") else {}
    atheris.Setup([sys.argv[0], *flags, *arguments], target.check, **mutator)
    atheris.Fuzz()


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), sys.argv[3:])
