"""Drawing the frames of an Aseprite file, with Aseprite's own rounding.

A blend mode changes colours but never alpha. So a mask is drawn from alpha alone, which is right
under every mode and several times as quick.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hitmask._base.errors import FormatError, LimitError
from hitmask._base.messages import brief
from hitmask._base.rect import Rect
from hitmask._core import limit_text
from hitmask._images.aseprite.cels import CelReader
from hitmask._images.aseprite.document import GRAY, INDEXED, RGBA, Cel, Document, Layer
from hitmask._images.keys import Color, Key
from hitmask._images.padded import MAX_PAINTED_PIXELS, Padded, check_painted, painted_box
from hitmask._images.pixels import BATCH_PIXELS, Bytes, Packed, gray_palette

MAX_BLENDED_PIXELS = 2**30
_COLOR_COST = 4  # Blending RGBA takes this many times as long as blending alpha.

_BLEND_MODES = (
    "Normal", "Multiply", "Screen", "Overlay", "Darken", "Lighten", "Color Dodge", "Color Burn",
    "Hard Light", "Soft Light", "Difference", "Exclusion", "Hue", "Saturation", "Color",
    "Luminosity", "Addition", "Subtract", "Divide",
)  # fmt: skip


class _Group(NamedTuple):
    """A group that is drawn apart, and then blended as one picture."""

    layer: Layer
    box: Rect
    parts: tuple[Cel | _Group, ...]


class Renderer:
    """Draws some layers of a document: those with these names, or else the visible ones."""

    def __init__(self, document: Document, layers: Sequence[str] | None = None) -> None:
        self.document = document
        self._shown = document.shown_layers(layers)
        self._cels = CelReader(document)
        tilesets = (each.raster for each in document.tilesets.values() if each.raster)
        if (area := sum(each.width * each.height for each in tilesets)) > MAX_PAINTED_PIXELS:
            raise LimitError(
                f"{document.name} has {area:,} pixels in its tilesets; "
                f"the limit is {limit_text(MAX_PAINTED_PIXELS)}"
            )

    def frame(self, number: int) -> Padded:
        """A frame's pixels, which are drawn when they are read."""
        parts = self._parts(number)
        box = self._box_around(parts)
        return Padded(_Painting(self, number, parts, box), box, self.document.size)

    def content(self, number: int) -> Hashable:
        """Equal for frames that are drawn alike, as those of linked cels are."""
        frame = self.document.frames[number]
        return id(frame.palette), *(cel for cel in frame.cels.values() if cel.layer in self._shown)

    def check_cost(self, numbers: Iterable[int], *, in_color: bool = False) -> None:
        """Refuse frames that would take too long. A few bytes can link to a huge cel again."""
        total, limit = 0, MAX_BLENDED_PIXELS // (_COLOR_COST if in_color else 1)
        for number in numbers:
            for part in _descendants(self._parts(number)):
                if isinstance(part, Cel):
                    total += self._cels.cost(part)
                else:
                    total += part.box.width * part.box.height
            if total > limit:
                raise LimitError(
                    f"{self.document.name} has too many pixels in its cels by frame {number}; "
                    f"the limit is {limit_text(limit)}, so choose fewer layers, or export a sheet"
                )

    def paint(self, parts: Sequence[Cel | _Group], box: Rect, number: int, channels: int) -> Bytes:
        """A box of the canvas, with the parts blended from the first to the last."""
        canvas = np.zeros((box.height, box.width, channels), np.uint8)
        for part in parts:
            if channels == RGBA:
                self._require_normal(part.layer, number)
            opacity, left = part.layer.opacity, self._box(part).x
            if isinstance(part, Cel):
                opacity = int(_times(np.array([opacity]), part.opacity)[0])
                bands = self._cels.bands(part, self.document.frames[number].palette, channels)
            else:
                bands = iter([(part.box.y, self.paint(part.parts, part.box, number, channels))])
            for top, band in _in_batches(bands):
                _blend(canvas, band, left - box.x, top - box.y, opacity)
        return canvas

    def _parts(self, number: int) -> tuple[Cel | _Group, ...]:
        """What shows in a frame, from the bottom up."""
        canvas = 0, 0, *self.document.size
        cels = [
            cel
            for cel in self.document.frames[number].cels.values()
            if cel.layer in self._shown and self._cels.box(cel).intersects(canvas)
        ]
        return self._grouped(cels, 0)

    def _grouped(self, cels: list[Cel], depth: int) -> tuple[Cel | _Group, ...]:
        """The parts of the one group, at this depth, that holds all these cels."""
        parts: list[Cel | _Group] = []
        groups: dict[Layer, list[Cel]] = defaultdict(list)
        for cel in cels:
            outer = [*cel.layer.lineage()][::-1][depth] if self.document.composites_groups else None
            if outer and outer.is_group:
                groups[outer].append(cel)
            else:
                parts.append(cel)
        for layer, members in groups.items():
            inner = self._grouped(members, depth + 1)
            parts.append(_Group(layer, self._box_around(inner), inner))
        return tuple(sorted(parts, key=_order))

    def _box(self, part: Cel | _Group) -> Rect:
        return self._cels.box(part) if isinstance(part, Cel) else part.box

    def _box_around(self, parts: Iterable[Cel | _Group]) -> Rect:
        box = painted_box(map(self._box, parts), self.document.size)
        check_painted(box, self.document.name)
        return box

    def _require_normal(self, layer: Layer, number: int) -> None:
        if mode := layer.blend_mode:
            name = _BLEND_MODES[mode] if mode < len(_BLEND_MODES) else f"number {mode}"
            raise FormatError(
                f"{self.document.name}, frame {number}: the layer {brief(layer.path)} has the "
                f"blend mode {name}, and a picture or a colour key needs Normal; in Aseprite, "
                "merge the layer down or export a sheet, or leave it out of layers="
            )


