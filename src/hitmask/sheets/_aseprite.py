"""What Aseprite adds to a JSON atlas: tags and slices."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from hitmask._core import MAX_COORDINATE, limit_text
from hitmask._documents import Node
from hitmask.sheets._animation import Animation
from hitmask.sheets._frame import Frame, Slice
from hitmask.sheets._limits import check_count
from hitmask.sheets._texturepacker import read_box

_DIRECTIONS = ("forward", "reverse", "pingpong", "pingpong_reverse")
_MAX_REPEAT = 65_535


def read_tags(meta: Node, frames: Sequence[Frame]) -> dict[str, Animation]:
    tags = meta.children("frameTags")
    spans = [_span(tag, len(frames)) for tag in tags]
    check_count(sum(map(len, spans)), "frames in its tags", meta.where)
    return {
        name: _animation(tag, [frames[index] for index in span])
        for name, tag, span in zip(_distinct_names(tags), tags, spans, strict=True)
    }


def with_slices(meta: Node, frames: Sequence[Frame]) -> list[Frame]:
    """The frames with their slices. One without a pivot takes that of its first slice with one."""
    nodes = meta.children("slices")
    check_count(len(nodes) * len(frames), "slices over all its frames", meta.where)
    found: list[dict[str, Slice]] = [{} for _ in frames]
    for name, node in zip(_distinct_names(nodes), nodes, strict=True):
        keys = {key.integer("frame", minimum=0): key for key in node.children("keys")}
        key = None
        for frame, slices in zip(frames, found, strict=True):
            key = keys.get(frame.index, key)  # a key holds until the next one
            if key and (area := _slice(key, frame)):
                slices[name] = area
    result = []
    for frame, slices in zip(frames, found, strict=True):
        pivots = (area.pivot for area in slices.values() if area.pivot)
        result.append(replace(frame, slices=slices, pivot=frame.pivot or next(pivots, None)))
    return result


def _slice(key: Node, frame: Frame) -> Slice | None:
    rect = read_box(key.child("bounds"))
    if not rect.width or not rect.height:
        return None
    point = key.optional_child("pivot")
    pivot = (rect.x + point.number("x"), rect.y + point.number("y")) if point else None
    if max(map(abs, (*rect, *(pivot or ())))) > MAX_COORDINATE:
        raise key.error(
            f"a slice and its pivot must be within {limit_text(MAX_COORDINATE)} of zero"
        )
    return Slice(rect, pivot, frame.mask.size)


def _span(tag: Node, frame_count: int) -> range:
    first = tag.integer("from", minimum=0)
    last = tag.integer("to", minimum=first)
    if last >= frame_count:
        raise tag.error(
            f"the tag {tag.text('name')!r} runs to frame {last}, but the last frame is "
            f"{frame_count - 1}; export all frames, empty ones too, or leave out the tags"
        )
    return range(first, last + 1)


def _animation(tag: Node, frames: list[Frame]) -> Animation:
    direction = tag.text("direction", "forward")
    if direction not in _DIRECTIONS:
        raise tag.error(f"'direction' must be one of {', '.join(_DIRECTIONS)}, not {direction!r}")
    repeat = tag.integer("repeat", 0, minimum=0)
    if repeat > _MAX_REPEAT:
        raise tag.error(f"'repeat' must be at most {_MAX_REPEAT}, not {repeat}")
    if direction.endswith("reverse"):
        frames.reverse()
    steps = repeat * len(frames)
    if direction.startswith("pingpong") and len(frames) > 1:
        # Each way counts as one repeat, and the frame at a turn shows only once.
        steps -= repeat - 1
        frames += frames[-2:0:-1]
    return Animation(frames, steps if repeat else None)


def _distinct_names(nodes: Sequence[Node]) -> list[str]:
    """Each node's name, with ``#2``, ``#3`` and so on after those that are used again."""
    names = [node.text("name") for node in nodes]
    taken = set(names)
    uses = Counter[str]()
    for index, name in enumerate(names):
        uses[name] += 1
        if uses[name] > 1:
            while f"{name}#{uses[name]}" in taken:
                uses[name] += 1
            names[index] = f"{name}#{uses[name]}"
    return names
