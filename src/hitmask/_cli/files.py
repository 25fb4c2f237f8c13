"""Reading the images that a command is given, and saving the ones that it makes."""

from __future__ import annotations

import io
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PIL import Image, UnidentifiedImageError
from PIL.PngImagePlugin import PngInfo

from hitmask._base.errors import Error, FormatError
from hitmask._cli.output import warn
from hitmask._core import Mask
from hitmask._drawing.qbasic import BSAVE_MAGIC
from hitmask._images import load_alpha, load_mask, load_rgba, read_pixels
from hitmask._images.aseprite import is_aseprite
from hitmask._input import files_read, read_bytes
from hitmask._output.files import save_whole
from hitmask.raster import bload

_SIGNATURE = "Software", "hitmask"


class Picture(NamedTuple):
    mask: Mask
    art: Callable[[], Image.Image]  # 32 times the mask's memory, and needed only for --picture


def is_bsave(data: bytes) -> bool:
    return data.startswith(BSAVE_MAGIC) and not is_aseprite(data)  # which starts with its length


def read_pictures(path: Path, options: Namespace) -> list[Picture]:
    """The image in a file, or with --screen all the pictures in a BSAVE file."""
    data = read_bytes(path)
    if options.screen is not None and is_bsave(data):
        return read_bsave(path, options)
    try:
        mask = load_mask(path, options.threshold, options.colorkey)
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
        advice = _advice_for_solid(path, options)
        warn(f"warning: {path} is all solid, so it collides as a box; {advice}")
    elif not mask.count:
        advice = _advice_for_empty(path, options)
        warn(f"warning: {path} is all empty, so it collides with nothing; {advice}")
    return [Picture(mask, lambda: Image.fromarray(load_rgba(path, options.colorkey)))]


def read_bsave(path: Path, options: Namespace) -> list[Picture]:
    key = 0 if options.colorkey is None else options.colorkey
    if key != "corner" and not isinstance(key, int):
        raise Error("a BSAVE file has no palette, so --colorkey must be a colour number or corner")
    if read_bytes(path) and not path.is_file():
        raise Error(f"{path} is a pipe, and BSAVE is read only from a file; save it as one first")
    pictures = []
    for canvas in bload(path, options.screen):
        clear = canvas.point((0, 0)) if key == "corner" else key
        pictures.append(Picture(canvas.to_mask(key=clear), partial(canvas.to_image, key=clear)))
    masks = [picture.mask for picture in pictures]
    warn_if_uniform(path, masks, "name the number of its clear colour with --colorkey")
    return pictures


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
    if target and target.exists() and any(map(target.samefile, files_read())):
        raise Error(f"{target} is an input, and would be lost; choose another name to save as")


def is_foreign_image(path: Path) -> bool:
    """Whether there is an image at `path` that `save_png` did not write."""
    if not path.is_file():
        return False
    try:
        with Image.open(path) as image:
            return _SIGNATURE not in image.info.items()
    except UnidentifiedImageError:
        return False


def save_png(path: Path, image: Image.Image) -> None:
    file, notes = io.BytesIO(), PngInfo()
    notes.add_text(*_SIGNATURE)
    image.save(file, "PNG", pnginfo=notes)
    save_whole(path, file.getvalue())


def _advice_for_solid(path: Path, options: Namespace) -> str:
    """What to try when an image comes out all solid."""
    alpha = load_alpha(path, options.colorkey)
    if (faintest := alpha.min()) != alpha.max():
        return f"its faintest pixels have alpha {faintest}, so try --threshold {faintest}"
    if options.colorkey is None:
        return "it has no transparency, so try --colorkey corner, or name its background colour"
    corner = bytes(read_pixels(path).color_of("corner") or ()).hex()
    return f"no pixel has the key's exact colour, so try --colorkey corner, which is {corner}"


def _advice_for_empty(path: Path, options: Namespace) -> str:
    """What to try when an image comes out all empty."""
    if strongest := load_alpha(path, options.colorkey).max(initial=0):
        return f"its highest alpha is {strongest}, so try a --threshold below that"
    if options.colorkey is not None and load_alpha(path).any():
        return "every pixel has the key's colour, so try another --colorkey, or none"
    return "every pixel is transparent, so export it again with its layers visible"
