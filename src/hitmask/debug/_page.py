"""The page around the panels: rulers and the legend."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw

from hitmask._core import Sprite
from hitmask._drawing import style
from hitmask._drawing.scene import Scene
from hitmask.debug._panel import Panel
from hitmask.debug._pen import Pen

_MARGIN = 20
_RULER_TEXT = 12
_RULER_HEIGHT = 20
_LINE = 26
_KEY_WIDTH = 34
_LONGEST_LABEL = 320
_MAX_NAMES = 12


class _Entry(NamedTuple):
    key: Literal["square", "tint", "box", "ring", "arrow", "none"]
    color: style.Color
    label: str


def lay_out(scene: Scene, overview: Panel, close_up: Panel | None) -> Image.Image:
    """The overview on the left; on the right the legend, and under that any close-up."""
    painted = overview.paint(scene)
    entries = list(_entries(scene, overview))
    column = _MARGIN + _ruler_width(overview) + painted.width + _MARGIN
    width = _KEY_WIDTH + max(int(style.font().getlength(entry.label)) for entry in entries)
    top = _MARGIN + _RULER_HEIGHT
    below = bottom = top + len(entries) * _LINE
    if close_up:
        width = max(width, _ruler_width(close_up) + close_up.size[0])
        below += _MARGIN + _RULER_HEIGHT
        bottom = below + close_up.size[1]
    size = column + width + _MARGIN, max(bottom, top + painted.height) + _MARGIN
    page = Image.new("RGB", size, style.PAGE)
    _paste_with_rulers(page, overview, painted, _MARGIN, top)
    if close_up:
        _paste_with_rulers(page, close_up, close_up.paint(scene), column, below)
    _legend(page, entries, column, top)
    return page


def _entries(scene: Scene, panel: Panel) -> Iterator[_Entry]:
    for drawn in scene.shapes[:_MAX_NAMES]:
        yield _Entry("square", drawn.color, style.shortened(drawn.name, _LONGEST_LABEL))
    if len(scene.shapes) > _MAX_NAMES:
        yield _Entry("none", style.FAINT, f"and {len(scene.shapes) - _MAX_NAMES:,} more")
    if any(isinstance(drawn.shape, Sprite) for drawn in scene.shapes):
        yield _Entry("box", style.FAINT, "a sprite's box")
    if scene.box_overlaps:
        yield _Entry("tint", style.BOX_OVERLAP, "where boxes overlap")
    if panel.shows_shared:
        yield _Entry("square", style.SHARED, "shared pixels")
    if any(cast.last_free for cast in scene.casts):
        yield _Entry("arrow", style.SWEEP, "sweep, dashed once blocked")
        yield _Entry("tint", style.SWEEP, "last free pose")
    if any(not cast.last_free for cast in scene.casts):
        yield _Entry("arrow", style.RAY, "ray, dashed once blocked")
    if len(scene.contacts) == 1:
        [(point, (dx, dy))] = scene.contacts
        yield _Entry("ring", style.POINT, f"contact point {point}")
        yield _Entry("arrow", style.NORMAL, f"normal ({dx:z.2f}, {dy:z.2f})")
    elif scene.contacts:
        yield _Entry("ring", style.POINT, "contact points")
        yield _Entry("arrow", style.NORMAL, "normals")
    scale = f"{panel.zoom}:{panel.step:,}"
    yield _Entry("none", style.FAINT, f"scale {scale}")


def _legend(page: Image.Image, entries: list[_Entry], left: int, top: int) -> None:
    draw, pen = ImageDraw.Draw(page, "RGBA"), Pen(page.size)
    for row, (key, color, label) in enumerate(entries):
        y = top + row * _LINE + 8
        square = left + 4, y - 8, left + 20, y + 8
        if key == "box":
            draw.rectangle(square, outline=color)
        elif key in ("square", "tint"):
            draw.rectangle(square, (*color, 255 if key == "square" else 70))
        elif key == "ring":
            pen.ring((left + 12, y), 7, color)
        elif key == "arrow":
            pen.arrow((left, y), (left + 26, y), color)
        ink = color if key == "none" else style.TEXT
        draw.text((left + _KEY_WIDTH, y), label, ink, style.font(), "lm")
    pen.apply(page)


def _ruler_width(panel: Panel) -> int:
    return 10 + _widest(panel.view.top, panel.view.bottom)


def _widest(*numbers: int) -> int:
    return max(int(style.font(_RULER_TEXT).getlength(str(number))) for number in numbers)


def _paste_with_rulers(
    page: Image.Image, panel: Panel, painted: Image.Image, left: int, top: int
) -> None:
    """Paste a panel, with world coordinates along its top and left."""
    left += _ruler_width(panel)
    page.paste(painted, (left, top))
    draw, font, view = ImageDraw.Draw(page), style.font(_RULER_TEXT), panel.view
    room = max(56, 20 + _widest(view.left, view.right))
    spacings = (digit * 10**power for power in count() for digit in (1, 2, 5))
    spacing = next(each for each in spacings if each * panel.scale >= room)
    for x in range(view.left + -view.left % spacing, view.right, spacing):
        at = left + panel.place((x, 0))[0]
        draw.line((at, top - 4, at, top - 1), style.FAINT)
        draw.text((at, top - 7), str(x), style.FAINT, font, "ms")
    for y in range(view.top + -view.top % spacing, view.bottom, spacing):
        at = top + panel.place((0, y))[1]
        draw.line((left - 4, at, left - 1, at), style.FAINT)
        draw.text((left - 8, at), str(y), style.FAINT, font, "rm")
