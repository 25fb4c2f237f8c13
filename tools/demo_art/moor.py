"""The wizard of `horde`, his foes and his shots, and the moor on which they meet."""

import numpy as np
from numpy.typing import NDArray
from paint import (
    EARTH,
    FIRE,
    INK,
    LEAF,
    STEEL,
    Picture,
    axes,
    blank,
    depth,
    layered,
    lettered,
    noise,
    outlined,
    polygon,
    rounded,
    shaded,
)

SIZE = 1280, 720
# The middle and the radius of each boulder that stands alone.
BOULDERS = (120, 130, 44), (1165, 125, 40), (1150, 600, 46), (135, 595, 36)
# Each wall is an arc of an ellipse: its middle, its radii, and the degrees at which it starts and
# ends, clockwise from the right.
WALLS = (
    ((470, 360), (190, 190), (115, 245)),
    ((810, 360), (190, 190), (-65, 65)),
    ((640, 95), (125, 85), (5, 175)),
    ((640, 620), (125, 85), (185, 355)),
)
STONE_RADII, STONE_SPACING = (17, 23), 19  # The stones of a wall overlap, and leave no chink.
CRATER = 72  # pixels across, which is enough to breach a wall from one side

# Everybody faces right. A goblin, a skeleton and an imp, down to the hips:
FOES = (
    "L..LLLL.. gLLLLLLL. .gLL#L#L. ..gLLLLLg ..dgwgw.. ..BbbbB.. .gBbbbBLL",
    "..vwwww.. .vwwwwww. .vww#w#w. .Vvwwwww. ...v#v#.. ..Vwwwv.. .v.VvV.ww",
    ".y....y.. .orrrro.. .Rrryryr. .Rrrrrrr. m.RRr#r.. mmRrrrR.. .mRrrrRoo",
)
# The walk cycle, in which 1 is the near leg and 2 the far one. The body bobs as they pass.
LEGS = (
    "..22.11.. .22...11.",
    "...211... ...21.... ...211...",
    "..11.22.. .11...22.",
    "...122... ...12.... ...112...",
)
LEG_COLORS = "Lg", "wV", "rR"
WIZARD = """
    ....PP............ ...PNPP........... ......PPP......... ......PPPP.....c..
    .....NPPPP....cWi. .....NPPPPP...iWi. ....yyyyYyy....j.. ..NNPPPPPPPPP..n..
    .NNNNNNNNNNNNN.b.. ....vnk#kk#....b.. ....vkk#kk#k...b.. ....vwkkkkkw...b..
    ...NPwwwWWww...b.. ..NPPPwwWWwPPPkk.. ..NPPPPwwwwPPNkk.. ..NkkPPPwwPN...b..
    ...NyyyyywyN...b.. ...NPPPPPPPN...b.. ..NNPPPPPPPPN..b.. ..yyyyyyyyyyo..B..
"""
WIZARD_FEET = "...BB.....BB", ".....BB.BB..", "....BB...BB.", "......BBB..."
# A shot cools as it flies.
SHOTS = (
    "..i.. ..c.. icWci ..c.. ..i..",
    "..j.. ..i.. jicij ..i.. ..j..",
    "..J.. ..j.. JjijJ ..j.. ..J..",
    "..u.. ..J.. uJjJu ..J.. ..u..",
)


def foe(kind: int, step: int) -> Picture:
    legs = LEGS[step].translate(str.maketrans("12", LEG_COLORS[kind]))
    figure, picture = lettered(f"{FOES[kind]} {legs}"), blank((9, 10))
    picture.paste(figure, (0, picture.height - figure.height))
    return outlined(picture)


def wizard(step: int) -> Picture:
    picture = blank((18, 22))
    picture.alpha_composite(lettered(WIZARD_FEET[step]), (0, 21))
    picture.alpha_composite(lettered(WIZARD_FEET[step]), (0, 20))
    picture.alpha_composite(lettered(WIZARD), (0, 1 - step % 2))
    return outlined(outlined(picture), FIRE[4])


