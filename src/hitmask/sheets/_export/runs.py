"""Sorting an export's frames into the files, layers and grid cells that they came from."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from hitmask._base.rect import Rect
from hitmask._images.aseprite.document import SliceKeys, Tag
from hitmask.sheets._export.names import Name, may_start_over, read_names
from hitmask.sheets._export.whole import is_whole_file
from hitmask.sheets._regions import Entry


class Numbering(NamedTuple):
    """One reading of the numbers in names: as they stand, or as counting through `order`."""

    order: list[int] | None = None

    def meant(self, number: int) -> int:
        """The frame of the file that a name's number stands for."""
        return number if self.order is None else bisect_left(self.order, number)

    def named(self, frame: int) -> int | None:
        """The reverse of `meant`."""
        if self.order is None:
            return frame
        return self.order[frame] if frame < len(self.order) else None


@dataclass
class Run:
    """The frames of a file, or of one of its layers or grid cells."""

    label: str
    cell: Rect | None
    # From a name's number to indices in the sheet. Overlapping tags that were exported one by one
    # each have a copy of the frames that they share.
    copies: dict[int, dict[str, int]] = field(default_factory=dict)

    def frames(self) -> list[tuple[int, int]]:
        """Each number and index, in the order of the sheet."""
        pairs = ((n, index) for n, copies in self.copies.items() for index in copies.values())
        return sorted(pairs, key=lambda pair: pair[1])

    def index_for(self, number: int | None, tag: Tag) -> int | None:
        if number is None or number not in self.copies:
            return None
        return self.copies[number].get(tag.name, next(iter(self.copies[number].values())))


@dataclass(eq=False)
class File:
    title: str
    is_plain_image: bool
    runs: list[Run] = field(default_factory=list)
    by_tag: bool = False  # Its names hold tags, so its numbers are known to be the file's own.
    is_numbered: bool = True
    length: int = 0  # one more than its highest number
    last_tagged: int = -1
    numberings: list[Numbering] = field(default_factory=list)  # none if the numbers tell nothing

    def find_numberings(self, *, may_shift_tags: bool) -> None:
        """Find each way to read the numbers that agrees with the tags."""
        order = sorted({number for run in self.runs for number in run.copies})
        as_named, in_order = Numbering(), Numbering(order)
        tags_fit = self.last_tagged < len(order)
        if not self.is_numbered:
            self.numberings = []
        elif self.by_tag:
            self.numberings = [as_named]
        elif order[0] == 0 and self.last_tagged > order[-1]:
            # A tag runs past the end, so this is a range of frames, which may have begun anywhere.
            self.numberings = []
        elif order[0] == 1 and order[-1] == len(order) and tags_fit:
            # Either the names count from 1, or the first frame was empty and is left out.
            ends_with_tag = self.last_tagged == len(order) - 1
            self.numberings = [in_order] if ends_with_tag else [as_named, in_order]
        elif may_shift_tags and tags_fit and self.last_tagged >= 0:
            # The tags may count only the frames that are here. Without gaps, that is the same.
            self.numberings = [as_named, in_order]
        else:
            self.numberings = [as_named]


def split_files(
    entries: Sequence[Entry], tags: Sequence[Tag], slices: Sequence[SliceKeys], layers: set[str]
) -> list[File]:
    """The files that the frames came from. Without a sign of more, they are one, in order."""
    in_order = [Name()] * len(entries)
    if is_whole_file(entries, tags, slices):
        return _gathered(entries, in_order, {})
    uses = Counter(tag.name for tag in tags)
    names = read_names([entry.name for entry in entries], tags, layers)
    files = _gathered(entries, names, {tag.name: tag for tag in tags if uses[tag.name] == 1})
    last_tagged = max((tag.last for tag in tags), default=-1)
    if len(files) > 1 and max(file.length for file in files) <= last_tagged < len(entries):
        # The tags count through the whole sheet, as with "{tag} {tagframe}.aseprite".
        is_one_list = not any(may_start_over(*two) for two in pairwise(tags))
        if is_one_list or last_tagged == len(entries) - 1:
            return _gathered(entries, in_order, {})
    return files


def _gathered(entries: Sequence[Entry], names: list[Name], tags: dict[str, Tag]) -> list[File]:
    has_cells = {name.title for name, entry in zip(names, entries, strict=True) if entry.cell}
    files: list[File] = []
    file_titled: dict[str, File] = {}
    runs: dict[tuple[File, str, Rect | None], Run] = {}
    labels = Counter[tuple[File, str]]()
    for index, (entry, name) in enumerate(zip(entries, names, strict=True)):
        cell = (entry.cell or Rect(0, 0, *entry.region.size)) if name.title in has_cells else None
        file = file_titled.get(name.title)
        run = runs.get((file, name.layer, cell)) if file else None
        number = len(run.copies if run else ()) if name.number is None else name.number
        tag = tags.get(name.tag)
        number += tag.first if tag else 0
        # A name that comes again is of another file or layer with the same name.
        is_repeat = run is not None and name.tag in run.copies.get(number, ())
        if file is None or (is_repeat and not name.layer and not name.tag):
            file = file_titled[name.title] = File(name.title, name.is_plain_image)
            files.append(file)
        if run is None or is_repeat:
            label = ", ".join(filter(None, [name.layer, cell and f"{cell.x}, {cell.y}"]))
            labels[file, label] += 1
            label += f"#{labels[file, label]}" if labels[file, label] > 1 else ""
            run = runs[file, name.layer, cell] = Run(label, cell)
            file.runs.append(run)
        run.copies.setdefault(number, {})[name.tag] = index
        file.length = max(file.length, number + 1)
        if name.tag:
            file.by_tag = True
            file.is_numbered &= tag is not None and number <= tag.last
    return files
