"""The tilesets, templates and images that a map names, each read once."""

import base64
import os
import re
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import Any, TypeVar

from hitmask._base.errors import Error
from hitmask._base.mask_size import mask_cost
from hitmask._base.messages import safe_text
from hitmask._core import Mask, wrong_type
from hitmask._documents import Node, as_path, resolve
from hitmask._documents.paths import MissingFileError
from hitmask._documents.syntax import MAX_DEPTH
from hitmask.tiled._art import SourceImage, checksum
from hitmask.tiled._budget import MAX_MASK_PIXELS, Budget
from hitmask.tiled._properties import Classes
from hitmask.tiled._syntax import FileKind, read_file

# Errors in a file that a map names. They wait until a call needs that file.
FAULTS = Error, OSError

_COLOR = re.compile(r"#?([0-9a-f]{2})?([0-9a-f]{6})", re.IGNORECASE)
# An image that has been found, and its colour key.
_ImageKey = tuple[Path | bytes, tuple[int, ...] | None]
_Value = TypeVar("_Value")


def search_folders(search: object) -> tuple[Path, ...]:
    if isinstance(search, str | os.PathLike):
        search = [search]
    if not isinstance(search, Iterable) or isinstance(search, bytes):
        raise wrong_type("search", "a folder or a list of folders", search)
    return tuple(as_path(folder, "each folder of search").absolute() for folder in search)


def decode_base64(text: str, node: Node) -> bytes:
    try:
        return base64.b64decode(text.encode().translate(None, b" \t\r\n"), validate=True)
    except ValueError as error:
        raise node.error(f"the base64 data is cut off or malformed: {error}") from None


@dataclass(eq=False)
class Assets:
    """What one map has read so far. Nothing that is here is looked for on disk again."""

    threshold: int
    search: tuple[Path, ...] = ()
    classes: Classes = field(default_factory=Classes)
    # By the file that names another, and the name as written there. Bytes are a replacement.
    image_sources: dict[tuple[Path, str], Path | bytes] = field(default_factory=dict)
    document_paths: dict[tuple[Path, str], Path] = field(default_factory=dict)
    # By real path and kind. A file has one node however its path is spelled, so loops show.
    documents: dict[tuple[Path, str], Node] = field(default_factory=dict)
    real_folders: dict[Path, Path] = field(default_factory=dict)
    masks: dict[_ImageKey, Mask] = field(default_factory=dict)
    images: dict[_ImageKey, SourceImage] = field(default_factory=dict)
    # By their nodes. A map and its templates share them, so that each tile is cut once.
    tilesets: dict[Node, Any] = field(default_factory=dict)
    keys: dict[Node, _ImageKey] = field(default_factory=dict)
    faults: dict[Hashable, tuple[type[Error], str]] = field(default_factory=dict)
    pixels: Budget = field(
        default_factory=lambda: Budget(MAX_MASK_PIXELS, "pixels of images, tiles and objects")
    )

    def once(self, done: dict[Any, _Value], key: object, work: Callable[[], _Value]) -> _Value:
        """Keeps a result in `done`. Work that has failed fails again at once, whoever asks."""
        if key not in done:
            if fault := self.faults.get((id(done), key)):
                raise fault[0](fault[1])
            try:
                done[key] = work()
            except Error as error:
                self.faults[id(done), key] = type(error), str(error)
                raise
        return done[key]

    def mask(self, image: Node) -> Mask:
        key = self.once(self.keys, image, lambda: self._key(image))
        return self.once(self.masks, key, lambda: self._decode(image, *key))

    def source_image(self, image: Node) -> SourceImage:
        mask, key = self.mask(image), self.keys[image]
        if key not in self.images:
            self.images[key] = SourceImage(*key, int(self.threshold), mask.size, checksum(mask))
        return self.images[key]

    def _key(self, image: Node) -> _ImageKey:
        color = read_color(image, "transparentcolor", "the transparent colour")
        if embedded := image.optional_child("data"):
            return decode_base64(embedded.text("data"), embedded), color and color[:3]
        key = image.path, (name := image.text("image"))
        try:
            if key not in self.image_sources:
                self.image_sources[key] = resolve(name, image, "image", self.search)
        except MissingFileError as error:
            cure = f"give tiled.load images={{{PureWindowsPath(name).name!r}: ...}}"
            raise MissingFileError(f"{error}; to use another image, {cure}") from None
        return self.image_sources[key], color and color[:3]

    def _decode(self, image: Node, source: Path | bytes, colorkey: Any) -> Mask:
        try:
            mask = Mask.from_image(source, threshold=self.threshold, colorkey=colorkey)
        except Error as error:
            raise type(error)(f"{image.where}: {error}") from None
        self.pixels.spend(mask_cost(*mask.size), image)
        return mask

    def follow(self, node: Node, key: str, kind: FileKind, inner: str = "") -> list[Node]:
        """The roots of the file named in field `key`, of the file that it names, and so on.

        `inner` is the child of each root that holds the field, if the root does not.
        """
        roots: list[Node] = []
        while reference := node.text(key, ""):
            root = self._document(reference, node, kind)
            if root in roots:
                names = " -> ".join(safe_text(link.path.name) for link in [*roots, root])
                raise node.error(f"a loop of {kind} references: {names}")
            if len(roots) == MAX_DEPTH:
                raise node.error(f"{kind} references are nested more than {MAX_DEPTH} deep")
            roots.append(root)
            node = root.child(inner) if inner else root
        return roots

    def _document(self, reference: str, node: Node, kind: FileKind) -> Node:
        key = node.path, reference
        if key in self.document_paths and (self.document_paths[key], kind) in self.documents:
            return self.documents[self.document_paths[key], kind]
        path = resolve(reference, node, kind, self.search)
        folder = self.once(self.real_folders, path.parent, path.parent.resolve)
        real_path = self.document_paths[key] = folder / path.name
        return self.once(self.documents, (real_path, kind), lambda: read_file(path, kind))


def read_color(node: Node, key: str, label: str) -> tuple[int, ...] | None:
    """Red, green, blue and alpha, from Tiled's ``#rrggbb`` or ``#aarrggbb``."""
    if not (color := node.text(key, "")):
        return None
    if not (match := _COLOR.fullmatch(color)):
        raise node.error(f"{label} must be a colour such as '#ff00ff', not {color[:20]!r}")
    return tuple(bytes.fromhex(match[2] + (match[1] or "ff")))
