# `make reference` writes this file from stubs/*.pyi and the docstrings. Edit those.

import math
import numpy as np
from PIL.Image import Image
from collections.abc import Callable, Iterable, Iterator, Sequence
from hitmask._base.rect import Change, Rect
from hitmask._base.types import PivotName
from hitmask.typing import ArrayLike, ColorKey, Cover, Flag, Ignored, ImageSource, Layers, Pair, Pivot, Pixel, Real, RectLike, Shape, Snap, Vector, Whole
from numpy.typing import NDArray
from typing import Any, Self, final
from typing_extensions import Buffer, disjoint_base

def draw_in_place(
    surface: object, image: object, sprite: Sprite, offset: object, left: int = 0, top: int = 0
) -> Any:
    """`hitmask.pygame.draw`, if both surfaces have a byte for each channel and share no memory.

    Otherwise, or if `has_own_runs`, it only checks the arguments, and gives ``None``. A surface
    that is a copy of part of the screen says where, with `left` and `top`.
    """
def snapped_offset(offset: object, snap: str = "floor") -> tuple[int, int]:
    """The whole pixels by which `draw` moves a sprite that has this `snap`."""
def blits_in_view(surface: object, sprites: object, offset: object) -> list[Any]:
    """The ``(image, (x, y))`` of each actor or pygame sprite that reaches into the clip area."""
def arcade_sprites_in_motion(sprite_list: object) -> list[Any]:
    """Those with a velocity. Games often give a whole level as their moving platforms."""

@final
class BatchPainter:
    """Each call holds the GIL throughout, which keeps its surface in place and its cache whole."""
    def add(self, image: object, threshold: int) -> Mask | None:
        """Copy a picture, and give its mask; or ``None`` unless it has a byte for each channel."""
    def draw(
        self, surface: object, batch: object, offset: object, left: int = 0, top: int = 0
    ) -> bool:
        """False, with only the arguments checked, where `draw_in_place` would give ``None``."""
    def bytes_used(self) -> int: ...

@disjoint_base
class ActorBase(Sprite):
    """A sprite whose mask is read from a pygame surface. Its one subclass is `Actor`.

    That supplies `_hitmask_pose_picture`, which makes the posed surface, and `_hitmask_placed`, by
    which a world tells of `World.add` and `World.remove`. The prefix keeps clear of users' names.
    """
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
    def _hitmask_read_again(self) -> None:
        """Follows what has been done to the picture since it was assigned."""
    def _hitmask_forget_move(self) -> None: ...
    def _hitmask_paint_picture(self, surface: object, picture: object) -> bool:
        """Paints the whole picture in its pose, on a new surface of the size of `box`.

        It gives False, and paints nothing, unless the picture has a byte for each channel.
        """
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
    """Keeps a pygame rect where a sprite's picture lies. It does not keep the sprite alive."""
    def __new__(cls, sprite: Sprite, rect: object) -> Self: ...
    @property
    def rect(self) -> Any: ...
    def move_sprite(self) -> None:
        """Call this after changing the rect. If it raises, the rect is as it was."""

@final
class Collider:
    """Pixel tests on pygame's sprites. The core does not import pygame, so it is given its parts.

    A sprite's *source* is what holds its pixels: a `Sprite`, a mask of either library, or an image.
    An image becomes a mask only once its box is known to meet another.

    pygame's `Mask.__init__` frees the mask's words, even while its buffer is held. So from `lend`
    until the answer no Python code may run, and the garbage collector is paused.
    """
    def __new__(
        cls,
        mask_type: type,
        surface_type: type,
        from_surface: Callable[[Any], object],
        drawn_by_zero: Callable[[Any], object],
    ) -> Self: ...
    def source(self, sprite: object) -> Any:
        """What holds a sprite's pixels, once it and the sprite's place have been checked."""
    def shared_pixel(self, left: object, right: object) -> Pixel | None:
        """The shared pixel that pygame would report, or ``None``."""
    def next_hit(self, sprite: object, others: tuple[object, ...], start: int) -> int | None:
        """The first index from `start` of one that collides with `sprite`, or ``None``."""
    def hits(
        self, first: tuple[Any, ...], second: tuple[Any, ...], keys: Sequence[Any]
    ) -> dict[Any, list[Any]]:
        """For each of `first` that collides, its list of `second`, all in order.

        It is a dict, and `keys` has a key for each of `first`.
        """

@final
class ArcadeReader:
    """Reads arcade's sprites by their private fields, which are what arcade draws.

    `make_mask(image, corners, across, down, threshold)` is called once for each case, and
    `finalize` is ``weakref.finalize``, to forget an image's masks when it is freed.
    """
    def __new__(
        cls,
        sprite_type: type,
        make_mask: Callable[[Any, Any, bool, bool, int], Mask],
        finalize: Callable[..., object],
    ) -> Self: ...
    def forget(self, image: object) -> None:
        """Drops the masks of an image that has been painted on."""
    def look(self, sprite: object) -> tuple[Any, ...]:
        """All that decides its pixels: a token for its texture, x, y, width, height and angle."""
    def posed(self, sprite: object, name: str, threshold: int) -> Sprite:
        """A `Sprite` on the pixels that arcade draws. Its own position and pose mean nothing."""
    def center(self, sprite: object) -> tuple[float, float]:
        """The middle of a sprite, with y running down."""
    def overlap(self, sprite1: object, sprite2: object, threshold: int) -> bool:
        """Whether two sprites share a pixel."""

