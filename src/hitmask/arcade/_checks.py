"""arcade's collision functions, with its arguments and its results."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeVar

import arcade
from arcade import BasicSprite

from hitmask._base.messages import brief
from hitmask._base.rect import Rect
from hitmask._core import Sprite, checked_pixel, wrong_type
from hitmask.arcade._contact import Contact
from hitmask.arcade._poses import posed

if TYPE_CHECKING:
    from hitmask._base.types import Pair

S = TypeVar("S", bound=BasicSprite)

_SPATIAL_HASH = 1  # arcade's number for that method


def check_for_collision(sprite1: BasicSprite, sprite2: BasicSprite, *, threshold: int = 0) -> bool:
    """Whether two sprites share a pixel, with their present textures, sizes and angles.

    A texture is solid where its alpha is above `threshold`. Hit boxes play no part.

    >>> ring = arcade.SpriteCircle(20, arcade.color.RED)
    >>> check_for_collision(ring, arcade.SpriteSolidColor(4, 4, center_x=19, center_y=19))
    False
    """
    return _bounding_circles_overlap(sprite1, sprite2) and posed(sprite1, threshold).overlaps(
        posed(sprite2, threshold)
    )


def contact(sprite1: BasicSprite, sprite2: BasicSprite, *, threshold: int = 0) -> Contact | None:
    """The pixels that two sprites share, or ``None``. The normal points towards `sprite1`."""
    if not _bounding_circles_overlap(sprite1, sprite2):
        return None
    found = posed(sprite1, threshold).contact(posed(sprite2, threshold))
    return Contact(found) if found else None


def check_for_collision_with_list(
    sprite: BasicSprite, sprite_list: Iterable[S], method: int = 0, *, threshold: int = 0
) -> list[S]:
    """The other sprites of a list that share a pixel with `sprite`, in the list's order.

    With `method` 1, a list's spatial hash picks those to test. That is quicker for a long list, but
    can miss pixels outside a hit box. arcade's other methods all mean that each sprite is tested.
    """
    return check_for_collision_with_lists(sprite, [sprite_list], method, threshold=threshold)


def check_for_collision_with_lists(
    sprite: BasicSprite, sprite_lists: Iterable[Iterable[S]], method: int = 0, *, threshold: int = 0
) -> list[S]:
    """`check_for_collision_with_list` for each list in turn, as one list."""
    _check_sprite(sprite, "sprite")
    if method not in range(4):
        raise ValueError(f"method must be 0, 1, 2 or 3, not {brief(method)}")
    shape = posed(sprite, threshold)
    hits: list[S] = []
    for each in sprite_lists:
        grid = getattr(each, "spatial_hash", None) if method == _SPATIAL_HASH else None
        if grid is not None:
            left, top, width, height = shape.box
            area = arcade.LBWH(left - 1, -top - height - 1, width + 2, height + 2)
            found = _overlapping(shape, grid.get_sprites_near_rect(area), threshold)
            hits += sorted(found, key=list(each).index) if len(found) > 1 else found
        else:
            hits += _overlapping(shape, each, threshold)
    return [hit for hit in hits if hit is not sprite]


def get_sprites_at_point(point: Pair, sprite_list: Iterable[S], *, threshold: int = 0) -> list[S]:
    """The sprites that are solid at the pixel that holds a point, in the list's order."""
    x, y = checked_pixel(point, "point")
    return _overlapping(Rect(x, -1 - y, 1, 1), sprite_list, threshold)


def get_sprites_in_rect(
    rect: arcade.Rect, sprite_list: Iterable[S], *, threshold: int = 0
) -> list[S]:
    """The sprites that have a solid pixel in a rectangle, wholly or partly, in the list's order."""
    if not isinstance(rect, arcade.Rect):
        raise wrong_type("rect", "an arcade.Rect, such as LBWH makes", rect)
    left, top = checked_pixel((rect.left, -rect.top), "rect")
    right, bottom = (-edge for edge in checked_pixel((-rect.right, rect.bottom), "rect"))
    if right < left or bottom < top:
        raise ValueError(f"rect must not have a negative size, as {brief(rect)} has")
    return _overlapping(Rect(left, top, right - left, bottom - top), sprite_list, threshold)


def _overlapping(shape: Sprite | Rect, sprites: Iterable[S], threshold: int) -> list[S]:
    if not isinstance(sprites, Iterable):
        raise wrong_type("sprite_list", "a SpriteList or a list", sprites)
    box = shape.box if isinstance(shape, Sprite) else shape
    middle_x, middle_y = box.center
    half_width, half_height = box.width / 2, box.height / 2
    hits = []
    for sprite in sprites:
        if not isinstance(sprite, BasicSprite):
            _check_sprite(sprite, "each of sprite_list")
        x, y = sprite.position
        reach = math.hypot(sprite.width, sprite.height) / 2
        if abs(x - middle_x) > half_width + reach or abs(y + middle_y) > half_height + reach:
            continue
        if posed(sprite, threshold).overlaps(shape):
            hits.append(sprite)
    return hits


def _bounding_circles_overlap(first: BasicSprite, second: BasicSprite) -> bool:
    """A cheap first test. It is true for NaN, so that `posed` raises the error."""
    _check_sprite(first, "sprite1")
    _check_sprite(second, "sprite2")
    reach = (math.hypot(first.width, first.height) + math.hypot(second.width, second.height)) / 2
    return not math.dist(first.position, second.position) > reach + 1


def _check_sprite(value: Any, name: str) -> None:
    if not isinstance(value, BasicSprite):
        hint = "; check_for_collision_with_list takes a list" if name == "sprite2" else ""
        raise TypeError(f"{name} must be an arcade sprite, not {brief(value)}{hint}")
