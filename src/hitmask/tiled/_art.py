"""The colours of tiles. A level notes where they lie, and reads them only for a picture."""

from __future__ import annotations

import zlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from hitmask._base.errors import FormatError, LimitError
from hitmask._base.messages import safe_text
from hitmask._base.rect import Rect
from hitmask._core import Mask, Sprite, check_size, limit_text, mask_from_alpha, paint_artwork
from hitmask._documents.paths import MissingFileError
from hitmask._images import load_rgba
from hitmask.tiled._budget import MAX_PICTURE_PIXELS

# Indexed [x, y], as the core paints them. The bytes of each are red, green, blue and alpha.
Colors: TypeAlias = NDArray[np.uint32]

_RGBA = (0, 1, 2, 3)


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
    def colors(self) -> Colors:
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
        return _from_rgba(rgba)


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

    def colors(self) -> Colors:
        """The whole tile, whatever `frame` is. It may be a view of the image: do not write."""
        left, top, width, height = self.part
        colors = self.image.colors[left : left + width, top : top + height]
        if (width, height) != self.size:
            scale = self.size[0] / width, self.size[1] / height
            stretched = blank(*self.size, f"a tile of {self.image.name}")
            paint(stretched, (0, 0), Sprite(Mask.rect(width, height), scale=scale), colors)
            colors = stretched
        return colors.T if self.transposed else colors

    def to_image(self) -> Image.Image:
        left, top, width, height = self.frame
        picture = blank(width, height, f"a tile of {self.image.name}")
        colors = self.colors()
        picture[-left : colors.shape[0] - left, -top : colors.shape[1] - top] = colors
        return as_image(picture)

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
    if width * height > MAX_PICTURE_PIXELS:
        raise LimitError(
            f"the picture of {name} would be {width} by {height} pixels; "
            f"the limit is {limit_text(MAX_PICTURE_PIXELS)} in all{cure}"
        )
    check_size(width, height, f"the picture of {name}")


def blank(width: int, height: int, name: str) -> Colors:
    """A clear picture, whose rows follow one another in memory."""
    check_picture_size(width, height, name)
    return np.zeros((height, width), np.uint32).T


def paint(
    canvas: Colors, corner: tuple[int, int], sprite: Sprite, colors: Colors, opacity: int = 255
) -> None:
    """Blend `colors` over a sprite's footprint. The top-left of `canvas` is at `corner`."""
    paint_artwork(sprite, colors, _RGBA, opacity, canvas, _RGBA, corner)


def tinted(colors: Colors, tint: tuple[float, ...]) -> Colors:
    """Multiplied by red, green and blue factors. As in the editor, white shows through first."""
    picture = as_image(colors)
    result = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
    result = result.point([round(level * factor) for factor in (*tint, 1) for level in range(256)])
    result.putalpha(picture.getchannel("A"))
    return _from_rgba(np.asarray(result))


def _from_rgba(rgba: NDArray[np.uint8]) -> Colors:
    return np.ascontiguousarray(rgba).view(np.uint32)[..., 0].T


def as_image(colors: Colors) -> Image.Image:
    """It shares their memory if `blank` made them."""
    return Image.fromarray(np.ascontiguousarray(colors.T)[..., None].view(np.uint8))
