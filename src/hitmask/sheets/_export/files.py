"""Sorting an export's frames into files, layers and grid cells, by Aseprite's default names.

Those are ``{title} ({layer}) #{tag} {frame}.{extension}``, less the parts that do not apply. The
number counts the frames that were chosen for export, empty ones included, and starts again in each
tag that the names hold.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from hitmask._base.rect import Rect
from hitmask._images.aseprite.document import Tag
from hitmask.sheets._export.meta import Meta
from hitmask.sheets._regions import Entry

CUSTOM_NAMES = (
    "the frames' names are not Aseprite's default ones, and do not show one whole file in order; "
    "export one file with the default Item Filename (no --filename-format)"
)
_ENDING = re.compile(r"(?: ([0-9]{1,9}))?\.(?:ase|aseprite|(png|gif|))$", re.IGNORECASE)


@dataclass
class Run:
    """The frames of a file, or of one of its layers or grid cells."""

    cell: Rect | None = None
    indices: dict[tuple[str, int], int] = field(default_factory=dict)  # by a name's tag and number


@dataclass(eq=False)
class File:
    title: str
    runs: dict[str, Run] = field(default_factory=dict)  # by their labels
    length: int = 0  # one more than its highest number; 0 for a PNG packed among Aseprite files
    is_by_tag: bool = False

    @property
    def has_gaps(self) -> bool:
        """Whether Ignore Empty has left a trace."""
        runs = [run.indices for run in self.runs.values()]
        skips = any(n and (tag, n - 1) not in run for run in runs for tag, n in run)
        return skips or len(set(map(len, runs))) > 1

    def starts(self, tags: list[Tag], last_key: int) -> dict[str, int]:
        """The frame that the numbers count from under each tag in the names, if that is known."""
        if self.is_by_tag:
            by_name = {tag.name: tag for tag in tags}
            for name, number in (key for run in self.runs.values() for key in run.indices):
                if name not in by_name or by_name[name].first + number > by_name[name].last:
                    return {}
            return {tag.name: tag.first for tag in tags} if len(by_name) == len(tags) else {}
        # A range of frames is numbered from 0 too, and shows only by what lies past its end. But a
        # tag that is mostly on the sheet is taken to have ended in empty frames.
        last = max((tag.last for tag in tags), default=-1)
        is_range = any(tag.first + tag.last >= 2 * self.length for tag in tags)
        is_range |= last_key > max(self.length - 1, last, 0)
        # Names with no 0 have lost an empty first frame, or are in a format that counts from 1.
        has_0 = any(("", 0) in run.indices for run in self.runs.values())
        return {"": 0} if not is_range and (has_0 or last == self.length - 1) else {}

    def is_cut_short(self, tags: list[Tag]) -> bool:
        """Whether a tag lacks its last frame, so that frames may be missing from the start too."""
        if not self.is_by_tag:
            return any(tag.last >= self.length for tag in tags)
        keys = {key for run in self.runs.values() for key in run.indices}
        exported = {name for name, _ in keys}
        return any(x.name in exported and (x.name, x.last - x.first) not in keys for x in tags)


class _Name(NamedTuple):
    title: str
    layer: str
    tag: str
    number: int
    is_plain_image: bool


def files_by_name(entries: Sequence[Entry], meta: Meta) -> list[File] | str:
    """The files that the frames came from, or else why their names do not tell."""
    tags = {tag.name: tag for tag in meta.tags}
    names = [name for each in entries if (name := _default_name(each.name, meta.layers, tags))]
    are_plain = all(name.is_plain_image for name in names)
    if len(names) < len(entries) or (are_plain and not any(x.layer or x.tag for x in names)):
        return CUSTOM_NAMES
    # Another format may have the tag where the title ends, or where the layer should be.
    texts = {x.layer if x.layer and not meta.layers else x.title.removesuffix(")") for x in names}
    endings = {text[gap.end() :] for text in texts for gap in re.finditer(r"^| \(?", text[:256])}
    named = [tag for tag in meta.tags if tag.name in endings]
    if any(tag.first for tag in named) and 2 * len(named) > len(meta.tags):
        return CUSTOM_NAMES
    layered, titles = {x.title for x in names if x.layer}, {x.title for x in names}
    has_bare_twin = any(x.title in layered and not x.layer for x in names)
    if layered and not meta.layers and (has_bare_twin or meta.fewest_files > len(titles)):
        return "the brackets in the frames' names may be layers or files; export with Layers on"
    gridded = {name.title for name, entry in zip(names, entries, strict=True) if entry.cell}
    files: dict[str, File] = {}
    for index, (name, entry) in enumerate(zip(names, entries, strict=True)):
        cell = (entry.cell or Rect(0, 0, *entry.region.size)) if name.title in gridded else None
        label = ", ".join(filter(None, [name.layer, cell and f"{cell.x}, {cell.y}"]))
        file = files.setdefault(name.title, File(name.title))
        run = file.runs.setdefault(label, Run(cell))
        if run.indices.setdefault((name.tag, name.number), index) != index:
            return f"two frames are called {entry.name!r}; give each layer and tag its own name"
        if are_plain or not name.is_plain_image:
            file.length = max(file.length, name.number + 1)
        file.is_by_tag |= bool(name.tag)
    return list(files.values())


def _default_name(text: str, layers: set[str], tags: dict[str, Tag]) -> _Name | None:
    if not (ending := _ENDING.search(text)):
        return None
    title, _, tag = text[: ending.start()].partition(" #")
    layer, number = "", int(ending[1] or 0)
    still = tags.get(f"{tag} {ending[1]}")
    if still and still.first == still.last:  # A tag of one frame has no number after its name.
        tag, number = still.name, 0
    # A title may hold brackets too, as "hero (1)" does, and so may a layer's name.
    for before, mark, after in title.rpartition(" ("), title.partition(" ("):
        is_layer = after[:-1] in layers if layers else not after[:-1].isdigit()
        if mark and after.endswith(")") and is_layer and not layer:
            title, layer = before, after[:-1]
    # With --tagname-format, a listed tag can have the title before its name.
    tag = next((x for x in (tag, f"{title}-{tag}", f"{title}_{tag}") if tag and x in tags), tag)
    return _Name(title, layer, tag, number, bool(ending[2]))
