"""Reading the images that a command is given, and saving the ones that it makes."""

from __future__ import annotations

import io
import math
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from hitmask._base.errors import Error, FormatError
from hitmask._base.messages import safe_text
from hitmask._base.rect import Rect
from hitmask._cli.output import warn
from hitmask._core import Mask, Sprite
from hitmask._drawing.qbasic import BSAVE_MAGIC
from hitmask._images.aseprite import is_aseprite
from hitmask._images.files import decode
from hitmask._images.keys import Key
from hitmask._images.padded import Padded, mask_of
from hitmask._images.pixels import Pixels
from hitmask._input import files_read, read_bytes
from hitmask._output.files import save_whole
from hitmask.raster import bload

_SIGNATURE = "Software", "hitmask"
# A larger image is drawn in one colour. The picture is too small to show much of its art.
_MAX_ART_PIXELS = 2**24


class Picture(NamedTuple):
    mask: Mask
    draw: Callable[[], Image.Image]  # 32 times the mask's memory, and needed only for --picture

    def art_for(self, sprite: Sprite) -> dict[Sprite, Image.Image]:
        """What `debug.picture` takes as ``images``."""
        return {sprite: self.draw()} if math.prod(self.mask.size) <= _MAX_ART_PIXELS else {}


def is_bsave(data: bytes) -> bool:
    return data.startswith(BSAVE_MAGIC) and not is_aseprite(data)  # which starts with its length


def read_pictures(path: Path, options: Namespace) -> list[Picture]:
    """The image in a file, or with --screen all the pictures in a BSAVE file."""
    data = read_bytes(path)
    if options.screen is not None and is_bsave(data):
        return read_bsave(path, options)
    return [read_image(path, data, options)]


def read_image(path: Path, data: bytes, options: Namespace) -> Picture:
    key = options.colorkey
    try:
        pixels = decode(data, safe_text(path))
        mask = mask_of(pixels, key, options.threshold)
    except FormatError:
        if is_bsave(data):
            raise Error(
                f"{path} looks like a BSAVE file, which does not record its mode; "
                "give that as in --screen 13"
            ) from None
        raise
    except Error:
        raise
    except ValueError as error:  # The key does not suit this image.
        raise Error(f"{path}: {error}") from None
    if all_solid(mask):
        advice = _advice_for_solid(pixels, key)
        warn(f"warning: {path} is all solid, so it collides as a box; {advice}")
    elif not mask.count:
        advice = _advice_for_empty(pixels, key)
        warn(f"warning: {path} is all empty, so it collides with nothing; {advice}")
    return Picture(mask, lambda: Image.fromarray(pixels.rgba(key)))


def read_bsave(path: Path, options: Namespace) -> list[Picture]:
    key = 0 if options.colorkey is None else options.colorkey
    if key != "corner" and not isinstance(key, int):
        raise Error("a BSAVE file has no palette, so --colorkey must be a colour number or corner")
    if not path.is_file():
        raise Error(f"{path} is a pipe, and BSAVE is read only from a file; save it as one first")
    pictures = []
    for canvas in bload(path, options.screen):
        clear = canvas.point((0, 0)) if key == "corner" else key
        pictures.append(Picture(canvas.to_mask(key=clear), partial(canvas.to_image, key=clear)))
    masks = [picture.mask for picture in pictures]
    warn_if_uniform(path, masks, "name the number of its clear colour with --colorkey")
    return pictures


@contextmanager
def on_disk(path: Path, data: bytes) -> Iterator[Path]:
    """A path for the readers of sheets and maps. A pipe is empty by now, so it gets a copy."""
    if path.is_file() or path.is_dir():
        yield path
        return
    with TemporaryDirectory() as folder:
        copy = Path(folder, "piped")
        copy.write_bytes(data)
        try:
            yield copy
        except Error as error:
            message = str(error).replace(str(copy), str(path)).replace(folder, str(path.parent))
            if isinstance(error, FileNotFoundError):
                message += "; nothing lies beside a pipe, so give the file itself, "
                message += "or name an atlas's image with --image"
            raise Error(message) from None


def single_picture(pictures: list[Picture], path: Path, purpose: str) -> Picture:
    if len(pictures) > 1:
        raise Error(f"{path} holds {len(pictures)} pictures, and {purpose} takes one")
    return pictures[0]


def all_solid(mask: Mask) -> bool:
    return mask.count == mask.width * mask.height > 0


def warn_if_uniform(path: Path, masks: list[Mask], advice: str) -> None:
    if all(map(all_solid, masks)):
        warn(f"warning: {path} is all solid; {advice}")
    elif not any(mask.count for mask in masks):
        warn(f"warning: {path} is all empty; check --threshold and --colorkey")


def refuse_overwrite(target: Path | None) -> None:
    """Refuse to write over a file that the command has read, or that one of those named."""
    if target and target.exists() and any(map(target.samefile, files_read.get() or ())):
        raise Error(f"{target} is an input, and would be lost; choose another name to save as")


def is_foreign(path: Path) -> bool:
    """Whether there is a file at `path` that holds something, and that `save_png` did not write."""
    data = path.read_bytes() if path.is_file() else b""
    return bool(data) and "\0".join(_SIGNATURE).encode() not in data


def save_png(path: Path, image: Image.Image) -> None:
    file, notes = io.BytesIO(), PngInfo()
    notes.add_text(*_SIGNATURE)
    image.save(file, "PNG", pnginfo=notes)
    save_whole(path, file.getvalue())


def _advice_for_solid(pixels: Pixels, key: Key) -> str:
    """What to try when an image comes out all solid."""
    faintest, strongest = _alpha_range(pixels, key)
    if faintest != strongest:
        return f"its faintest pixels have alpha {faintest}, so try --threshold {faintest}"
    if key is None:
        return "it has no transparency, so try --colorkey corner, or name its background colour"
    corner = bytes(pixels.color_of("corner") or ()).hex()
    return f"no pixel has the key's exact colour, so try --colorkey corner, which is {corner}"


def _advice_for_empty(pixels: Pixels, key: Key) -> str:
    """What to try when an image comes out all empty."""
    if strongest := _alpha_range(pixels, key)[1]:
        return f"its highest alpha is {strongest}, so try a --threshold below that"
    if key is not None and _alpha_range(pixels, None)[1]:
        return "every pixel has the key's colour, so try another --colorkey, or none"
    return "every pixel is transparent, so export it again with its layers visible"


def _alpha_range(pixels: Pixels, key: Key) -> tuple[int, int]:
    """The lowest and the highest alpha."""
    if isinstance(pixels, Padded):  # A margin of one pixel stands for all the unpainted canvas.
        box, (width, height) = pixels.box, pixels.size
        inner = Rect(min(box.x, 1), min(box.y, 1), box.width, box.height)
        size = inner.right + (box.right < width), inner.bottom + (box.bottom < height)
        pixels = Padded(pixels.inner, inner, size, pixels.background)
    alpha = pixels.alpha(key)
    return int(alpha.min()), int(alpha.max())
