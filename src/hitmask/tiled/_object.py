"""The objects of a map, as sprites."""

from __future__ import annotations

from typing import Any

from PIL.Image import Image

from hitmask._base.errors import FormatError
from hitmask._core import Mask, Sprite
from hitmask._documents import saved_state
from hitmask._pickling import reduced
from hitmask.tiled._art import TileArt
from hitmask.tiled._layer import Layer
from hitmask.tiled._properties import Labels, plain_copy
from hitmask.tiled._rasterize import Kind, Point


class MapObject(Sprite):
    """An object or placed tile of a map: a ``Sprite`` with all that the editor knew about it.

    Its ``position`` is the one that the editor shows, plus its layer's offset, and its ``pivot``
    is that point. Its ``angle`` is minus the editor's rotation. What it leaves unsaid comes from
    its template, then its tile, then its class. A tile's position is its bottom-left corner, or
    its tileset's object alignment. One in a cell has the ``id`` 0. Tiles have ``snap="round"``.

    A shape is solid in the pixels whose centres are inside it, and text in its box. A polyline is
    one pixel thick. A rectangle without a size is a point, which is one pixel.

    A visible object whose tile cannot be read has no mask, so any test of it is an error, and
    reading ``mask`` says why. A hidden one whose tile or template cannot be read has the labels
    that could be read, and no solid pixels.

    Attributes:
        id: Its number, by which an object property refers to it.
        name: Its name, or ``""``.
        type: Its class in the editor, or ``""``.
        properties: Its custom properties by name. A class is a ``dict``; a colour, a file or an
            enum is as it was saved; and a reference to an object is that object's ``id``.
        tile_id: The id that the editor shows for its tile, or ``None`` if it is no tile.
        tileset: The name of that tile's tileset, or ``None``.
        layer_name: The name of its layer.
        visible: Whether it, its layer and the groups around that are all shown.
        kind: ``"rectangle"``, ``"ellipse"``, ``"capsule"``, ``"polygon"``, ``"polyline"``,
            ``"point"``, ``"text"`` or ``"tile"``.
        points: Where the vertices of a polygon or polyline lie in the map, as loaded.
    """

    id: int
    name: str
    type: str
    properties: dict[str, Any]
    tile_id: int | None
    tileset: str | None
    layer_name: str
    visible: bool
    kind: Kind
    points: tuple[tuple[float, float], ...]
    # Where a tile's picture lies or, for an object that could not be read, why it has none.
    _tile_art: TileArt | str | None = None

    def __repr__(self) -> str:
        labels = "".join(f" {label!r}" for label in (self.name, vars(self).get("type")) if label)
        return f"<MapObject {self.id}{labels}: {self.kind} at ({self.x:g}, {self.y:g})>"

    def __getstate__(self) -> object:
        if isinstance(self._tile_art, TileArt):
            return saved_state.save(self, _tile_art=self._tile_art.encode())
        return saved_state.save(self)

    def __setstate__(self, state: object) -> None:
        # No types are required, as users may assign anything to the attributes.
        if saved_state.restore(self, state) < 2:
            vars(self).update({"tile_id": None, "tileset": None} | vars(self))
        if isinstance(self._tile_art, tuple):
            try:
                self._tile_art = TileArt.decode(self._tile_art)
            except (TypeError, ValueError) as error:
                raise saved_state.damaged(self, error) from None

    def to_image(self) -> Image | None:
        """A tile's picture as a new RGBA Pillow image, or ``None`` for the other kinds.

        It is unposed and has the size of the mask as loaded, which is what ``hitmask.pygame.draw``
        takes. Its layer's opacity and tint are not applied.

        Raises:
            FormatError: The image file has gone, or has changed its shape since the map was loaded.
        """
        if isinstance(self._tile_art, TileArt):
            return self._tile_art.to_image()
        if self._tile_art is not None:
            raise FormatError(self._tile_art)
        if getattr(self, "kind", None) == "tile":
            raise FormatError(
                "this MapObject was pickled by a release that kept no pictures; "
                "load the map again, or take it from Level.tiles"
            )
        return None


class ObjectWithoutArt(MapObject):
    """A visible tile object whose tile cannot be read. Pickles name this class.

    It never becomes a whole sprite, so the core refuses to test it, where an empty mask would
    let everything pass through it in silence.
    """

    def __init__(self, position: Point, angle: float, pivot: Any = "bottomleft") -> None:
        self.position, self.angle, self.pivot, self.snap = position, angle, pivot, "round"

    def __getattr__(self, name: str) -> Any:
        if name in ("mask", "type", "properties", "tile_id", "tileset"):
            raise FormatError(f"{self!r} has no {name}: {self._tile_art}")
        return object.__getattribute__(self, name)

    def __reduce__(self) -> tuple[Any, ...]:
        try:
            return tuple(super().__reduce__())  # It has been given a mask since.
        except (TypeError, FormatError):
            return reduced(self, type(self), (self.position, self.angle, self.pivot), self.data)


def as_part(sprite: MapObject, mask: Mask, labels: Labels | None) -> MapObject:
    if sprite.mask is not mask:
        sprite.mask = mask
    if labels:
        sprite.type, sprite.properties = labels.type, plain_copy(labels.properties)
        sprite.tile_id, sprite.tileset = labels.tile_id, labels.tileset
    return sprite


def on_layer(sprite: MapObject, layer: Layer) -> MapObject:
    sprite.layer_name = layer.name
    sprite.visible &= layer.visible
    return sprite


def is_solid(sprite: MapObject) -> bool:
    """Whether an object belongs in terrain. Points and text only mark places."""
    return sprite.kind not in ("point", "text")
