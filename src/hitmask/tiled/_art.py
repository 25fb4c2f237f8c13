"""The colours of tiles. A level notes where they lie, and reads them only for a picture."""

from __future__ import annotations

import zlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from hitmask._base.errors import FormatError, LimitError
from hitmask._base.messages import safe_text
from hitmask._base.rect import Rect
from hitmask._core import MAX_SIDE, Mask, Sprite, limit_text, mask_from_alpha
from hitmask._documents.paths import MissingFileError
from hitmask._images import load_rgba
from hitmask.tiled._brush import posed
from hitmask.tiled._budget import MAX_PICTURE_PIXELS


@dataclass(frozen=True)
class SourceImage:
    """An image file, or the bytes of an embedded one, and what its mask was when the map loaded."""

    source: Path | bytes
    colorkey: tuple[int, ...] | None
    threshold: int
    size: tuple[int, int]
    checksum: int

    @property
    def name(self) -> str:
        return safe_text(self.source) if isinstance(self.source, Path) else "an embedded image"

    @cached_property
    def rgba(self) -> NDArray[np.uint8]:
        check_picture_size(*self.size, self.name)
        try:
            rgba = load_rgba(self.source, self.colorkey)
        except FileNotFoundError:
            raise MissingFileError(
                f"cannot find the image {self.name}: a level keeps only its mask, "
                "and reads the file again for a picture"
            ) from None
        mask = mask_from_alpha(rgba[..., 3], self.threshold)
        if (mask.size, checksum(mask)) != (self.size, self.checksum):
            raise FormatError(
                f"{self.name} has changed since the map was loaded, and no longer matches its "
                "mask; load the map again"
            )
        return rgba


def checksum(mask: Mask) -> int:
    return zlib.crc32(mask.to_bits())


# Objects are unpickled and copied one by one. This lets them share their decoded images again.
_restored: WeakValueDictionary[object, SourceImage] = WeakValueDictionary()


class TileArt(NamedTuple):
    """The steps from an image to the picture that goes with a tile's mask, in their order."""

    image: SourceImage
    part: Rect
    # The first frame of an animation is stretched to the size of its tile.
    size: tuple[int, int]
    transposed: bool
    # What the mask covers. Collision shapes can reach beyond their tile.
    frame: Rect

    @classmethod
    def of(cls, image: SourceImage, part: Rect, size: tuple[int, int]) -> TileArt:
        return cls(image, part, size, False, Rect(0, 0, *size))

    def to_image(self) -> Image.Image:
        check_picture_size(self.frame.width, self.frame.height, f"a tile of {self.image.name}")
        part = self.part
        tile = Image.fromarray(self.image.rgba[part.top : part.bottom, part.left : part.right])
        if tile.size != self.size:
            scale = self.size[0] / part.width, self.size[1] / part.height
            sprite = Sprite(Mask.rect(*tile.size), scale=scale)
            tile = posed(tile, sprite, Rect(0, 0, *self.size))
        if self.transposed:
            tile = tile.transpose(Image.Transpose.TRANSPOSE)
        picture = Image.new("RGBA", self.frame[2:])
        picture.paste(tile, (-self.frame.x, -self.frame.y))
        return picture

    def encode(self) -> tuple[Any, ...]:
        """Built-in values for a pickle. A change to them needs a new format version."""
        image = self.image
        source = image.source.as_posix() if isinstance(image.source, Path) else image.source
        key = source, image.colorkey, image.threshold, image.size, image.checksum
        return key, tuple(self.part), self.size, self.transposed, tuple(self.frame)

    @classmethod
    def decode(cls, saved: Any) -> TileArt:
        key, part, (width, height), transposed, frame = saved
        source, *rest = key
        image = SourceImage(source if isinstance(source, bytes) else Path(source), *rest)
        image = _restored.setdefault(key, image)
        return cls(image, Rect(*part), (width, height), transposed, Rect(*frame))


def check_picture_size(width: int, height: int, name: str, cure: str = "") -> None:
    if width * height > MAX_PICTURE_PIXELS or max(width, height) > MAX_SIDE:
        raise LimitError(
            f"the picture of {name} would be {width} by {height} pixels; the limit is "
            f"{limit_text(MAX_SIDE)} a side and {limit_text(MAX_PICTURE_PIXELS)} in all{cure}"
        )
