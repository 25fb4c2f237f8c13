"""Giving an export's frames their slices and animations."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from hitmask._documents import Node
from hitmask._images.aseprite.document import SliceKey, SliceKeys, Tag
from hitmask.sheets import _tags_and_slices
from hitmask.sheets._animation import WHOLE_ANIMATION, Animation
from hitmask.sheets._export import meta as meta_fields
from hitmask.sheets._export.owners import slice_owners, tag_owners
from hitmask.sheets._export.runs import File, Run, split_files
from hitmask.sheets._frame import Frame
from hitmask.sheets._limits import check_count
from hitmask.sheets._regions import Entry
from hitmask.sheets._sheet import _ByName, _DoubtfulSlices
from hitmask.sheets._tags_and_slices import Track, with_distinct_names

_EXPORT_WHOLE = "export every frame, empty ones too, or load the .aseprite file itself"
_EXPORT_APART = "export each file to its own sheet, or load the .aseprite files themselves"


class Export:
    def __init__(self, meta: Node, entries: Sequence[Entry]) -> None:
        self._where = meta.where
        count = len(entries)
        check_count(len(meta.children("slices")) * count, "slices over all its frames", meta.where)
        self._tags, self._slices = meta_fields.tags(meta), meta_fields.slices(meta)
        self._files = split_files(entries, self._tags, meta_fields.layer_names(meta))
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
        for file, slices in self._slices_by_file().items():
            members = [(run, *frame) for run in file.runs for frame in run.frames()]
            for track, is_certain in slices:
                whose = self._doubt("slice", track.name, "which file it is from", _EXPORT_APART)
                when = self._doubt("slice", track.name, "which frames these are", _EXPORT_WHOLE)
                for run, number, index in members:
                    readings = _readings(track, file, number)
                    if is_certain and len(readings) == 1:
                        keys[index][track.name] = _within_cell(readings.pop(), run)
                    else:
                        doubts[index][track.name] = when if is_certain else whose
        return list(map(_doubted, map(_tags_and_slices.sliced, frames, keys), doubts))

    def animations(self, frames: Sequence[Frame]) -> _ByName[Animation]:
        """An animation for each tag, or for each layer or grid cell of each tag."""
        animations = _ByName[Animation]()
        for tag, file in zip(with_distinct_names(self._tags), self._tag_owners, strict=True):
            if file is None:
                reason = self._doubt("tag", tag.name, "which file it is from", _EXPORT_APART)
                animations.withhold(tag.name, reason)
                continue
            names = [_run_name(tag.name, run.label, len(file.runs)) for run in file.runs]
            for name, run in zip(names, file.runs, strict=True):
                played = self._played(tag, file, run)
                if isinstance(played, str):
                    animations.withhold(name, played)
                else:
                    animations[name] = _tags_and_slices.animation(tag, [frames[i] for i in played])
            self._offer(animations, tag.name, names)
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

    def _slices_by_file(self) -> dict[File, list[tuple[Track, bool]]]:
        """The slices that may be each file's, each with whether it is sure to be."""
        found: dict[File, list[tuple[SliceKeys, bool]]] = {file: [] for file in self._files}
        for keys, owners in zip(self._slices, slice_owners(self._slices, self._files), strict=True):
            for place in owners:
                found[self._files[place]].append((keys, len(owners) == 1))
        return {
            file: [
                (Track(keys), is_certain)
                for keys, (_, is_certain) in zip(
                    with_distinct_names([keys for keys, _ in slices]), slices, strict=True
                )
            ]
            for file, slices in found.items()
        }

    def _played(self, tag: Tag, file: File, run: Run) -> list[int] | str:
        """The indices in the sheet of a tag's frames, or why they cannot be had."""
        span = f"{self._where}: the tag {tag.name!r} runs from frame {tag.first} to {tag.last}"
        if not file.numberings:
            if tag.last >= file.length:
                return f"{span}, past the last one that was exported; {_EXPORT_WHOLE}"
            return self._doubt("tag", tag.name, "which frames these are", _EXPORT_WHOLE)
        wanted = _wanted(tag, run)
        first, *others = (
            [run.index_for(numbering.named(frame), tag) for frame in wanted]
            for numbering in file.numberings
        )
        if any(other != first for other in others):
            return self._doubt("tag", tag.name, "which frames these are", _EXPORT_WHOLE)
        played = [index for index in first if index is not None]
        if len(played) < len(wanted):
            missing = wanted[first.index(None)]
            return f"{span}, and frame {missing} was not exported; {_EXPORT_WHOLE}"
        return played

    def _offer(self, animations: _ByName[Animation], name: str, choices: list[str]) -> None:
        if name not in choices:
            listed = ", ".join(map(repr, choices[:4])) + (", ..." if choices[4:] else "")
            animations.withhold(
                name,
                f"{self._where}: the sheet has {name!r} once for each file, layer or grid cell "
                f"that was exported; ask for one of {listed}",
            )

    def _doubt(self, kind: str, name: str, question: str, cure: str) -> str:
        return (
            f"{self._where}: the {kind} {name!r} cannot be had, since the frames' names do not "
            f"tell {question}; {cure}"
        )


def _doubted(frame: Frame, reasons: dict[str, str]) -> Frame:
    if not reasons:
        return frame
    slices = _DoubtfulSlices(frame.slices)
    for name, reason in reasons.items():
        slices.withhold(name, reason)
    return replace(frame, slices=slices)


def _wanted(tag: Tag, run: Run) -> range:
    """The numbers of a tag's frames, as far as one more than the run can have."""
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