class _Painting:
    """The `Pixels` of the part of a frame that its cels cover."""

    def __init__(
        self, renderer: Renderer, number: int, parts: Sequence[Cel | _Group], box: Rect
    ) -> None:
        self._renderer, self._number, self._parts, self._box = renderer, number, parts, box
        self.size = box.width, box.height

    def color_of(self, key: Key) -> Color | None:
        return None if key is None else self._colors.color_of(key)

    def alpha(self, key: Key) -> Bytes:
        return self._paint(1)[..., 0] if key is None else self._colors.alpha(key)

    def rgba(self, key: Key) -> Bytes:
        return self._paint(RGBA) if key is None else self._colors.rgba(key)

    @cached_property
    def _colors(self) -> Packed:
        document = self._renderer.document
        pixels = Packed.from_rgba(self._paint(RGBA))
        palettes = {INDEXED: document.frames[self._number].palette, GRAY: gray_palette()}
        pixels.palette = palettes.get(document.pixel_bytes)
        return pixels

    def _paint(self, channels: int) -> Bytes:
        self._renderer.check_cost([self._number], in_color=channels == RGBA)
        return self._renderer.paint(self._parts, self._box, self._number, channels)


def _order(part: Cel | _Group) -> tuple[int, int]:
    """The specification's order: by layer index plus z-index, and for a tie by z-index."""
    z_index = part.z_index if isinstance(part, Cel) else 0
    return part.layer.index + z_index, z_index


def _descendants(parts: Iterable[Cel | _Group]) -> Iterator[Cel | _Group]:
    for part in parts:
        yield part
        if isinstance(part, _Group):
            yield from _descendants(part.parts)


def _in_batches(bands: Iterable[tuple[int, Bytes]]) -> Iterator[tuple[int, Bytes]]:
    for top, band in bands:
        step = max(1, BATCH_PIXELS // band.shape[1])
        yield from ((top + y, band[y : y + step]) for y in range(0, len(band), step))


def _blend(canvas: Bytes, picture: Bytes, x: int, y: int, opacity: int) -> None:
    """The Porter-Duff "over" operator, in place, with the picture's top-left at (x, y)."""
    picture = picture[max(-y, 0) :, max(-x, 0) :]
    under = canvas[max(y, 0) :, max(x, 0) :][: picture.shape[0], : picture.shape[1]]
    over = picture[: under.shape[0], : under.shape[1]]
    alpha = over[..., -1].astype(np.uint16)
    if opacity < 255:
        alpha = _times(alpha, opacity)
    total = alpha + under[..., -1] - _times(alpha, under[..., -1])
    if canvas.shape[2] == RGBA:
        if ((alpha > 0) & (alpha < total)).any():
            below = under.astype(np.float32)
            shift = (over - below) * alpha[..., None] / np.maximum(total, 1)[..., None]
            under[...] = below + np.trunc(shift)
        else:  # the usual case, and many times as quick
            np.copyto(under.view(np.uint32), over.view(np.uint32), where=alpha[..., None] > 0)
    under[..., -1] = total


def _times(wide: NDArray[Any], factor: Bytes | int) -> NDArray[Any]:
    """The product of levels from 0 to 255, rounded. The first array has room for 16 bits."""
    product = wide * factor + 128
    return np.asarray(product + (product >> 8) >> 8)
