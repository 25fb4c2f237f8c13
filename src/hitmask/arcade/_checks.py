"""arcade's collision functions, with its arguments and its results."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeVar

import arcade
from arcade import BasicSprite

from hitmask._core import checked_number, checked_vector, wrong_type
from hitmask.arcade._compat import collider, reader
from hitmask.arcade._contact import Contact

if TYPE_CHECKING:
    from hitmask._base.types import Pair

S = TypeVar("S", bound=BasicSprite)
T = TypeVar("T", bound=BasicSprite)


def check_for_collision(sprite1: BasicSprite, sprite2: BasicSprite, *, threshold: int = 0) -> bool:
    """Whether two sprites share a pixel, with their present textures, sizes and angles.

    A texture is solid where its alpha is above ``threshold``. Hit boxes play no part.

    >>> ring = arcade.SpriteCircle(20, arcade.color.RED)
    >>> check_for_collision(ring, arcade.SpriteSolidColor(4, 4, center_x=19, center_y=19))
    False
    """
    return reader.overlap(sprite1, sprite2, threshold)


def contact(sprite1: BasicSprite, sprite2: BasicSprite, *, threshold: int = 0) -> Contact | None:
    """The pixels that two sprites share, or ``None``. The normal points towards ``sprite1``."""
    if not reader.overlap(sprite1, sprite2, threshold):
        return None
    first = reader.posed(sprite1, "sprite1", threshold)
    found = first.contact(reader.posed(sprite2, "sprite2", threshold))
    return Contact(found) if found else None


def check_for_collision_with_list(
    sprite: BasicSprite, sprite_list: Iterable[S], method: int = 0, *, threshold: int = 0
) -> list[S]:
    """List the other sprites of a list that share a pixel with ``sprite``.

    Give a long list whose sprites mostly stand still ``use_spatial_hash=True``. A call then takes
    about the same time however long the list is, and pixels outside a hit box still count.
    ``method`` is accepted, and makes no difference.

    Leave the hash off a list whose sprites all move. Updating it takes far longer than looking at
    every sprite, and from about 1,000 sprites this call can then be slower than arcade's.
    """
    return collider.hits(sprite, (sprite_list,), method, threshold, False)


def check_for_collision_with_lists(
    sprite: BasicSprite, sprite_lists: Iterable[Iterable[S]], method: int = 0, *, threshold: int = 0
) -> list[S]:
    """``check_for_collision_with_list`` for each list in turn, as one list.

    A sprite that is in two lists comes twice, as in arcade 3.3. arcade 4 gives it once.
    """
    return collider.hits(sprite, sprite_lists, method, threshold, False)


def has_collision_with_list(
    sprite: BasicSprite, sprite_list: Iterable[BasicSprite], method: int = 0, *, threshold: int = 0
) -> bool:
    """Whether another sprite of a list shares a pixel with ``sprite``. It stops at the first."""
    return bool(collider.hits(sprite, (sprite_list,), method, threshold, True))


def has_collision_with_lists(
    sprite: BasicSprite,
    sprite_lists: Iterable[Iterable[BasicSprite]],
    method: int = 0,
    *,
    threshold: int = 0,
) -> bool:
    """Whether ``has_collision_with_list`` is true for any of several lists."""
    return bool(collider.hits(sprite, sprite_lists, method, threshold, True))


def check_for_collision_between_lists(
    sprite_list_a: Iterable[S], sprite_list_b: Iterable[T], method: int = 0, *, threshold: int = 0
) -> list[tuple[S, T]]:
    """Each pair of a sprite from either list that share a pixel, in the order of the lists.

    No sprite is paired with itself. Given one list twice, it gives each pair once.

    >>> row = [arcade.SpriteSolidColor(10, 10, center_x=x) for x in (0, 8, 16)]
    >>> [(a.center_x, b.center_x) for a, b in check_for_collision_between_lists(row, row)]
    [(0, 8), (8, 16)]
    """
    return collider.pairs(sprite_list_a, sprite_list_b, method, threshold)


def get_sprites_at_point(point: Pair, sprite_list: Iterable[S], *, threshold: int = 0) -> list[S]:
    """The sprites that are solid at the pixel that holds a point, in the list's order."""
    return collider.at_point(point, sprite_list, threshold)


def get_sprites_in_rect(
    rect: arcade.Rect, sprite_list: Iterable[S], *, threshold: int = 0
) -> list[S]:
    """The sprites that have a solid pixel in a rectangle, wholly or partly, in the list's order."""
    if not isinstance(rect, arcade.Rect):
        raise wrong_type("rect", "an arcade.Rect, such as LBWH makes", rect)
    return collider.in_rect(rect.left, rect.right, rect.bottom, rect.top, sprite_list, threshold)


def has_line_of_sight(
    observer: Pair,
    target: Pair,
    walls: Iterable[BasicSprite],
    max_distance: float = math.inf,
    check_resolution: int = 2,
) -> bool:
    """Whether two points are within ``max_distance``, with no solid pixel of ``walls`` between.

    Every pixel on the way is tested, so ``check_resolution`` makes no difference.

    >>> post = arcade.SpriteSolidColor(1, 40, center_x=50.5, center_y=20)
    >>> has_line_of_sight((0, 20), (99, 20), [post]), has_line_of_sight((0, 50), (99, 50), [post])
    (False, True)
    """
    for name, value in ("max_distance", max_distance), ("check_resolution", check_resolution):
        if not checked_number(value, name) > 0:
            raise ValueError(f"{name} must be greater than zero, not {value}")
    start, end = checked_vector(observer, "observer"), checked_vector(target, "target")
    if math.dist(start, end) > max_distance:
        return False
    return start == end or not collider.blocks_ray(start, end, walls)
