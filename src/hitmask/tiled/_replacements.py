"""`load`'s argument `images`: which of a map's images each name means, and what replaces them."""

import io
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from PIL import Image

from hitmask._core import wrong_type
from hitmask._documents import Node, as_path, find
from hitmask._documents.paths import folded
from hitmask._images import load_rgba
from hitmask.tiled._assets import FAULTS, Assets


def replace_images(root: Node, assets: Assets, images: object) -> None:
    """Read each replacement, and have `assets` find it in place of the images that it names."""
    if not isinstance(images, Mapping) or not all(isinstance(name, str) for name in images):
        raise wrong_type("images", "a dict by file name, such as {'old.png': 'new.png'}", images)
    faults: list[str] = []
    uses = {owner: _file_of(owner, assets) for owner in _image_owners(root, assets, faults)}
    names: dict[str, str] = {}
    for name, replacement in images.items():
        files = _files_named(name, uses)
        if len(files) > 1:
            raise ValueError(f"images has {name!r}, which could be any of {files}; give its folder")
        if not files:
            known = sorted({_reference(owner) for owner in uses})
            unread = f", and any in a file that cannot be read: {faults[0]}" if faults else ""
            raise ValueError(f"images has {name!r}, but {root.path.name!r} uses {known}{unread}")
        if names.setdefault(files[0], name) != name:
            raise ValueError(f"images has {names[files[0]]!r} and {name!r}, which are one image")
        try:
            _replace([owner for owner in uses if uses[owner] == files[0]], replacement, assets)
        except Exception as error:
            error.add_note(f"This is about images[{name!r}].")
            raise


def _image_owners(root: Node, assets: Assets, faults: list[str]) -> Iterator[Node]:
    """The tilesets, tiles and layers that name an image file, in every file that can be reached."""
    pending, seen = [root], set[Node]()
    while pending:
        node = pending.pop()
        try:
            if (image := node.optional_child("image")) and image.text("image", ""):
                yield node
            for key in "layers", "objects", "tilesets", "tiles":
                pending += node.children(key)
            pending += filter(None, [node.optional_child("objectgroup")])
            files = assets.follow(node, "source", "tileset")
            files += assets.follow(node, "template", "template", "object")
            pending += (file for file in files if file not in seen)
            seen.update(files)
        except FAULTS as error:
            faults.append(str(error))


def _reference(owner: Node) -> str:
    return owner.child("image").text("image").replace("\\", "/")


def _file_of(owner: Node, assets: Assets) -> str:
    """One text for each image, however it is spelled: where it is, or else where it should be."""
    path = find(_reference(owner), owner.path, assets.search)
    absent = Path(os.path.normpath(owner.path.parent / _reference(owner)))
    return (path.resolve() if path else absent).as_posix()  # On Windows, that settles its case.


def _files_named(name: str, uses: dict[Node, str]) -> list[str]:
    """A name is a path as it is written, or else the end of one, in any case if need be."""
    name = name.replace("\\", "/")
    files = {file for owner, file in uses.items() if _reference(owner) == name}
    paths = [(f"/{path}", file) for each, file in uses.items() for path in (file, _reference(each))]
    for fold in str, folded:
        files = files or {file for path, file in paths if fold(path).endswith(fold(f"/{name}"))}
    return sorted(files)


def _replace(owners: list[Node], replacement: Any, assets: Assets) -> None:
    source: Path | bytes
    if isinstance(replacement, str | os.PathLike):
        source = as_path(replacement).absolute()
    elif not (rgba := load_rgba(replacement)).size:
        raise ValueError("the image has no pixels")
    else:  # The caller may change or close it, so keep a copy, like an embedded image.
        Image.fromarray(rgba).save(file := io.BytesIO(), "PNG", compress_level=1)
        source = file.getvalue()
    for owner in owners:
        image = owner.child("image")
        assets.image_sources[image.path, image.text("image")] = source
        width = assets.mask(image).width
        if "tilewidth" in owner and (stated := image.integer("width", 0)) not in (0, width):
            raise image.error(
                f"the map has the sheet as {stated} pixels wide, and its replacement is {width}; "
                "they must be equal, or the tiles would get other ids"
            )
