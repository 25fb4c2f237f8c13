"""The tilesets, templates and images that a map names, each read once."""

import base64
import re
from pathlib import Path

from hitmask._base.errors import FormatError
from hitmask._core import Mask
from hitmask._documents import MAX_DEPTH, Node, read, resolve, shown
from hitmask.tiled._budget import MAX_MASK_PIXELS, Budget, located

_COLOR = re.compile(r"#?(?:[0-9a-f]{2})?([0-9a-f]{6})", re.IGNORECASE)
# A field that only this kind of JSON file has. Old files do not state their kind.
_TELLING_FIELDS = {"layers": "map", "object": "template", "tilewidth": "tileset"}


def check_kind(root: Node, expected: str) -> None:
    """Refuse a file that is not the map, tileset or template that was expected."""
    if root.is_xml:
        kind = root.tag
    else:
        guess = next((kind for key, kind in _TELLING_FIELDS.items() if key in root), "")
        kind = guess or root.text("type", "")
    if kind != expected:
        known = f"a {kind}, " if kind in _TELLING_FIELDS.values() else ""
        raise root.error(f"this is {known}not a Tiled {expected}")


def decode_base64(text: str, node: Node) -> bytes:
    try:
        return base64.b64decode("".join(text.split()), validate=True)
    except ValueError as error:
        raise node.error(f"the base64 data is cut off or malformed: {error}") from None


class Picture:
    """An image that a tileset, tile or layer names. It is found at once, but decoded on demand."""

    def __init__(self, owner: Node) -> None:
        self.node = owner.child("image") if owner.is_xml else owner
        self.colorkey = _colorkey(self.node, "trans" if owner.is_xml else "transparentcolor")
        self.source: Path | bytes
        if owner.is_xml and (embedded := self.node.optional_child("data")):
            self.source = decode_base64(embedded.content, embedded)
        else:
            reference = self.node.text("source" if owner.is_xml else "image")
            self.source = resolve(reference, self.node, "image")

    @classmethod
    def of(cls, owner: Node) -> "Picture | None":
        if not owner.is_xml:
            return cls(owner) if owner.text("image", "") else None
        image = owner.optional_child("image")
        return cls(owner) if image and (image.text("source", "") or image.elements) else None


class Files:
    """What one map has read so far."""

    def __init__(self, threshold: int) -> None:
        self.threshold = threshold
        self.pixels = Budget(MAX_MASK_PIXELS, "pixels of images, tiles and objects")
        self._references: dict[tuple[Path, str], Node] = {}
        self._roots: dict[Path, Node] = {}
        self._masks: dict[object, Mask] = {}

    def mask(self, picture: Picture) -> Mask:
        key = picture.source, picture.colorkey
        if key not in self._masks:
            with located(picture.node):
                try:
                    mask = Mask.from_image(
                        picture.source, threshold=self.threshold, colorkey=picture.colorkey
                    )
                except FormatError as error:
                    raise picture.node.error(str(error)) from None
                self.pixels.spend(mask.width * mask.height)
            self._masks[key] = mask
        return self._masks[key]

    def follow(self, node: Node, field: str, kind: str, inner: str = "") -> list[Node]:
        """The roots of the file that `field` names, of the file that it names in turn, and so on.

        `inner` is the child of each root that holds the field, if the root does not.
        """
        roots: list[Node] = []
        while reference := node.text(field, ""):
            root = self._root(reference, node, kind)
            if root in roots:
                names = " -> ".join(shown(link.path.name) for link in [*roots, root])
                raise node.error(f"a loop of {kind} references: {names}")
            if len(roots) == MAX_DEPTH:
                raise node.error(f"{kind} references are nested more than {MAX_DEPTH} deep")
            roots.append(root)
            node = root.child(inner) if inner else root
        return roots

    def _root(self, reference: str, node: Node, kind: str) -> Node:
        key = node.path, reference
        if key not in self._references:
            path = resolve(reference, node, kind)
            # A file has one node however its path is spelled, which is how a loop shows.
            identity = path.resolve()
            if identity not in self._roots:
                self._roots[identity] = read(path)
            self._references[key] = self._roots[identity]
        root = self._references[key]
        # A file may hold nothing but a reference to the next.
        if root.is_xml or "source" not in root:
            try:
                check_kind(root, kind)
            except FormatError as error:
                raise node.error(f"cannot use {reference!r}: {error}") from None
        return root


def _colorkey(node: Node, field: str) -> tuple[int, ...] | None:
    color = node.text(field, "")
    if not color:
        return None
    if not (match := _COLOR.fullmatch(color)):
        raise node.error(f"{field!r} must be a colour such as '#ff00ff', not {color[:20]!r}")
    return tuple(bytes.fromhex(match[1]))
