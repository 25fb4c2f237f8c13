"""Telling what a file is, and making a sheet of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING

from hitmask._base.errors import FormatError
from hitmask._base.messages import safe_text
from hitmask._core import mask_from_alpha
from hitmask._documents import Node, as_path, find, looks_like_document, parse, resolve
from hitmask._images import load_alpha
from hitmask._images.animation import read_frames
from hitmask._images.keys import parse_key
from hitmask._images.pillow import NotAnImageError
from hitmask.sheets import _aseprite, _sparrow, _texturepacker
from hitmask.sheets._animation import Animation
from hitmask.sheets._frame import DEFAULT_DURATION, Frame
from hitmask.sheets._limits import check_count, check_pixels
from hitmask.sheets._regions import Page, cut
from hitmask.sheets._sheet import Sheet

if TYPE_CHECKING:
    from hitmask._base import types as _types
    from hitmask._base.types import ColorKey, ImageSource

    _Images = ImageSource | list[ImageSource] | None

_WHOLE_ANIMATION = "default"
_IMAGE_SUFFIXES = (".png", ".webp", ".gif", ".bmp", ".tga", ".jpg", ".jpeg")
_ASEPRITE_MAGIC = b"\xe0\xa5"


def load(
    path: _types.Path,
    *,
    image: ImageSource | list[ImageSource] | None = None,
    threshold: int = 0,
    colorkey: ColorKey | None = None,
) -> Sheet:
    """Read an atlas or an animated image. Its content tells which, whatever its name.

    Args:
        path: Aseprite or TexturePacker JSON, Sparrow or Starling XML, or a GIF, APNG or WebP.
            A still image gives one frame.
        image: The atlas's picture, as anything that `Mask.from_image` takes, or a list with one
            for each page. Without it, the picture is the one that the atlas names, or failing
            that the one beside it with the same stem.
        threshold: A pixel is solid if its alpha is above this.
        colorkey: A colour, palette index or ``"corner"`` that is clear.

    Raises:
        FormatError: The file is cut off, malformed or of another kind, a frame lies outside its
            image, or the image is missing. In that last case it is a `FileNotFoundError` too.
        LimitError: A frame, or the sheet as a whole, is too large.
    """
    file = as_path(path)
    data = file.read_bytes()
    if looks_like_document(data):
        return _load_atlas(parse(data, file), image, threshold, colorkey)
    if data[4:6] == _ASEPRITE_MAGIC and int.from_bytes(data[:4], "little") == len(data):
        raise FormatError(
            f"{safe_text(file)} is in Aseprite's own format; export it as a sheet with JSON data"
        )
    if image is not None:
        raise ValueError(f"image is only for an atlas, and {safe_text(file)} is not JSON or XML")
    try:
        return _load_image(data, safe_text(file), threshold, colorkey)
    except NotAnImageError:
        raise FormatError(
            f"{safe_text(file)} is not a JSON or XML atlas, nor an image with a sound header"
        ) from None


def _load_image(data: bytes, name: str, threshold: int, colorkey: ColorKey | None) -> Sheet:
    key = parse_key(colorkey)
    sequence = read_frames(data, name)
    check_count(sequence.length, "frames", name)
    check_pixels(sequence.length * sequence.size[0] * sequence.size[1], name)
    frames: list[Frame] = []
    for index, (pixels, seconds) in enumerate(sequence.frames):
        if index == 0 and sequence.length > 1:
            key = pixels.color_of(key)  # later frames may cover the corner, or change the palette
        mask = mask_from_alpha(pixels.alpha(key), threshold)
        frames.append(Frame(str(index), index, mask, seconds or DEFAULT_DURATION))
    steps = sequence.plays and sequence.plays * len(frames)
    return Sheet(frames, {_WHOLE_ANIMATION: Animation(frames, steps)})


def _load_atlas(root: Node, image: _Images, threshold: int, colorkey: ColorKey | None) -> Sheet:
    if root.is_xml:
        return Sheet(_frames(root, [_sparrow.read_page(root)], image, threshold, colorkey))
    roots = _texturepacker.with_related(root)
    pages = [page for each in roots for page in _texturepacker.read_pages(each)]
    frames = _frames(root, pages, image, threshold, colorkey)
    meta = root.optional_child("meta") or root
    frames = _aseprite.with_slices(meta, frames)
    animations = _aseprite.read_tags(meta, frames) | _texturepacker.read_animations(roots, frames)
    if not animations and any("duration" in entry.node for entry in pages[0].entries):
        animations[_WHOLE_ANIMATION] = Animation(frames)
    return Sheet(frames, animations)


def _frames(
    root: Node, pages: Sequence[Page], image: _Images, threshold: int, colorkey: ColorKey | None
) -> list[Frame]:
    entries = [entry for page in pages for entry in page.entries]
    if not entries:
        raise root.error(
            "there are no frames; expected an atlas from Aseprite or TexturePacker as JSON, "
            "or from Sparrow or Starling as XML"
        )
    check_count(len(entries), "frames", root.where)
    regions = [region for page in pages for region in {entry.region for entry in page.entries}]
    check_pixels(sum(region.pixel_cost for region in regions), root.where)
    masks = []
    for page, source in zip(pages, _sources(root, pages, image), strict=True):
        masks += cut(page.entries, load_alpha(source, colorkey), threshold)
    return [
        Frame(entry.name or str(index), index, mask, entry.duration, entry.pivot)
        for index, (entry, mask) in enumerate(zip(entries, masks, strict=True))
    ]


def _sources(root: Node, pages: Sequence[Page], image: _Images) -> Sequence[ImageSource]:
    if image is None:
        pages_in = Counter(page.node.path for page in pages)
        return [_find_image(page, only_page=pages_in[page.node.path] == 1) for page in pages]
    sources = image if isinstance(image, list) else [image]
    if len(sources) != len(pages):
        raise ValueError(
            f"image must be a list with one picture for each page of {root.where}, "
            f"which has {len(pages)}, not {len(sources)}"
        )
    return sources


def _find_image(page: Page, *, only_page: bool) -> Path:
    """A page's picture. Files get moved and renamed after export, so the name is often stale."""
    atlas = page.node.path
    guesses = [page.image, PureWindowsPath(page.image).name]
    # The atlas's own stem can identify the image only if the file has a single page.
    stems = dict.fromkeys([atlas.stem, Path(atlas.stem).stem]) if only_page else ()
    guesses += [stem + suffix for stem in stems for suffix in _IMAGE_SUFFIXES]
    for guess in guesses:
        if found := find(guess, atlas):
            return found
    if not page.image and not only_page:
        raise page.node.error("'image' is missing")
    return resolve(page.image or f"{atlas.stem}.png", page.node, "image")  # raises
