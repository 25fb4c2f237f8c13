"""The tilesets, templates and images that a map names, each read once."""

import base64
import re
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from hitmask._base.errors import Error, FormatError
from hitmask._base.messages import safe_text
from hitmask._core import Mask
from hitmask._documents import MAX_DEPTH, Node, resolve
from hitmask.tiled._art import SourceImage, checksum
from hitmask.tiled._budget import MAX_MASK_PIXELS, Budget, located, mask_cost
from hitmask.tiled._syntax import FileKind, normalize, read_raw, wrong_kind

# Errors in a file that a map names. If nothing visible uses it, they wait until a call needs it.
FAULTS = Error, OSError

_COLOR = re.compile(r"#?([0-9a-f]{2})?([0-9a-f]{6})", re.IGNORECASE)
_ImageKey = tuple[Path | bytes, tuple[int, ...] | None]


def decode_base64(text: str, node: Node) -> bytes:
    try:
        return base64.b64decode("".join(text.split()), validate=True)
    except ValueError as error:
        raise node.error(f"the base64 data is cut off or malformed: {error}") from None


class ImageReference(NamedTuple):
    """An image that a tileset, tile or layer names. It has been found, but not yet decoded."""

    node: Node
    source: Path | bytes
    colorkey: tuple[int, ...] | None


@dataclass(eq=False)
class Assets:
    """What one map has read so far. Nothing that is here is looked for on disk again."""

    threshold: int
    search: tuple[Path, ...] = ()
    # By the file that names another, and the name as written there.
    image_paths: dict[tuple[Path, str], Path] = field(default_factory=dict)
    document_paths: dict[tuple[Path, str], Path] = field(default_factory=dict)
    # By real path and kind. A file has one node however its path is spelled, so loops show.
    documents: dict[tuple[Path, str], Node] = field(default_factory=dict)
    # By source and colour key.
    masks: dict[_ImageKey, Mask] = field(default_factory=dict)
    images: dict[_ImageKey, SourceImage] = field(default_factory=dict)
    faults: dict[Hashable, tuple[type[Error], str]] = field(default_factory=dict)
    pixels: Budget = field(
        default_factory=lambda: Budget(MAX_MASK_PIXELS, "pixels of images, tiles and objects")
    )

    def image_of(self, owner: Node) -> ImageReference | None:
        node = owner.optional_child("image")
        if not node:
            return None
        color = read_color(node, "transparentcolor", "the transparent colour")
        colorkey = color and color[:3]
        if embedded := node.optional_child("data"):
            return ImageReference(node, decode_base64(embedded.text("data"), embedded), colorkey)
        reference = node.text("image")
        key = node.path, reference
        if key not in self.image_paths:
            self.image_paths[key] = resolve(reference, node, "image", self.search)
        return ImageReference(node, self.image_paths[key], colorkey)

    def mask(self, image: ImageReference) -> Mask:
        key = image.source, image.colorkey
        if key not in self.masks:
            with self.remembering_faults(key), located(image.node):
                try:
                    mask = Mask.from_image(
                        image.source, threshold=self.threshold, colorkey=image.colorkey
                    )
                except FormatError as error:
                    raise image.node.error(str(error)) from None
                self.pixels.spend(mask_cost(*mask.size))
            self.masks[key] = mask
        return self.masks[key]

    def source_image(self, image: ImageReference) -> SourceImage:
        key = image.source, image.colorkey
        if key not in self.images:
            mask = self.mask(image)
            self.images[key] = SourceImage(*key, int(self.threshold), mask.size, checksum(mask))
        return self.images[key]

    @contextmanager
    def remembering_faults(self, key: Hashable) -> Iterator[None]:
        """Work that has failed fails again at once, however many hidden objects ask for it."""
        if key in self.faults:
            kind, message = self.faults[key]
            raise kind(message)
        try:
            yield
        except Error as error:
            self.faults[key] = type(error), str(error)
            raise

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
        real_path = self.document_paths[key] = path.resolve()
        if (real_path, kind) not in self.documents:
            with self.remembering_faults((real_path, kind)):
                root = read_raw(path)
                if problem := wrong_kind(root, kind):
                    raise node.error(f"cannot use {reference!r}: {root.error(problem)}")
                self.documents[real_path, kind] = normalize(root, kind)
        return self.documents[real_path, kind]


def read_color(node: Node, key: str, label: str) -> tuple[int, ...] | None:
    """Red, green, blue and alpha, from Tiled's ``#rrggbb`` or ``#aarrggbb``."""
    color = node.text(key, "")
    if not color:
        return None
    if not (match := _COLOR.fullmatch(color)):
        raise node.error(f"{label} must be a colour such as '#ff00ff', not {color[:20]!r}")
    return tuple(bytes.fromhex(match[2] + (match[1] or "ff")))
