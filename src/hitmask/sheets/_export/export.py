"""Giving an export's frames their slices and animations."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from hitmask._documents import Node
from hitmask._images.aseprite.document import SliceKey, Tag
from hitmask.sheets._animation import WHOLE_ANIMATION, Animation
from hitmask.sheets._export import meta as meta_fields
from hitmask.sheets._export.owners import slice_owners, tag_owners
from hitmask.sheets._export.runs import File, Run, split_files
from hitmask.sheets._frame import Frame
from hitmask.sheets._limits import check_count
from hitmask.sheets._regions import Entry
from hitmask.sheets._sheet import _ByName, _DoubtfulSlices
from hitmask.sheets._tags_and_slices import Track, animation, distinct_names, sliced

_EXPORT_WHOLE = "export every frame, empty ones too, or load the .aseprite file itself"
_WHICH_FRAMES = f"which frames these are; {_EXPORT_WHOLE}"
_WHICH_FILE = "which file it is from; export each file to its own sheet, or load them directly"


class Export:
    """The tags and slices in `meta`, matched with the frames that `entries` describe."""

    def __init__(self, meta: Node, entries: Sequence[Entry]) -> None:
        self._where = meta.where
        count = len(entries)
        check_count(len(meta.children("slices")) * count, "slices over all its frames", meta.where)
        self._tags, self._slices = meta_fields.tags(meta), meta_fields.slices(meta)
        self._files = split_files(entries, self._tags, self._slices, meta_fields.layer_names(meta))
        self._tag_owners = [
            self._files[owners[0]] if len(owners) == 1 else None
            for owners in tag_owners(self._tags, self._files)
        ]
        tagged = 0
        for tag, owner in zip(self._tags, self._tag_owners, strict=True):
            if owner:
                owner.last_tagged = max(owner.last_tagged, tag.last)
                tagged += sum(len(_wanted(tag, run)) for run in owner.runs)
                check_count(tagged, "frames in its tags", meta.where)
        for file in self._files:
            file.find_numberings(may_shift_tags=meta_fields.may_shift_tags(meta))

    def with_slices(self, frames: Sequence[Frame]) -> list[Frame]:
        keys: list[dict[str, SliceKey | None]] = [{} for _ in frames]
        doubts: list[dict[str, str]] = [{} for _ in frames]
        for file, tracks in self._tracks_by_file().items():
            members = [(run, *frame) for run in file.runs for frame in run.frames()]
            for name, track in zip(distinct_names(list(tracks)), tracks, strict=True):
                is_certain = tracks[track]
                reason = self._doubt("slice", name, _WHICH_FRAMES if is_certain else _WHICH_FILE)
                for run, number, index in members:
                    readings = _readings(track, file, number)
                    if is_certain and len(readings) == 1:
                        keys[index][name] = _within_cell(readings.pop(), run)
                    else:
                        doubts[index][name] = reason
        return list(map(_doubted, map(sliced, frames, keys), doubts))

    def animations(self, frames: Sequence[Frame]) -> _ByName[Animation]:
        """An animation for each tag, or for each layer or grid cell of each tag."""
        animations = _ByName[Animation]()
        for tag_name, tag, file in zip(
            distinct_names(self._tags), self._tags, self._tag_owners, strict=True
        ):
            if file is None:
                animations.withhold(tag_name, self._doubt("tag", tag_name, _WHICH_FILE))
                continue
            names = [_run_name(tag_name, run.label, len(file.runs)) for run in file.runs]
            for name, run in zip(names, file.runs, strict=True):
                played = self._played(tag, file, run)
                if isinstance(played, str):
                    animations.withhold(name, played)
                else:
                    animations[name] = animation(tag, [frames[i] for i in played])
            self._offer(animations, tag_name, names)
        return animations

    def add_whole_animation(self, animations: _ByName[Animation], frames: Sequence[Frame]) -> None:
        """If there are no tags, add an animation of all frames, or one for each run of them."""
        if self._tags:
            return
        runs = [(file, run) for file in self._files for run in file.runs]
        if len(runs) == 1 or all(len(run.frames()) == 1 for _, run in runs):
            animations[WHOLE_ANIMATION] = Animation(frames)
            return
        names = []
        for file, run in runs:
            parts = file.title if len(self._files) > 1 else "", run.label
            names.append(f"{WHOLE_ANIMATION} ({', '.join(filter(None, parts))})")
            animations[names[-1]] = Animation(frames[index] for _, index in run.frames())
        self._offer(animations, WHOLE_ANIMATION, names)

    def _tracks_by_file(self) -> dict[File, dict[Track, bool]]:
        """The slices that may be each file's, each with whether it is sure to be."""
        found: dict[File, dict[Track, bool]] = {file: {} for file in self._files}
        for keys, owners in zip(self._slices, slice_owners(self._slices, self._files), strict=True):
            track = Track(keys)
            for place in owners:
                found[self._files[place]][track] = len(owners) == 1
        return found

    def _played(self, tag: Tag, file: File, run: Run) -> list[int] | str:
        """The indices in the sheet of a tag's frames, or why they cannot be had."""
        span = f"{self._where}: the tag {tag.name!r} runs from frame {tag.first} to {tag.last}"
        if not file.numberings:
            if tag.last >= file.length:
                return f"{span}, past the last one that was exported; {_EXPORT_WHOLE}"
            return self._doubt("tag", tag.name, _WHICH_FRAMES)
        wanted = _wanted(tag, run)
        first, *others = (
            [run.index_for(numbering.named(frame), tag) for frame in wanted]
            for numbering in file.numberings
        )
        if any(other != first for other in others):
            return self._doubt("tag", tag.name, _WHICH_FRAMES)
        played = [index for index in first if index is not None]
        if len(played) < len(wanted):
            missing = wanted[first.index(None)]
            return f"{span}, and frame {missing} was not exported; {_EXPORT_WHOLE}"
        return played

    def _offer(self, animations: _ByName[Animation], name: str, choices: list[str]) -> None:
        """Make asking for a name that was split, such as "walk", list what it was split into."""
        if name not in choices:
            listed = ", ".join(map(repr, choices[:4])) + (", ..." if choices[4:] else "")
            animations.withhold(
                name,
                f"{self._where}: the sheet has {name!r} once for each file, layer or grid cell "
                f"that was exported; ask for one of {listed}",
            )

    def _doubt(self, kind: str, name: str, question: str) -> str:
        return (
            f"{self._where}: the {kind} {name!r} cannot be had, since the frames' names do not "
            f"tell {question}"
        )


