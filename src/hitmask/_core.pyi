# `make stub` writes this file from stubs/*.pyi and the docstrings. Edit those.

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
    def velocity(self) -> Any:
        """Its own ``Vector2``, which its movers read and write. Assign any pair."""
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
"""The instruction set in use, which is ``"avx2"``, ``"neon"`` or ``"portable"``."""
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

    >>> block = Mask.rect(32, 32)
    >>> contact = Sprite(block).contact(Sprite(block, (24, 24)))
    >>> contact.area, contact.centroid, contact.point
    (64, (28.0, 28.0), (27, 27))

    It works out only what you read, from the shapes as they were at the call. Where two pixels are
    equally near, the one with the smaller y wins, and then the smaller x.
    """
    @property
    def area(self) -> int:
        """The number of shared pixels."""
    @property
    def bounds(self) -> Rect:
        """The tight ``Rect`` around the shared pixels."""
    @property
    def centroid(self) -> Vector:
        """The mean of the shared pixels' centres. It may lie in empty air."""
    @property
    def point(self) -> Pixel:
        """The shared pixel nearest to the centroid, which is a good place for a spark."""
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
        """A vector of length 1 from the other shape towards the sprite.

        It is the direction in which the overlap shrinks fastest, and is never zero or NaN. It is an
        estimate: within 10 degrees for a disc of 16 pixels on a straight slope. If one shape is
        buried in the other, it takes as long as ``Sprite.separation``.
        """
    def pixels(self) -> list[Pixel]:
        """Every shared pixel, in reading order."""
    def patches(self) -> list[Contact]:
        """A ``Contact`` for each connected part, in reading order."""

@final
class Hit:
    """Where and when a sweep, a move or a ray was first blocked.

    >>> wall = Sprite(Mask.rect(1, 50), (200, 0))
    >>> hit = Sprite(Mask.rect(2, 2), (180, 10)).sweep(wall, (40, 0))
    >>> hit.position, hit.fraction, hit.normal
    ((198.0, 10.0), 0.45, (-1.0, 0.0))

    If several shapes block the same step, ``other`` is the first added of those that hold
    ``point``.

    Like every result, a hit never changes, and ``copy.copy`` gives the object itself.
    ``copy.deepcopy`` copies the shapes that were hit. A result keeps the pixels as they were, so an
    old one holds on to the memory of terrain that has since been edited.
    """
    @property
    def other(self) -> Any:
        """The shape that was hit. It is the very object that you passed or added."""
    @property
    def point(self) -> Pixel:
        """The pixel that was hit.

        For a ray, it is the solid pixel that the ray enters. For a sprite, it is the
        ``Contact.point`` that one more step would give.
        """
    @property
    def normal(self) -> Vector:
        """A vector of length 1 that points out of the surface, against the motion.

        It is an estimate from the surface within 10 pixels, or 10 units for a mover. If a sweep
        starts inside, or is stopped by its own turning, this is the ``Contact.normal``, which need
        not be against the motion.
        """
    @property
    def position(self) -> Vector:
        """The last free position.

        For a sprite it is whole. For a ray it is where the ray enters, just within the last free
        pixel. If ``started_inside``, it is the start, with its fractions.
        """
    @property
    def angle(self) -> float:
        """The last free angle. It is 0 for a ray."""
    @property
    def fraction(self) -> float:
        """How much of the way it went, from 0 to 1.

        After a sweep, ``sprite.position + fraction * delta`` is a free position too, and keeps the
        fractions of a pixel.
        """
    @property
    def distance(self) -> float:
        """How far it went, in pixels."""
    @property
    def started_inside(self) -> bool:
        """Whether the shapes overlapped before anything moved. ``fraction`` is then 0."""

