"""The objects of a map, as sprites."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from hitmask._base.errors import FormatError
from hitmask._core import Sprite
from hitmask._documents import saved_state
from hitmask.tiled._art import TileArt
from hitmask.tiled._layer import Layer
from hitmask.tiled._rasterize import Kind

if TYPE_CHECKING:
    from PIL.Image import Image


class MapObject(Sprite):
    """An object or placed tile of a map: a `Sprite` that also knows what the editor knew about it.

    Its ``position`` is the one that the editor shows, plus its layer's offset, and its ``pivot``
    is that point. What it leaves unsaid comes from its template, then from its tile. A tile of a
    tile layer has the bottom-left corner of its cell as its position, and 0 as its ``id``.

    Attributes:
        id: Its number, by which an object property refers to it.
        name: Its name, or ``""``.
        type: Its class in the editor, or ``""``.
        properties: Its custom properties by name.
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
    layer_name: str
    visible: bool
    kind: Kind
    points: tuple[tuple[float, float], ...]
    # Where a tile's picture lies or, for a hidden object that could not be read, why it has none.
    _tile_art: TileArt | str | None = None

    def __repr__(self) -> str:
        labels = "".join(f" {label!r}" for label in (self.name, self.type) if label)
        return f"<MapObject {self.id}{labels}: {self.kind} at ({self.x:g}, {self.y:g})>"

    def __getstate__(self) -> object:
        if isinstance(self._tile_art, TileArt):
            return saved_state.save(self, _tile_art=self._tile_art.encode())
        return saved_state.save(self)

    def __setstate__(self, state: object) -> None:
        saved_state.restore(self, state)  # Users may assign anything to the attributes.
        if isinstance(self._tile_art, tuple):
            try:
                self._tile_art = TileArt.decode(self._tile_art)
            except (TypeError, ValueError) as error:
                raise saved_state.damaged(self, error) from None

    def to_image(self) -> Image | None:
        """A tile's picture as a new RGBA Pillow image, or ``None`` for the other kinds.

        It is unposed and has the size of the mask as loaded, which is what `hitmask.pygame.draw`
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


def on_layer(sprite: MapObject, layer: Layer) -> MapObject:
    sprite.layer_name = layer.name
    sprite.visible &= layer.visible
    return sprite


def is_solid(sprite: MapObject) -> bool:
    """Whether an object belongs in terrain. Points and text only mark places."""
    return sprite.kind not in ("point", "text")
