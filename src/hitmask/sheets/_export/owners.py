"""Which file each tag and slice of an export came from.

Aseprite lists them file by file, with no mark between files. So each is in the file of the one
before it or in a later one, and in a file that has the frames that it names. Where that leaves
one choice, it is the answer.
"""

import re
from collections.abc import Sequence, Set
from typing import NamedTuple

from hitmask.sheets._export.files import File
from hitmask.sheets._export.meta import Meta

_WORD_END = re.compile(r"[\W_]|$")


class _Item(NamedTuple):
    name: str
    last_frame: int
    marks: Set[object]  # Two items that share a mark are in different files.


def owners(meta: Meta, files: Sequence[File]) -> tuple[list[list[File]], list[list[File]]]:
    """For each tag and for each slice, the first and last file that it may be from, or none."""
    tags = [
        _Item(tag.name, tag.last, {place - 1, place} & meta.restarts)
        for place, tag in enumerate(meta.tags)
    ]
    slices = [_Item(track.name, track.last_key, {track.name}) for track in meta.tracks]
    return _owners(tags, files, meta), _owners(slices, files, meta)


def _owners(items: list[_Item], files: Sequence[File], meta: Meta) -> list[list[File]]:
    if len(files) == 1:
        return [list(files)] * len(items)
    if titled := _by_title([item.name for item in items], files):
        return titled
    if any(file.has_gaps for file in files):  # A file may then be longer than it looks.
        items = [item._replace(last_frame=0) for item in items]
    firsts, lasts = _dealt(items, files), _dealt(items[::-1], files[::-1])[::-1]
    if meta.has_sorted_keys or len(firsts) < len(items):
        return [[]] * len(items)
    return [list(dict.fromkeys(two)) for two in zip(firsts, lasts, strict=True)]


def _by_title(names: list[str], files: Sequence[File]) -> list[list[File]]:
    """Titles count if every name starts with one, as with the tag format ``{title}-{tag}``."""
    titled = {file.title: file for file in files}
    longest = max(map(len, titled), default=0)
    found = []
    for name in names:
        starts = (name[: end.start()] for end in _WORD_END.finditer(name, 0, longest + 2))
        found.append(max((x for x in starts if x in titled and x != name), default=""))
    # A hero's "sword_swing" is no sign that it belongs to sword.aseprite.
    is_meant = len(set(found)) > 1 or all(name.startswith(f"{found[0]}-") for name in names)
    return [[titled[title]] for title in found] if all(found) and is_meant else []


def _dealt(items: list[_Item], files: Sequence[File]) -> list[File]:
    """Greedily, the first file that each item can be from, until the files run out."""
    found: list[File] = []
    for file in files:
        marks: set[object] = set()
        while len(found) < len(items) and not (item := items[len(found)]).marks & marks:
            if not file.is_by_tag and item.last_frame >= file.length:
                break
            marks |= item.marks
            found.append(file)
    return found