@final
class ArcadeCollider:
    """Pixel tests on lists of arcade's sprites. It is given ``SpriteList`` and ``SpatialHash``."""
    def __new__(
        cls,
        reader: ArcadeReader,
        list_type: type,
        hash_type: type,
    ) -> Self: ...
    def hits(
        self, sprite: object, sprite_lists: object, method: int, threshold: int, first_only: bool
    ) -> list[Any]:
        """The others in some lists that share a pixel with a sprite."""
    def at_point(self, point: object, sprite_list: object, threshold: int) -> list[Any]:
        """Those that are solid at the pixel that holds a point, whose y runs up."""
    def in_rect(
        self,
        left: float,
        right: float,
        bottom: float,
        top: float,
        sprite_list: object,
        threshold: int,
    ) -> list[Any]:
        """Those with a solid pixel wholly or partly between these edges, whose y runs up."""
    def index(self, sprite_list: object) -> None:
        """Indexes a hashed list now, and not in the middle of play."""
    def near_rect(
        self, x: float, y: float, width: float, height: float, sprite_lists: object
    ) -> list[Any]:
        """Those of some lists whose boxes meet a rectangle around a centre, whose y runs up."""
    def touching(self, shape: Sprite, sprite_lists: object, leave_out: object) -> list[Any]:
        """Those of some lists that share a pixel with one of our sprites."""
    def blocks_ray(self, start: object, end: object, sprite_list: object) -> bool:
        """Whether a ray meets a solid pixel. The y of its ends runs up."""
    def pairs(
        self, sprite_list_a: object, sprite_list_b: object, method: int, threshold: int
    ) -> list[tuple[Any, Any]]:
        """Each of one list with each of another that it hits, or each pair of one list once."""

kernel: str
"""The instruction set in use: ``"avx2"``, ``"neon"`` or ``"portable"``."""
kernels: tuple[str, ...]

def use_kernel(name: str) -> None:
    """Switch to one of `kernels`. No other thread may be inside hitmask."""
def most_threads() -> int:
    """The number that a large call would use now, the caller's included."""
def mask_from_alpha(alpha: NDArray[np.uint8], threshold: int) -> Mask:
    """Solid where a two-dimensional array of bytes, with any strides, is above the threshold."""
def png_alpha(rows: bytes, width: int, height: int) -> bytes:
    """A byte of alpha for each pixel, from the inflated rows of an 8-bit RGBA PNG."""
def fill_grid(
    terrain: Terrain,
    tiles: Sequence[tuple[Mask, Pair]],
    cells: NDArray[np.integer[Any]],
    origin: Pair,
    cell_size: Pair,
) -> None:
    """Fill terrain from a grid of cells, each 0, or k for the ``(mask, offset)`` tiles[k - 1]."""

# The core's limits and argument checks, for the Python modules.
MAX_SIDE: int
MAX_PIXELS: int
MAX_COORDINATE: int
MAX_RESULTS: int

def limit_text(limit: int) -> str: ...
def wrong_type(name: str, wanted: str, value: object) -> TypeError: ...
def checked_number(value: object, name: str) -> float:
    """Any real number as a float, NaN and infinity too."""
def checked_whole(value: object, name: str) -> int:
    """A whole number as an int. It may be past the limit of a coordinate, as a colour can be."""
def checked_whole_pair(value: object, name: str) -> tuple[int, int]:
    """Two whole numbers, or one for both. The pair may be an iterator, and an int of any size."""
def checked_vector(value: object, name: str) -> tuple[float, float]:
    """A pair of finite numbers, as floats."""
def checked_flag(value: object, name: str) -> bool:
    """True or False, which may be given as a number."""
def checked_threshold(value: object) -> int:
    """An alpha from 0 to 255, as an int."""
def checked_size(width: object, height: object, name: str) -> tuple[int, int]:
    """The width and height of `name`, which must be small enough to be a mask."""
def checked_pixel(point: object, name: str) -> Pixel:
    """The pixel that holds a point. The pair may also be an iterator."""
def checked_rect(rect: object, name: str) -> Rect:
    """A rectangle with each edge floored. Its numbers may also come from an iterator."""
def check_choice(value: object, choices: tuple[str, ...], name: str) -> None:
    """Refuse all but one of these strings."""
def check_size(width: float, height: float, name: str) -> None:
    """Refuse what is too large for a mask."""

# Users' pickles name these.
def restore_mask(version: int, state: object) -> Mask: ...
def restore_sprite(cls: type[Sprite], version: int, state: object) -> Sprite: ...
def restore_terrain(cls: type[Terrain], version: int, state: object) -> Terrain: ...
def restore_world(cls: type[World], version: int, state: object) -> World: ...
def restore_batch(version: int, state: object) -> Batch: ...
def restore_navigator(version: int, state: object) -> Navigator: ...

