"""The fields that Aseprite adds to an atlas's ``meta``."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from hitmask._core import MAX_COORDINATE, limit_text
from hitmask._documents import Node
from hitmask._images.aseprite.document import DIRECTIONS, SliceKey, SliceKeys, Tag
from hitmask.sheets._limits import check_count
from hitmask.sheets._regions import Entry
from hitmask.sheets._tags_and_slices import Track
from hitmask.sheets._texturepacker import read_box

_MAX_REPEAT = 65_535


class Meta:
    def __init__(self, node: Node, entries: Sequence[Entry]) -> None:
        count = len(entries)
        self.tracks = list(map(_track, node.children("slices")))
        # These versions renumber their tags after leaving out empty frames, though not always.
        self.may_shift_tags = str(node.fields.get("version")).startswith(("1.2", "1.3-beta"))
        self.tags = tags = [_tag(tag, self.may_shift_tags) for tag in node.children("frameTags")]
        tagged = sum(min(max(tag.last + 1 - tag.first, 0), count) for tag in tags)
        check_count(tagged, "frames in its tags", node.where)
        self.last_tagged = max((tag.last for tag in tags), default=-1)
        self.has_empty_tag = any(not 0 <= tag.first <= tag.last for tag in tags)
        # The tags after which another file's must begin. A file has its own in order of their
        # start, the longer first, and two of them seldom cover the same frames.
        order = enumerate(pairwise((tag.first, -tag.last) for tag in tags))
        self.restarts = {place for place, (a, b) in order if b <= a}
        uses = Counter(track.name for track in self.tracks)
        self.fewest_files = max([len(self.restarts) + 1, *uses.values()])
        layers = node.fields.get("layers")  # Other programs may use the field for something else.
        listed = layers if isinstance(layers, list) else []
        self.layers = {str(layer.get("name")) for layer in listed if isinstance(layer, dict)}
        # Tags that a person or another program wrote count the frames as they stand.
        if "app" in node:
            self.is_foreign = not re.search("(?i)aseprite|libresprite", str(node.fields["app"]))
        else:
            is_one_list = not self.restarts or self.last_tagged == count - 1
            self.is_foreign = is_one_list and "version" not in node and "layers" not in node
        # A formatter has put the frames in the order of their names. Aseprite writes this last.
        fields = entries[0].node.fields
        self.has_sorted_keys = "filename" not in fields and next(iter(fields)) == "duration"


def _tag(node: Node, may_be_shifted: bool) -> Tag:
    first = node.integer("from", minimum=None if may_be_shifted else 0)
    last = node.integer("to", minimum=None if may_be_shifted else first)
    direction = node.text("direction", "forward")
    if direction not in DIRECTIONS:
        raise node.error(f"'direction' must be one of {', '.join(DIRECTIONS)}, not {direction!r}")
    repeat = node.integer("repeat", 0, minimum=0)
    if repeat > _MAX_REPEAT:
        raise node.error(f"'repeat' must be at most {_MAX_REPEAT}, not {repeat}")
    return Tag(node.text("name"), first, last, direction, repeat)


def _track(node: Node) -> Track:
    keys = {key.integer("frame", minimum=0): _key(key) for key in node.children("keys")}
    return Track(SliceKeys(node.text("name"), keys))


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
