"""Backdrops, and the ground that `digger` digs."""

import numpy as np
from numpy.typing import NDArray
from paint import (
    EARTH,
    FIRE,
    INK,
    LEAF,
    NIGHT,
    ROSE,
    STEEL,
    WATER,
    Picture,
    Ramp,
    axes,
    blank,
    depth,
    enlarged,
    layered,
    lettered,
    noise,
    oval,
    ridge,
    rounded,
    shaded,
)
from solids import bush, tree

SIZE = 384, 216
X, Y = axes(SIZE)
DUSK = NIGHT[3], NIGHT[4], "#84508e", "#c0608e", "#ee8484", "#fbb07c", "#ffdc96"
DAY = "#4a90d4", "#5eaae0", "#7cc4ea", "#a4dcf0", "#d0f0f0"
# Index 0 is clear, so 8 is the black of the butterfly; 15 is its other clear colour.
SIXTEEN = (
    "#000000", WATER[2], LEAF[2], WATER[3], FIRE[2], ROSE[1], FIRE[3], STEEL[5],
    "#000000", WATER[4], LEAF[3], LEAF[4], ROSE[3], LEAF[0], FIRE[4], "#ff00ff",
)  # fmt: skip


def clouds(size: tuple[int, int], ramp: Ramp, *places: tuple[int, int, int]) -> Picture:
    """Heaped clouds, each given by the middle of its base and its width."""
    picture, (_, y) = blank(size), axes(size)
    for cx, base, width in places:
        heaps = [(-0.36, 0.13), (-0.14, 0.24), (0.14, 0.19), (0.36, 0.11)]
        shape = sum(
            oval(size, (cx + at * width, base), r * width * 1.2, r * width) for at, r in heaps
        )
        shape = (shape > 0) & (y <= base)
        picture.alpha_composite(shaded(ramp, 0.75 + 1.3 * rounded(shape, 5), shape))
    return picture


def hills(size: tuple[int, int], ramp: Ramp, level: int, rise: int, cell: int) -> Picture:
    _, y = axes(size)
    shape = y > level + rise * ridge(size, cell, level)
    lit = depth(shape, 14, (-1, 0)) + 9 * noise(size, (4, 7), level) < 9
    return shaded(ramp, np.where(lit & (y < level + rise / 3), 1, 0.5 - (y - level) / 70), shape)


def stars(size: tuple[int, int], share: float, where: NDArray | bool = True) -> Picture:
    luck = np.random.default_rng(1).random(size[::-1]) / share
    return shaded((NIGHT[4], NIGHT[5], STEEL[4]), luck**3, (luck < 1) & where)


def dungeon() -> Picture:
    floor = 176
    row, column = Y // 10, (X + Y // 10 % 2 * 11) // 22
    tone = np.random.default_rng(2).uniform(-0.045, 0.045, (30, 30))[row, column]
    mortar = (Y % 10 == 0) | ((X + row % 2 * 11) % 22 == 0)
    glow = sum(np.exp(-np.hypot(X - x, Y - 84) / 36) for x in (64, 192, 320))
    light = 0.1 + 0.72 * glow + Y / 1500 + tone + 0.05 * noise(SIZE, (3, 2), 1)
    ramp = (*NIGHT[:3], "#352a4c", "#4e3554", "#70455a", "#9c5f5c")
    wall = shaded(ramp, light - 0.17 * mortar + 0.07 * (Y % 10 == 1))
    for x in 128, 256:
        arch, frame = (
            oval(SIZE, (x, 58), r) | ((abs(X - x) < r) & (Y > 58) & (80 + r > Y)) for r in (14, 18)
        )
        wall.alpha_composite(shaded(NIGHT[1:5], 0.6 + rounded(frame, 2) - 0.3 * mortar, frame))
        wall.alpha_composite(
            layered(shaded(WATER[:3], (Y - 44) / 64, arch), stars(SIZE, 0.02, arch))
        )
        moon = oval(SIZE, (259, 58), 6) & ~oval(SIZE, (262, 56), 5)
        wall.alpha_composite(shaded(WATER[5:], Y, moon))
        wall.alpha_composite(shaded([INK], Y, arch & (((X - x + 4) % 9 == 0) | (Y == 74))))
    for x in 64, 192, 320:
        wall.alpha_composite(lettered("zSSSz .ZzZ. ..b.. ..b.. .ZzZ. ..B.. ..B.."), (x - 2, 88))
    slab = np.digitize(Y, [floor + 5, floor + 12, floor + 21])
    along = (X - 192) / (1 + abs(Y - floor) / 60) + slab * 17
    joint = (along % 34 < 1) | (slab != np.roll(slab, 1, 0))
    light = 0.62 - (Y - floor) / 80 + 0.14 * noise(SIZE, (9, 2), 4) - 0.25 * joint
    return layered(wall, shaded(NIGHT, light + 0.25 * (floor == Y), floor <= Y))


