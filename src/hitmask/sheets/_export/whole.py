"""Recognising an export of one whole file in order, whatever the format of its frames' names.

This comes first, because a name such as ``hero_3.aseprite`` or ``hero #run 7.aseprite`` has
another meaning in the default format, which `names` reads.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from hitmask._images.aseprite.document import SliceKeys, Tag
from hitmask.sheets._export.names import NUMBER
from hitmask.sheets._limits import MAX_ITEMS
from hitmask.sheets._regions import Entry

_EXTENSION = re.compile(r"\.ase(prite)?$", re.IGNORECASE)
_SECOND_FRAME = re.compile(r"[^#]* 1\.ase(prite)?", re.IGNORECASE)  # in the default format


def is_whole_file(
    entries: Sequence[Entry], tags: Sequence[Tag], slices: Sequence[SliceKeys]
) -> bool:
    """Whether the names differ only in each frame's tag, and in its place in the file or tag."""
    if _has_contrary_sign(entries, tags, slices):
        return False
    stems = [_EXTENSION.sub("", entry.name) for entry in entries]
    inner = _innermost(tags, len(stems))
    places = [index - tag.first if tag else index for index, tag in enumerate(inner)]
    untagged = [
        "".join(stem.rsplit(tag.name, 1)) if tag and tag.name else stem
        for stem, tag in zip(stems, inner, strict=True)
    ]
    return _differ_by_count(stems, places) or _differ_by_count(untagged, places)


def _has_contrary_sign(
    entries: Sequence[Entry], tags: Sequence[Tag], slices: Sequence[SliceKeys]
) -> bool:
    count, first_name = len(entries), entries[0].name
    last_tagged = max((tag.last for tag in tags), default=-1)
    last_used = max([last_tagged, *(frame for keys in slices for frame in keys.by_frame)])
    has_repeats = len(tags) > 1 or len({keys.name for keys in slices}) < len(slices)
    return (
        last_used >= count
        or any(entry.cell or entry.region.size != entries[0].region.size for entry in entries)
        # Files of one frame each, such as "tile_0" and "tile_1", with their own tags or slices.
        or (last_used == 0 and has_repeats)
        # One tag's frames, with nothing to say where it starts.
        or (not tags and " #" in first_name)
        # The first frame may have been empty, and left out.
        or (last_tagged < count - 1 and bool(_SECOND_FRAME.fullmatch(first_name)))
        # Layers that share a name, of a file with one frame.
        or ").ase" in first_name
        # Too many to go through, and refused later.
        or sum(tag.last - tag.first + 1 for tag in tags) > MAX_ITEMS
    )


def _innermost(tags: Sequence[Tag], count: int) -> list[Tag | None]:
    """The tag that Aseprite names each frame after: the first of the shortest that hold it."""
    inner: list[Tag | None] = [None] * count
    for tag in sorted(tags, key=lambda tag: tag.last - tag.first)[::-1]:
        inner[tag.first : tag.last + 1] = [tag] * (tag.last - tag.first + 1)
    return inner


def _differ_by_count(texts: list[str], places: list[int]) -> bool:
    """Whether texts differ only in numbers that are their indices or `places`, from 0 or 1."""
    if len({tuple(NUMBER.split(text)) for text in texts}) > 1:
        return False
    columns = zip(*(map(int, NUMBER.findall(text)) for text in texts), strict=True)
    changing = {column for column in columns if len(set(column)) > 1}
    from_0 = {tuple(range(len(texts))), tuple(places)}
    from_1 = {tuple(number + 1 for number in each) for each in from_0}
    return changing <= from_0 | from_1