@final
class Contact:
    """The pixels that a sprite shares with a shape, in world coordinates.

    It computes only what is read, and later changes to either shape never alter it. Ties go to the
    smaller y, then the smaller x.

    >>> block = Mask.rect(32, 32)
    >>> contact = Sprite(block).contact(Sprite(block, (24, 24)))
    >>> contact.area, contact.centroid, contact.point
    (64, (28.0, 28.0), (27, 27))
    """
    @property
    def area(self) -> int:
        """The number of shared pixels."""
    @property
    def bounds(self) -> Rect:
        """The tight `Rect` around them."""
    @property
    def centroid(self) -> Vector:
        """The mean of their centres. It may lie in empty air."""
    @property
    def point(self) -> Pixel:
        """The shared pixel whose centre is nearest to the centroid."""
    @property
    def topmost(self) -> Pixel:
        """The shared pixel of the top row that is nearest to the centroid."""
    @property
    def bottommost(self) -> Pixel:
        """The shared pixel of the bottom row that is nearest to the centroid."""
    @property
    def leftmost(self) -> Pixel:
        """The shared pixel of the left column that is nearest to the centroid."""
    @property
    def rightmost(self) -> Pixel:
        """The shared pixel of the right column that is nearest to the centroid."""
    @property
    def extremes(self) -> tuple[Pixel, ...]:
        """The topmost, bottommost, leftmost and rightmost, without repeats."""
    @property
    def normal(self) -> Vector:
        """An estimated unit vector from the other shape towards the sprite."""
    def pixels(self) -> list[Pixel]:
        """Every shared pixel, in reading order."""
    def patches(self) -> list[Contact]:
        """A `Contact` for each connected part, in reading order."""

@final
class Hit:
    """Where and when a sweep, a move or a ray was first blocked.

    >>> wall = Sprite(Mask.rect(1, 50), (200, 0))
    >>> hit = Sprite(Mask.rect(2, 2), (180, 10)).sweep(wall, (40, 0))
    >>> hit.position, hit.fraction, hit.normal
    ((198.0, 10.0), 0.45, (-1.0, 0.0))
    """
    @property
    def other(self) -> Any:
        """The shape that was hit: the very object that was passed or added."""
    @property
    def point(self) -> Pixel:
        """The contact point of the first blocked pose, or the pixel that a ray enters."""
    @property
    def normal(self) -> Vector:
        """An estimated unit vector out of the surface that was hit."""
    @property
    def position(self) -> Vector:
        """The last free position, or the start if `started_inside`."""
    @property
    def angle(self) -> float:
        """The angle that goes with `position`. It is 0 for a ray."""
    @property
    def fraction(self) -> float:
        """How far along the way that is, from 0 to 1.

        After a sweep, ``position + fraction * delta`` is a free position.
        """
    @property
    def distance(self) -> float:
        """The same in pixels."""
    @property
    def started_inside(self) -> bool:
        """Whether the shapes overlapped before anything moved."""

@final
class Move:
    """How a `World.walk`, `glide`, `bounce` or `move` ended.

    >>> world, hero = World(), Sprite(Mask.rect(8, 16), (0, 80))
    >>> world.add((-50, 100, 100, 10))
    >>> move = world.walk(hero, (2, 9), against=None)
    >>> move.position, move.velocity, move.floor.other, move.wall
    ((2.0, 84.0), (2.0, 0.0), (-50, 100, 100, 10), None)
    """
    @property
    def position(self) -> Vector:
        """Where the sprite ended."""
    @property
    def velocity(self) -> Vector:
        """The velocity for the next frame, with any `gravity` added.

        A wall sets x to 0, and a floor or ceiling sets y to 0. After `World.glide` it is the part
        along the wall, and after `World.bounce` it has bounced.
        """
    @property
    def hits(self) -> tuple[Hit, ...]:
        """What blocked it, in order: a `Hit` for each shape, once along each axis at most.

        From `World.bounce` there is one for each impact.
        """
    @property
    def sensed(self) -> tuple[Any, ...]:
        """The shapes on the layers of `sense` that its mask overlapped, in the order met."""
    @property
    def floor(self) -> Hit | None:
        """A `Hit` on what it stands on at the end, or ``None``. Of several, the first added."""
    @property
    def wall(self) -> Hit | None:
        """Likewise for what it touches to the left or right."""
    @property
    def ceiling(self) -> Hit | None:
        """Likewise for what it touches above."""
    @property
    def on_floor(self) -> bool:
        """Whether there is a `floor`."""
    @property
    def on_wall(self) -> bool:
        """Whether there is a `wall`."""
    @property
    def on_ceiling(self) -> bool:
        """Whether there is a `ceiling`."""
    @property
    def stuck(self) -> bool:
        """Whether it started inside something and had no way out.

        It then takes only the steps that bury no more of it, so it can still be steered free.
        """

@final
class Hits:
    """The first hits of many rays or sweeps, as arrays with a row for each.

    A row holds what a `Hit` would. A column is computed when it is first read, from the shapes as
    they were at the call. ``len`` counts the rows along the first axis.

    >>> wall = Sprite(Mask.rect(1, 50), (200, 0))
    >>> hits = wall.raycasts((180, 10), [(220, 10), (140, 10)])
    >>> hits.hit.tolist(), hits.distance.tolist()
    ([True, False], [20.0, inf])
    """
    @property
    def hit(self) -> NDArray[np.bool_]:
        """Whether each row hit anything."""
    @property
    def fraction(self) -> NDArray[np.float64]:
        """How far along its path each was stopped, from 0 to 1, or infinity for a miss."""
    @property
    def distance(self) -> NDArray[np.float64]:
        """The same in pixels."""
    @property
    def position(self) -> NDArray[np.float64]:
        """The last free position, the start if `started_inside`, or the end for a miss."""
    @property
    def point(self) -> NDArray[np.int64]:
        """Each `Hit.point`, or zeros for a miss."""
    @property
    def normal(self) -> NDArray[np.float64]:
        """Each `Hit.normal`, or zeros for a miss."""
    @property
    def started_inside(self) -> NDArray[np.bool_]:
        """Whether each overlapped something before it moved."""
    @property
    def other(self) -> NDArray[Any]:
        """The very objects that were hit, or ``None``. For a batch, their indices, or -1."""
    def __len__(self) -> int: ...
    def __bool__(self) -> bool: ...