def beach() -> Picture:
    horizon = 128
    sun = oval(SIZE, (250, 116), 27) & (horizon > Y)
    ripple = noise(SIZE, (14, 1), 3)
    path = np.exp(-(((X - 250) / (22 + (Y - horizon).clip(0) / 2)) ** 2))
    sea = 0.42 - (Y - horizon) / 200 + 0.25 * ripple + path * (0.25 + 0.8 * (ripple > 0.05))
    shore = Y - 180 - 5 * np.sin(X / 41) - 2 * np.sin(X / 13)
    island = (horizon - 30 + ((X - 60) / 15) ** 2 + 14 * ridge(SIZE, 32, 2) < Y) & (horizon >= Y)
    sand = shore / 40 + 0.25 * noise(SIZE, (5, 1), 5)
    return layered(
        shaded(DUSK, Y / horizon - abs(X - 250) / 2200),
        stars(SIZE, 0.006, Y < 36),
        shaded(FIRE[4:], (138 - Y) / 30, sun),
        clouds(SIZE, DUSK[2:5], (70, 58, 70), (330, 48, 56)),
        clouds(SIZE, DUSK[3:6], (170, 88, 44), (300, 104, 60)),
        shaded(DUSK, sea, horizon <= Y, dither=0),
        shaded(NIGHT[2:5], 0.5 + rounded(island, 6), island),
        shaded(ROSE[4:], shore / 3 + 1, shore > -2 + 5 * noise(SIZE, (5, 2), 7)),
        shaded(("#84508e", "#b07480", "#d89c80"), sand + 0.15, shore > 1),
    )


def meadow() -> Picture:
    """In the colours of `SIXTEEN`."""
    band = (np.hypot(X - 210, Y - 200) - 128) // 6
    bow = [ROSE[1], WATER[2], LEAF[3], FIRE[4], FIRE[3], FIRE[2]]
    picture = layered(
        shaded(WATER[2:5], Y / 130, dither=0.7),
        shaded(bow, band / 5, (band >= 0) & (band < 6), dither=0),
        shaded(FIRE[4:5], Y, oval(SIZE, (338, 46), 17)),
        clouds(SIZE, (WATER[4], STEEL[5]), (96, 118, 76), (312, 120, 64), (160, 46, 52)),
        hills(SIZE, (WATER[2], WATER[2], WATER[3]), 138, 36, 56),
        shaded(LEAF[3:5], 1.1 - (Y - 150) / 26, 156 + 9 * np.sin(X / 47) < Y),
        shaded(LEAF[2:4], 1.1 - (Y - 172) / 30, 178 - 8 * np.sin(X / 61 + 1) < Y),
    )
    rng = np.random.default_rng(3)
    for x, y, petal in zip(
        rng.integers(0, 380, 60), rng.integers(170, 202, 60), "Wpr" * 20, strict=True
    ):
        picture.alpha_composite(lettered(".?. ?y? .?. .E. .E.".replace("?", petal)), (x, y))
    return picture


