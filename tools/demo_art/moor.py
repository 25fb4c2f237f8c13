"""The wizard of `horde`, his foes and his shots, and the moor on which they meet."""

import numpy as np
from numpy.typing import NDArray
from paint import (
    FIRE,
    INK,
    LEAF,
    STEEL,
    Picture,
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
# The middle and the radius of each boulder. Foes can pass between any two, and along the edges.
BOULDERS = (
    (150, 150, 52), (370, 105, 34), (470, 235, 38), (700, 115, 44), (835, 265, 30),
    (1030, 150, 56), (1160, 370, 36), (965, 450, 46), (1110, 590, 40), (760, 545, 36),
    (505, 500, 28), (330, 580, 54), (270, 350, 42), (110, 490, 30), (590, 625, 22),
)  # fmt: skip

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


def boulders() -> Picture:
    picture = blank(SIZE)
    for seed, (x, y, radius) in enumerate(BOULDERS):
        picture.alpha_composite(boulder(radius, seed), (x - radius, y - radius))
    return picture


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
        | {f"foe {4 * kind + n}": foe(kind, n) for kind in range(len(FOES)) for n in steps}
        | {f"wizard {n}": wizard(n) for n in steps}
        | {f"shot {n}": lettered(text) for n, text in enumerate(SHOTS)}
    )
