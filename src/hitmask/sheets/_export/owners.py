"""Which files each tag and slice of an export may have come from.

Aseprite lists them file by file, with no mark between files. So each is in the file of the one
before it or in a later one, and in a file that has the frames that it names. Where that leaves
one choice, it is the answer.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from hitmask._images.aseprite.document import SliceKeys, Tag
from hitmask.sheets._export.names import may_start_over, starts_over
from hitmask.sheets._export.runs import File

_WORD_END = re.compile(r"[\W_]|$")


def tag_owners(tags: Sequence[Tag], files: Sequence[File]) -> list[list[File]]:
    fitting = _fitting([tag.name for tag in tags], [tag.last for tag in tags], files)
    must_break = [starts_over(a, b) for a, b in pairwise(tags)]
    # Two tags on the very same frames are taken as two files', if there are files enough.
    may_break = [may_start_over(a, b) for a, b in pairwise(tags)]
    owners = _owners(fitting, may_break, files) or _owners(fitting, must_break, files)
    return owners or [list(files) for _ in tags]


def slice_owners(slices: Sequence[SliceKeys], files: Sequence[File]) -> list[list[File]]:
    names = [keys.name for keys in slices]
    fitting = _fitting(names, [max(keys.by_frame, default=0) for keys in slices], files)
    if fitting:
        del fitting[0][1:]  # The list is taken to begin with the first file that can have it.
    breaks = []
    seen = set(names[:1])
    for name in names[1:]:  # A name that comes again is taken as the next file's.
        breaks.append(name in seen)
        seen = {name} if name in seen else seen
        seen.add(name)
    owners = _owners(fitting, breaks, files) or _owners(fitting, [False] * len(breaks), files)
    return owners or [list(files) for _ in slices]


def _fitting(names: list[str], last_frames: list[int], files: Sequence[File]) -> list[list[int]]:
    """For each item, the files that are long enough. If all names start with titles, those too."""
    titles = {file.title for file in files}
    longest = max(map(len, titles))
    starts = [
        {name[: end.start()] for end in _WORD_END.finditer(name[: longest + 1])} & titles
        for name in names
    ]
    if all(starts):
        wanted = [max(found, key=len) for found in starts]
        return [[i for i, file in enumerate(files) if file.title == title] for title in wanted]
    return [[i for i, file in enumerate(files) if last < file.length] for last in last_frames]


def _owners(
    fitting: list[list[int]], breaks: list[bool], files: Sequence[File]
) -> list[list[File]] | None:
    """Each item's files between the earliest and the latest way to deal them out, if any is."""
    earliest = _dealt(fitting, breaks)
    mirrored = [[-place for place in reversed(places)] for places in reversed(fitting)]
    latest = _dealt(mirrored, breaks[::-1])
    if earliest is None or latest is None:
        return None
    return [
        [files[place] for place in places if low <= place <= -high]
        for places, low, high in zip(fitting, earliest, reversed(latest), strict=True)
    ]


def _dealt(fitting: list[list[int]], breaks: list[bool]) -> list[int] | None:
    """Greedily, each item's first place that is not before the last item's, or after at a break."""
    chosen: list[int] = []
    for places, is_break in zip(fitting, [False, *breaks], strict=False):
        place = next((at for at in places if not chosen or at >= chosen[-1] + is_break), None)
        if place is None:
            return None
        chosen.append(place)
    return chosen
