"""arcade's collision calls and physics engines, on the pixels that it draws.

The names and arguments are arcade's. So are the coordinates: y runs up, and angles run clockwise.
Only the shapes from ``to_sprite`` and ``to_terrain`` differ.

**What counts.** Each call reads a sprite's present texture, position, size and angle, with flipped
textures and negative scales. A texture is solid where its alpha is above ``threshold``, so 127
leaves out a soft shadow. ``visible``, ``color`` and ``alpha`` do not matter. If a subclass
overrides a property such as ``angle``, the value that arcade draws counts. A list is a
``SpriteList`` or any other iterable, and results keep its order.

**Painting on a texture.** Paint on ``texture.image``, and tell arcade as usual, with
``window.ctx.default_atlas.update_texture_image(texture)``. hitmask wraps that method when it is
imported, so the change then counts. With no window, write ``texture.image = texture.image.copy()``.

**How exact it is.** A sprite occupies the pixels whose centres show a solid part of its texture,
with the fractions of its position kept. A pixel is one unit of the world, whatever the camera's
zoom. At right angles, these are the pixels that ``draw(pixelated=True)`` paints. At other angles a
graphics card rounds in its own way, and edges may differ by a pixel. They may also differ for a
sprite of odd size at a whole position, and at scales such as 0.5. Without ``pixelated``, arcade
blurs each edge.

**Limits.** A sprite that has fallen more than 2**30 pixels hits nothing in a list. One that is
larger than a mask can be, such as a floor over 65,536 pixels long, is a ``LimitError``: build it
from parts.

**Versions.** It is tested on arcade 3.3 and 4.0.0.dev8, and arcade 4's calls work here on 3.3 too.
For speed, it reads some private attributes of arcade. If a later arcade has changed them, importing
this module is an ``ImportError`` that names the versions that work.
"""

from hitmask.arcade._checks import (
    check_for_collision,
    check_for_collision_between_lists,
    check_for_collision_with_list,
    check_for_collision_with_lists,
    contact,
    get_sprites_at_point,
    get_sprites_in_rect,
    has_collision_with_list,
    has_collision_with_lists,
    has_line_of_sight,
)
from hitmask.arcade._contact import Contact
from hitmask.arcade._engines import PhysicsEnginePlatformer, PhysicsEngineSimple
from hitmask.arcade._shapes import to_sprite, to_terrain

__all__ = [
    "Contact",
    "PhysicsEnginePlatformer",
    "PhysicsEngineSimple",
    "check_for_collision",
    "check_for_collision_between_lists",
    "check_for_collision_with_list",
    "check_for_collision_with_lists",
    "contact",
    "get_sprites_at_point",
    "get_sprites_in_rect",
    "has_collision_with_list",
    "has_collision_with_lists",
    "has_line_of_sight",
    "to_sprite",
    "to_terrain",
]