@final
class Contacts:
    """A batch's collisions as arrays, with a row for each pair, in order of `index`, then `other`.

    A row holds what a `Contact` would. A column is computed when it is first read, from the shapes
    as they were at the call. ``len`` counts the rows.

    >>> contacts = Batch(Mask.rect(4, 4), [(0, 0), (50, 0), (3, 2)]).contacts()
    >>> contacts.index.tolist(), contacts.other.tolist(), contacts.area.tolist()
    ([0], [2], [2])
    """
    @property
    def index(self) -> NDArray[np.int64]:
        """Which of the batch's sprites collides."""
    @property
    def other(self) -> NDArray[Any]:
        """What it collides with: indices for a batch, and otherwise the very objects."""
    @property
    def point(self) -> NDArray[np.int64]:
        """The shared pixel of each pair that is nearest to their centroid."""
    @property
    def normal(self) -> NDArray[np.float64]:
        """Estimated unit vectors from `other` towards the sprite at `index`."""
    @property
    def area(self) -> NDArray[np.int64]:
        """The number of pixels that each pair shares."""
    def __len__(self) -> int: ...

@final
class Mask:
    """Which pixels of a picture are solid. It has no position, and never changes.

    Masks compare and hash by their pixels. Those of one size combine with ``&``, ``|``, ``^`` and
    ``-``, and ``~`` swaps solid and clear.

    >>> dot, ring = Mask.rect(2, 2), Mask.from_text(["####", "#  #", "#  #", "####"])
    >>> ring.overlaps(dot, (1, 1)), ring.overlaps(dot, (2, 1))
    (False, True)
    """
    @staticmethod
    def from_image(
        source: ImageSource, *, threshold: Whole = 0, colorkey: ColorKey | None = None
    ) -> Mask:
        """The pixels of an image whose alpha is above `threshold`, less those of `colorkey`.

        `source` is a path, an open file, a file's bytes, a Pillow image, a pygame ``Surface`` or
        an RGB or RGBA array. `colorkey` is a colour, a palette index, or ``"corner"`` for the
        colour at the top-left.
        """
    @staticmethod
    def from_array(array: ArrayLike) -> Mask:
        """Solid wherever a two-dimensional array, indexed ``[y, x]``, is not zero."""
    @staticmethod
    def from_text(
        text: str | Iterable[str], *, width: Whole | None = None, blank: str = " "
    ) -> Mask:
        """Solid at every character that is not in `blank`.

        `text` is a list of lines, an open file, a string of lines, or with `width` one flat string.
        A short line is padded with spaces, and empty lines at the end are dropped.
        """
    @staticmethod
    def from_bits(data: Buffer | NDArray[Any], width: Whole, height: Whole) -> Mask:
        """A mask from bytes as `to_bits` gives them: eight pixels to each, and rows padded."""
    @staticmethod
    def rect(width: Whole, height: Whole) -> Mask:
        """A mask that is solid throughout."""
    @staticmethod
    def circle(diameter: Whole) -> Mask:
        """A disc: the pixels whose centres lie in the circle."""
    @staticmethod
    def polygon(points: Iterable[Pair]) -> Mask:
        """The pixels whose centres lie inside a polygon, by the even-odd rule.

        The mask reaches from (0, 0) to the furthest vertex, so none may be negative.
        """
    @staticmethod
    def union(parts: Iterable[tuple[Mask, Pair]]) -> Mask:
        """One mask from several ``(mask, offset)``. No offset may be negative."""
    @property
    def width(self) -> int:
        """The number of columns."""
    @property
    def height(self) -> int:
        """The number of rows."""
    @property
    def size(self) -> tuple[int, int]:
        """``(width, height)``."""
    @property
    def count(self) -> int:
        """The number of solid pixels."""
    @property
    def bounds(self) -> Rect | None:
        """The tight `Rect` around the solid pixels, or ``None`` if there are none."""
    def contains(self, point: Pair) -> bool:
        """Whether the pixel that holds a point is solid. Outside the mask it is not."""
    def to_array(self) -> NDArray[np.bool_]:
        """A new NumPy array of booleans, indexed ``[y, x]``."""
    def to_image(self) -> Image:
        """A Pillow image in RGBA: opaque white where solid, and transparent elsewhere."""
    def to_text(self, *, solid: str = "#", blank: str = " ") -> str:
        """One line for each row, and one character for each pixel."""
    def to_bits(self) -> bytes:
        """Eight pixels to a byte, the leftmost in the top bit, each row padded to a whole byte."""
    def __and__(self, other: Mask, /) -> Mask: ...
    def __or__(self, other: Mask, /) -> Mask: ...
    def __xor__(self, other: Mask, /) -> Mask: ...
    def __sub__(self, other: Mask, /) -> Mask: ...
    def __invert__(self) -> Mask: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def crop(self, rect: RectLike) -> Mask:
        """The part inside a rectangle. Where that sticks out, the result is clear."""
    def grown(self, n: Whole) -> Mask:
        """Everything within `n` pixels of a solid one, on a mask larger by `n` on every side."""
    def shrunk(self, n: Whole) -> Mask:
        """The pixels that have nothing clear within `n` of them, on a mask of the same size."""
    def components(self) -> list[tuple[Mask, Pixel]]:
        """Each connected part as a cropped ``(mask, position)``, in reading order."""
    def outlines(self) -> list[list[Pixel]]:
        """The corners of each border, along pixel edges.

        They run clockwise on screen around a part, and the other way around a hole.
        """
    def overlaps(self, other: Mask, offset: Pair) -> bool:
        """Whether the two share a solid pixel, with `other`'s top-left at `offset`."""
    def overlap_area(self, other: Mask, offset: Pair) -> int:
        """The number of solid pixels that they share."""
    def first_overlap(self, other: Mask, offset: Pair) -> Pixel | None:
        """The first shared pixel in reading order, or ``None``."""
    def overlap_mask(self, other: Mask, offset: Pair) -> Mask:
        """The shared pixels, as a mask of this one's size."""

