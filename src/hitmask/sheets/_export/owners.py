"""Which files each tag and slice of an export may have come from.

Aseprite lists them file by file, with no mark between files. So each is in the file of the one
before it or in a later one, and in a file that has the frames that it names. Where that leaves
one choice, it is the answer.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from hitmask._images.aseprite.document import SliceKeys, Tag
from hitmask.sheets._export.names import may_start_over, starts_over
from hitmask.sheets._export.runs import File

_WORD_END = re.compile(r"[\W_]|$")


class _Needs(NamedTuple):
    """What a tag or slice asks of its file."""

    last_frame: int
    title: str | None

    def met_by(self, file: File) -> bool:
        if file.is_plain_image:
            return False
        return self.last_frame < file.length if self.title is None else self.title == file.title


def tag_owners(tags: Sequence[Tag], files: Sequence[File]) -> list[range]:
    """For each tag, the indices of the files that it may be from."""
    needs = _needs([tag.name for tag in tags], [tag.last for tag in tags], files)
    likely = [may_start_over(*two) for two in pairwise(tags)]
    certain = [starts_over(*two) for two in pairwise(tags)]
    return _owners(needs, (likely, certain), files)


def slice_owners(slices: Sequence[SliceKeys], files: Sequence[File]) -> list[range]:
    """The same for slices. The first is taken to be from the first file that can have it."""
    names = [keys.name for keys in slices]
    needs = _needs(names, [max(keys.by_frame, default=0) for keys in slices], files)
    repeats = []  # A name that comes again is likely to be the next file's.
    seen = set(names[:1])
    for name in names[1:]:
        repeats.append(name in seen)
        if name in seen:
            seen.clear()
        seen.add(name)
    owners = _owners(needs, (repeats, [False] * len(repeats)), files)
    if owners and needs[0].met_by(files[owners[0][0]]):
        owners[0] = owners[0][:1]
    return owners


def _needs(names: list[str], last_frames: list[int], files: Sequence[File]) -> list[_Needs]:
    """Titles count if every name starts with one, as with the tag format ``{title}-{tag}``."""
    titles = {file.title for file in files}
    longest = max(map(len, titles))
    found = []
    for name in names:
        starts = (name[: end.start()] for end in _WORD_END.finditer(name, 0, longest + 2))
        if not (title := max((each for each in starts if each in titles), default="")):
            return [_Needs(last, None) for last in last_frames]
        found.append(title)
    return list(map(_Needs, last_frames, found))


def _owners(
    needs: list[_Needs], choices: Iterable[list[bool]], files: Sequence[File]
) -> list[range]:
    """The files from the earliest to the latest that each item can be dealt to.

    Each choice marks the gaps between items at which a new file starts. The first that works holds.
    """
    for breaks in choices:
        earliest = _dealt(needs, breaks, files)
        from_the_end = _dealt(needs[::-1], breaks[::-1], files[::-1])
        if earliest and from_the_end:
            stops = (len(files) - place for place in reversed(from_the_end))
            return list(map(range, earliest, stops))
    return [range(len(files))] * len(needs)


def _dealt(needs: list[_Needs], breaks: list[bool], files: Sequence[File]) -> list[int] | None:
    """Greedily, the first file that each item can be from, or None if the files run out."""
    places, place = [], 0
    for item, is_break in zip(needs, [False, *breaks], strict=False):
        place += is_break
        while place < len(files) and not item.met_by(files[place]):
            place += 1
        if place >= len(files):
            return None
        places.append(place)
    return places
