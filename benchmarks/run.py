"""Measures hitmask beside its peers, and prints the figures of docs/performance.md."""

from __future__ import annotations

import argparse
import os
import platform
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import actors
import arcade_engines
import arcade_lists
import batch_bounce
import chart
import crowds
import drawing
import masked_drawing
import motion
import movers
import pygame
import rays
import routes
import scenes
import tiled_maps
import turning
import two_sprites
from art import Gallery
from race import Budget, Row

import hitmask


def import_time(module: str) -> float:
    probe = f"import time; t = time.perf_counter(); import {module}; print(time.perf_counter() - t)"
    return float(subprocess.check_output([sys.executable, "-c", probe]))


def others(gallery: Gallery) -> Iterator[Row | Budget]:
    bits = max(8 * sys.getsizeof(art.ours) for art in gallery.at(512))
    yield Budget("bits a pixel, 512x512 mask", bits / 512**2, 1.5)
    ours, numpy = zip(
        *((import_time("hitmask"), import_time("numpy")) for _ in range(9)), strict=True
    )
    yield Budget("import hitmask, over numpy", min(ours) / min(numpy), 1 / 3)
    drawn, bare = masked_drawing.measure()
    yield Budget("MaskedSprite.draw, over bare NumPy", drawn / bare, 2)


GROUPS = {
    "pairs": two_sprites.rows,
    "motion": motion.rows,
    "movers": movers.rows,
    "crowds": crowds.rows,
    "routes": routes.rows,
    "scenes": scenes.rows,
    "turning": turning.rows,
    "rays": rays.rows,
    "balls": batch_bounce.rows,
    "drawing": drawing.rows,
    "actors": actors.rows,
    "arcade": arcade_lists.rows,
    "engines": arcade_engines.rows,
    "tiled": tiled_maps.rows,
    "other": others,
}


def duration(seconds: float | None) -> str:
    if seconds is None:
        return ""
    unit, size = next(
        (u for u in (("s", 1), ("ms", 1e-3), ("us", 1e-6)) if seconds >= u[1]), ("ns", 1e-9)
    )
    return f"{seconds / size:.3g} {unit}"


def print_line(name: str, *cells: str) -> None:
    print(f"| {name:40} | {' | '.join(cell.rjust(11) for cell in cells)} |", flush=True)


def print_head(name: str, *cells: str) -> None:
    print()
    print_line(name, *cells)
    print_line("-" * 40, *["-" * 10 + ":"] * len(cells))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sprites", type=Path, help="a folder of images (default: drawn here)")
    parser.add_argument("--only", nargs="+", choices=GROUPS, default=GROUPS)
    parser.add_argument("--chart", type=Path, help="write the ratios as an SVG file too")
    options = parser.parse_args()
    gallery = Gallery(options.sprites)
    print(
        f"{len(gallery.images)} sprites; kernel {hitmask.kernel}; {os.cpu_count()} cores; "
        f"Python {platform.python_version()}; pygame-ce {pygame.__version__}"
    )

    rows, budgets = [], []
    print_head("Workload", "floor", "hitmask", "on one core", "peer", "ratio", "target")
    for group in options.only:
        for result in GROUPS[group](gallery):
            if isinstance(result, Budget):
                budgets.append(result)
                continue
            rows.append(result)
            times = map(duration, (result.floor, result.ours, result.one_core, result.peer))
            target = result.target
            verdict = "" if target is None else f"{target:g}" + " missed" * (result.ratio < target)
            print_line(result.name, *times, result.ratio_text, verdict)
    if budgets:
        print_head("Budget", "measured", "at most")
    for budget in budgets:
        verdict = f"{budget.limit:.3g}" + " missed" * (budget.value > budget.limit)
        print_line(budget.name, f"{budget.value:.3g}", verdict)
    if options.chart:
        options.chart.write_text(chart.svg([row for row in rows if not row.against_self]), "utf-8")


if __name__ == "__main__":
    main()
