"""The pictures that come with the demos."""

from functools import cache
from importlib.resources import files
from pathlib import Path

import pygame
from PIL import Image

from hitmask import sheets
from hitmask.pygame import to_surface

# A package with a native module is never zipped, so this is a real folder.
ART = Path(str(files("hitmask.demos") / "_art"))


def image(name: str) -> Image.Image:
    """A picture of the atlas, for Pillow."""
    return _atlas().frame(name).to_image()


@cache
def picture(name: str) -> pygame.Surface:
    """A picture of the atlas, for pygame. It is shared, so draw only on a copy."""
    source = image(name)
    surface = to_surface(source)
    if source.getchannel("A").getextrema() == (255, 255):
        surface.set_alpha(None)  # A backdrop is copied faster than it is blended.
    return surface


@cache
def tinted(name: str, color: str) -> pygame.Surface:
    """That picture in shades of one colour."""
    surface = pygame.transform.grayscale(picture(name))
    surface.fill((70, 70, 70), special_flags=pygame.BLEND_RGB_ADD)
    surface.fill(color, special_flags=pygame.BLEND_RGB_MULT)
    return surface


@cache
def _atlas() -> sheets.Sheet:
    return sheets.load(ART / "atlas.json")
