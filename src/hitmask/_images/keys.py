"""The forms that a colour key can take."""

import operator
from numbers import Integral
from typing import Any, Literal, TypeAlias

from PIL import ImageColor

from hitmask._base.messages import brief

Color: TypeAlias = tuple[int, int, int]
Key: TypeAlias = Color | int | Literal["corner"] | None


def parse_key(colorkey: Any) -> Key:
    """Check a caller's ``colorkey``. A colour's own alpha plays no part, so it is dropped."""
    if colorkey is None:
        return None
    if isinstance(colorkey, str):
        if colorkey == "corner":
            return "corner"
        try:
            return _color(ImageColor.getrgb(colorkey))
        except ValueError:
            raise ValueError(_wrong_form(colorkey)) from None
    if isinstance(colorkey, Integral) and not isinstance(colorkey, bool):
        if not 0 <= int(colorkey) <= 255:
            raise ValueError(
                f"colorkey {colorkey} is not a palette index from 0 to 255; "
                "give a colour as (red, green, blue)"
            )
        return int(colorkey)
    return _color(colorkey)


def require_palette(key: Key) -> None:
    """Refuse a palette index as the key of an image that has no palette."""
    if isinstance(key, int):
        raise ValueError(
            f"colorkey {key} is a palette index, but the image has no palette; "
            "give a colour as (red, green, blue)"
        )


def _color(value: Any) -> Color:
    try:
        channels = [operator.index(value[i]) for i in range(min(len(value), 5))]
    except (TypeError, LookupError):
        raise TypeError(_wrong_form(value)) from None
    if len(channels) not in (3, 4) or not all(0 <= channel <= 255 for channel in channels):
        raise ValueError(f"colorkey must have 3 or 4 channels from 0 to 255, not {brief(value)}")
    return channels[0], channels[1], channels[2]


def _wrong_form(value: object) -> str:
    forms = 'a colour such as (255, 0, 255), "#ff00ff" or "magenta", a palette index, or "corner"'
    return f"colorkey must be {forms}, not {brief(value)}"