@final
class Move:
    """How a call of ``World.walk``, ``glide``, ``bounce`` or ``move`` ended.

    >>> world, hero = World(), Sprite(Mask.rect(8, 16), (0, 80))
    >>> world.add((-50, 100, 100, 10))
    >>> move = world.walk(hero, (2, 9), against=None)
    >>> move.position, move.velocity, move.floor.other, move.wall
    ((2.0, 84.0), (2.0, 0.0), (-50, 100, 100, 10), None)

    These *movers* give the sprite its new position. They go pixel by pixel, so nothing passes
    through a thin wall, and a very long way along a surface takes time. They never pass speed from
    one body to another.

    **Arguments that several movers have**

    - ``against``: the layers that block the sprite.
    - ``dt``: how long this frame is, such as ``clock.tick() / 1000``. Leave it out, and speeds are
      in pixels a frame.
    - ``push``: layers whose sprites it pushes, in whole rows and with whatever stands on them. It
      stops where they jam, and can stand on them. What it pushes is its ``wall`` too. ``walk``
      pushes only sideways, and a rectangle on such a layer just blocks.
    - ``sense``: layers that it notices on the way, however fast it goes. They do not block it. See
      ``sensed``.
    - ``ignore``: a shape, or several, to leave out.

    **Where it ends.** A sprite that starts free ends free, and one at rest or pressed into a corner
    stays on one pixel. Fractions of a pixel along a surface are kept. Against a level or upright
    face, it stops on a whole position. A mirrored scene gives the mirrored path, but for a pixel of
    snapping and for ties in the way out.

    **Animation.** You may assign a new mask, scale or angle at any time. A sprite that ended a
    ``walk`` on a floor keeps its feet on it. If the new frame pokes into a wall, or a block higher
    than ``step``, it backs away along the floor. It follows a floor that has risen or sunk by up to
    a quarter of its height, or by ``step`` if that is more. For a faster lift, use ``World.carry``.
    Assigning another ``y`` makes it forget its floor. Assigning ``x`` does not, and nor does being
    carried, pushed or spread.

    **Starting inside something.** The sprite is first pushed out by the shortest straight way, of
    at most its width sideways and its height up or down. The middle of its body never enters a
    solid shape on that way, so it is never pushed through a wall, nor down through a one-way
    platform. The middle counts from where the last move left it, unless you have put the sprite
    elsewhere since. If there is no way out, it is ``stuck``.

    **One-way shapes.** Only their top edges block, which are the solid pixels with a clear one
    above, and they stop only the lowest row of a body. So one ``Terrain`` can hold all the planks
    of a level. Feet that grow down through an edge land on it. A sprite rises with its own
    platform, but is never lifted off its floor onto another. ``World.sweep`` follows these rules
    too. To rays and all other queries, a one-way shape is solid.

    **The unit.** Art that is scaled by 3 has stairs of 3 pixels on every slope. So the movers judge
    slopes and corners in a *unit* that grows with the body. It is 1 pixel for a body of up to 8 by
    16, and 3 for one of 24 by 48. A scene that is scaled up thus keeps its floors, walls and
    stairs, if the body was at least 8 by 16. One that was 8 by 8 still walks slopes of 45 degrees.

    Exactly, the unit is the longer side divided by 16 or the shorter side divided by 8, whichever
    is less, and from 1 to 64. For ``walk`` it is at most a ``step`` that you give. For ``glide``
    and ``bounce`` it is at most the body's shortest run of equal rows or columns, so a smooth ball
    of any size feels single pixels.
    """
    @property
    def position(self) -> Vector:
        """Where the sprite ended."""
    @property
    def velocity(self) -> Vector:
        """The velocity for the next frame, with any ``gravity`` added.

        A wall sets x to 0, and a floor or ceiling sets y to 0. After ``glide`` it is the part along
        the wall, and after ``bounce`` it has bounced. With ``dt=0`` it is unchanged.
        """
    @property
    def hits(self) -> tuple[Hit, ...]:
        """A ``Hit`` for each shape that blocked it on the way, in order.

        A shape comes at most once for each axis, but from ``bounce`` once for each impact. A slow
        sprite is not blocked in every frame, so read ``floor`` and ``wall`` to learn what it
        touches.
        """
    @property
    def sensed(self) -> tuple[Any, ...]:
        """Each shape on the layers ``sense`` that its mask overlapped, once, in the order met."""
    @property
    def floor(self) -> Hit | None:
        """A ``Hit`` on what it stands on at the end, or ``None``. Its ``normal`` gives the slope.

        Of several shapes, it is the one added first. For ``walk``, only ground within ``max_slope``
        counts. For the other movers, whatever is just below is floor.
        """
    @property
    def wall(self) -> Hit | None:
        """A ``Hit`` on what it touches to the left or right at the end, or ``None``."""
    @property
    def ceiling(self) -> Hit | None:
        """A ``Hit`` on what it touches above at the end, or ``None``."""
    @property
    def on_floor(self) -> bool:
        """Whether there is a ``floor``."""
    @property
    def on_wall(self) -> bool:
        """Whether there is a ``wall``."""
    @property
    def on_ceiling(self) -> bool:
        """Whether there is a ``ceiling``."""
    @property
    def stuck(self) -> bool:
        """Whether it started inside something and had no way out, as under a press.

        It can still be steered free. It takes the steps that bury no more of it, and that lead into
        no new shape but the next tile of a low ceiling. ``walk`` takes only sideways steps, and
        keeps its ``floor``. ``bounce`` keeps its velocity, with no gravity.

        So a sprite that is wholly buried goes on through the rock. To stop that, check ``stuck``,
        or free it with ``Sprite.separation``, which has no limit. A mover looks at most 1,024
        pixels along each axis for a way out, and gives up after 65,536 tries, or fewer for a huge
        body. A stuck sprite takes at most 1,024 steps in a call.
        """

@final
class Hits:
    """The first hits of many rays or sweeps, as NumPy arrays with a row for each.

    >>> wall = Sprite(Mask.rect(1, 50), (200, 0))
    >>> hits = wall.raycasts((180, 10), [(220, 10), (140, 10)])
    >>> hits.hit.tolist(), hits.distance.tolist()
    ([True, False], [20.0, inf])

    A row holds what a ``Hit`` would, and ``len`` counts the rows along the first axis. Each array
    is worked out when you first read it, from the shapes as they were at the call, so one that you
    never read costs nothing. Reading it again gives the same array, and writing to that changes no
    other.

    It keeps about 50 bytes a row, its batches, and the shapes that its rows could reach.
    """
    @property
    def hit(self) -> NDArray[np.bool_]:
        """Whether each row hit anything."""
    @property
    def fraction(self) -> NDArray[np.float64]:
        """How far along its path each was stopped, from 0 to 1, or infinity for a miss."""
    @property
    def distance(self) -> NDArray[np.float64]:
        """How far each went in pixels, or infinity for a miss."""
    @property
    def position(self) -> NDArray[np.float64]:
        """The last free position, the start if ``started_inside``, or the end for a miss."""
    @property
    def point(self) -> NDArray[np.int64]:
        """Each ``Hit.point``, or zeros for a miss."""
    @property
    def normal(self) -> NDArray[np.float64]:
        """Each ``Hit.normal``, or zeros for a miss. It is slow for a row that starts buried."""
    @property
    def started_inside(self) -> NDArray[np.bool_]:
        """Whether each overlapped something before it moved."""
    @property
    def other(self) -> NDArray[Any]:
        """The objects that were hit, with ``None`` for a miss.

        Against a batch it holds indices, with -1 for a miss. As an index, -1 would pick the last
        sprite, so use ``hits.other[hits.hit]``.
        """
    def __len__(self) -> int: ...
    def __bool__(self) -> bool: ...