@disjoint_base
class Sprite:
    """A mask with a position and a pose: flipped, then scaled, then turned about its pivot.

    Every argument can be assigned later, as an attribute. A refused assignment changes nothing.
    Wherever a method takes `other`, that is a `Sprite`, a `Terrain` or a rectangle.

    >>> bar = Sprite(Mask.rect(6, 2), (10, 10), angle=-90)
    >>> bar.bounds
    Rect(x=8, y=10, width=2, height=6)
    >>> bar.overlaps((0, 0, 9, 11))
    True
    """
    mask: Mask
    """The `Mask`. Assign another for each frame of an animation."""
    snap: Snap
    """How `position` becomes a pixel.

    ``"floor"`` takes the pixel that holds it, ``"trunc"`` goes towards zero as pygame draws,
    and ``"round"`` takes the nearest, with halves away from zero as in C.
    """
    cover: Cover
    """Which screen pixels a turned or scaled sprite occupies.

    ``"center"`` takes those whose centres it covers. ``"any"`` takes all that it enters, so
    thin lines stay whole.
    """
    data: Any
    """Any object of yours. hitmask only keeps it."""
    def __init__(
        self,
        mask: Mask,
        position: Pair = (0, 0),
        *,
        angle: Real = 0,
        scale: Real | Pair = 1,
        flip_x: Flag = False,
        flip_y: Flag = False,
        pivot: Pivot = None,
        snap: Snap = "floor",
        cover: Cover = "center",
        body_mask: Mask | RectLike | None = None,
        data: Any = None,
    ) -> None: ...
    @property
    def x(self) -> float:
        """The first half of `position`."""
    @x.setter
    def x(self, value: Real) -> None: ...
    @property
    def y(self) -> float:
        """The second half of `position`."""
    @y.setter
    def y(self, value: Real) -> None: ...
    @property
    def angle(self) -> float:
        """In degrees, counter-clockwise on screen."""
    @angle.setter
    def angle(self, value: Real) -> None: ...
    @property
    def flip_x(self) -> bool:
        """Whether left and right are swapped."""
    @flip_x.setter
    def flip_x(self, value: Flag) -> None: ...
    @property
    def flip_y(self) -> bool:
        """Whether top and bottom are swapped."""
    @flip_y.setter
    def flip_y(self, value: Flag) -> None: ...
    @property
    def position(self) -> Vector:
        """Where the pivot is, as ``(x, y)``. It keeps its fractions."""
    @position.setter
    def position(self, value: Pair) -> None: ...
    # `Any` stands for the pair, which would make `sprite.scale *= 1.1` an error.
    @property
    def scale(self) -> float | Any:
        """One positive number, or a pair where the mask's two axes differ.

        ``sprite.scale *= 1.1`` works while it is one number.
        """
    @scale.setter
    def scale(self, value: Real | Pair) -> None: ...
    @property
    def pivot(self) -> Vector | PivotName | None:
        """The point of the mask that stays put under flips, scale and turns.

        It is a pair, ``None`` for the top-left, or any name that a ``pygame.Rect`` has for a point,
        such as ``"center"`` or ``"midbottom"``. Unless it is a pair, a flip stays inside the frame.
        """
    @pivot.setter
    def pivot(self, value: Pivot) -> None: ...
    @property
    def body_mask(self) -> Mask | Rect | None:
        """The steady shape by which it moves, blocks movers and rides. All else sees `mask`.

        It takes the sprite's position and scale, but never flips or turns. A `Mask` is placed by
        `pivot`, applied to its own size. A rectangle is that part of the present picture, before
        any flip, and stays there when `mask` changes. With ``None`` the body is the footprint.
        """
    @body_mask.setter
    def body_mask(self, value: Mask | RectLike | None) -> None: ...
    def body(self) -> Sprite:
        """A new `Sprite` on the pixels of its body, for any query."""
    @property
    def bounds(self) -> Rect | None:
        """The tight `Rect` around the footprint, or ``None`` if that is empty."""
    @property
    def box(self) -> Rect:
        """The `Rect` around the whole posed frame, clear pixels too."""
    def footprint(self) -> tuple[Mask, Pixel]:
        """The screen pixels that it occupies, as ``(mask, position)``. They fill `box`."""
    def contains(self, point: Pair) -> bool:
        """Whether it occupies the pixel that holds a point."""
    def to_local(self, point: Pair) -> Vector:
        """The point of the mask that lies at a point of the world."""
    def to_world(self, point: Pair) -> Vector:
        """Where a point of the mask lies in the world."""
    def overlaps(self, other: Shape) -> bool:
        """Whether the two share a pixel. It stops at the first."""
    def contact(self, other: Shape) -> Contact | None:
        """The shared pixels as a `Contact`, or ``None``."""
    def separation(self, other: Shape) -> Pixel | None:
        """The shortest whole ``(dx, dy)`` that frees this sprite, or ``None`` if it is free.

        It counts from the snapped position. Ties go to the smaller dy, then the smaller dx.
        """
    def distance(self, other: Shape, *, limit: Real = math.inf) -> float:
        """The distance between the centres of the nearest solid pixels, which is 0 on overlap.

        It is infinity past `limit`, or if either shape is empty.
        """
    def sweep(self, other: Shape, delta: Pair, *, turn: Real = 0) -> Hit | None:
        """The first `Hit` if it moved by `delta` and turned by `turn` degrees, or ``None``.

        It tests every pixel on the way, so nothing tunnels, and it moves nothing.
        """
    def raycast(self, start: Pair, end: Pair) -> Hit | None:
        """The `Hit` where a ray from `start` to `end` first enters this sprite, or ``None``."""
    def raycasts(self, starts: ArrayLike, ends: ArrayLike) -> Hits:
        """The `Hits` of many rays. The two arrays of points broadcast against each other."""

