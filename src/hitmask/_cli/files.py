"""Reading the images that a command is given, and saving the ones that it makes."""

from __future__ import annotations

import io
from argparse import Namespace
from pathlib import Path
from typing import NamedTuple

from PIL import Image, UnidentifiedImageError
from PIL.PngImagePlugin import PngInfo

from hitmask._base.errors import Error, FormatError
from hitmask._cli.output import warn
from hitmask._core import Mask
from hitmask._drawing.qbasic import BSAVE_MAGIC
from hitmask._images import load_alpha, load_rgba
from hitmask._output.files import save_whole
from hitmask.raster import bload

_SIGNATURE = "Software", "hitmask"


class Picture(NamedTuple):
    mask: Mask
    art: Image.Image


def is_bsave(data: bytes) -> bool:
    return data.startswith(BSAVE_MAGIC)


def read_pictures(path: Path, data: bytes, options: Namespace) -> list[Picture]:
    """The image in `data`, or with --screen all the pictures in a BSAVE file."""
    if options.screen is not None and is_bsave(data):
        return read_bsave(path, options)
    try:
        rgba = load_rgba(_named(data, path), options.colorkey)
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
    picture = Picture(Mask.from_array(rgba[..., 3] > options.threshold), Image.fromarray(rgba))
    if all_solid(picture.mask):
        advice = _advice_for_solid(picture, options)
        warn(f"warning: {path} is all solid, so it collides as a box; {advice}")
    elif not picture.mask.count:
        advice = _advice_for_empty(picture, _named(data, path), options)
        warn(f"warning: {path} is all empty, so it collides with nothing; {advice}")
    return [picture]


def read_bsave(path: Path, options: Namespace) -> list[Picture]:
    key = 0 if options.colorkey is None else options.colorkey
    if key != "corner" and not isinstance(key, int):
        raise Error("a BSAVE file has no palette, so --colorkey must be a colour number or corner")
    pictures = []
    for canvas in bload(path, options.screen):
        clear = canvas.point((0, 0)) if key == "corner" else key
        pictures.append(Picture(canvas.to_mask(key=clear), canvas.to_image(key=clear)))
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


def refuse_overwrite(target: Path | None, *inputs: Path) -> None:
    """Refuse to write over a file that the command reads."""
    if target and target.exists() and any(map(target.samefile, inputs)):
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


def _named(data: bytes, path: Path) -> io.BytesIO:
    """The bytes as a named file, for messages. `path` may be a pipe, which reads only once."""
    file = io.BytesIO(data)
    file.name = str(path)
    return file


def _advice_for_solid(picture: Picture, options: Namespace) -> str:
    """What to try when an image comes out all solid."""
    faintest, strongest = picture.art.getchannel("A").getextrema()
    if faintest != strongest:
        return f"its faintest pixels have alpha {faintest}, so try --threshold {faintest}"
    if options.colorkey is None:
        return "it has no transparency, so try --colorkey corner, or name its background colour"
    corner = picture.art.crop((0, 0, 1, 1)).tobytes()[:3].hex()
    return f"no pixel has the key's exact colour, so try --colorkey corner, which is {corner}"


def _advice_for_empty(picture: Picture, file: io.BytesIO, options: Namespace) -> str:
    """What to try when an image comes out all empty."""
    if strongest := picture.art.getchannel("A").getextrema()[1]:
        return f"its highest alpha is {strongest}, so try a --threshold below that"
    if options.colorkey is not None and load_alpha(file).any():
        return "every pixel has the key's colour, so try another --colorkey, or none"
    return "every pixel is transparent, so export it again with its layers visible"
