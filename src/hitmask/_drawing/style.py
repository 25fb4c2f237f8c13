"""The colours and lettering of hitmask's pictures."""

from functools import cache
from typing import TypeAlias

from PIL import ImageFont

from hitmask._base.messages import safe_text

Color: TypeAlias = tuple[int, int, int]

PAGE = (17, 20, 28)
PANEL = (29, 33, 45)
FRAME = (40, 46, 62)
TEXT = (226, 230, 238)
FAINT = (138, 146, 166)

# No shape is red or yellow, because those colours mark a collision.
SHAPES = ((74, 158, 255), (72, 205, 160), (176, 136, 255), (96, 208, 232), (196, 168, 132))
BOX_OVERLAP = (255, 255, 255)
SHARED = (255, 59, 92)
POINT = (255, 255, 255)
NORMAL = (255, 221, 64)
SWEEP = (255, 158, 66)
RAY = (255, 138, 226)


@cache
def font(size: int = 15) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def shortened(text: str, width: float, size: int = 15) -> str:
    """One line of `text`, without its middle if it would be more than `width` pixels wide."""
    line = safe_text(text, placeholder="?")
    shown, kept = line, min(len(line) // 2, int(width))
    while kept > 1 and (len(shown) > width or font(size).getlength(shown) > width):
        kept -= 1
        shown = f"{line[:kept]}...{line[-kept:]}"
    return shown
