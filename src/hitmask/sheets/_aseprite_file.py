"""One of Aseprite's own files as a sheet."""

from collections.abc import Hashable, Sequence
from functools import cached_property

from hitmask._base.mask_size import mask_cost
from hitmask._core import Mask
from hitmask._images import aseprite
from hitmask._images.keys import Color, Key
from hitmask._images.pixels import Bytes
from hitmask.sheets._draft import WHOLE_ANIMATION, Clip, Draft, FrameDraft, Refusal, distinct
from hitmask.sheets._limits import check_count, check_pixels
from hitmask.sheets._tags_and_slices import Track, clip


class AsepriteFile:
    def __init__(self, data: bytes, name: str, layers: Sequence[str] | None, key: Key) -> None:
        self._document = aseprite.parse(data, name)
        self._renderer = aseprite.Renderer(self._document, layers)
        self._key = key

    def draft(self, threshold: int) -> Draft:
        document = self._document
        count = len(document.frames)
        tagged = sum(len(range(count)[tag.first : tag.last + 1]) for tag in document.tags)
        check_count(tagged, "frames in its tags", document.name)
        check_count(len(document.slices) * count, "slices over all its frames", document.name)
        names = distinct([keys.name for keys in document.slices])
        tracks = dict(zip(names, map(Track, document.slices), strict=True))
        draft = Draft([], {} if document.tags else {WHOLE_ANIMATION: Clip(range(count))})
        for index, mask in enumerate(self._masks(threshold)):
            frame = FrameDraft(mask, duration=document.frames[index].milliseconds / 1000)
            frame.slices = {name: key for name, each in tracks.items() if (key := each.at(index))}
            draft.frames.append(frame)
        names = distinct([tag.name for tag in document.tags])
        for name, tag in zip(names, document.tags, strict=True):
            if tag.first <= tag.last < count:
                draft.clips[name] = clip(tag, range(tag.first, tag.last + 1))
            else:
                draft.clips[name] = Refusal(
                    f"{document.name}: the tag {name!r} runs from frame {tag.first} to "
                    f"{tag.last}, and the last frame is {count - 1}; set its range in Aseprite"
                )
        return draft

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
        check_pixels(len(first_with) * mask_cost(*document.size), document.name)
        renderer.check_cost(first_with.values(), in_color=self._key is not None)
        masks = {i: renderer.frame(i).mask(self._color, threshold) for i in first_with.values()}
        return [masks[first] for first in firsts]
