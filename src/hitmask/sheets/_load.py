"""Telling what a file is, and making a sheet of it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from hitmask._base import types as _types
from hitmask._base.errors import FormatError
from hitmask._base.messages import safe_text
from hitmask._base.types import ColorKey, ImageSource
from hitmask._core import checked_threshold, wrong_type
from hitmask._documents import as_path, looks_like_document, parse
from hitmask._images.aseprite import is_aseprite
from hitmask._images.keys import Key, parse_key
from hitmask._images.pillow import NotAnImageError
from hitmask._images.pixels import Bytes
from hitmask._input import read_bytes, refuse_foreign
from hitmask.sheets._animated_image import AnimatedImage
from hitmask.sheets._aseprite_file import AsepriteFile
from hitmask.sheets._atlas import Atlas
from hitmask.sheets._folder import load_folder
from hitmask.sheets._sheet import Sheet
from hitmask.sheets._source import Source


def load(
    path: _types.Path,
    *,
    image: ImageSource | list[ImageSource] | None = None,
    threshold: int = 0,
    colorkey: ColorKey | None = None,
    layers: str | Iterable[str] | None = None,
) -> Sheet:
    """Read a folder of images, an Aseprite file, an atlas or an animated image.

    A folder's frames are named by their paths, with no extension. An Aseprite file's or an animated
    image's are named ``"0"``, ``"1"`` and so on. The sheet holds only masks until it is asked for a
    picture, and keeps an image that was given in memory by reference.

    Args:
        path: A folder, an ``.aseprite`` or ``.ase`` file, Aseprite or TexturePacker JSON (hash,
            array, Phaser's ``textures``, PixiJS multipacks, polygons), Sparrow or Starling XML, or
            a GIF, APNG or WebP. A file's content tells which. A still image gives one frame.
        image: The atlas's picture, as anything that `Mask.from_image` takes, or a list with one
            for each page.
        threshold: A pixel is solid if its alpha is above this. Aseprite's opacities count.
        colorkey: A colour, palette index or ``"corner"`` that is clear. In an Aseprite file or an
            animated image, the last two stand for their colour in the first frame.
        layers: For an Aseprite file, one or more names of layers or groups, which count even if
            they are hidden. Without it, the visible layers are read.

    Raises:
        FormatError: The file is cut off, malformed or of another kind, a frame lies outside its
            image, or the image is missing. In that last case it is a `FileNotFoundError` too.
        LimitError: A frame, or the sheet as a whole, is too large.
        ValueError: The file has no such layer.
    """
    file, key, names = as_path(path), parse_key(colorkey), _layer_names(layers)
    threshold = checked_threshold(threshold)
    images = [] if image is None else image if isinstance(image, list) else [image]
    if file.is_dir():
        if image is not None or names:
            raise ValueError(f"image and layers are not for a folder, and {safe_text(file)} is one")
        return load_folder(file, threshold, key)
    data = read_bytes(file)
    source = FileSource(file, data, names, images, threshold, key)
    reader = _open(data, file, None if image is None else source.images, names, key)
    return reader.draft(threshold).sheet(source)


class FileSource(Source):
    def __init__(
        self,
        file: Path,
        data: bytes,
        layers: list[str] | None,
        images: Sequence[ImageSource],
        threshold: int,
        key: Key,
    ) -> None:
        super().__init__(images, threshold, key)
        self.path = str(file.absolute())
        self.piped = None if file.is_file() else data  # A pipe cannot be read twice.
        self.layers = layers

    def open(self, images: list[ImageSource]) -> Callable[[int], Bytes]:
        file = Path(self.path)
        data = self.piped or read_bytes(file)
        return _open(data, file, images or None, self.layers, self.key).picture

    def describe(self, index: int) -> str:
        return f"the art of {self.path}"


def _layer_names(layers: Any) -> list[str] | None:
    if layers is None:
        return None
    is_several = isinstance(layers, Iterable) and not isinstance(layers, str)
    names = list(layers) if is_several else [layers]
    if not all(isinstance(name, str) for name in names):
        raise wrong_type("layers", "a name or a list of names", layers)
    if not names:
        raise ValueError("layers must name at least one layer, or be None for the visible ones")
    return names


def _open(
    data: bytes,
    file: Path,
    images: Sequence[ImageSource] | None,
    layers: list[str] | None,
    key: Key,
) -> AsepriteFile | Atlas | AnimatedImage:
    name = safe_text(file)
    # An Aseprite file starts with its length, which can look like the start of JSON or XML.
    is_atlas = looks_like_document(data) and not is_aseprite(data)
    if images is not None and not is_atlas:
        refuse_foreign(data, name)
        raise ValueError(f"image is only for an atlas, and {name} is not JSON or XML")
    if is_aseprite(data):
        return AsepriteFile(data, name, layers, key)
    if layers is not None:
        raise ValueError(f"layers is only for an .aseprite or .ase file, and {name} is not one")
    if is_atlas:
        return Atlas(parse(data, file), images, key)
    try:
        return AnimatedImage(data, name, key)
    except NotAnImageError:
        raise FormatError(
            f"{name} is not a JSON or XML atlas, nor an image or Aseprite file with a sound header"
        ) from None