@final
class Contacts:
    """The collisions of a batch, as NumPy arrays with a row for each pair.

    >>> contacts = Batch(Mask.rect(4, 4), [(0, 0), (50, 0), (3, 2)]).contacts()
    >>> contacts.index.tolist(), contacts.other.tolist(), contacts.area.tolist()
    ([0], [2], [2])

    A row holds what a ``Contact`` would, and ``len`` counts the rows. They are in order of
    ``index``, and then of ``other``: for a world, the order of adding. Within one batch, each pair
    comes once, with the lower number as ``index``. As in ``Hits``, an array is worked out when you
    first read it.
    """
    @property
    def index(self) -> NDArray[np.int64]:
        """Which of the batch's sprites collides."""
    @property
    def other(self) -> NDArray[Any]:
        """What it collides with. These are indices for a batch, and otherwise the objects."""
    @property
    def point(self) -> NDArray[np.int64]:
        """The shared pixel of each pair that is nearest to their centroid."""
    @property
    def normal(self) -> NDArray[np.float64]:
        """Estimated unit vectors from ``other`` towards the sprite at ``index``."""
    @property
    def area(self) -> NDArray[np.int64]:
        """The number of pixels that each pair shares."""
    def __len__(self) -> int: ...

@final
class Mask:
    """Which pixels of a picture are solid. It has no position, and never changes.

    >>> dot, ring = Mask.rect(2, 2), Mask.from_text(["####", "#  #", "#  #", "####"])
    >>> ring.overlaps(dot, (1, 1)), ring.overlaps(dot, (2, 1))
    (False, True)

    Make each mask once, and share it between sprites. It takes one bit a pixel, with each row
    rounded up to 64. Masks compare and hash by their pixels, and a notebook shows one as a picture.

    For two masks of one size, ``a & b`` has the pixels in both, ``a | b`` those in either,
    ``a ^ b`` those in just one, and ``a - b`` those in ``a`` alone. ``~a`` swaps solid and clear.
    """
    @staticmethod
    def from_image(
        source: ImageSource, *, threshold: Whole = 0, colorkey: ColorKey | None = None
    ) -> Mask:
        """Make a mask of a picture: solid where alpha is above ``threshold``, but for ``colorkey``.

        >>> Mask.from_image("examples/sword.png").size
        (50, 17)

        ``source`` is one of these:

        - A path, a binary file or bytes: an Aseprite file, or any format that Pillow reads except
          EPS and IPTC. The extension does not matter. An open file is read from its start, and
          stays open.
        - A pygame ``Surface`` of any format. Its alpha and its own colour key both count, but
          ``set_alpha`` does not.
        - A Pillow image, at its current frame. Pillow loses the transparency of a few PNG and BMP
          files, so give the path if you have one.
        - A NumPy array of shape ``(height, width, 3 or 4)``. Integers run from 0 to 255, but
          ``uint16`` to 65,535. Floats run from 0 to 1.

        The default ``threshold`` of 0 keeps soft edges and faint shadows. pygame's is 127. Alpha of
        more than 8 bits is reduced to 8, and only 0 becomes 0.

        ``colorkey`` names a background to leave out:

        - A colour, such as ``(255, 0, 255)``, a ``pygame.Color``, ``"#ff00ff"`` or ``"magenta"``.
          It must match exactly, at 8 bits a channel or as few as the image has. Its alpha is
          ignored.
        - A number from 0 to 255: that palette index alone, or that level of a grey image.
        - ``"corner"``: the colour of the top-left pixel, unless that pixel is already clear.

        Some formats have rules of their own:

        - PNG: its transparent colour counts at every bit depth. An APNG gives its default image.
        - GIF: the first frame, on the whole canvas. Around it the canvas is clear, or has the
          background colour if no frame has transparency. For all frames, use ``sheets.load``.
        - Aseprite: the visible layers of the first frame. An index as the key means its colour.
        - BMP: the fourth byte of a 32-bit pixel is alpha, unless the file's bit fields leave it
          out, or it is 0 everywhere.
        - TGA: 16-bit colour is opaque. The fourth byte of a 32-bit pixel is alpha, unless the file
          declares no alpha bits and it is 0 everywhere.
        - JPEG: the EXIF rotation is ignored, as game engines ignore it.
        - XPM: the colour ``None`` is clear. Colours must be in hexadecimal, and more than 256 need
          Pillow 11.3.
        - XBM and PBM: the ink is solid. In a Pillow image of mode ``"1"`` that was made in memory,
          white is. For these, a ``colorkey`` names the background instead. A 1-bit PNG or BMP is
          opaque, so give it ``colorkey="black"`` or ``"white"``.

        Raises:
            FileNotFoundError: There is no such file.
            FormatError: The file is empty, cut off, damaged, a folder, or not an image. A PNG or
                GIF that lacks only its end mark loads. For a folder it is an ``IsADirectoryError``.
            LimitError: It is larger than a mask can be, or past the limits in ``hitmask.sheets``
                for Aseprite. Formats other than PNG, GIF, BMP, JPEG and Aseprite also have
                Pillow's ``MAX_IMAGE_PIXELS``, which by default warns above 89 million pixels and
                refuses above 179 million. Save such a picture as PNG.
            ValueError: The colour is unknown, an index is given for an image with no palette, or an
                array has the wrong shape or range.
        """
    @staticmethod
    def from_array(array: ArrayLike) -> Mask:
        """Solid wherever a two-dimensional array, indexed ``[y, x]``, is not zero."""
    @staticmethod
    def from_text(
        text: str | Iterable[str], *, width: Whole | None = None, blank: str = " "
    ) -> Mask:
        """Make a mask of text art: solid at every character that is not in ``blank``.

        >>> Mask.from_text([" #", "###"])
        <Mask 3x2, 4 solid>

        ``text`` is a list of lines, an open file, a string of lines, or with ``width`` one flat
        string that is read row by row. Art reads the same after an editor has saved it:

        - A short line is padded with spaces, to ``width`` or else to the longest line. That is a
          ``ValueError`` if ``blank`` has no space, and so is a line longer than ``width``.
        - Empty lines at the end are dropped, as are those with only spaces and too few for a row.
          To keep a margin, draw it with another character, and name that in ``blank``.
        - A line break at the start of a string is dropped, as after triple quotes. A byte-order
          mark and Windows line breaks are ignored.
        - A string that fits only as a flat one is flat, and its line breaks are pixels. So is one
          that fits both ways, if ``blank`` has a line break.
        """
    @staticmethod
    def from_bits(data: Buffer | NDArray[Any], width: Whole, height: Whole) -> Mask:
        """A mask from bytes as ``to_bits`` gives them: eight pixels to each, and rows padded."""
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
        """Join a list of ``(mask, offset)`` into one mask that is just large enough.

        An offset must be whole, and not negative.
        """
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
        """The tight ``Rect`` around the solid pixels, or ``None`` if there are none."""
    def contains(self, point: Pair) -> bool:
        """Whether the pixel that holds a point is solid. Outside the mask it is not."""
    def to_array(self) -> NDArray[np.bool_]:
        """A new NumPy array of booleans, indexed ``[y, x]``."""
    def to_image(self) -> Image:
        """A Pillow image in RGBA: opaque white where solid, and transparent elsewhere.

        Saved in a format with alpha, it loads back as the same mask, unless it is an empty BMP.
        """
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
        """The part inside a rectangle. Where that sticks out it is clear, so this can pad too."""
    def grown(self, n: Whole) -> Mask:
        """A fatter mask, with every pixel that is within ``n`` of a solid one.

        It is larger by ``n`` on every side, so with ``pivot="center"`` a sprite stays where it was.
        The time grows with ``n`` times the area.
        """
    def shrunk(self, n: Whole) -> Mask:
        """A thinner mask of the same size, which makes a forgiving hit area.

        It keeps the pixels that have nothing clear within ``n``. It takes as long as ``grown``.
        """
    def components(self) -> list[tuple[Mask, Pixel]]:
        """Each connected part as a cropped ``(mask, position)``, in reading order."""
    def outlines(self) -> list[list[Pixel]]:
        """The corners of each border, along pixel edges.

        They run clockwise on screen around a part, and the other way around a hole.
        """
    def overlaps(self, other: Mask, offset: Pair) -> bool:
        """Whether the two share a solid pixel, with ``other``'s top-left at a whole ``offset``."""
    def overlap_area(self, other: Mask, offset: Pair) -> int:
        """The number of solid pixels that the two share, with ``other`` at ``offset``."""
    def first_overlap(self, other: Mask, offset: Pair) -> Pixel | None:
        """The first shared pixel in reading order, or ``None``."""
    def overlap_mask(self, other: Mask, offset: Pair) -> Mask:
        """The shared pixels, as a mask of this one's size."""