def _doubted(frame: Frame, reasons: dict[str, str]) -> Frame:
    if not reasons:
        return frame
    slices = _DoubtfulSlices(frame.slices)
    for name, reason in reasons.items():
        slices.withhold(name, reason)
    return replace(frame, slices=slices)


def _wanted(tag: Tag, run: Run) -> range:
    """The numbers of a tag's frames. A huge tag is cut short, but still overflows the run."""
    return range(tag.first, min(tag.last, tag.first + len(run.copies)) + 1)


def _run_name(name: str, label: str, runs: int) -> str:
    return f"{name} ({label})" if runs > 1 else name


def _readings(track: Track, file: File, number: int) -> set[SliceKey | None]:
    """Each thing that a slice may be on the frame with this number in its name."""
    if file.numberings:
        return {track.at(numbering.meant(number)) for numbering in file.numberings}
    return {track.at(0)} if track.is_constant else set()


def _within_cell(key: SliceKey | None, run: Run) -> SliceKey | None:
    """A slice of the canvas as one of a grid cell, if the run is of one and the slice is on it."""
    if key is None or run.cell is None:
        return key
    if not key.rect.intersects(run.cell):
        return None
    x, y, _, _ = run.cell
    rect = key.rect._replace(x=key.rect.x - x, y=key.rect.y - y)
    return SliceKey(rect, key.pivot and (key.pivot[0] - x, key.pivot[1] - y))
