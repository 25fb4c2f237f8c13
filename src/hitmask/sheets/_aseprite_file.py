"""One of Aseprite's own files as a sheet."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import cached_property

from hitmask._core import Mask
from hitmask._images import aseprite
from hitmask._images.keys import Color, Key
from hitmask._images.pixels import Bytes
from hitmask.sheets._animation import WHOLE_ANIMATION, Animation
from hitmask.sheets._frame import DEFAULT_DURATION, Frame
from hitmask.sheets._limits import check_count, check_pixels, mask_cost
from hitmask.sheets._sheet import Sheet, _ByName
from hitmask.sheets._tags_and_slices import Track, animation, distinct_names, sliced


class AsepriteFile:
    def __init__(self, data: bytes, name: str, layers: Sequence[str] | None, key: Key) -> None:
        self._document = aseprite.parse(data, name)
        self._renderer = aseprite.Renderer(self._document, layers)
        self._key = key

    def sheet(self, threshold: int) -> Sheet:
        document = self._document
        count = len(document.frames)
        tagged = sum(len(range(count)[tag.first : tag.last + 1]) for tag in document.tags)
        check_count(tagged, "frames in its tags", document.name)
        check_count(len(document.slices) * count, "slices over all its frames", document.name)
        tracks = [Track(keys) for keys in document.slices]
        named_tracks = dict(zip(distinct_names(tracks), tracks, strict=True))
        frames = []
        for index, mask in enumerate(self._masks(threshold)):
            seconds = document.frames[index].milliseconds / 1000 or DEFAULT_DURATION
            keys = {name: track.at(index) for name, track in named_tracks.items()}
            frames.append(sliced(Frame(str(index), index, mask, seconds), keys))
        if not document.tags:
            return Sheet(frames, {WHOLE_ANIMATION: Animation(frames)})
        animations = _ByName[Animation]()
        for name, tag in zip(distinct_names(document.tags), document.tags, strict=True):
            if tag.first <= tag.last < count:
                played = frames[tag.first : tag.last + 1]
                animations[name] = animation(tag, played)
            else:
                animations.withhold(
                    name,
                    f"{document.name}: the tag {name!r} runs from frame {tag.first} to "
                    f"{tag.last}, and the last frame is {count - 1}; set its range in Aseprite",
                )
        return Sheet(frames, animations)

    def picture(self, index: int) -> Bytes:
        return self._renderer.frame(index).rgba(self._color)

    @cached_property
    def _color(self) -> Color | None:
        """The key's colour in the first frame. Later ones may cover the corner."""
        return None if self._key is None else self._renderer.frame(0).color_of(self._key)

    def _masks(self, threshold: int) -> list[Mask]:
        """The mask of each frame. Frames that are drawn alike share one."""
        renderer, document = self._renderer, self._document
        first_with: dict[Hashable, int] = {}
        firsts = [
            first_with.setdefault(renderer.content(index), index)
            for index in range(len(document.frames))
        ]
        check_pixels(len(first_with) * mask_cost(document.size), document.name)
        renderer.check_cost(first_with.values(), in_color=self._key is not None)
        masks = {i: renderer.frame(i).mask(self._color, threshold) for i in first_with.values()}
        return [masks[first] for first in firsts]