def ocean() -> Picture:
    size = 400, 300
    x, y = axes(size)
    rays = noise((600, 1), (14, 1), 1)[0][x + (300 - y) // 2].clip(0) * (1 - y / 260).clip(0)
    ramp = "#0b1430", "#0e1c3e", WATER[0], "#15305e", "#183c70", "#1c4c84"
    weed = (noise((420, 1), (3, 1), 2)[0][(x + 4 + 3 * np.sin(y / 7)).astype(int)] > 0.2) & (
        y > 245 + 70 * ridge(size, 40, 3)
    )
    water = shaded(ramp, 0.92 - y / 380 + 0.6 * rays)
    reefs = hills(size, ramp[:3], 250, 50, 64), shaded(["#123a48"], y, weed)
    return enlarged(layered(water, *reefs, hills(size, ("#080e24", *ramp[:2]), 280, 22, 48)), 2)


def space(size: tuple[int, int]) -> Picture:
    x, y = axes(size)
    gas = sum(noise(size, (size[0] // n, size[0] // n), n) * 4 / n for n in (4, 8, 16, 32))
    band = np.exp(-(((y / size[1] + 0.6 * x / size[0] - 0.75) * 3) ** 2))
    nebula = shaded((*NIGHT[:3], "#35224e", "#4c2a5e"), band * (0.55 + 0.6 * gas) + 0.1 * gas)
    return layered(nebula, stars(size, 0.004))


def orbit() -> Picture:
    planet = oval(SIZE, (330, 226), 84)
    light = np.hypot(X - 356, Y - 256) / 58 - 1.25 + 0.3 * noise(SIZE, (26, 4), 2)
    return layered(space(SIZE), shaded((NIGHT[0], NIGHT[1], *WATER[:3]), light, planet))


def valley(size: tuple[int, int]) -> Picture:
    _, y = axes(size)
    places = (60, 52, 64), (205, 36, 44), (330, 66, 78), (480, 44, 56)
    return layered(
        shaded(DAY, y / 140),
        clouds(size, (DAY[3], DAY[4], STEEL[5]), *places),
        hills(size, ("#a0c8e0", "#8cb4d8", "#b8d8ec"), 112, 64, 64),
        hills(size, ("#7cb0bc", "#68a0b0", "#84bcbc"), 146, 34, 72),
        hills(size, ("#447880", "#508c88", "#68a490"), 176, 26, 56),
    )


def canyon() -> Picture:
    return layered(
        shaded(DUSK, Y / 135),
        stars(SIZE, 0.006, Y < 44),
        shaded(FIRE[4:], (120 - Y) / 30, oval(SIZE, (168, 104), 20)),
        clouds(SIZE, DUSK[2:5], (50, 60, 60), (330, 54, 70)),
        hills(SIZE, (DUSK[3], DUSK[3], DUSK[4]), 124, 44, 56),
        hills(SIZE, (DUSK[1], DUSK[2], "#a05890"), 146, 30, 48),
        hills(SIZE, NIGHT[2:5], 172, 24, 64),
    )


def turf(shape: NDArray, soil: NDArray, ramp: Ramp = EARTH[:5]) -> Picture:
    """Ground of this shape and this light, with grass wherever it faces the sky."""
    x, _ = axes(shape.shape[::-1])
    down = depth(shape, 12)
    grass = 4 + np.array([0, 1, 2, 1, 0, 0, 1, 0, 1, 2, 2, 1, 0, 1, 0, 0])[x % 16]
    rim = (
        (depth(shape, 2, (1, 0)) < 2)
        | (depth(shape, 2, (-1, 0)) < 2)
        | (depth(shape, 2, (0, 1)) < 2)
    )
    earth = shaded(ramp, soil - 0.25 * (down <= grass + 2) - 0.3 * rim, shape, dither=0)
    return layered(earth, shaded(LEAF[2:], 1.15 - down / grass, shape & (down <= grass), dither=0))


def crags() -> Picture:
    """Rocks on thin stems, which ask to be blown up."""
    wobble = 4 * noise(SIZE, (7, 6), 1)
    shape = 156 + 7 * np.sin(X / 33 + 1) + 3 * np.sin(X / 12) - 30 * np.exp(-((X / 46) ** 2)) < Y
    for x, top, radius in (132, 84, 34), (236, 66, 40), (334, 96, 30):
        flare = radius * np.exp(-(Y - top - 8).clip(0) / 11) + 12 * np.exp(
            (Y - 160).clip(None, 0) / 8
        )
        shape |= (abs(X - x + wobble) < 4 + flare) & (top + ((X - x) / radius) ** 4 * 5 < Y)
    strata = np.sin((Y + 14 * noise(SIZE, (50, 30), 2)) / 2.6)
    soil = 0.7 - (Y - 120).clip(0) / 260 + 0.13 * strata + 0.14 * noise(SIZE, (3, 2), 3)
    picture = blank(SIZE)
    for plant, place in (tree(), (212, 21)), (bush(), (108, 71)), (bush(), (322, 83)):
        picture.alpha_composite(plant, place)
    picture.alpha_composite(turf(shape, soil + 0.35 * rounded(shape, 5)))
    rng = np.random.default_rng(5)
    for number in range(26):
        find = ".ss. sSSz .zz." if number % 3 else ".Y. Yyo .o."
        picture.alpha_composite(lettered(find), (number * 14 + 8, int(rng.integers(176, 200))))
    return picture


def pictures() -> dict[str, Picture]:
    return {
        "dungeon": dungeon(),
        "beach": beach(),
        "meadow": meadow(),
        "meadow palette": shaded(SIXTEEN, np.linspace([0], [1], 16).T, dither=0),
        "ocean": ocean(),
        "orbit": orbit(),
        "canyon": canyon(),
        "crags": crags(),
        "valley": valley((560, 216)),
    }