@disjoint_base
class Sprite:
    """A mask with a position and a pose: flipped, then scaled, then turned about its pivot.

    >>> bar = Sprite(Mask.rect(6, 2), (10, 10), angle=-90)
    >>> bar.bounds
    Rect(x=8, y=10, width=2, height=6)
    >>> bar.overlaps((0, 0, 9, 11))
    True

    You can assign every argument later, as an attribute. In the methods, ``other`` is a ``Sprite``,
    a ``Terrain`` or a rectangle.

    A sprite shares its mask, and keeps at most one footprint, until its pose or mask changes.
    ``copy.copy`` gives a sprite with the same mask and ``data``, in no world. Copies and pickles
    remember its last move, such as where its feet were.

    A copy or pickle of your own subclass keeps its class and attributes, and ``__init__`` is not
    called again. ``__getstate__`` and ``__setstate__`` deal only with those attributes, so you can
    leave out a picture and lose nothing else. The same holds for ``Terrain`` and ``World``.
    """
    mask: Mask
    """The ``Mask``. Assign another for each frame of an animation."""
    snap: Snap
    """How ``position`` becomes a pixel.

    ``"floor"`` takes the pixel that holds it, ``"trunc"`` goes towards zero as pygame draws,
    and ``"round"`` takes the nearest, with halves away from zero as in C.
    """
    cover: Cover
    """Which screen pixels a turned or scaled sprite occupies.

    ``"center"`` takes those whose centres it covers. ``"any"`` takes all that it enters, so
    thin lines stay whole. A centre on a border counts for the mask pixel with the larger
    coordinate. At scale 1, flips and quarter turns only rearrange whole pixels.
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
        """The first half of ``position``."""
    @x.setter
    def x(self, value: Real) -> None: ...
    @property
    def y(self) -> float:
        """The second half of ``position``."""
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
        """A steady shape to move by, so that a swinging sword or foot does not catch on a ledge.

        The *body* is the shape by which a sprite moves, blocks other movers and rides. With
        ``None`` it is the sprite's own pixels. Every other query, and ``sense``, sees ``mask``.

        A body mask takes the sprite's position and scale, but never flips or turns. A ``Mask`` is
        placed by ``pivot``, as a picture of its size would be. A rectangle, such as
        ``image.get_rect().inflate(-20, -8)``, is that part of the present picture before any flip,
        and stays there when ``mask`` changes.
        """
    @body_mask.setter
    def body_mask(self, value: Mask | RectLike | None) -> None: ...
    def body(self) -> Sprite:
        """A new ``Sprite`` on the pixels of its body, for any query."""
    @property
    def bounds(self) -> Rect | None:
        """The tight ``Rect`` around the footprint, or ``None`` if that is empty."""
    @property
    def box(self) -> Rect:
        """The ``Rect`` around the whole posed frame, clear pixels too."""
    def footprint(self) -> tuple[Mask, Pixel]:
        """The screen pixels that it occupies, as ``(mask, position)``. They fill ``box``.

        The mask is the same wherever the sprite stands. It follows exact geometry, except within
        1/64 of a pixel of a border. The time grows with the area.
        """
    def contains(self, point: Pair) -> bool:
        """Whether it occupies the pixel that holds a point."""
    def to_local(self, point: Pair) -> Vector:
        """The point of the mask that lies at a point of the world."""
    def to_world(self, point: Pair) -> Vector:
        """Where a point of the mask lies in the world."""
    def overlaps(self, other: Shape) -> bool:
        """Whether the two share a pixel. It stops at the first."""
    def contact(self, other: Shape) -> Contact | None:
        """The shared pixels as a ``Contact``, or ``None``."""
    def separation(self, other: Shape) -> Pixel | None:
        """The shortest whole ``(dx, dy)`` that frees this sprite, or ``None`` if it is free.

        It counts from the snapped position. Ties go to the smaller dy, then the smaller dx. It is
        slow for a deep overlap of huge or ragged shapes.
        """
    def distance(self, other: Shape, *, limit: Real = math.inf) -> float:
        """The distance between the centres of the two nearest solid pixels.

        It is 0 for an overlap, and 1 for neighbours. It is infinity past ``limit``, or if a shape
        is empty. It is slowest for long edges that run side by side.
        """
    def sweep(self, other: Shape, delta: Pair, *, turn: Real = 0) -> Hit | None:
        """Ask what it would hit if it moved by ``delta``. This gives a ``Hit`` or ``None``.

        Nothing moves. The path goes pixel by pixel, along the line from the snapped position to the
        snapped end. Where the line goes exactly through a corner, it passes only if the far pixel
        and one of the two side pixels are free. So nothing gets through a diagonal wall, however
        thin. Empty space is skipped, so a long sweep is slow only while something lies inside the
        sprite's box.

        With ``turn``, in degrees, it also turns on the way, in steps that swing no point by more
        than a pixel. Near an obstacle each step is cut into 64, which takes longer. Even a line one
        pixel thick then hits over 99 in 100 of the single pixels that it passes, and with
        ``cover="any"`` all of them.
        """
    def raycast(self, start: Pair, end: Pair) -> Hit | None:
        """The ``Hit`` where the line from ``start`` to ``end`` first enters it, or ``None``.

        The ray visits each pixel from the one that holds ``start`` to the one that holds ``end``,
        and passes corners as ``sweep`` does. Its ends keep their fractions, to 2**-28 of a pixel.
        """
    def raycasts(self, starts: ArrayLike, ends: ArrayLike) -> Hits:
        """Cast many rays at once, and give their ``Hits``.

        ``starts`` and ``ends`` are arrays of points that broadcast, as in NumPy. So one start can
        serve many ends, and the shapes ``(n, 1, 2)`` and ``(n, k, 2)`` make a fan of ``k`` rays
        from each of ``n`` points, with results of shape ``(n, k)``.
        """

@disjoint_base
class Terrain:
    """A large shape that you can dig and build, such as the ground. A new one is empty.

    >>> ground = Terrain()
    >>> ground.fill((0, 100, 1_000_000, 500)).count
    500000000
    >>> ground.carve(Sprite(Mask.circle(20), (300, 100), pivot="center"))
    Change(count=158, bounds=Rect(x=290, y=100, width=20, height=10))

    It lies in world coordinates, and has no position or pose. Only its edges take memory: what is
    wholly solid or clear takes almost none.
    """
    def __init__(self) -> None: ...
    @classmethod
    def from_mask(cls, mask: Mask, position: Pair = (0, 0)) -> Self:
        """Terrain that is solid where a mask is, with its top-left at ``position``."""
    @property
    def bounds(self) -> Rect | None:
        """The tight ``Rect`` around the solid pixels, or ``None`` if there are none."""
    @property
    def count(self) -> int:
        """The number of solid pixels."""
    def fill(self, shape: Shape) -> Change:
        """Make the pixels of a sprite, terrain or rectangle solid, and give the ``Change``.

        A rectangle of any size is quick. The time for a sprite grows with its area, and for a
        terrain with the length of its edges. The same holds for ``carve``.
        """
    def carve(self, shape: Shape) -> Change:
        """Make the pixels of a sprite, terrain or rectangle clear, and give the ``Change``."""
    def region(self, rect: RectLike) -> Mask:
        """The pixels inside a rectangle, as a ``Mask``.

        The time grows with its area.
        """
    def islands(self, rect: RectLike) -> list[tuple[Mask, Pixel]]:
        """Find what an edit has cut loose: the connected parts that lie wholly in a rectangle.

        Each is a ``(mask, position)``. The terrain in the rectangle must fit in a mask, and the
        time grows with its area.

        >>> ground = Terrain.from_mask(Mask.rect(4, 100))
        >>> _ = ground.carve((0, 20, 4, 5))
        >>> ground.islands((-10, -10, 50, 50))
        [(<Mask 4x20, 80 solid>, (0, 0))]
        """
    def contains(self, point: Pair) -> bool:
        """Whether the pixel that holds a point is solid."""
    def raycast(self, start: Pair, end: Pair) -> Hit | None:
        """The ``Hit`` where a ray first enters the terrain, or ``None``. See ``Sprite.raycast``."""
    def raycasts(self, starts: ArrayLike, ends: ArrayLike) -> Hits:
        """Cast many rays at once, and give their ``Hits``. See ``Sprite.raycasts``."""
    def copy(self) -> Self:
        """An independent copy. The two share whatever neither has edited, so it is cheap."""

@disjoint_base
class World:
    """Holds a game's shapes on named layers, finds their collisions, and moves sprites among them.

    >>> world = World("ships", "shots")
    >>> ship, shot = Sprite(Mask.circle(16), (0, 0)), Sprite(Mask.rect(2, 2), (40, 7))
    >>> world.add(ship, "ships")
    >>> world.add(shot, "shots")
    >>> shot.x = 14
    >>> world.pairs("shots", "ships") == [(shot, ship)]
    True

    With no names, it has the one layer ``"default"``. An unknown layer is a ``ValueError``. In
    every call, ``against`` is a layer's name, several names, or ``None`` for all, and ``ignore`` is
    a shape or several to leave out. A shape that you ask about need not be in the world, and never
    hits itself.

    The world sees each change to its shapes without being told. Its lists come in the order of
    adding. ``in``, ``len`` and loops work, and you may add and remove shapes during a loop.
    ``copy.copy`` gives another world of the same shapes, and ``copy.deepcopy`` copies the shapes.

    ``walk``, ``glide``, ``bounce``, ``move`` and ``carry`` are the *movers*. See ``Move`` for the
    rules that they share.
    """
    def __init__(self, *layers: str) -> None: ...
    @property
    def layers(self) -> tuple[str, ...]:
        """The names of its layers."""
    def add(self, shape: Shape, layer: str = "default", *, one_way: Flag = False) -> None:
        """Put a sprite, terrain or rectangle on a layer. The world keeps it until you remove it.

        You can jump up through a ``one_way`` shape, and land on top of it. Adding a shape again
        only updates ``one_way``. Adding it to another layer moves it there, as the last added. A
        shape may be in several worlds.

        The world follows a ``pygame.Rect`` or a list as it changes, so every call has to look at
        it. Add a wall that never moves as ``tuple(rect)``, which is quicker. Equal tuples count as
        one shape. Other shapes count separately, even if they are equal.
        """
    def remove(self, shape: Shape) -> None:
        """Take a shape out. If it is not there, nothing happens."""
    def __contains__(self, shape: object, /) -> bool: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Any]: ...
    def pairs(
        self, layer: str | None = None, other_layer: str | None = None
    ) -> list[tuple[Any, Any]]:
        """List each colliding pair once: in the whole world, within one layer, or across two.

        Across two, the member of ``layer`` comes first. Otherwise the one added first does. A heap
        of sprites on one spot is slow, as each of them makes a pair with every other.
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
        """The first ``Hit`` on the line from ``start`` to ``end``, or ``None``."""
    def raycast_all(
        self,
        start: Pair,
        end: Pair,
        *,
        against: Layers = None,
        ignore: Ignored = None,
    ) -> list[Hit]:
        """A list of the first ``Hit`` on each shape that a ray meets, the nearest first."""
    def raycasts(
        self,
        starts: ArrayLike,
        ends: ArrayLike,
        *,
        against: Layers = None,
        ignore: Ignored = None,
    ) -> Hits:
        """Cast many rays at once, and give their ``Hits``. See ``Sprite.raycasts``."""
    def sweep(
        self,
        sprite: Sprite,
        delta: Pair,
        *,
        against: Layers = None,
        turn: Real = 0,
        ignore: Ignored = None,
    ) -> Hit | None:
        """The first ``Hit`` if a sprite moved by ``delta``, or ``None``. See ``Sprite.sweep``."""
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
        """Move a character that is seen from the side, and give the ``Move``.

        It follows the floor up and down slopes and stairs, at its full sideways speed. To jump,
        give it an upward speed while it has a floor. It has none on the way up, so a jump cannot
        end as it passes a ledge. See ``Move`` for the other arguments.

        Slopes are judged from the ground's pixels, to about 3 degrees. The edge of a ledge is
        floor, and so is the bottom of a steep pit. A level ledge must stick out 3 units from a wall
        to count.

        >>> world, hero = World(), Sprite(Mask.rect(8, 16), (0, 84))
        >>> world.add((-50, 100, 100, 10))
        >>> world.walk(hero, (0, -420), against=None, dt=0.25, gravity=1300).velocity
        (0.0, -95.0)

        Args:
            delta: Its velocity.
            gravity: How much faster it falls after each unit of time. A jump has the same height at
                any frame rate.
            step: The highest stair that it climbs, in pixels. There must be floor on top, and
                ``step`` adds nothing to a jump. The default is 2 units.
            max_slope: Ground up to this many degrees is floor. Anything steeper is wall, which the
                sprite slides down.
            nudge: If it rises and only just catches the corner of a ceiling, it is shifted past by
                up to this many pixels. The default is 2 units.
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
        """Move a character or car that is seen from above, and give the ``Move``.

        At a wall of any angle, it slides on with the part of its velocity that lies along the wall.
        It stops if it meets a slanted wall within about 3 degrees of head-on, or 7 if the wall is
        short or rough. Hold down and right along a wall, and it turns into the first passage that
        is wide enough, within 4,096 pixels. A round body must head about 45 degrees or more towards
        the passage. See ``Move`` for the other arguments.

        >>> track, car = World(), Sprite(Mask.circle(12), (20, 60), pivot="center")
        >>> track.add(Sprite(Mask.polygon([(0, 100), (200, 0), (200, 100)])))
        >>> [round(speed) for speed in track.glide(car, (100, 0), against=None).velocity]
        [80, -40]

        Args:
            delta: Its velocity.
            turn: Degrees to turn in this call, whatever ``dt`` is. It first turns as far as there
                is room, and is pushed aside if that makes room.
            nudge: It slips past a corner, as of a doorway, that it catches by at most this many
                pixels. The default is 2 units.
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
        """Move a ball, with any number of bounces, and give the ``Move``.

        Pass the move's ``velocity`` to the next call. Its ``hits`` has each impact, which suits a
        sound. A ball that rests, rolls or falls from no higher than one unit makes none. What the
        ball hits counts as standing still. See ``Move`` for the other arguments.

        >>> court, ball = World(), Sprite(Mask.circle(8), (0, 80))
        >>> court.add((-50, 100, 100, 10))
        >>> court.bounce(ball, (2, 20), against=None, restitution=0.5).velocity
        (2.0, -10.0)

        Args:
            gravity: One number for downwards, or a pair for any direction. If you add gravity to
                the velocity yourself, the path depends on the frame rate.
            restitution: How much of its speed away from a surface it keeps, from 0 to 1. Below 1, a
                ball that rolls along a curve slowly loses speed too.
            friction: 0 is ice, and 1 holds a ball on a slope of 45 degrees. With the defaults, the
                ball never loses energy.
        """
    def carry(
        self, platform: Sprite, delta: Pair, *, riders: Layers, against: Layers, turn: Real = 0
    ) -> list[Any]:
        """Move a lift, door or press with its riders, and list those that it crushed.

        ``platform`` is on a layer of this world. It goes the whole of ``delta``, and turns about
        its pivot by ``turn`` degrees, whatever is in its way. The sprites on the layers ``riders``
        move only as far as ``against`` lets them, and climb what their last ``walk`` would:

        - One that stands on the platform, or on a rider that does, is taken along. On a turning
          platform it keeps its spot, and stays upright. It stands on the ``floor`` that ``walk``
          would give. One that last moved by ``glide`` is never taken along.
        - One that is in the way is pushed, with what stands on it. Riders that block each other
          through ``against`` are pushed as a row.
        - One that cannot give way is crushed: it stays where it is, and is in the list. So is all
          of a jammed row.

        In each frame, move the platforms first, and then the characters. Make each platform one
        sprite, or a rider on the seam is moved twice. A one-way platform pushes nothing, but lifts
        the feet that it meets. A fast wall needs this call too, as assigning a position is a leap.

        >>> shaft, lift = World("solid", "actors"), Sprite(Mask.rect(32, 4), (0, 100))
        >>> rider = Sprite(Mask.rect(8, 16), (10, 84))
        >>> shaft.add(lift, "solid")
        >>> shaft.add(rider, "actors")
        >>> shaft.carry(lift, (5, -60), riders="actors", against="solid"), rider.position
        ([], (15.0, 24.0))
        """
    def spread(self, layer: str | Iterable[Any], *, against: Layers) -> None:
        """Push apart the sprites of a layer whose bodies overlap, as ``Batch.spread`` would.

        Call it once a frame, and leave this layer out of ``against`` when you move them. They slide
        along ``against`` as they part. One that stands on the floor of its last ``walk`` is pushed
        only along that floor.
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
        """Move a block that only has to stop, or slide along x or y, and give the ``Move``.

        It follows the path of a sweep by ``delta``, in pixels. It knows nothing of slopes.

        Args:
            slide: If true, it skips each blocked step and goes on with the rest. At a blocked
                corner it tries x, then y. If false, it stops.
            step: How far it may climb for each pixel sideways, if there is headroom. So 1 climbs
                45 degrees.
            stick: How far it follows its floor down after each pixel sideways, if it stands on one
                and ``delta`` is not upwards. At a deeper drop it goes straight on.
        """
    def navigator(self, sprite: Sprite, *, against: Layers, within: RectLike) -> Navigator:
        """Make a ``Navigator``, which finds a sprite's way round the layers ``against``.

        ``within`` is the rectangle of positions that routes may use. The sprite's picture may stick
        out of it.
        """

@final
class Navigator:
    """Finds the way round walls for one kind of sprite. Get one from ``World.navigator``.

    >>> world = World()
    >>> world.add((40, 0, 20, 70))
    >>> guide = world.navigator(Sprite(Mask.rect(10, 10)), against=None, within=(0, 0, 100, 100))
    >>> guide.nearest((35, 5))
    (30, 5)
    >>> guide.route((0, 70), (90, 70))
    [(0, 70), (90, 70)]
    >>> guide.directions([(0, 70), (90, 0)], (90, 70)).tolist()
    [[1.0, 0.0], [0.0, 1.0]]

    It knows every position at which the sprite fits, to the pixel, and sees each later change to
    its layers. It is for a game seen from above, or for things that fly: it knows nothing of
    gravity or jumps.

    - It takes the sprite's body as it was at the start, with its scale and pivot. Make one for each
      kind of enemy, and share it. Give an enemy that animates or turns a ``body_mask``, or a later
      frame may not fit through a gap.
    - Leave the layer of a moving crowd out of ``against``, and part the crowd with ``spread``.
    - It ignores the sprite itself, and one-way shapes. ``glide`` does not ignore those, so keep
      them on a layer that a flying enemy does not move against.
    - A start or goal at which the body does not fit stands for its ``nearest``. Give chaser and
      goal ``pivot="center"``. With top-left corners, the nearest position can be on the far side of
      a thin wall.

    The first call takes time in proportion to the area of ``within`` and the body's height. Later
    ones look only near each change. It keeps a bit for each position, another after ``route``, and
    a byte after ``directions``. It also keeps its world and its sprite alive. ``copy.copy`` gives
    another on the same world, and ``copy.deepcopy`` copies the world too.
    """
    @property
    def free(self) -> Mask:
        """A ``Mask`` of the rectangle ``within``, which is solid where the body fits.

        Its top-left pixel stands for the position at the top-left of ``within``.
        """
    def nearest(self, point: Pair) -> tuple[int, int] | None:
        """The nearest whole position at which the body fits, or ``None`` if it fits nowhere.

        The point is first snapped, as the sprite's position is.

        It takes longer the deeper the point lies in a wall.
        """
    def route(self, start: Pair, goal: Pair) -> list[tuple[int, int]] | None:
        """A list of whole positions that lead from ``start`` to ``goal``, or ``None`` if none do.

        The body can go in a straight line from each to the next. The route is never longer than the
        shortest way by steps in eight directions that cut no corner. A long detour through a huge,
        ragged level can take seconds.
        """
    def directions(self, positions: ArrayLike, goal: Pair) -> NDArray[np.float64]:
        """Which way each of many chasers should go to reach ``goal``, as vectors of length 1.

        ``positions`` is one pair or an array of them, and the result is a NumPy array of that
        shape. Multiply it by a speed, and pass it to ``glide``. A vector is zero at the goal, and
        where there is no way. From outside ``within``, it points straight at the ``nearest``
        position, whatever is in between.

        A body that starts where it fits arrives, even through a gap of exactly its own width, at up
        to 4 pixels a frame. A faster one may overshoot a narrow turning. Rarely, a body of only a
        pixel or two sticks among walls one pixel thin. The way is close to the shortest, but need
        not be that of ``route``.

        The work for a goal is kept until the goal or the walls change, so a thousand chasers cost
        little more than one. In a large level, move the goal only a few times a second. For two
        goals, make two navigators.
        """

@final
class Batch:
    """Thousands of sprites as NumPy arrays, with no object for each.

    >>> batch = Batch(Mask.circle(8), [(0, 0), (50, 50), (4, 4)])
    >>> batch.pairs().tolist()
    [[0, 2]]

    Sprite ``i`` is ``masks[index[i]]`` at ``positions[i]``. One mask needs no index. To animate,
    put all the frames in ``masks`` and change ``index``. ``angles``, ``scales`` and the flips hold
    a value for each sprite, or one for all. They, ``pivot`` and ``snap`` mean what they do on a
    ``Sprite``.

    A batch copies its arrays and never changes, so make a new one after each move. It takes about
    45 bytes a sprite, or 125 with angles, scales or flips.

    In the methods, ``other`` or ``shape`` is a sprite, a terrain, a rectangle, another batch, or a
    ``World``, whose layers ``against`` chooses. It counts as standing still. ``deltas`` and
    ``velocities`` hold a pair for each sprite, or one for all. Each row of a result is exactly what
    the call on one sprite gives. In ``overlapping``, a sweep or a move against its own batch, a
    sprite never meets itself. The time grows with the rows, and with the shapes of a world that
    they can reach, or all the sprites of another batch.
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

        This is the quickest way to learn who overlaps whom.
        """
    def overlapping(
        self, shape: Shape | World | Batch, *, against: Layers = None
    ) -> NDArray[np.int64]:
        """The sorted indices of the sprites that collide with ``shape``."""
    def sweep(
        self, shape: Shape | World | Batch, deltas: ArrayLike, *, against: Layers = None
    ) -> NDArray[np.float64]:
        """Only the fractions of ``hits``: 0 for one that starts inside, infinity for a miss."""
    def hits(
        self, other: Shape | World | Batch, deltas: ArrayLike, *, against: Layers = None
    ) -> Hits:
        """Find the first thing in the path of each sprite, however fast it goes, as ``Hits``."""
    def spread(self) -> NDArray[np.float64]:
        """For each sprite, a push away from those that it overlaps. Add it to the sprite's delta.

        >>> Batch(Mask.rect(8, 8), [(0, 0), (4, 0), (50, 0)]).spread().round().tolist()
        [[-2.0, 0.0], [2.0, 0.0], [0.0, 0.0]]

        A push is about half the depth of the overlap, softened so that a crowd does not shake, and
        never more than the sprite's size. Sprites on one spot part too. It is not multiplied by
        ``dt``, so a crowd parts more firmly at a higher frame rate.

        Thousands who all press towards one spot are still squeezed together, and the game slows
        down. To avoid that, let those with many neighbours wait.
        ``np.bincount(batch.pairs().ravel(), minlength=len(batch))`` counts the neighbours.
        """
    def glide(
        self, other: Shape | World | Batch, deltas: ArrayLike, *, against: Layers = None
    ) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Slide every sprite as ``World.glide`` would, and give ``(positions, velocities)``.

        The sprites do not meet each other: add ``spread()`` to ``deltas`` to part them.

        A batch has no ``body_mask``, and remembers no move. If a new frame or flip pokes into a
        wall, this pushes the sprite out. So change the pose, then glide, and then draw that same
        pose. For a steadier crowd, glide a batch of one small ``Mask.circle``, and draw another
        batch at the same positions.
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
        """Bounce every sprite as ``World.bounce`` would, and give ``(positions, velocities)``.

        The sprites do not meet each other.
        """
    def contacts(
        self, other: Shape | World | Batch | None = None, *, against: Layers = None
    ) -> Contacts:
        """The ``Contacts`` with ``other``, or without it those within this batch."""
