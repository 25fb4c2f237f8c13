"""The native reader of arcade's sprites, and the check that this arcade is one that it can read."""

from __future__ import annotations

import functools
import weakref

import arcade
from arcade.sprite_list.spatial_hash import SpatialHash
from PIL import Image

from hitmask._core import ArcadeCollider, ArcadeReader
from hitmask.arcade._textures import shown_mask

reader = ArcadeReader(arcade.BasicSprite, shown_mask, weakref.finalize)
collider = ArcadeCollider(reader, arcade.SpriteList, SpatialHash)


def _can_read() -> bool:
    """Finds a flipped sprite that has moved in a hashed list, which takes every private name.

    It also makes a first mask, whose import of NumPy would otherwise stall a game.
    """
    image = Image.new("RGBA", (2, 2))
    image.putpixel((0, 0), (255, 255, 255, 255))
    texture = arcade.Texture(image).flip_left_right()
    sprites: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList(use_spatial_hash=True, lazy=True)
    sprites.extend(arcade.Sprite(texture) for _ in range(32))
    try:
        collider.index(sprites)
        sprites[0].position, sprites[0].angle = (50, 50), 90
        return collider.at_point((50, 49), sprites, 0) == [sprites[0]]
    except (AttributeError, TypeError, ValueError):
        return False


def _follow_repainting() -> None:
    """A game calls ``update_texture_image`` after it paints on a texture. arcade has no event."""
    update = arcade.DefaultTextureAtlas.update_texture_image

    @functools.wraps(update)
    def update_texture_image(self: arcade.DefaultTextureAtlas, texture: arcade.Texture) -> None:
        update(self, texture)
        reader.forget(texture.image)

    arcade.DefaultTextureAtlas.update_texture_image = update_texture_image  # type: ignore[method-assign]


if not _can_read():
    raise ImportError(
        f"hitmask cannot read the sprites of arcade {arcade.__version__}. It works with arcade 3.3 "
        "and 4.0: install one of those, or upgrade hitmask"
    )
_follow_repainting()
