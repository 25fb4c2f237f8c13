"""The ratios as a bar chart, on a logarithmic axis."""

from __future__ import annotations

import math
from html import escape

from race import Row

WIDTH, LABELS, LINE, TOP = 820, 290, 22, 52
INK, FASTER, SLOWER, RULE = "#1d2b45", "#3f8fd2", "#d9480f", "#dde3ea"


def svg(rows: list[Row]) -> str:
    decades = math.ceil(math.log10(max(max(row.ratio, 10) for row in rows)))
    bottom = TOP + LINE * len(rows)

    def x_of(ratio: float) -> int:
        """The axis starts at a tenth."""
        share = max(math.log10(ratio) + 1, 0) / (decades + 1)
        return LABELS + round((WIDTH - LABELS - 50) * share)

    def text(x: int, y: int, words: str, anchor: str = "start") -> str:
        return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'

    def box(x: int, y: int, width: int, height: int, colour: str) -> str:
        return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{colour}"/>'

    parts = [
        box(0, 0, WIDTH, bottom + 12, "white"),
        text(LABELS, 20, "Times as fast as the peer. A red bar is slower."),
    ]
    for ratio in (10**power for power in range(decades + 1)):
        parts.append(box(x_of(ratio), TOP - 4, 1, bottom - TOP + 4, RULE))
        parts.append(text(x_of(ratio), TOP - 9, f"{ratio:,}", "middle"))
    for y, row in zip(range(TOP, bottom, LINE), rows, strict=True):
        parts.append(text(LABELS - 8, y + 14, row.name, "end"))
        left, right = sorted((x_of(1), x_of(row.ratio)))
        colour = FASTER if row.ratio >= 1 else SLOWER
        parts.append(box(left, y + 3, right - left, LINE - 7, colour))
        parts.append(text(right + 6, y + 14, row.ratio_text))
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 12}" '
        f'font-family="sans-serif" font-size="12" fill="{INK}">'
    )
    return "\n".join([head, *parts, "</svg>\n"])
