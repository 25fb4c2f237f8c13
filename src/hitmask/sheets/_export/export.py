"""Giving an export's frames their slices and animations."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from hitmask._documents import Node
from hitmask._images.aseprite.document import SliceKey, Tag
from hitmask.sheets._draft import WHOLE_ANIMATION, Clip, Draft, Refusal, distinct
from hitmask.sheets._export.files import CUSTOM_NAMES, File, Run, files_by_name
from hitmask.sheets._export.meta import Meta
from hitmask.sheets._export.owners import owners
from hitmask.sheets._export.whole import is_whole_file
from hitmask.sheets._limits import check_count
from hitmask.sheets._regions import Entry
from hitmask.sheets._tags_and_slices import Track, clip

_EXPORT_ALL = "export every frame, with Ignore Empty off"
_WHICH_FRAMES = f"the frames' names do not tell which frames these are; {_EXPORT_ALL}"
_WHICH_FILE = (
    "the export does not tell which file it is from; export each file to its own sheet, with the "
    "default Item Filename"
)


class Export:
    """The tags and slices in an atlas's ``meta``, matched with the frames of `entries`."""

    def __init__(self, node: Node, entries: Sequence[Entry]) -> None:
        self._where = node.where
        self._meta = meta = Meta(node, entries)
        whole = File("", {"": Run(None, {("", i): i for i in range(len(entries))})}, len(entries))
        named = [whole] if is_whole_file(entries, meta) else files_by_name(entries, meta)
        self._doubt = _WHICH_FILE
        if isinstance(named, str):
            self._doubt, named = named, [whole] if meta.is_foreign else []
        self._files = named
        self._tag_owners, self._slice_owners = owners(meta, self._files)
        self._tags: dict[File, list[Tag]] = {}
        for tag, found in zip(meta.tags, self._tag_owners, strict=True):
            if len(found) == 1:
                self._tags.setdefault(found[0], []).append(tag)
        if not all(self._tag_owners):  # The tags contradict the names.
            self._slice_owners = [[]] * len(meta.tracks)
        elif [track.last_key for track in meta.tracks] == [0] and self._tags.keys() == {*named}:
            # Where the tags show each file, a lone slice that never moves is taken as the first's.
            self._slice_owners = [self._slice_owners[0][:1]]
        self._starts = self._find_starts()

    def add_slices(self, draft: Draft) -> None:
        tracks: dict[File, list[Track]] = defaultdict(list)
        doubts = {}
        is_cut = any(file.is_cut_short(tags) for file, tags in self._tags.items())
        for track, files in zip(self._meta.tracks, self._slice_owners, strict=True):
            if len(files) == 1 and (track.is_constant or (self._starts and not is_cut)):
                tracks[files[0]].append(track)
            else:
                cause = _WHICH_FRAMES if len(files) == 1 else self._doubt
                doubts[track.name] = self._refusal("slice", track.name, cause)
        sizes = (len(own) * len(x.indices) for f, own in tracks.items() for x in f.runs.values())
        total = sum(sizes, len(doubts) * len(draft.frames))
        check_count(total, "slices over all its frames", self._where)
        for frame in draft.frames:
            frame.slices |= doubts
        for file, own in tracks.items():
            for name, track in zip(distinct([track.name for track in own]), own, strict=True):
                for run in file.runs.values():
                    for (tag, number), index in run.indices.items():
                        start = self._starts[file][tag] if self._starts else 0
                        if key := _within_cell(track.at(start + number), run):
                            draft.frames[index].slices.setdefault(name, key)

    def add_tags(self, draft: Draft) -> None:
        """An animation for each tag, or for each layer or grid cell of each tag."""
        tags, total = self._meta.tags, 0
        names = distinct([tag.name for tag in tags])
        for name, tag, files in zip(names, tags, self._tag_owners, strict=True):
            if len(files) != 1 or not self._starts:
                cause = _WHICH_FRAMES if len(files) == 1 else self._doubt
                draft.clips[name] = self._refusal("tag", name, cause)
                continue
            [file] = files
            total += len(file.runs) * min(tag.last + 1 - tag.first, file.length)
            check_count(total, "frames in its tags", self._where)
            clips = {label: self._clip(tag, file, run) for label, run in file.runs.items()}
            self._add(draft, name, clips, is_split=len(clips) > 1)

    def add_whole_animation(self, draft: Draft) -> None:
        """An animation of all frames, or one for each run that has several."""
        is_split = sum(len(file.runs) for file in self._files) > 1
        clips: dict[str, Clip | Refusal] = {}
        for file in self._files:
            for label, run in file.runs.items():
                if len(run.indices) > 1 or not is_split:
                    parts = file.title if len(self._files) > 1 else "", label
                    keys = run.indices if file.is_by_tag else sorted(run.indices)
                    clips[", ".join(filter(None, parts))] = Clip([run.indices[k] for k in keys])
        if clips:
            self._add(draft, WHOLE_ANIMATION, clips, is_split=is_split)
        else:
            draft.clips[WHOLE_ANIMATION] = self._refusal("animation", WHOLE_ANIMATION, CUSTOM_NAMES)

    def _find_starts(self) -> dict[File, dict[str, int]]:
        """`File.starts` of every file, or of none, since export options apply to them all."""
        meta = self._meta
        last_keys = Counter[File]()
        for track, files in zip(meta.tracks, self._slice_owners, strict=True):
            if len(files) == 1 and not meta.is_foreign:
                last_keys[files[0]] = max(last_keys[files[0]], track.last_key)
        if meta.may_shift_tags and meta.tags and any(file.has_gaps for file in self._files):
            return {}
        starts = {f: f.starts(self._tags.get(f, []), last_keys[f]) for f in self._files}
        return starts if all(starts.values()) and not meta.has_empty_tag else {}

    def _clip(self, tag: Tag, file: File, run: Run) -> Clip | Refusal:
        name, start = (tag.name, tag.first) if file.is_by_tag else ("", 0)
        indices = []
        for number in range(tag.first, tag.last + 1):
            if (name, number - start) not in run.indices:
                cause = f"frame {number} was not exported; {_EXPORT_ALL}"
                return self._refusal("tag", tag.name, cause)
            indices.append(run.indices[name, number - start])
        return clip(tag, indices)

    def _add(
        self, draft: Draft, name: str, clips: dict[str, Clip | Refusal], *, is_split: bool
    ) -> None:
        """Add an animation. Asking for one that was split, such as "walk", lists its parts."""
        if not is_split:
            [draft.clips[name]] = clips.values()
            return
        parts = {f"{name} ({label})": part for label, part in clips.items()}
        listed = ", ".join(map(repr, list(parts)[:4])) + (", ..." if len(parts) > 4 else "")
        draft.clips |= parts
        draft.clips[name] = Refusal(
            f"{self._where}: the sheet has {name!r} once for each file, layer or grid cell "
            f"that was exported; ask for one of {listed}"
        )

    def _refusal(self, kind: str, name: str, cause: str) -> Refusal:
        return Refusal(
            f"{self._where}: the {kind} {name!r} cannot be had, since {cause}, or load the "
            ".aseprite file itself"
        )


def _within_cell(key: SliceKey | None, run: Run) -> SliceKey | None:
    """A slice of the canvas as one of a grid cell, if the run is of one and the slice is on it."""
    if key is None or run.cell is None:
        return key
    if not key.rect.intersects(run.cell):
        return None
    x, y, _, _ = run.cell
    rect = key.rect._replace(x=key.rect.x - x, y=key.rect.y - y)
    return SliceKey(rect, key.pivot and (key.pivot[0] - x, key.pivot[1] - y))
