"""Surfaces for actors, and the pixels that an actor or a surface has."""

import numpy as np
import pygame

PIVOTS = ["center", "midbottom", None, (2.5, 3)]
ORDERS = ["RGBA", "BGRA", "ARGB", "RGBX"]
FORMATS = {
    "RGBA": (pygame.SRCALPHA, 32),
    "ABGR": (pygame.SRCALPHA, 32, (0xFF, 0xFF00, 0xFF0000, 0xFF000000)),
    "RGB": (0, 32),
    "24 bits": (0, 24),
    "565": (0, 16),
    "4444": (pygame.SRCALPHA, 16),
    "palette": (0, 8),
}


def block(width, height, color="red"):
    surface = pygame.Surface((width, height), pygame.SRCALPHA)
    surface.fill(color)
    return surface


def blob(rng, *, soft=True):
    """Noise of any size up to 20 by 20. With `soft`, some of it is partly clear."""
    size, alphas = (rng.randint(1, 20), rng.randint(1, 20)), [0, 255, *[60, 180] * soft]
    data = b"".join(rng.randbytes(3) + bytes([rng.choice(alphas)]) for _ in range(400))
    return pygame.image.frombytes(data[: 4 * size[0] * size[1]], size, "RGBA")


def noise(rng, size, order):
    """Its pixels start at an odd address, and many are clear, opaque or magenta."""
    values = rng.choice([0, 255, -1], (size[1], size[0], 4))
    values = np.where(values < 0, rng.integers(0, 256, values.shape), values).astype(np.uint8)
    return pygame.image.frombuffer(memoryview(bytearray(b"." + values.tobytes()))[1:], size, order)


def random_pose(rng):
    return {
        "angle": rng.choice([0, 90, rng.uniform(-360, 360)]),
        "scale": rng.choice([1, 3, 0.7, (2, 1.5)]),
        "flip_x": rng.random() < 0.5,
        "flip_y": rng.random() < 0.2,
        "pivot": rng.choice(PIVOTS),
        "snap": rng.choice(["floor", "trunc", "round"]),
        "cover": rng.choice(["center", "any"]),
    }


def painted(surface):
    """The pixels that are not wholly clear."""
    if not all(surface.get_size()):
        return set()
    return set(map(tuple, np.argwhere(pygame.surfarray.array_alpha(surface)).tolist()))


def pixels_of(sprite):
    mask, (left, top) = sprite.footprint()
    return {(left + x, top + y) for y, x in np.argwhere(mask.to_array()).tolist()}
