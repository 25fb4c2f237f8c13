"""Drawing the frames of an Aseprite file, with Aseprite's own rounding.

A blend mode changes colours but never alpha. So a mask is drawn from alpha alone, which is right
under every mode and several times as quick.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from hitmask._base.errors import FormatError, LimitError
from hitmask._base.messages import brief
from hitmask._base.rect import Rect
from hitmask._core import limit_text
from hitmask._images.aseprite.cels import CelReader
from hitmask._images.aseprite.document import GRAY, INDEXED, RGBA, Cel, Document, Layer
from hitmask._images.blending import MODES, blend, overlap
from hitmask._images.padded import MAX_PAINTED_PIXELS, Padded, painted_box
from hitmask._images.pixels import BATCH_PIXELS, Bytes, OnDemand, gray_palette

MAX_BLENDED_PIXELS = 2**30
_COLOR_COST = 4  # Blending RGBA takes this many times as long as blending alpha.
_MODE_COST = 3  # And this many times as long again, in a mode other than Normal.

_BLEND_MODES = (
    "normal", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge", "color-burn",
    "hard-light", "soft-light", "difference", "exclusion", "hue", "saturation", "color",
    "luminosity", "add", "subtract", "divide",
)  # fmt: skip


class _Part(NamedTuple):
    """A cel, or a group that is drawn apart and then blended as one picture."""

    layer: Layer
    box: Rect
    content: Cel | list[_Part]
    z_index: int = 0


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
        document, parts = self.document, self._parts(number)
        box = painted_box((part.box for part in parts), document.size, document.name)

        def paint(channels: int) -> Bytes:
            self.check_cost([number], in_color=channels == RGBA)
            return self._paint(parts, box, number, channels)

        palettes = {INDEXED: document.frames[number].palette, GRAY: gray_palette()}
        palette = palettes.get(document.pixel_bytes)
        painting = OnDemand(box[2:], lambda: paint(1)[..., 0], lambda: paint(RGBA), palette)
        return Padded(painting, box, document.size)

    def content(self, number: int) -> Hashable:
        """Equal for frames that are drawn alike, as those of linked cels are."""
        frame = self.document.frames[number]
        return id(frame.palette), *(cel for cel in frame.cels.values() if cel.layer in self._shown)

    def check_cost(self, numbers: Iterable[int], *, in_color: bool = False) -> None:
        """Refuse frames that would take too long. A few bytes can link to a huge cel again."""
        total, limit = 0, MAX_BLENDED_PIXELS // (_COLOR_COST if in_color else 1)
        for number in numbers:
            total += sum(self._cost(part, in_color) for part in self._parts(number))
            if total > limit:
                raise LimitError(
                    f"{self.document.name} has too many pixels in its cels by frame {number}; "
                    f"the limit is {limit_text(limit)}, so choose fewer layers, or export a sheet"
                )

    def _cost(self, part: _Part, in_color: bool) -> int:
        factor = _MODE_COST if in_color and part.layer.blend_mode else 1
        if isinstance(part.content, Cel):
            return factor * self._cels.cost(part.content)
        inside = sum(self._cost(each, in_color) for each in part.content)
        return factor * part.box.width * part.box.height + inside

    def _paint(self, parts: list[_Part], box: Rect, number: int, channels: int) -> Bytes:
        """A box of the canvas, with the parts blended from the first to the last."""
        canvas = np.zeros((box.height, box.width, channels), np.uint8)
        for layer, place, content, _ in parts:
            mode = self._mode(layer, number) if channels == RGBA else "normal"
            opacity = layer.opacity
            if isinstance(content, Cel):
                opacity = round(opacity * content.opacity / 255)
                bands = self._cels.bands(content, self.document.frames[number].palette, channels)
            else:
                bands = iter([(place.y, self._paint(content, place, number, channels))])
            step = max(1, BATCH_PIXELS // place.width)
            for top, band in bands:
                under, over = overlap(canvas, band, place.x - box.x, top - box.y)
                for y in range(0, len(under), step):
                    blend(under[y : y + step], over[y : y + step], opacity, mode, as_aseprite=True)
        return canvas

    def _parts(self, number: int) -> list[_Part]:
        """What shows in a frame, from the bottom up."""
        cels = (
            cel for cel in self.document.frames[number].cels.values() if cel.layer in self._shown
        )
        parts = (_Part(cel.layer, self._cels.box(cel), cel, cel.z_index) for cel in cels)
        return self._grouped([p for p in parts if p.box.intersects((0, 0, *self.document.size))], 0)

    def _grouped(self, cels: list[_Part], depth: int) -> list[_Part]:
        """The parts of the one group, at this depth, that holds all these cels."""
        document, parts = self.document, list[_Part]()
        members: dict[Layer, list[_Part]] = defaultdict(list)
        for cel in cels:
            outer = [*cel.layer.lineage()][-1 - depth] if document.composites_groups else cel.layer
            (members[outer] if outer.is_group else parts).append(cel)
        for group, inside in members.items():
            box = painted_box((cel.box for cel in inside), document.size, document.name)
            parts.append(_Part(group, box, self._grouped(inside, depth + 1)))
        # The specification's order: by layer index plus z-index, and for a tie by z-index.
        return sorted(parts, key=lambda part: (part.layer.index + part.z_index, part.z_index))

    def _mode(self, layer: Layer, number: int) -> str:
        mode = layer.blend_mode
        name = _BLEND_MODES[mode] if mode < len(_BLEND_MODES) else f"number {mode}"
        if name not in MODES:
            raise FormatError(
                f"{self.document.name}, frame {number}: the layer {brief(layer.path)} has the "
                f"blend mode {name}, which hitmask cannot draw for a picture or a colour key; in "
                "Aseprite, merge the layer down or export a sheet, or leave it out of layers="
            )
        return name