@disjoint_base
class Terrain:
    """A large shape in world coordinates that can be edited. A new one is empty.

    Its memory follows its detail and not its extent, and an edit costs in proportion to its own
    size.

    >>> ground = Terrain()
    >>> ground.fill((0, 100, 1_000_000, 500)).count
    500000000
    >>> ground.carve(Sprite(Mask.circle(20), (300, 100), pivot="center"))
    Change(count=158, bounds=Rect(x=290, y=100, width=20, height=10))
    """
    def __init__(self) -> None: ...
    @classmethod
    def from_mask(cls, mask: Mask, position: Pair = (0, 0)) -> Self:
        """Terrain that is solid where a mask is, with its top-left at `position`."""
    @property
    def bounds(self) -> Rect | None:
        """The tight `Rect` around the solid pixels, or ``None`` if there are none."""
    @property
    def count(self) -> int:
        """The number of solid pixels."""
    def fill(self, shape: Shape) -> Change:
        """Make the pixels of a sprite, terrain or rectangle solid, and give the `Change`."""
    def carve(self, shape: Shape) -> Change:
        """Make the pixels of a sprite, terrain or rectangle clear, and give the `Change`."""
    def region(self, rect: RectLike) -> Mask:
        """The pixels inside a rectangle, as a `Mask`."""
    def islands(self, rect: RectLike) -> list[tuple[Mask, Pixel]]:
        """The connected parts that lie wholly inside a rectangle, as ``(mask, position)``."""
    def contains(self, point: Pair) -> bool:
        """Whether the pixel that holds a point is solid."""
    def raycast(self, start: Pair, end: Pair) -> Hit | None:
        """The `Hit` where a ray from `start` to `end` first enters the terrain, or ``None``."""
    def raycasts(self, starts: ArrayLike, ends: ArrayLike) -> Hits:
        """The `Hits` of many rays. The two arrays of points broadcast against each other."""
    def copy(self) -> Self:
        """An independent copy. The two share whatever neither has edited, so it is cheap."""

