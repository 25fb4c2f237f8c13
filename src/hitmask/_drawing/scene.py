"""What a debug picture shows: the shapes, and the library's answers about them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import cycle
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from PIL.Image import Image

from hitmask._base.rect import Rect
from hitmask._core import Contact, Hit, Sprite, Terrain, World, wrong_type
from hitmask._drawing import style
from hitmask._drawing.solid import Solid

Point: TypeAlias = tuple[float, float]

# A terrain longer than this is shown only within the margin around the other shapes.
_SMALL_TERRAIN = 512
_TERRAIN_MARGIN = 48


@dataclass
class DrawnShape:
    """A shape, with its name and colour in the picture."""

    name: str
    shape: Sprite | Terrain | Rect
    color: style.Color
    solid: Solid
    box: Rect | None
    art: Image | None


class ContactMark(NamedTuple):
    point: tuple[int, int]
    normal: Point


class Cast(NamedTuple):
    """A sweep or a ray, which is free from `start` to `stop` and blocked from there to `end`."""

    start: Point
    stop: Point
    end: Point
    last_free: Solid | None  # a swept sprite at its last free pose

    @property
    def color(self) -> style.Color:
        return style.SWEEP if self.last_free else style.RAY


class Scene:
    """The shapes to draw, with their overlaps and contacts, and the sweeps and rays."""

    def __init__(
        self, shapes: Any, sweeps: Iterable[Any], rays: Iterable[Any], images: Mapping[Any, Image]
    ) -> None:
        sweeps = [_items(each, (2, 3), "a sweep", "(sprite, delta)") for each in sweeps]
        rays = [_items(each, (2,), "a ray", "(start, end)") for each in rays]
        named = _named(shapes)
        self.shapes = list(_drawn_shapes([*named, *((None, each[0]) for each in sweeps)], images))
        self.box_overlaps: list[Rect] = []
        self.shared: list[Solid] = []
        self.contacts: list[ContactMark] = []
        self.casts: list[Cast] = []
        for first, second in _box_pairs([drawn for drawn in self.shapes if drawn.box]):
            self._add_pair(first, second)
        if sweeps or rays:
            world = shapes if isinstance(shapes, World) else _world_of(named)
            for sweep in sweeps:
                self._add_sweep(world, *sweep)
            for ray in rays:
                self._add_ray(world, *ray)

    def extent(self) -> Rect:
        """The part of the world worth showing, with a margin."""
        boxes = [each.box for each in self.shapes if not isinstance(each.shape, Terrain)]
        for cast in self.casts:
            boxes += [Rect(math.floor(x), math.floor(y), 1, 1) for x, y in (cast.start, cast.end)]
            boxes.append(cast.last_free.bounds if cast.last_free else None)
        rest = _bounding_box(boxes, _TERRAIN_MARGIN)
        for each in self.shapes:
            if isinstance(each.shape, Terrain) and each.box:
                large = max(each.box.width, each.box.height) > _SMALL_TERRAIN
                boxes.append(each.box.intersection(rest) if rest and large else each.box)
        tight = _bounding_box(boxes, 0) or Rect(0, 0, 1, 1)
        return _grown(tight, 2 + max(tight.width, tight.height) // 24)

    def _add_pair(self, first: DrawnShape, second: DrawnShape) -> None:
        terrain = isinstance(first.shape, Terrain) or isinstance(second.shape, Terrain)
        overlap = first.box and second.box and first.box.intersection(second.box)
        if overlap and not terrain:
            self.box_overlaps.append(overlap)
        if isinstance(second.shape, Sprite):
            touching = self._add_contact(second.shape.contact(first.shape))
        elif isinstance(first.shape, Sprite):
            touching = self._add_contact(first.shape.contact(second.shape))
        else:
            touching = True
        if touching:
            self.shared.append(first.solid.shared_with(second.solid))

    def _add_contact(self, result: Contact | Hit | None) -> bool:
        if result:
            self.contacts.append(ContactMark(result.point, result.normal))
        return result is not None

    def _add_sweep(self, world: World, sprite: Sprite, delta: Any, turn: float = 0) -> None:
        hit = world.sweep(sprite, delta, turn=turn)
        self._add_contact(hit)
        dx, dy = map(float, delta)
        goal = (sprite.x + dx, sprite.y + dy), sprite.angle + float(turn)
        end = _posed(sprite, *goal)
        stop = _posed(sprite, hit.position, hit.angle) if hit else end
        self.casts.append(Cast(sprite.box.center, stop.box.center, end.box.center, Solid.of(stop)))

    def _add_ray(self, world: World, start: Any, end: Any) -> None:
        hit = world.raycast(start, end)
        self._add_contact(hit)
        (x0, y0), (x1, y1) = map(float, start), map(float, end)
        part = hit.fraction if hit else 1
        stop = x0 + (x1 - x0) * part, y0 + (y1 - y0) * part
        self.casts.append(Cast((x0, y0), stop, (x1, y1), None))


def _items(value: Any, lengths: tuple[int, ...], name: str, wanted: str) -> tuple[Any, ...]:
    if not isinstance(value, Iterable) or len(items := tuple(value)) not in lengths:
        raise wrong_type(name, wanted, value)
    return items


def _named(shapes: Any) -> list[tuple[str | None, Any]]:
    if isinstance(shapes, Mapping):
        return [(str(name), shape) for name, shape in shapes.items()]
    if not isinstance(shapes, Iterable):
        raise wrong_type("shapes", "a list, dict or World", shapes)
    return [(None, shape) for shape in shapes]


def _drawn_shapes(
    named: list[tuple[str | None, Any]], images: Mapping[Any, Image]
) -> Iterator[DrawnShape]:
    if not all(isinstance(image, Image) for image in images.values()):
        raise TypeError("images must map sprites to Pillow images")
    seen = set()
    colors = cycle(style.SHAPES)
    for name, shape in named:
        if id(shape) in seen:
            continue
        seen.add(id(shape))
        if not isinstance(shape, Sprite | Terrain):
            # A terrain checks the rectangle as a shape, and floors its edges as a test does.
            shape = Terrain().fill(shape).bounds or Rect(0, 0, 0, 0)
        solid = Solid.of(shape)
        box, art = (shape.box, images.get(shape)) if isinstance(shape, Sprite) else (None, None)
        name = f"{type(shape).__name__} {len(seen)}" if name is None else name
        yield DrawnShape(name, shape, next(colors), solid, box or solid.bounds, art)


def _box_pairs(shapes: list[DrawnShape]) -> Iterator[tuple[DrawnShape, DrawnShape]]:
    boxes = np.array([drawn.box for drawn in shapes], np.int64).reshape(-1, 4)
    low, high = boxes[:, :2], boxes[:, :2] + boxes[:, 2:]
    for later, drawn in enumerate(shapes):
        meets = ((low[:later] < high[later]) & (high[:later] > low[later])).all(axis=1)
        yield from ((shapes[earlier], drawn) for earlier in np.flatnonzero(meets))


def _world_of(named: list[tuple[str | None, Any]]) -> World:
    world = World()
    for _, shape in named:
        if shape not in world:
            world.add(shape)
    return world


def _posed(sprite: Sprite, position: Point, angle: float) -> Sprite:
    """A copy in another pose. It is a plain `Sprite`, so that no code of a subclass runs."""
    kept = ("scale", "flip_x", "flip_y", "pivot", "snap", "cover")
    return Sprite(sprite.mask, position, angle=angle, **{key: getattr(sprite, key) for key in kept})


def _bounding_box(boxes: list[Rect | None], margin: int) -> Rect | None:
    present = [box for box in boxes if box]
    if not present:
        return None
    left, top = min(box.left for box in present), min(box.top for box in present)
    right, bottom = max(box.right for box in present), max(box.bottom for box in present)
    return _grown(Rect(left, top, right - left, bottom - top), margin)


def _grown(box: Rect, margin: int) -> Rect:
    return Rect(box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin)
