"""Tiled maps: `load` and `terrain`, beside pytmx.

On a map of 1,000 by 1,000 tiles, pytmx only parses the file. On real maps, which are small, it
loads their images too, as a game would have it do. It never builds anything to collide with.
"""

import base64
import logging
import os
import statistics
import subprocess
import sys
import zlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

import numpy as np
import pygame
import pytmx
from PIL import Image
from race import Budget, Row, best_of, time_of

from hitmask import tiled

TILE = 32
KINDS = 256
# As in the tests.
CORPUS = Path(
    os.environ.get("HITMASK_CORPUS", Path(__file__).resolve().parents[2] / "shared/corpus")
)

# Linux's getrusage would report the parent's peak if that were higher, so ask /proc first.
PEAK_MEMORY = """
import pathlib, re, resource, sys
from hitmask import tiled

tiled.load(sys.argv[1]).terrain()
status = pathlib.Path("/proc/self/status")
if status.exists():
    print(1024 * int(re.search(r"VmHWM:\\s*(\\d+)", status.read_text())[1]))
else:
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


class Result(NamedTuple):
    name: str
    seconds: float
    pytmx_seconds: float
    # Of a whole fresh process, interpreter included. Not measured on Windows.
    peak_megabytes: float | None


def draw_tiles(random: np.random.Generator) -> np.ndarray:
    """One full tile, and then discs of many sizes and places."""
    y, x = np.ogrid[:TILE, :TILE]
    discs = random.uniform((0, 0, 8), (TILE, TILE, 20), (KINDS - 1, 3))
    tiles = [np.hypot(x - cx, y - cy) < radius for cx, cy, radius in discs]
    return np.array([np.ones((TILE, TILE), bool), *tiles])


def lay_out(side: int, random: np.random.Generator) -> dict[str, np.ndarray]:
    """Caves, with air, rock and varied edges; and noise, where no two parts are alike."""
    noise = random.integers(2, KINDS + 1, (side, side))
    hills = Image.fromarray(random.random((side // 16 + 2,) * 2, np.float32))
    depth = np.asarray(hills.resize((side, side), Image.Resampling.BICUBIC))
    return {"caves": np.select([depth < 0.5, depth < 0.56], [0, noise], 1), "noise": noise}


def write_map(path: Path, cells: np.ndarray, encoding: str) -> None:
    if encoding == "csv":
        data = '<data encoding="csv">' + ",\n".join(",".join(map(str, r)) for r in cells.tolist())
    else:
        packed = base64.b64encode(zlib.compress(cells.astype("<u4").tobytes())).decode()
        data = f'<data encoding="base64" compression="zlib">{packed}'
    size = f'width="{len(cells)}" height="{len(cells)}"'
    tile_size = f'tilewidth="{TILE}" tileheight="{TILE}"'
    path.write_text(
        f'<map version="1.10" orientation="orthogonal" {size} {tile_size}>'
        f'<tileset firstgid="1" name="tiles" {tile_size} tilecount="{KINDS}" columns="{KINDS}">'
        f'<image source="tiles.png" width="{KINDS * TILE}" height="{TILE}"/></tileset>'
        f'<layer id="1" name="Ground" {size}>{data}</data></layer></map>'
    )


def peak_megabytes(path: Path) -> float | None:
    if sys.platform == "win32":
        return None
    return int(subprocess.check_output([sys.executable, "-c", PEAK_MEMORY, path])) / 1e6


def race(path: Path, solid_pixels: int, rounds: int) -> tuple[float, float]:
    ours, theirs = [], []
    for _ in range(rounds):
        start = perf_counter()
        terrain = tiled.load(path).terrain()
        ours.append(perf_counter() - start)
        if terrain.count != solid_pixels:
            raise AssertionError(f"{terrain.count} solid pixels, where {solid_pixels} were drawn")
        del terrain
        start = perf_counter()
        pytmx.TiledMap(str(path))
        theirs.append(perf_counter() - start)
    return min(ours), min(theirs)


def load_with_terrain(path: Path) -> object:
    return tiled.load(path).terrain()


def real_maps() -> list[tuple[float, float]]:
    """Our time and the peer's for each map of the corpus that both read. pytmx reads only XML."""
    pygame.display.set_mode((1, 1))
    logging.getLogger("pytmx").setLevel(logging.CRITICAL)
    times = []
    for path in sorted((CORPUS / "tiled").rglob("*.tmx")):
        jobs = partial(load_with_terrain, path), partial(pytmx.load_pygame, str(path))
        try:
            jobs[1]()
        except Exception:  # pytmx has no error of its own
            continue
        ours, theirs = best_of(*(partial(time_of, job) for job in jobs), seconds=0.5)
        times.append((ours, theirs))
    return times


def rows(gallery: object) -> Iterator[Row | Budget]:
    if times := sorted(real_maps(), key=lambda pair: pair[1] / pair[0]):
        ratio = statistics.median(theirs / ours for ours, theirs in times)
        # Of an even number of maps, the median lies between two.
        ours = statistics.mean(times[index // 2][0] for index in (len(times) - 1, len(times)))
        yield Row(f"Tiled: median of {len(times)} real maps", ours, ours * ratio, 1)
        yield Row("Tiled: the worst of those", *times[0], None)
        yield Row("Tiled: the best of those", *times[-1], None)
    else:
        print("Skipped the real Tiled maps: set HITMASK_CORPUS to their corpus.", file=sys.stderr)
    for result in measure():
        yield Row(f"Tiled map: {result.name}", result.seconds, result.pytmx_seconds, 1)
        if result.peak_megabytes:
            yield Budget(f"Tiled map: {result.name}, peak MB", result.peak_megabytes, 200)


def measure(*, side: int = 1000, rounds: int = 3) -> list[Result]:
    """A result for each layout and encoding: the best of rounds run in turn."""
    random = np.random.default_rng(0)
    tiles = draw_tiles(random)
    counts = np.array([0, *tiles.sum(axis=(1, 2))])
    results = []
    with TemporaryDirectory() as folder:
        sheet = np.hstack(tiles).astype(np.uint8) * 255
        Image.fromarray(np.dstack([sheet] * 4)).save(Path(folder, "tiles.png"))
        path = Path(folder, "map.tmx")
        for name, cells in lay_out(side, random).items():
            for encoding in ("csv", "zlib"):
                write_map(path, cells, encoding)
                times = race(path, int(counts[cells].sum()), rounds)
                results.append(Result(f"{name}, {encoding}", *times, peak_megabytes(path)))
    return results
