"""arcade's collision calls and physics engines, on the pixels that it draws.

Everything here is in arcade's terms: y runs up, and angles run clockwise. The exceptions are the
shapes that `to_sprite` and `to_terrain` give, whose y is minus arcade's.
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
