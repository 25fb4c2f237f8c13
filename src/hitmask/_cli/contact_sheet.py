"""A picture of many masks at one scale, each above its name."""

from __future__ import annotations

import math
from typing import NamedTuple

from PIL import Image, ImageDraw

from hitmask._base.rect import Rect
from hitmask._core import Mask
from hitmask._drawing import style
from hitmask._drawing.solid import Solid

MAX_THUMBNAILS = 4096

_GAP = 14
_TEXT = 12
_CAPTION = 36
_LONGEST_LABEL = 200
_LARGEST_ZOOM = 12


class Thumbnail(NamedTuple):
    label: str
    mask: Mask
    art: Image.Image | None = None


def contact_sheet(thumbnails: list[Thumbnail]) -> Image.Image:
    side = 320 if len(thumbnails) <= 256 else 128
    longest = max(1, *(max(thumbnail.mask.size) for thumbnail in thumbnails))
    zoom, step = min(max(side // 2 // longest, 1), _LARGEST_ZOOM), math.ceil(longest / side)
    cards = [_card(thumbnail, zoom, step) for thumbnail in thumbnails]
    area = sum((card.width + _GAP) * (card.height + _GAP) for card in cards)
    room = max(960, math.isqrt(area * 3 // 2))
    places = []
    x = y = right = bottom = _GAP
    for card in cards:
        if x + card.width > room:
            x, y = _GAP, bottom
        places.append((x, y))
        x += card.width + _GAP
        right, bottom = max(right, x), max(bottom, y + card.height + _GAP)
    page = Image.new("RGB", (right, bottom), style.PAGE)
    for card, place in zip(cards, places, strict=True):
        page.paste(card, place)
    return page


def _card(thumbnail: Thumbnail, zoom: int, step: int) -> Image.Image:
    """One frame, with its name and size under it."""
    cells = Solid.of(thumbnail.mask).cells(Rect(0, 0, *thumbnail.mask.size), step)
    height, width = (length * zoom for length in cells.shape)
    font = style.font(_TEXT)
    label = style.shortened(thumbnail.label, max(width, _LONGEST_LABEL), _TEXT)
    size = f"{thumbnail.mask.width}x{thumbnail.mask.height}"
    text_width = math.ceil(max(font.getlength(label), font.getlength(size)))
    card = Image.new("RGB", (max(width, text_width), height + _CAPTION), style.PAGE)
    if cells.size:
        card.paste(style.FRAME, (0, 0, width, height))
        stencil = Image.fromarray(cells).resize((width, height), Image.Resampling.NEAREST)
        if thumbnail.art:
            art = thumbnail.art.convert("RGBA").resize((width, height), Image.Resampling.NEAREST)
            card.paste(art, (0, 0), stencil)
        else:
            card.paste(style.SHAPES[0], (0, 0), stencil)
    draw = ImageDraw.Draw(card)
    draw.text((0, height + 4), label, style.TEXT, font)
    draw.text((0, height + 19), size, style.FAINT, font)
    return card
