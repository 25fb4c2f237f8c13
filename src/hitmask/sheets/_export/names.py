"""What the names of an export's frames say.

By default Aseprite names a frame ``{title} ({layer}) #{tag} {frame}.{extension}``, less the parts
that do not apply. The number counts the frames that were chosen for export, empty ones included.
Users can choose any other format, so another name is trusted only where the rest agrees with it.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from hitmask._images.aseprite.document import Tag

_EXTENSIONS = ".aseprite", ".ase"
NUMBER = re.compile(r"[0-9]{1,9}")
_LONGEST_STEM = 256


class Name(NamedTuple):
    title: str = ""
    layer: str = ""
    tag: str = ""
    number: int | None = None  # within the tag, if any; None where only the order tells
    is_plain_image: bool = False  # such as a PNG packed among Aseprite files; it has no tags


def read_names(texts: Sequence[str], tags: Sequence[Tag], layers: set[str]) -> list[Name]:
    if not any(text.lower().endswith(_EXTENSIONS) for text in texts):
        return _custom_names(texts, tags, layers)
    tag_names = {tag.name for tag in tags}
    names = [_default_name(text, tag_names, layers) for text in texts]
    return names if layers else _with_bracketed_titles(names, tags)


def starts_over(before: Tag, after: Tag) -> bool:
    """Whether two tags cannot follow each other in one file, where they are sorted by start."""
    return after.first < before.first


def may_start_over(before: Tag, after: Tag) -> bool:
    """Whether they start over, or cover the same frames, which is rare within one file."""
    return starts_over(before, after) or (before.first, before.last) == (after.first, after.last)


def _default_name(text: str, tags: set[str], layers: set[str]) -> Name:
    title = text.rpartition(".")[0] or text
    layer, tag, number = "", "", 0
    before, space, digits = title.rpartition(" ")
    if space and NUMBER.fullmatch(digits):
        title, number = before, int(digits)
    before, mark, after = title.rpartition(" #")
    if mark and (after in tags or not tags):
        title, tag = before, after
    before, mark, after = title.partition(" (")
    if mark and after.endswith(")"):
        if not layers or after[:-1] in layers:
            title, layer = before, after[:-1]
        elif (last := after[:-1].rpartition(" (")[2]) in layers:  # as in "hero (1) (body)"
            title, layer = title.removesuffix(f" ({last})"), last
    return Name(title, layer, tag, number, is_plain_image=not text.lower().endswith(_EXTENSIONS))


def _with_bracketed_titles(names: list[Name], tags: Sequence[Tag]) -> list[Name]:
    """Put back what was taken for a layer, where "hero (1)" turns out to be a file's title."""
    titles = {name.title for name in names if not name.layer}
    has_more_files = len(set(tags)) < len(tags) or any(starts_over(*two) for two in pairwise(tags))
    if has_more_files and len({name.title for name in names}) == 1:
        titles.add(names[0].title)
    return [
        name._replace(title=f"{name.title} ({name.layer})", layer="")
        if name.layer and name.title in titles
        else name
        for name in names
    ]


def _custom_names(texts: Sequence[str], tags: Sequence[Tag], layers: set[str]) -> list[Name]:
    """Each name as a stem and a last number. The stem may hold a tag, a layer or a title."""
    in_order = [Name()] * len(texts)
    parts = []
    numbers: dict[str, list[int]] = defaultdict(list)
    for text in texts:
        *_, last = None, *NUMBER.finditer(text)
        if not last:
            return in_order
        stem, number = text[: last.start()].strip(" _-:/"), int(last[0])
        parts.append((stem, number))
        numbers[stem].append(number)

    tag_of = _endings(numbers, {tag.name for tag in tags})
    lengths = {tag.name: tag.last - tag.first + 1 for tag in tags}
    lowest = {stem: min(found) for stem, found in numbers.items()}
    if tag_of and len(lengths) == len(tags):
        from_0 = {stem: sorted(n - lowest[stem] for n in numbers[stem]) for stem in numbers}
        if all(_counts_to(lengths[tag_of[stem]], found) for stem, found in from_0.items()):
            return [Name(tag=tag_of[stem], number=number - lowest[stem]) for stem, number in parts]

    last_tagged = max((tag.last for tag in tags), default=-1)
    if len(numbers) == 1:
        [(stem, found)] = numbers.items()
        counts_frames = (not stem and 0 in found) or last_tagged >= len(found)
        starts_again = found[:2] == [0, 1] and 0 in found[2:]
        if starts_again or (counts_frames and len(set(found)) == len(found)):
            return [Name(number=number) for _, number in parts]
    elif last_tagged < max(map(len, numbers.values())):
        if layer_of := _endings(numbers, layers):
            return [Name(layer=layer_of[stem], number=number) for stem, number in parts]
        if not tag_of and any(may_start_over(*two) for two in pairwise(tags)):
            return [Name(title=stem, number=number) for stem, number in parts]
    return in_order


def _counts_to(count: int, numbers: list[int]) -> bool:
    return len(numbers) == count and numbers == list(range(count))


def _endings(stems: Collection[str], names: set[str]) -> dict[str, str]:
    """The longest of the names that each stem ends with, if each has one of its own."""
    found = {}
    for stem in stems:
        text = stem.removesuffix(")")[-_LONGEST_STEM:]
        found[stem] = next((text[at:] for at in range(len(text)) if text[at:] in names), "")
        if not found[stem]:
            return {}
    return found if len(set(found.values())) == len(found) else {}
