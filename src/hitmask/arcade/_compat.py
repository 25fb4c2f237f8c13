"""Every name of arcade's that we read and that it does not promise to keep.

Each is tried on samples at import. One that has gone, or means something else, gives way to a
public name, which is slower and gives the same answers.
"""

from __future__ import annotations

import ast
import weakref
from collections.abc import Callable
from operator import attrgetter
from typing import Any

import arcade
from arcade.sprite_list.spatial_hash import SpatialHash
from PIL import Image

from hitmask._core import ArcadeCollider, ArcadeReader
from hitmask.arcade._textures import Corners, shown_mask

_FIELDS = "position", "width", "height", "angle", "texture"


def _sample_texture() -> arcade.Texture:
    return arcade.Texture(Image.new("RGBA", (4, 2), "white"))


def _sample_changes() -> dict[str, Any]:
    """A new value for each field of a sprite."""
    return dict(zip(_FIELDS, [(3, 5), 7, 9, 11, _sample_texture()], strict=True))


def _sample_list() -> arcade.SpriteList[arcade.Sprite]:
    sprites: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList(use_spatial_hash=True, lazy=True)
    sprites.extend(arcade.Sprite(_sample_texture()) for _ in range(2))
    return sprites


def _holds(probe: Callable[..., bool], *arguments: object) -> bool:
    try:
        return probe(*arguments)
    except (AttributeError, LookupError, SyntaxError, TypeError, ValueError):
        return False


def _is_kept_in_private(field: str) -> bool:
    """arcade draws the private fields, whatever a subclass's properties say."""
    sprite, value = arcade.Sprite(_sample_texture()), _sample_changes()[field]
    setattr(sprite, field, value)
    return bool(getattr(sprite, f"_{field}") == value)


def _lists_the_sprites(name: str) -> bool:
    sprites = _sample_list()
    sprites.reverse()
    return bool(getattr(sprites, name) == list(sprites))


def _shows_each_change(name: str) -> bool:
    """Whether a spatial hash has the dict of stamps that `_core/arcade/index.pxi` describes."""
    sprites = _sample_list()
    for field, value in _sample_changes().items():
        stamps = getattr(sprites.spatial_hash, name)
        (first, stamp), _ = stamps.items()
        setattr(first, field, value)
        if type(stamps) is not dict or list(stamps)[-1] is not first or stamps[first] is stamp:
            return False
    sprites.spatial_hash._hitmask_index = None  # type: ignore[union-attr]
    return True


def _gives_corners(read: Callable[[arcade.Texture], Corners]) -> bool:
    plain = _sample_texture()
    found = map(read, [plain, plain.flip_left_right(), plain.rotate_90()])
    return list(found) == [(0, 1, 2, 3), (1, 0, 3, 2), (2, 0, 3, 1)]


def _corners_in_name(texture: arcade.Texture) -> Corners:
    corners: Corners = ast.literal_eval(texture.atlas_name.rpartition("|")[2])
    return corners


def _corner_reader() -> Callable[[arcade.Texture], Corners]:
    for read in attrgetter("_vertex_order"), _corners_in_name:
        if _holds(_gives_corners, read):
            return read
    raise ImportError(
        f"hitmask cannot tell how arcade {arcade.__version__} flips and turns a texture: "
        "upgrade hitmask, or install arcade 3.3"
    )


FIELD_NAMES = tuple(f"_{name}" if _holds(_is_kept_in_private, name) else name for name in _FIELDS)
ITEMS_NAME = "sprite_list" if _holds(_lists_the_sprites, "sprite_list") else None
STAMPS_NAME = "buckets_for_sprite" if _holds(_shows_each_change, "buckets_for_sprite") else None

reader = ArcadeReader(
    arcade.BasicSprite, FIELD_NAMES, _corner_reader(), shown_mask, weakref.finalize
)
collider = ArcadeCollider(reader, arcade.SpriteList, ITEMS_NAME, SpatialHash, STAMPS_NAME)

# The first mask imports NumPy, which would stall a game at its first collision.
reader.posed(arcade.Sprite(_sample_texture().flip_left_right()), "sample", 0)