def boulder(radius: int, seed: int) -> Picture:
    """Flat faces around a mossy top."""
    size, rng = (2 * radius, 2 * radius), np.random.default_rng(seed)
    turns = (np.arange(10) + rng.uniform(-0.3, 0.3, 10)) / 10 * 2 * np.pi
    rim = radius * rng.uniform(0.86, 0.98, 10) * [np.cos(turns), 0.9 * np.sin(turns)]
    foot = list(map(tuple, (radius + rim).T))
    crown = list(map(tuple, (radius + rim * rng.uniform(0.5, 0.7, 10)).T - (2, radius / 5)))
    light = np.zeros(size)
    for n, turn in enumerate(turns):
        face = polygon(size, foot[n - 1], foot[n], crown[n], crown[n - 1])
        light[face] = 0.4 + 0.27 * np.cos(turn - 4.3) + rng.uniform(-0.06, 0.06)
    shape, top = polygon(size, *foot), polygon(size, *crown)
    light[top] = 0.72
    grain = noise(size, (3, 2), seed)
    light += 0.12 * grain + 0.14 * noise(size, (12, 7), seed) + 0.6 * rounded(top, 2)
    moss = top & (noise(size, (15, 11), seed + 1) + 0.3 * grain > 0.14)
    stone = shaded((*STEEL[:3], "#6c6a86", "#8c88a0", "#b4aebc"), light, shape)
    tufts = shaded(LEAF[1:4], depth(moss, 3, (0, 1)) / 5 + grain / 2, moss, dither=0)
    return outlined(layered(stone, tufts), INK)


def stones() -> list[tuple[int, int, int]]:
    """The middle and the radius of each stone of the walls."""
    rng, found = np.random.default_rng(1), []
    for middle, radii, ends in WALLS:
        turns = np.radians(np.linspace(*ends, 200))
        line = np.add(middle, radii * np.column_stack([np.cos(turns), np.sin(turns)]))
        along = np.append(0, np.hypot(*np.diff(line, axis=0).T).cumsum())
        for point in line[along.searchsorted(np.arange(0, along[-1], STONE_SPACING))]:
            x, y = (point + rng.uniform(-3, 3, 2)).astype(int).tolist()
            found.append((x, y, int(rng.integers(*STONE_RADII))))
    return found


def boulders() -> Picture:
    picture, back_to_front = blank(SIZE), sorted([*BOULDERS, *stones()], key=lambda rock: rock[1])
    for seed, (x, y, radius) in enumerate(back_to_front):
        picture.alpha_composite(boulder(radius, seed), (x - radius, y - radius))
    return picture


def crater() -> Picture:
    """Scorched earth with a ragged edge. It is opaque, as it hides the rock that it replaces."""
    size, middle = (CRATER, CRATER), (CRATER - 1) / 2
    x, y = axes(size)
    out = np.hypot(x - middle, y - middle) / middle + 0.14 * noise(size, (7, 7), 5) + 0.05
    light = 1.05 - out + 0.5 * noise(size, (4, 3), 6)
    return shaded(("#161d2a", "#1d1a26", EARTH[0], "#3a2229", EARTH[1]), light, out <= 1)


def sight() -> Picture:
    """A ring and cross hairs, which mark where a blast will strike."""
    x, y = (abs(axis - 13.5) for axis in axes((28, 28)))
    out = np.hypot(x, y)
    return outlined(
        shaded([FIRE[4]], 0, (abs(out - 10) < 1) | ((np.minimum(x, y) < 1) & (out > 5)))
    )


def ground(rock: NDArray) -> Picture:
    """Dark and calm, so that a crowd stands out on it."""
    patches = noise(SIZE, (150, 100), 1) + noise(SIZE, (36, 22), 2) / 3 + noise(SIZE, (8, 4), 3) / 8
    light = 0.62 + 0.45 * patches - 0.4 * np.roll(rock, (8, 6), (0, 1))
    picture = shaded(("#10141f", "#161d2a", "#1a2530", "#1e2d35", "#23363a"), light, dither=0)
    rng = np.random.default_rng(4)
    for number, place in enumerate(rng.integers(0, SIZE, (700, 2)).tolist()):
        litter = "D...D .D.D. .DED." if number % 5 else ".ZZ. ZZZX .XX."
        picture.alpha_composite(lettered(litter), tuple(place))
    return picture


def pictures() -> dict[str, Picture]:
    rocks, steps = boulders(), range(len(LEGS))
    return (
        {"boulders": rocks, "moor": ground(np.array(rocks)[..., 3] > 0)}
        | {"crater": crater(), "sight": sight()}
        | {f"foe {4 * kind + n}": foe(kind, n) for kind in range(len(FOES)) for n in steps}
        | {f"wizard {n}": wizard(n) for n in steps}
        | {f"shot {n}": lettered(text) for n, text in enumerate(SHOTS)}
    )
