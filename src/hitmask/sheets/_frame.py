"""One frame of a sheet, and the named areas on it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Integral, Real

from PIL.Image import Image

from hitmask._base.errors import Error
from hitmask._base.rect import Rect
from hitmask._core import Mask
from hitmask._documents import saved_state
from hitmask.sheets._source import Source

DEFAULT_DURATION = 0.1


@dataclass(frozen=True)
class Slice:
    """A named area of one frame, such as where a blow lands or where a body can be hurt.

    Attributes:
        rect: Its box, measured from the frame's top-left. It can reach outside the frame.
        pivot: Its pivot, also measured from the frame's top-left, or ``None``.
    """

    rect: Rect
    pivot: tuple[float, float] | None
    _frame_size: tuple[int, int] = field(repr=False)

    @cached_property
    def mask(self) -> Mask:
        """A mask of the frame's size that is solid inside ``rect``.

        A sprite of it takes the same position, pivot, flips and angle as a sprite of the frame.
        ``slice.mask & frame.mask`` keeps only the artwork's own pixels.
        """
        width, height = self._frame_size
        inside = self.rect.intersection((0, 0, width, height)) or Rect(0, 0, 0, 0)
        box = Mask.rect(inside.width, inside.height)
        return box.crop((-inside.x, -inside.y, width, height))

    def __getstate__(self) -> object:
        return saved_state.save(self, without=["mask"])

    def __setstate__(self, state: object) -> None:
        saved_state.restore(self, state, rect=Rect, pivot=object, _frame_size=tuple)


@dataclass(frozen=True)
class Frame:
    """A mask, with what its file says about it.

    Attributes:
        name: Its name in the file, or its index as text if the file has no names.
        index: Its place in the sheet, from 0.
        mask: Its solid pixels, upright and untrimmed.
        duration: How long it shows, in seconds. It is 0.1 if the file says 0, or nothing.
        pivot: A point in pixels from its top-left, as ``Sprite`` takes it, or ``None``. It is
            TexturePacker's pivot or anchor, Sparrow's, or that of the first slice that has one.
        slices: The areas that show on this frame, by name. For one that an export leaves in doubt,
            ``in`` and ``get`` raise ``FormatError`` too, so that no blow misses in silence.
    """

    name: str
    index: int
    mask: Mask
    duration: float = DEFAULT_DURATION
    pivot: tuple[float, float] | None = None
    slices: Mapping[str, Slice] = field(default_factory=dict, hash=False)
    # It repeats the index and mask as loaded, since `dataclasses.replace` can change the fields.
    _picture: tuple[Source, int, Mask] | None = field(
        default=None, repr=False, compare=False, kw_only=True
    )

    def to_image(self) -> Image:
        """A new RGBA Pillow image of the frame: upright, untrimmed, and of its mask's size.

        A colour key is turned to alpha. The sheet's files are read again for its first picture.

        Raises:
            FileNotFoundError: One of those files has gone.
            FormatError: It has changed so that it no longer gives this mask, or an Aseprite
                layer has the blend mode Hue, Saturation, Color or Luminosity.
            Error: The frame was made by hand, or comes from a pickle that names no files.
        """
        if self._picture is None:
            raise Error(
                f"the frame {self.name!r} has no picture: it was made by hand, or pickled by a "
                "release that had no pictures; load its sheet from the file again"
            )
        source, index, mask = self._picture
        return source.picture(index, mask)

    def __getstate__(self) -> object:
        return saved_state.save(self)

    def __setstate__(self, state: object) -> None:
        saved_state.restore(
            self,
            state,
            name=str,
            index=Integral,
            mask=Mask,
            duration=Real,
            pivot=object,
            slices=Mapping,
        )
