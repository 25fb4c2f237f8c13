"""``hitmask mask``: an image's collision mask or AND mask, as PNG or BSAVE."""

from __future__ import annotations

from argparse import Namespace

from PIL import Image

from hitmask._base.errors import Error
from hitmask._cli.files import read_pictures, refuse_overwrite, save_png, single_picture
from hitmask._cli.output import say
from hitmask._drawing.qbasic import mode_of
from hitmask.raster import Canvas, bsave

_OTHER_IMAGES = (".bmp", ".gif", ".jpeg", ".jpg", ".pbm", ".tga", ".tif", ".tiff", ".webp", ".xbm")


def run(options: Namespace) -> int:
    source, target = options.source, options.target
    suffix = target.suffix.lower()
    if suffix in _OTHER_IMAGES or (suffix != ".png" and options.screen is None):
        raise Error(
            f"cannot save {target}: end the name in .png, "
            "or for BSAVE give a name such as MASK.BSV and a mode such as --screen 13"
        )
    pictures = read_pictures(source, options)
    refuse_overwrite(target)
    if suffix == ".png":
        mask = single_picture(pictures, source, "a PNG").mask
        save_png(target, Image.fromarray(~mask.to_array()) if options.and_mask else mask.to_image())
        form = "PNG"
    else:
        depth = mode_of(options.screen).depth
        shapes = (Canvas.from_array(picture.mask.to_array(), depth) for picture in pictures)
        # A collision mask is the complement of the AND mask: all bits set where it is solid.
        key = 0 if options.and_mask else 1
        bsave(target, [shape.and_mask(key=key) for shape in shapes], options.screen)
        form = f"BSAVE for SCREEN {options.screen}"
    say(f"Saved the {'AND' if options.and_mask else 'collision'} mask in {target}, as {form}")
    return 0
