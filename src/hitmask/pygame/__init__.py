"""hitmask for pygame and pygame-ce: actors, collision on pixels, and drawing sprites and crowds.

The collision functions take pygame's arguments, and give what pygame gives with ``collide_mask``,
in the same order. Use them in place of pygame's before you use actors, because pygame's own
``collide_mask`` cannot read an actor's mask. Its rect and circle tests can.

NumPy or Pillow is loaded only for batches, ``to_surface``, ``draw_overlay``, a picture of 16 bits,
and to ``draw`` on a surface that is not of 32 bits.
"""

from hitmask.pygame._actor import Actor
from hitmask.pygame._drawing import draw, draw_all, to_surface
from hitmask.pygame._groups import collide_mask, groupcollide, spritecollide, spritecollideany
from hitmask.pygame._masks import from_pygame_mask, to_pygame_mask
from hitmask.pygame._overlay import draw_overlay
from hitmask.pygame._pictures import Pictures
from hitmask.pygame._sprites import to_sprite
from hitmask.pygame._world_group import WorldGroup

__all__ = [
    "Actor",
    "Pictures",
    "WorldGroup",
    "collide_mask",
    "draw",
    "draw_all",
    "draw_overlay",
    "from_pygame_mask",
    "groupcollide",
    "spritecollide",
    "spritecollideany",
    "to_pygame_mask",
    "to_sprite",
    "to_surface",
]
