# What only the engines' adapters call.

from collections.abc import Callable, Sequence
from typing import Any, Self, final

from typing_extensions import disjoint_base

from hitmask._core import Mask, Move, Sprite
from hitmask.typing import Pixel

def draw_in_place(
    surface: object, image: object, sprite: Sprite, offset: object, left: int = 0, top: int = 0
) -> Any: ...
def snapped_offset(offset: object, snap: str = "floor") -> tuple[int, int]: ...
def blits_in_view(surface: object, sprites: object, offset: object) -> list[Any]: ...
def arcade_sprites_in_motion(sprite_list: object) -> list[Any]: ...

@final
class BatchPainter:
    def add(self, image: object, threshold: int) -> Mask | None: ...
    def draw(
        self, surface: object, batch: object, offset: object, left: int = 0, top: int = 0
    ) -> bool: ...
    def bytes_used(self) -> int: ...

@disjoint_base
class ActorBase(Sprite):
    image: Any
    @property
    def velocity(self) -> Any: ...
    @velocity.setter
    def velocity(self, value: Any) -> None: ...
    world: Any
    @property
    def picture(self) -> Any: ...
    @property
    def last_move(self) -> Move: ...
    def _hitmask_dress(
        self, image: object, threshold: object, position: object, options: dict[str, Any]
    ) -> None: ...
    def _hitmask_read_again(self) -> None: ...
    def _hitmask_forget_move(self) -> None: ...
    def _hitmask_paint_picture(self, surface: object, picture: object) -> bool: ...
    def _hitmask_walk(
        self,
        against: object,
        dt: object,
        gravity: object,
        step: object,
        max_slope: object,
        nudge: object,
        push: object,
        sense: object,
        ignore: object,
    ) -> Move: ...
    def _hitmask_glide(
        self,
        against: object,
        dt: object,
        turn: object,
        nudge: object,
        push: object,
        sense: object,
        ignore: object,
    ) -> Move: ...
    def _hitmask_bounce(
        self,
        against: object,
        dt: object,
        gravity: object,
        restitution: object,
        friction: object,
        sense: object,
        ignore: object,
    ) -> Move: ...

@final
class RectFollower:
    def __new__(cls, sprite: Sprite, rect: object) -> Self: ...
    @property
    def rect(self) -> Any: ...
    def move_sprite(self) -> None: ...

@final
class Collider:
    def __new__(
        cls,
        mask_type: type,
        surface_type: type,
        from_surface: Callable[[Any], object],
        drawn_by_zero: Callable[[Any], object],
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
        make_mask: Callable[[Any, Any, bool, bool, int], Mask],
        finalize: Callable[..., object],
    ) -> Self: ...
    def forget(self, image: object) -> None: ...
    def look(self, sprite: object) -> tuple[Any, ...]: ...
    def posed(self, sprite: object, name: str, threshold: int) -> Sprite: ...
    def center(self, sprite: object) -> tuple[float, float]: ...
    def overlap(self, sprite1: object, sprite2: object, threshold: int) -> bool: ...

@final
class ArcadeCollider:
    def __new__(
        cls,
        reader: ArcadeReader,
        list_type: type,
        hash_type: type,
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
    def index(self, sprite_list: object) -> None: ...
    def near_rect(
        self, x: float, y: float, width: float, height: float, sprite_lists: object
    ) -> list[Any]: ...
    def touching(self, shape: Sprite, sprite_lists: object, leave_out: object) -> list[Any]: ...
    def blocks_ray(self, start: object, end: object, sprite_list: object) -> bool: ...
    def pairs(
        self, sprite_list_a: object, sprite_list_b: object, method: int, threshold: int
    ) -> list[tuple[Any, Any]]: ...
