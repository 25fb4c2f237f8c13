"""An arcade sprite as one of ours, in a world whose y is the negative of arcade's."""

from __future__ import annotations

import math

from arcade import BasicSprite

from hitmask._base.messages import brief
from hitmask._core import MAX_COORDINATE, Mask, Sprite, checked_pixel
from hitmask.arcade._textures import mirrored, shown_mask

# OpenGL's fill rule gives a sprite the pixels whose centres are on its left or bottom edge. Moving
# it left and down by this part of a pixel does the same, and outweighs the rounding errors below.
_FILL_RULE_BIAS = 2**-14


def posed(sprite: BasicSprite, threshold: int) -> Sprite:
    """Its footprint is what arcade draws: the pixels whose centres show a solid texel."""
    (x, y), width, height = sprite.position, sprite.width, sprite.height
    angle = -getattr(sprite, "angle", 0)  # a BasicSprite cannot turn
    if not (abs(x) + abs(y) < MAX_COORDINATE and math.isfinite(width + height + angle)):
        _check_numbers(sprite)
    if not (width and height):
        return Sprite(Mask.rect(0, 0))
    angle %= 360
    texture = sprite.texture
    corners = mirrored(texture._vertex_order, across=width < 0, down=height < 0)
    mask = shown_mask(texture.image, corners, threshold)
    if not mask.count:
        return Sprite(mask)
    scale = abs(width) / mask.width, abs(height) / mask.height
    middle, x, y = (mask.width / 2, mask.height / 2), x - _FILL_RULE_BIAS, _FILL_RULE_BIAS - y
    if angle == 0 and scale == (1, 1):
        return Sprite(mask, (x - middle[0], y - middle[1]), snap="round")
    if not 90 <= angle <= 270:
        # `_pivot` needs 90 to 270 degrees, so turn both the mask and the angle by 180.
        mask = shown_mask(texture.image, mirrored(corners, across=True, down=True), threshold)
        angle += 180
    left, top = math.floor(x), math.floor(y)
    pivot = _pivot(middle, (x - left, y - top), scale, angle)
    position = left + math.floor(pivot[0]), top + math.floor(pivot[1])
    return Sprite(mask, position, angle=angle, scale=scale, pivot=pivot)


def _pivot(
    local: tuple[float, float], world: tuple[float, float], scale: tuple[float, float], angle: float
) -> tuple[float, float]:
    """The fixed point of the affine map that takes `local` to `world`.

    arcade draws at fractional positions. Ours snap to pixels, but a pivot keeps its fraction, so
    with the fixed point as pivot the pose is the same. It solves ``p = world + M(p - local)``,
    whose determinant is above 1 for an angle from 90 to 270 degrees, and may be 0 at others.
    """
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    a, b, c, d = scale[0] * cos, scale[1] * sin, -scale[0] * sin, scale[1] * cos
    u, v = a * local[0] + b * local[1] - world[0], c * local[0] + d * local[1] - world[1]
    determinant = (a - 1) * (d - 1) - b * c
    return (u * (d - 1) - b * v) / determinant, ((a - 1) * v - c * u) / determinant


def _check_numbers(sprite: BasicSprite) -> None:
    checked_pixel(sprite.position, "a sprite's position")
    for name in "width", "height", "angle":
        if not math.isfinite(value := getattr(sprite, name, 0)):
            raise ValueError(f"a sprite's {name} must be finite, not {brief(value)}")
