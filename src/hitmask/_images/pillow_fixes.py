"""Formats that Pillow decodes, with a correction to their transparency."""

import re
import sys
from itertools import count

import numpy as np
from PIL.ImageFile import ImageFile

from hitmask._images.pillow import open_image, pixels_of
from hitmask._images.pixels import Packed, Pixels, reduce_alpha

_XPM_CLEAR = re.compile(rb'(\sc\s+)none(?=[\s"])', re.IGNORECASE)
_XBM_HEAD = re.compile(
    rb"(?:\xef\xbb\xbf|\s|/\*.*?\*/)*+#define\s+\S*width\s+(\d+)\s+#define\s+\S*height\s+(\d+)"
    rb"[^{]*\bchar\b[^{]*+\{",
    re.DOTALL,
)
_SWAPPED = {"L": "RGBA;16B", "B": "RGBA;16L"}
_SWAPPED["N"] = _SWAPPED[sys.byteorder[0].upper()]


def read_other(data: bytes, name: str) -> Pixels:
    """The picture in a file of any format that has no module here."""
    if data.startswith(b"/* XPM */"):
        return _read_xpm(data, name)
    image = open_image(_normalize_xbm(data), name)
    if image.format == "TGA" and image.mode == "RGBA":
        depth, alpha_bits = data[16], data[17] & 0x0F
        # Pillow takes the spare bits for alpha. A spare byte often is, unless all are zero.
        if depth == 16 or (alpha_bits == 0 and not image.getbbox(alpha_only=True)):
            return pixels_of(image.convert("RGB"))
    if image.format == "TIFF" and image.mode == "RGBA":
        raw_mode = str((image.tile[0].args or [""])[0])  # how the file stores a pixel
        if ";16" in raw_mode:
            return _read_16_bit_tiff(image, open_image(data, name), _SWAPPED[raw_mode[-1]])
    return pixels_of(image)


def _normalize_xbm(data: bytes) -> bytes:
    """Rewrite an XBM's header in the one layout that every version of Pillow accepts."""
    if not (head := _XBM_HEAD.match(data[:4096])):
        return data
    plain = b"#define a_width %s\n#define a_height %s\nstatic char a_bits[] = {\n" % head.groups()
    return plain + data[head.end() :]


def _read_xpm(data: bytes, name: str) -> Pixels:
    """Pillow cannot read the colour ``None``, so an unused one stands in for it."""
    used = set(re.findall(rb"#[0-9a-f]{6}", data.lower()))
    spare = next(color for number in count() if (color := b"#%06x" % number) not in used)
    pixels = pixels_of(open_image(_XPM_CLEAR.sub(rb"\1" + spare, data), name))
    red, green, blue = bytes.fromhex(spare[1:].decode())
    return Packed.from_rgba(pixels.rgba((red, green, blue)))


def _read_16_bit_tiff(image: ImageFile, copy: ImageFile, swapped: str) -> Pixels:
    """Pillow keeps only a sample's high byte, so decode again byte-swapped for the low one."""
    copy.tile = [tile._replace(args=(swapped, *(tile.args or ())[1:])) for tile in copy.tile]
    rgba = np.array(image)
    rgba[..., 3] = reduce_alpha(rgba[..., 3], np.asarray(copy)[..., 3])
    return Packed.from_rgba(rgba)
