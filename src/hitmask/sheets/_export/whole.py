"""Recognising an export of one whole file in order, whatever the format of its frames' names."""

import re
from collections.abc import Sequence

from hitmask._images.aseprite.document import Tag
from hitmask.sheets._export.meta import Meta
from hitmask.sheets._regions import Entry

_NUMBER = re.compile(r"[0-9]{1,9}")
_SECOND_FRAME = re.compile(r".* 1\.ase(prite)?", re.IGNORECASE)  # in the default format


def is_whole_file(entries: Sequence[Entry], meta: Meta) -> bool:
    """Whether the names differ only in each frame's tag, and in its place in the file or tag."""
    names = [entry.name for entry in entries]
    if _has_contrary_sign(entries, meta):
        return False
    inner = _innermost(meta.tags, len(names))
    indices = range(len(names))
    # Ignore Empty also leaves names that count from 1, if the first frame is empty. The tags would
    # then be out of step with those in the names, and would seldom end on the last frame.
    is_in_step = inner[-1] or (not meta.tags and all(track.is_constant for track in meta.tracks))
    starts = (0, 1) if is_in_step and not _SECOND_FRAME.fullmatch(names[0]) else (0,)
    if _differ_by(names, [indices], starts):
        return len(set(names)) == len(names)
    # Only one run of frames counts on from 0 to its end. Default names have a reader of their own.
    lasts = [int(number) for name in names for number in _NUMBER.findall(name)[-1:]]
    if lasts == list(indices) and meta.last_tagged > 0 and not _SECOND_FRAME.fullmatch(names[1]):
        return True
    tags = [tag.name if tag else "" for tag in inner]
    places = [index - tag.first if tag else index for index, tag in enumerate(inner)]
    if not all(map(str.__contains__, names, tags)):
        return False
    # A tag's name can be a part of the title too, which may come before it or after it.
    for split in str.split, str.rsplit:
        rest = ["".join(split(x, tag, 1)) if tag else x for x, tag in zip(names, tags, strict=True)]
        if rest != names and _differ_by(rest, [indices, places], (0, 1)):
            return len(set(rest)) > 1 or (not any(places) and len(set(names)) == len(names))
    return False


def _has_contrary_sign(entries: Sequence[Entry], meta: Meta) -> bool:
    first, last = entries[0].name, entries[-1].name
    last_used = max([meta.last_tagged, *(track.last_key for track in meta.tracks)])
    # Layers, or files, of one frame each can have names that count, as "Layer 1" and "tile_0" do.
    layers = (x for x in {"Layer 1", *meta.layers} if _NUMBER.search(x) and not x.isdigit())
    has_parts = meta.fewest_files > 1 or any((x in first) != (x in last) for x in layers)
    return (
        last_used >= len(entries)
        or (has_parts and last_used <= 0 and len(entries) > 1)
        or meta.has_empty_tag
        or any(entry.cell or entry.region.size != entries[0].region.size for entry in entries)
        or (not meta.tags and " #" in first)  # one tag's frames, from an unknown start
    )


def _innermost(tags: Sequence[Tag], count: int) -> list[Tag | None]:
    """The tag that Aseprite names each frame after: the first of the shortest that hold it."""
    inner: list[Tag | None] = [None] * count
    for tag in sorted(tags, key=lambda tag: tag.last - tag.first)[::-1]:
        inner[tag.first : tag.last + 1] = [tag] * (tag.last - tag.first + 1)
    return inner


def _differ_by(texts: list[str], counts: list[Sequence[int]], starts: Sequence[int]) -> bool:
    """Whether the texts are the same, but for numbers that are one of `counts` plus a start."""
    if len({tuple(_NUMBER.split(text)) for text in texts}) > 1:
        return False
    columns = zip(*(map(int, _NUMBER.findall(text)) for text in texts), strict=True)
    allowed = {tuple(start + number for number in count) for count in counts for start in starts}
    return all(column in allowed or len(set(column)) == 1 for column in columns)
