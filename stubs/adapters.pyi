# What only the engines' adapters call.

from collections.abc import Callable, Sequence
from typing import Any, Self, final

from hitmask._core import Sprite
from hitmask.typing import Pixel

def draw_in_place(
    surface: object, image: object, sprite: Sprite, offset: object, left: int = 0, top: int = 0
) -> Any: ...

@final
class Collider:
    def __new__(
        cls,
        mask_type: type,
        surface_type: type,
        from_surface: Callable[[Any], object],
        rect_name: Callable[[type], str],
        drawn_actor: Callable[[Any], object],
    ) -> Self: ...
    def source(self, sprite: object) -> Any: ...
    def shared_pixel(self, left: object, right: object) -> Pixel | None: ...
    def next_hit(self, sprite: object, others: tuple[object, ...], start: int) -> int | None: ...
    def hits(
        self, first: tuple[Any, ...], second: tuple[Any, ...], keys: Sequence[Any]
    ) -> dict[Any, list[Any]]: ...