@disjoint_base
class World:
    """Many shapes, each on one of the layers named. With none named, there is ``"default"``.

    A world sees changes to its sprites, terrain and rectangles without being told. `against` is a
    layer's name or several, and ``None`` is all of them. Lists come in the order of adding. ``in``,
    ``len`` and iteration work as on a list.

    >>> world = World("ships", "shots")
    >>> ship, shot = Sprite(Mask.circle(16), (0, 0)), Sprite(Mask.rect(2, 2), (40, 7))
    >>> world.add(ship, "ships")
    >>> world.add(shot, "shots")
    >>> shot.x = 14
    >>> world.pairs("shots", "ships") == [(shot, ship)]
    True
    """
    def __init__(self, *layers: str) -> None: ...
    @property
    def layers(self) -> tuple[str, ...]:
        """The names of its layers."""
    def add(self, shape: Shape, layer: str = "default", *, one_way: Flag = False) -> None:
        """Put a sprite, terrain or rectangle on a layer, or move it there.

        You can jump up through a `one_way` shape, and land on top of it. A rectangle that can
        change, such as a ``pygame.Rect`` or a list, is looked at in every call. Tuples are quicker,
        and equal ones are one shape.
        """
    def remove(self, shape: Shape) -> None:
        """Take a shape out. If it is not there, nothing happens."""
    def __contains__(self, shape: object, /) -> bool: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Any]: ...
    def pairs(
        self, layer: str | None = None, other_layer: str | None = None
    ) -> list[tuple[Any, Any]]:
        """Each colliding pair once: in the whole world, within one layer, or across two.

        Across two, the member of `layer` comes first. Otherwise the one added first does.
        """
    def overlapping(self, shape: Shape, *, against: Layers = None) -> list[Any]:
        """The shapes that a shape collides with, never itself. It need not be in the world."""
    def at(self, point: Pair, *, against: Layers = None) -> list[Any]:
        """The shapes that are solid at a point, the last added first."""
    def raycast(
        self,
        start: Pair,
        end: Pair,
        *,
        against: Layers = None,
        ignore: Ignored = None,
    ) -> Hit | None:
        """The first `Hit` of a ray, or ``None``. It passes through `ignore`: a shape or several."""
    def raycast_all(
        self,
        start: Pair,
        end: Pair,
        *,
        against: Layers = None,
        ignore: Ignored = None,
    ) -> list[Hit]:
        """A list of the first `Hit` on each shape that a ray meets, the nearest first."""
    def raycasts(
        self,
        starts: ArrayLike,
        ends: ArrayLike,
        *,
        against: Layers = None,
        ignore: Ignored = None,
    ) -> Hits:
        """The `Hits` of many rays. The two arrays of points broadcast against each other."""
    def sweep(
        self,
        sprite: Sprite,
        delta: Pair,
        *,
        against: Layers = None,
        turn: Real = 0,
        ignore: Ignored = None,
    ) -> Hit | None:
        """As `Sprite.sweep`, against the union of the other shapes."""
    def walk(
        self,
        sprite: Sprite,
        delta: Pair,
        *,
        against: Layers,
        dt: Real = 1,
        gravity: Real = 0,
        step: Whole | None = None,
        max_slope: Real = 50,
        nudge: Whole | None = None,
        push: str | Iterable[str] = (),
        sense: str | Iterable[str] = (),
        ignore: Ignored = None,
    ) -> Move:
        """Move a character that is seen from the side, and give the `Move`.

        `delta` is its velocity, which it keeps for the time `dt` while `gravity` pulls it down.
        Ground up to `max_slope` degrees is floor, which it follows up and down, with stairs of up
        to `step` pixels. It slides down anything steeper. When it rises and clips a ceiling by at
        most `nudge` columns, it is shifted past. By default `step` and `nudge` grow with its body:
        they are 2 for one of 8 by 16, and 6 for one of 24 by 48.

        It shoves the sprites on the layers `push`, and lists what it touches on the layers `sense`
        in `Move.sensed`. See also `carry`, for platforms that move.
        """
    def glide(
        self,
        sprite: Sprite,
        delta: Pair,
        *,
        against: Layers,
        dt: Real = 1,
        turn: Real = 0,
        nudge: Whole | None = None,
        push: str | Iterable[str] = (),
        sense: str | Iterable[str] = (),
        ignore: Ignored = None,
    ) -> Move:
        """Move a character or car that is seen from above, and give the `Move`.

        Against a wall at any angle, it goes on with the part of `delta` that lies along the wall.
        It turns into a gap that it leans towards, and slips past a corner that it clips by at most
        `nudge` pixels. It first turns by as much of `turn`, in degrees for the whole call, as there
        is room for. `dt`, `push` and `sense` are as for `walk`.
        """
    def bounce(
        self,
        sprite: Sprite,
        velocity: Pair,
        *,
        against: Layers,
        dt: Real = 1,
        gravity: Real | Pair = 0,
        restitution: Real = 1,
        friction: Real = 0,
        sense: str | Iterable[str] = (),
        ignore: Ignored = None,
    ) -> Move:
        """Move a ball for the time `dt`, over any number of impacts, and give the `Move`.

        `gravity` is a number for downwards, or a pair. `restitution`, from 0 to 1, scales the speed
        away from a surface, and `friction` is Coulomb's coefficient. Use the move's `velocity` for
        the next frame. `sense` is as for `walk`.
        """
    def carry(
        self, platform: Sprite, delta: Pair, *, riders: Layers, against: Layers, turn: Real = 0
    ) -> list[Any]:
        """Move a lift, door or press by the whole of `delta`, and list the riders that it crushed.

        `platform` is a sprite of this world, and turns about its pivot by `turn` degrees. Of the
        sprites on the layers `riders`, those that stand on it go along and those in its way are
        pushed, as far as `against` lets them.
        """
    def spread(self, layer: str | Iterable[Any], *, against: Layers) -> None:
        """Shove apart the sprites of a layer whose bodies overlap, as `Batch.spread` would.

        They slide along `against` as they part, and a walker stays on its floor. Call it once a
        frame, and leave the layer out of their own movers' `against`.
        """
    def move(
        self,
        sprite: Sprite,
        delta: Pair,
        *,
        against: Layers,
        slide: Flag = True,
        step: Whole = 0,
        stick: Whole = 0,
        ignore: Ignored = None,
    ) -> Move:
        """Move a sprite along the axes by as much of `delta` as is open, and give the `Move`.

        With `slide` it drops each blocked step and goes on; without, it stops. It climbs up to
        `step` pixels for each pixel sideways, and follows a drop of up to `stick`. See also `walk`
        and `glide`, which know about slopes.
        """
    def navigator(self, sprite: Sprite, *, against: Layers, within: RectLike) -> Navigator:
        """A `Navigator`, which knows where a sprite fits and finds the way there.

        `within` is the rectangle of positions. It takes the sprite's body as it is now. One-way
        shapes, and the sprite itself, do not block it.
        """

