"""TexturePacker's JSON atlases, whose layout Aseprite, Phaser and PixiJS share."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from hitmask._base.rect import Rect
from hitmask._core import MAX_COORDINATE, limit_text
from hitmask._documents import Node, read, resolve
from hitmask.sheets._draft import Clip
from hitmask.sheets._regions import Entry, Page, Point, Region

_MAX_MILLISECONDS = 2**32


def with_related(root: Node) -> list[Node]:
    """An atlas and the other files of its multipack. Each of those lists all the rest."""
    roots = {root.path.resolve(): root}
    meta = root.optional_child("meta")
    if meta and "related_multi_packs" in meta:
        if not _is_texts(references := meta.fields["related_multi_packs"]):
            raise meta.error("'related_multi_packs' must be a list of file names")
        for reference in references:
            path = resolve(reference, meta, "atlas")
            if path.resolve() not in roots:
                roots[path.resolve()] = read(path)
    return list(roots.values())


def read_pages(root: Node) -> list[Page]:
    if "frames" in root:
        meta = root.optional_child("meta") or root
        return [Page(meta, meta.text("image", ""), _entries(root))]
    return [
        Page(node, node.text("image", ""), _entries(node)) for node in root.children("textures")
    ]


def read_animations(roots: Sequence[Node], entries: Sequence[Entry]) -> dict[str, Clip]:
    """PixiJS's lists of frame names."""
    by_name = {entries[i].name or str(i): i for i in reversed(range(len(entries)))}
    animations = {}
    for root in roots:
        if not isinstance(root.fields.get("animations"), dict):
            continue
        lists = root.child("animations")
        for name, steps in lists.fields.items():
            if not steps or not _is_texts(steps):  # not PixiJS's layout
                continue
            if unknown := [step for step in steps if step not in by_name]:
                raise lists.error(f"{name!r} uses the frame {unknown[0]!r}, which is not there")
            animations[name] = Clip([by_name[step] for step in steps])
    return animations


def read_box(node: Node) -> Rect:
    width, height = node.integer("w", minimum=0), node.integer("h", minimum=0)
    return Rect(node.integer("x"), node.integer("y"), width, height)


def _entries(owner: Node) -> list[Entry]:
    if isinstance(owner.fields.get("frames"), dict):
        return [_entry(name, node) for name, node in owner.members("frames")]
    return [_entry(_name(node), node) for node in owner.children("frames")]


def _name(node: Node) -> str:
    key = "filename" if "filename" in node else "name"
    value = node.fields.get(key)
    return str(value) if isinstance(value, int) else node.text(key, "")


def _entry(name: str, node: Node) -> Entry:
    region, cell = _region(node), None
    # Aseprite's export by grid cell gives a cell's place on the canvas as if it were a trim.
    if "duration" in node and region.offset != (0, 0) and region.box[2:] == region.size:
        region, cell = replace(region, offset=(0, 0)), Rect(*region.offset, *region.size)
    pivot = None
    if fraction := node.optional_child("pivot") or node.optional_child("anchor"):
        pivot = fraction.number("x") * region.size[0], fraction.number("y") * region.size[1]
    milliseconds = node.number("duration", 0)
    if not 0 <= milliseconds <= _MAX_MILLISECONDS:
        limit = limit_text(_MAX_MILLISECONDS)
        raise node.error(f"'duration' must be from 0 to {limit} milliseconds, not {milliseconds:g}")
    return Entry(node, name, region, pivot, milliseconds / 1000, cell)


def _region(node: Node) -> Region:
    x, y, width, height = read_box(node.child("frame"))
    left = top = 0
    if kept := node.optional_child("spriteSourceSize"):
        if node.fields.get("trimmed") is not False:  # as PixiJS has it
            left, top = kept.integer("x", 0), kept.integer("y", 0)
        # Aseprite counts its inner padding in the frame's box, but not in these sizes.
        extra = width - kept.integer("w", width, minimum=0)
        if extra > 0 and extra % 2 == 0 and extra == height - kept.integer("h", height, minimum=0):
            x, y, width, height = x + extra // 2, y + extra // 2, width - extra, height - extra
    size = left + width, top + height
    if source := node.optional_child("sourceSize"):
        size = source.integer("w", minimum=0), source.integer("h", minimum=0)
    elif min(size) < 0:
        raise node.error("'sourceSize' is missing")
    rotated = node.flag("rotated", False)
    box = Rect(x, y, height, width) if rotated else Rect(x, y, width, height)
    return Region(box, rotated, (left, top), size, triangles=_triangles(node))


def _triangles(node: Node) -> tuple[tuple[Point, ...], ...]:
    """The mesh of a frame that was packed as a polygon."""
    if "triangles" not in node or "verticesUV" not in node:
        return ()
    try:
        points = {i: (int(x), int(y)) for i, (x, y) in enumerate(node.fields["verticesUV"])}
        if any(max(map(abs, point)) > MAX_COORDINATE for point in points.values()):
            raise ValueError
        return tuple((points[a], points[b], points[c]) for a, b, c in node.fields["triangles"])
    except (TypeError, ValueError, KeyError, OverflowError):
        raise node.error(
            "'verticesUV' must list points of the image, and 'triangles' three indices of it each"
        ) from None


def _is_texts(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)
