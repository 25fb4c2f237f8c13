# What only the engines' adapters call.

from collections.abc import Callable, Sequence
from typing import Any, Self, final

from hitmask._core import Sprite
from hitmask.typing import Pixel

def paint_artwork(
    sprite: Sprite,
    art: object,
    art_order: Sequence[int | None],
    opacity: int,
    target: object,
    target_order: Sequence[int | None],
    corner: Pixel,
) -> None: ...

@final
class Collider:
    def __new__(
        cls,
        mask_type: type,
        surface_type: type,
        from_surface: Callable[[Any], object],
        rect_name: Callable[[type], str],
    ) -> Self: ...
    def shared_pixel(self, left: object, right: object) -> Pixel | None: ...
    def next_hit(self, sprite: object, others: tuple[object, ...], start: int) -> int | None: ...
    def hits(self, first: tuple[Any, ...], second: tuple[Any, ...]) -> dict[Any, list[Any]]: ...
