# What only the engines' adapters call.

from collections.abc import Callable, Sequence
from typing import Any, Self, final

from hitmask._core import Mask, Sprite
from hitmask.typing import Pixel

def draw_in_place(
    surface: object, image: object, sprite: Sprite, offset: object, left: int = 0, top: int = 0
) -> Any: ...
def snapped_offset(offset: object, snap: str = "floor") -> tuple[int, int]: ...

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

@final
class ArcadeReader:
    def __new__(
        cls,
        sprite_type: type,
        names: tuple[str, ...],
        corners_of: Callable[[Any], object],
        make_mask: Callable[[Any, Any, bool, bool, int], Mask],
        finalize: Callable[..., object],
    ) -> Self: ...
    def posed(self, sprite: object, name: str, threshold: int) -> Sprite: ...
    def center(self, sprite: object) -> tuple[float, float]: ...
    def overlap(self, sprite1: object, sprite2: object, threshold: int) -> bool: ...

@final
class ArcadeCollider:
    def __new__(
        cls,
        reader: ArcadeReader,
        list_type: type,
        items_name: str | None,
        hash_type: type,
        stamps_name: str | None,
    ) -> Self: ...
    def hits(
        self, sprite: object, sprite_lists: object, method: int, threshold: int, first_only: bool
    ) -> list[Any]: ...
    def at_point(self, point: object, sprite_list: object, threshold: int) -> list[Any]: ...
    def in_rect(
        self,
        left: float,
        right: float,
        bottom: float,
        top: float,
        sprite_list: object,
        threshold: int,
    ) -> list[Any]: ...
    def pairs(
        self, sprite_list_a: object, sprite_list_b: object, method: int, threshold: int
    ) -> list[tuple[Any, Any]]: ...
