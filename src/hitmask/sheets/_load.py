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
    """Read a folder of images, an Aseprite file, an atlas or an animated image, as a ``Sheet``.

    **A folder.** Frames are named by their paths with no extension, such as ``"run/9"``, and
    numbers sort as numbers. Each subfolder is an animation, and the folder's own images play as
    ``"default"``. Other files and animated images are skipped. Frames may differ in size:
    ``pivot="midbottom"`` keeps a sprite's feet in place.

    **An Aseprite file** needs no exporting. Its frames, like those of an animated image, are named
    ``"0"``, ``"1"`` and so on. Each tag is an animation, with its direction and repeat count, and
    each way of a ping-pong is one repeat. A second tag called ``fall`` becomes ``fall#2``. With no
    tags, ``"default"`` plays every frame.

    Tilemaps, linked cels and z-indices are drawn, but a tileset in another file is an error. The
    transparent index is solid on a background layer. Reference layers, colour profiles and pixel
    ratios are ignored. Masks are right under every blend mode. Pictures and ``colorkey`` do not
    work under Hue, Saturation, Color and Luminosity: merge such a layer down first.

    **An atlas** is an image of packed frames, with a JSON or XML file that says where they are.
    Frames come out upright and untrimmed, in the file's order. PixiJS's ``animations`` are read.
    The atlas's ``scale`` is not applied, nor the offset of a frame with ``"trimmed": false``. In
    XML, fractions are rounded, and a pivot holds for the later frames of its numbered run. The
    image is looked for where the atlas says, then beside the atlas, and then under the atlas's own
    name.

    **An export from Aseprite** is an atlas too. Tick JSON Data, Layers, Tags and Slices. Leave Item
    Filename as it is, Frames at All frames, and Ignore Empty off. With an Item Filename of your
    own, export one whole file, and end the name with ``{frame}``. The animations are:

    - From one file, or Split Tags: one for each tag, such as ``"walk"``.
    - From Split Layers: one for each layer of each tag, such as ``"walk (body)"``.
    - From Split Grid: one for each cell, by its top-left, such as ``"walk (16, 0)"``.
    - From several files: each tag plays its own file's frames. With no tags, there is one such as
      ``"default (bat)"``. Start each tag's and slice's name with its file's title, as in
      ``bat-fly``. Otherwise a repeated slice, or a second tag on the same frames, is taken as the
      next file's, and a lone slice may be taken as the first file's.

    An export's masks always load. If it does not show which frames a tag or slice belongs to,
    asking for that raises a ``FormatError``, which is also a ``KeyError``, and says how to export
    again. Avoid exporting only some frames, as that may look like a whole file.

    Args:
        path: A folder, an ``.aseprite`` or ``.ase`` file, Aseprite or TexturePacker JSON (hash,
            array, Phaser's ``textures``, PixiJS multipacks, polygons), Sparrow or Starling XML, or
            a GIF, APNG or WebP. A file's content tells which. A still image gives one frame.
        image: An atlas's picture, as anything that ``Mask.from_image`` takes, or a list with one
            for each page. One that is in memory is kept, and not copied.
        threshold: A pixel is solid if its alpha is above this. Aseprite's opacities count.
        colorkey: A colour, palette index or ``"corner"`` that is clear. In an Aseprite file or an
            animated image, the last two stand for their colour in the first frame.
        layers: The layers of an Aseprite file to read, even if they are hidden. By default, the
            visible ones. A name takes every layer of that name, a group's name takes its visible
            layers, and a path such as ``"Arm/Hit"`` takes just one.

    Raises:
        FormatError: The file is cut off or malformed, a frame lies outside its image, or the image
            is missing, which is a ``FileNotFoundError`` too. For an SVG, an LDtk project, or a
            libGDX or Spine atlas, it says what to export instead.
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