@final
class Navigator:
    """Every position at which one body fits, to the pixel, and the ways between them.

    It comes from `World.navigator`, and follows each later change to its layers. A point at which
    the body does not fit stands for its `nearest`.

    >>> world = World()
    >>> world.add((40, 0, 20, 70))
    >>> guide = world.navigator(Sprite(Mask.rect(10, 10)), against=None, within=(0, 0, 100, 100))
    >>> guide.nearest((35, 5))
    (30, 5)
    >>> guide.route((0, 70), (90, 70))
    [(0, 70), (90, 70)]
    >>> guide.directions([(0, 70), (90, 0)], (90, 70)).tolist()
    [[1.0, 0.0], [0.0, 1.0]]
    """
    @property
    def free(self) -> Mask:
        """A `Mask` of the rectangle `within`, which is solid where the body fits.

        Its top-left pixel stands for the position at the top-left of `within`.
        """
    def nearest(self, point: Pair) -> tuple[int, int] | None:
        """The nearest whole position at which the body fits, or ``None`` if it fits nowhere.

        The point is first snapped, as the sprite's position is.
        """
    def route(self, start: Pair, goal: Pair) -> list[tuple[int, int]] | None:
        """A list of whole positions from `start` to `goal`, or ``None`` if there is no way.

        The body can go in a straight line from each to the next. The route is no longer than the
        shortest way by steps in eight directions that cut no corner.
        """
    def directions(self, positions: ArrayLike, goal: Pair) -> NDArray[np.float64]:
        """A vector of length 1 for each position, which leads to `goal` under `World.glide`.

        `positions` is one pair or an array of them, and the result is a NumPy array of that shape.
        A vector is zero at the goal, and where there is no way. From outside `within`, it points
        at the `nearest` position. The work for a goal is kept, until the goal or the layers change.
        """

@final
class Batch:
    """Many sprites as arrays: sprite ``i`` is ``masks[index[i]]`` at ``positions[i]``.

    One mask needs no index. `angles`, `scales` and the flips hold one for each sprite, or one for
    all, and a scale must be above zero. A batch copies its arrays and never changes, so make a new
    one each frame.

    Its queries take a sprite, a terrain, a rectangle, another batch, or a `World`, whose layers
    `against` chooses. Each row is what the call on one sprite gives. They release the GIL.

    >>> batch = Batch(Mask.circle(8), [(0, 0), (50, 50), (4, 4)])
    >>> batch.pairs().tolist()
    [[0, 2]]
    """
    def __new__(
        cls,
        masks: Mask | Iterable[Mask],
        positions: ArrayLike,
        index: ArrayLike | None = None,
        *,
        angles: ArrayLike | None = None,
        scales: ArrayLike | None = None,
        flip_x: ArrayLike = False,
        flip_y: ArrayLike = False,
        pivot: Pivot = None,
        snap: Snap = "floor",
    ) -> Self: ...
    def __len__(self) -> int: ...
    def pairs(self, other: Batch | None = None) -> NDArray[np.int64]:
        """The colliding pairs as a sorted ``(n, 2)`` array of indices.

        Within this batch the lower index comes first, and across two this batch's does.
        """
    def overlapping(
        self, shape: Shape | World | Batch, *, against: Layers = None
    ) -> NDArray[np.int64]:
        """The sorted indices of the sprites that collide with anything there."""
    def sweep(
        self, shape: Shape | World | Batch, deltas: ArrayLike, *, against: Layers = None
    ) -> NDArray[np.float64]:
        """For each sprite, the `Hit.fraction` of a sweep, or infinity for a miss.

        `deltas` holds a pair for each sprite, or one for all.
        """
    def hits(
        self, other: Shape | World | Batch, deltas: ArrayLike, *, against: Layers = None
    ) -> Hits:
        """The `Hits` of a sweep for each sprite. A batch that they meet is taken as still.

        `deltas` holds a pair for each sprite, or one for all. See also `sweep`, for just fractions.
        """
    def spread(self) -> NDArray[np.float64]:
        """For each sprite, a shove away from those that it overlaps, to add to its delta.

        It is an estimate: about half the depth of the overlap, damped so that a crowd does not
        shake, and never more than the sprite's size. Sprites on one spot part too.

        >>> Batch(Mask.rect(8, 8), [(0, 0), (4, 0), (50, 0)]).spread().round().tolist()
        [[-2.0, 0.0], [2.0, 0.0], [0.0, 0.0]]
        """
    def glide(
        self, other: Shape | World | Batch, deltas: ArrayLike, *, against: Layers = None
    ) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The arrays ``(positions, velocities)``, as `World.glide` would leave each new sprite.

        The sprites do not meet each other: add `spread` to `deltas` to part them.
        """
    def bounce(
        self,
        other: Shape | World | Batch,
        velocities: ArrayLike,
        *,
        against: Layers = None,
        dt: Real = 1,
        gravity: Real | Pair = 0,
        restitution: Real = 1,
        friction: Real = 0,
    ) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The arrays ``(positions, velocities)``, as `World.bounce` would leave each new sprite.

        The sprites do not meet each other.
        """
    def contacts(
        self, other: Shape | World | Batch | None = None, *, against: Layers = None
    ) -> Contacts:
        """The `Contacts` with a shape, a `World` or another batch, or else within this batch."""
