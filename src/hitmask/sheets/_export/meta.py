"""The fields that Aseprite adds to an atlas's ``meta``."""

from __future__ import annotations

from hitmask._core import MAX_COORDINATE, limit_text
from hitmask._documents import Node
from hitmask._images.aseprite.document import DIRECTIONS, SliceKey, SliceKeys, Tag
from hitmask.sheets._texturepacker import read_box

_MAX_REPEAT = 65_535


def tags(meta: Node) -> list[Tag]:
    return [_tag(node) for node in meta.children("frameTags")]


def slices(meta: Node) -> list[SliceKeys]:
    return [
        SliceKeys(
            node.text("name"),
            {key.integer("frame", minimum=0): _key(key) for key in node.children("keys")},
        )
        for node in meta.children("slices")
    ]


def layer_names(meta: Node) -> set[str]:
    """The listed layers, if any. Other programs may use the field for something else."""
    layers = meta.fields.get("layers")
    if not isinstance(layers, list):
        return set()
    return {str(layer.get("name")) for layer in layers if isinstance(layer, dict)}


def may_shift_tags(meta: Node) -> bool:
    """Whether it is old enough to have renumbered its tags after leaving out empty frames."""
    return str(meta.fields.get("version")).startswith(("1.2", "1.3-beta"))


def _tag(node: Node) -> Tag:
    first = node.integer("from", minimum=0)
    last = node.integer("to", minimum=first)
    direction = node.text("direction", "forward")
    if direction not in DIRECTIONS:
        raise node.error(f"'direction' must be one of {', '.join(DIRECTIONS)}, not {direction!r}")
    repeat = node.integer("repeat", 0, minimum=0)
    if repeat > _MAX_REPEAT:
        raise node.error(f"'repeat' must be at most {_MAX_REPEAT}, not {repeat}")
    return Tag(node.text("name"), first, last, direction, repeat)


def _key(node: Node) -> SliceKey:
    rect = read_box(node.child("bounds"))
    if not rect.width or not rect.height:
        return SliceKey(rect, None)
    point = node.optional_child("pivot")
    pivot = (rect.x + point.number("x"), rect.y + point.number("y")) if point else None
    if max(map(abs, (*rect, *(pivot or ())))) > MAX_COORDINATE:
        limit = limit_text(MAX_COORDINATE)
        raise node.error(f"a slice and its pivot must be within {limit} of zero")
    return SliceKey(rect, pivot)
