"""The layouts that pictures are read into, and how a colour key applies to each."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hitmask._base.room import check_room
from hitmask._images.keys import Color, Key, require_palette

Bytes: TypeAlias = NDArray[np.uint8]
Words: TypeAlias = NDArray[np.unsignedinteger[Any]]

_WHOLE_BYTES = (0xFF, 0xFF00, 0xFF0000, 0xFF000000)
BATCH_PIXELS = 2**16  # few enough that a batch's temporary arrays stay in the CPU's cache


class Pixels(Protocol):
    """A picture, as each decoder gives it."""

    @property
    def size(self) -> tuple[int, int]: ...

    def color_of(self, key: Key) -> Color | None:
        """The colour that a key stands for. A corner that is already clear stands for none."""

    def alpha(self, key: Key) -> Bytes:
        """``[y, x]``, with 0 where the colour is the key. It may be a view: do not write to it."""

    def rgba(self, key: Key) -> Bytes:
        """A new ``[y, x, 4]`` array, with that alpha."""


@dataclass
class Indexed:
    """One byte for each pixel, which picks a row of a ``[256, 4]`` RGBA palette.

    ``default_key`` is the background of a bitmap, for when the caller names none.
    """

    indices: Bytes
    palette: Bytes
    default_key: Key = None

    @property
    def size(self) -> tuple[int, int]:
        return self.indices.shape[1], self.indices.shape[0]

    def color_of(self, key: Key) -> Color | None:
        if key == "corner":
            if not self.indices.size or not self.palette[self.indices[0, 0], 3]:
                return None
            key = int(self.indices[0, 0])
        return _entry(self.palette, key) if isinstance(key, int) else key

    def alpha(self, key: Key) -> Bytes:
        table = self._keyed_palette(key)[:, 3].tobytes()
        # Several times as fast as NumPy's look-up, which first widens every index.
        alpha = self.indices.tobytes().translate(table)
        return np.frombuffer(alpha, np.uint8).reshape(self.indices.shape)

    def rgba(self, key: Key) -> Bytes:
        check_room(*self.size, 4)
        return self._keyed_palette(key)[self.indices]

    def _keyed_palette(self, key: Key) -> Bytes:
        key = self.default_key if key is None else key
        palette = self.palette.copy()
        if isinstance(key, int):
            palette[key, 3] = 0
        elif color := self.color_of(key):
            palette[(palette[:, :3] == color).all(axis=1), 3] = 0
        return palette


@dataclass
class Packed:
    """One little-endian word for each pixel, with the channels in the bits that ``fields`` marks.

    ::

        word       aaaa rrrr gggg bbbb
        fields[0]  0000 1111 0000 0000    red; then green, blue and alpha

    An alpha field of 0 means opaque. ``own_key`` is a colour that the source itself calls clear.
    ``palette`` is the one that the colours came from, if any.
    """

    words: Words
    fields: tuple[int, ...] = _WHOLE_BYTES
    own_key: Color | None = None
    palette: Bytes | None = None

    def __post_init__(self) -> None:
        # Colours are compared at 8 bits a channel, so the rest of a wider field plays no part.
        self.fields = (*map(_top_byte, self.fields[:3]), self.fields[3])

    @classmethod
    def from_rgba(cls, rgba: Bytes, palette: Bytes | None = None) -> Packed:
        return cls(np.ascontiguousarray(rgba).view("<u4")[..., 0], palette=palette)

    @property
    def size(self) -> tuple[int, int]:
        return self.words.shape[1], self.words.shape[0]

    def color_of(self, key: Key) -> Color | None:
        if isinstance(key, int) and self.palette is not None:
            return _entry(self.palette, key)
        require_palette(key)
        if key != "corner":
            return key if isinstance(key, tuple) else None
        corner = Packed(self.words[:1, :1], self.fields, self.own_key).rgba(None).reshape(-1, 4)
        return _entry(corner, 0) if corner[:, 3].any() else None

    def alpha(self, key: Key) -> Bytes:
        keys = {self._pack(color) for color in (self.own_key, self.color_of(key)) if color}
        red, green, blue, opacity = self.fields
        if not keys:
            return _channel(self.words, opacity, absent=255)
        width, height = self.size
        alpha = np.empty((height, width), np.uint8)
        rows = max(1, BATCH_PIXELS // max(1, width))
        for top in range(0, height, rows):
            words, batch = self.words[top : top + rows], alpha[top : top + rows]
            colors = words & (red | green | blue)
            batch[...] = _channel(words, opacity, absent=255) if opacity else 255
            for packed in keys:
                batch *= (colors != packed).view(np.uint8)
        return alpha

    def rgba(self, key: Key) -> Bytes:
        check_room(*self.size, 4)
        colors = [_channel(self.words, field, absent=0) for field in self.fields[:3]]
        return np.stack([*colors, self.alpha(key)], axis=-1)

    def _pack(self, color: Color) -> int:
        """The word that holds a colour. A field of under 8 bits takes its channel's top bits."""
        return sum(
            (value * 0x01010101) >> (32 - field.bit_count()) << _shift(field)
            for value, field in zip(color, self.fields, strict=False)
            if field
        )


@dataclass
class OnDemand:
    """A picture whose alpha is quicker to get than its colours, which a mask seldom needs."""

    size: tuple[int, int]
    get_alpha: Callable[[], Bytes]
    get_rgba: Callable[[], Bytes]
    palette: Bytes | None = None

    def color_of(self, key: Key) -> Color | None:
        return None if key is None else self._colors.color_of(key)

    def alpha(self, key: Key) -> Bytes:
        return self.get_alpha() if key is None else self._colors.alpha(key)

    def rgba(self, key: Key) -> Bytes:
        return self.get_rgba().copy() if key is None else self._colors.rgba(key)

    @cached_property
    def _colors(self) -> Packed:
        return Packed.from_rgba(self.get_rgba(), self.palette)


def gray_palette(levels: int = 256) -> Bytes:
    """An opaque palette whose first ``levels`` entries run evenly from black to white."""
    palette = np.full((256, 4), 255, np.uint8)
    palette[:levels, :3] = (np.arange(levels) * 255 // (levels - 1))[:, None]
    return palette


def reduce_alpha(high: Bytes, low: Bytes) -> Bytes:
    """16-bit alpha as 8 bits, in which only zero becomes zero."""
    return np.maximum(high, np.minimum(low, 1))


def _entry(palette: Bytes, index: int) -> Color:
    red, green, blue, _ = palette[index].tolist()
    return red, green, blue


def _shift(field: int) -> int:
    """How many bits lie below a field."""
    return field.bit_length() - field.bit_count()


def _top_byte(field: int) -> int:
    """A field without what lies below its highest 8 bits."""
    return field & -1 << max(field.bit_length() - 8, 0)


def _channel(words: Words, field: int, *, absent: int) -> Bytes:
    """One field of every word, from 0 to 255. It is a view if the field is a whole byte."""
    if not field:
        return np.full(words.shape, absent, np.uint8)
    if field in _WHOLE_BYTES:
        return words[..., None].view(np.uint8)[..., _WHOLE_BYTES.index(field)]
    bits = field.bit_count()
    values = (words & field) >> _shift(field)
    if bits > 8:
        return reduce_alpha((values >> (bits - 8)).astype(np.uint8), (values != 0).view(np.uint8))
    return np.asarray(values * 255 // (2**bits - 1), np.uint8)
