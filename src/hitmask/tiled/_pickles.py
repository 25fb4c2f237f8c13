"""A level's `Contents` as built-in values, masks and layers: all that its pickle may name.

What the files said is saved, with the masks of the images that have been read, but no colours.
Tiles and shapes are made from those again on demand. Nodes are saved in the normal form of
`_syntax`, so a change to that form, like any change here, needs a new format version.
"""

from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from hitmask._core import Mask
from hitmask._documents import Node
from hitmask.tiled._assets import Assets
from hitmask.tiled._contents import Contents
from hitmask.tiled._layer import Layer, LayerTree
from hitmask.tiled._layer_data import Chunk
from hitmask.tiled._tileset import TilesetTable

_Value = TypeVar("_Value")


def encode(contents: Contents) -> dict[str, Any]:
    assets, codec = contents.assets, _Encoder()
    return {
        "name": contents.name,
        "threshold": int(assets.threshold),
        "search": [codec.path(folder) for folder in assets.search],
        "render_order": contents.render_order,
        "image_paths": codec.references(assets.image_paths),
        "document_paths": codec.references(assets.document_paths),
        "documents": [
            (codec.path(path), kind, codec.value(root))
            for (path, kind), root in assets.documents.items()
        ],
        "masks": [
            (source if isinstance(source, bytes) else codec.path(source), colorkey, mask)
            for (source, colorkey), mask in assets.masks.items()
        ],
        "tilesets": codec.value(contents.tilesets.entries),
        "layers": [codec.layer(tree) for tree in contents.layers],
    }


def decode(saved: Any) -> Contents:
    """The reverse of `encode`. Damaged state raises a built-in error, for the caller to report."""
    assets, codec = Assets(_checked(saved["threshold"], int)), _Decoder()
    # Not every pickle of version 1 has these two keys.
    assets.search = tuple(map(codec.path, saved.get("search", ())))
    render_order = _checked(saved.get("render_order", ""), str)
    assets.image_paths = codec.references(saved["image_paths"])
    assets.document_paths = codec.references(saved["document_paths"])
    for path, kind, root in saved["documents"]:
        assets.documents[codec.path(path), kind] = codec.node(root)
    for source, colorkey, mask in saved["masks"]:
        image = source if isinstance(source, bytes) else codec.path(source)
        assets.masks[image, colorkey] = _checked(mask, Mask)
    tilesets = TilesetTable([codec.node(entry) for entry in saved["tilesets"]], assets)
    layers = [codec.layer(tree) for tree in saved["layers"]]
    return Contents(_checked(saved["name"], str), assets, tilesets, layers, render_order)


class _Encoder:
    def __init__(self) -> None:
        # One string for each path, which the pickle then holds only once.
        self._texts: dict[Path, str] = {}

    def path(self, path: Path) -> str:
        if path not in self._texts:
            self._texts[path] = path.as_posix()
        return self._texts[path]

    def references(self, paths: dict[tuple[Path, str], Path]) -> list[tuple[str, str, str]]:
        return [(self.path(owner), name, self.path(path)) for (owner, name), path in paths.items()]

    def value(self, value: Any) -> Any:
        """A node becomes a tuple, which no field holds otherwise."""
        if isinstance(value, Node):
            return self.path(value.path), value.place, self.value(value.fields)
        if isinstance(value, dict):
            return {key: self.value(item) for key, item in value.items()}
        return [self.value(item) for item in value] if isinstance(value, list) else value

    def layer(self, tree: LayerTree) -> tuple[Any, ...]:
        chunks = [
            (column, row, gids.shape, gids.astype("<u4").tobytes())
            for column, row, gids in tree.chunks
        ]
        children = [self.layer(child) for child in tree.children]
        return tree.layer, self.value(tree.node), tree.shown, chunks, children


class _Decoder:
    def __init__(self) -> None:
        self._paths: dict[str, Path] = {}

    def path(self, text: str) -> Path:
        if text not in self._paths:
            self._paths[text] = Path(text)
        return self._paths[text]

    def references(self, saved: Any) -> dict[tuple[Path, str], Path]:
        return {(self.path(owner), name): self.path(path) for owner, name, path in saved}

    def node(self, saved: Any) -> Node:
        path, place, fields = saved
        return Node(self.path(path), _checked(place, str), self.value(_checked(fields, dict)))

    def value(self, saved: Any) -> Any:
        if isinstance(saved, tuple):
            return self.node(saved)
        if isinstance(saved, dict):
            return {key: self.value(item) for key, item in saved.items()}
        return [self.value(item) for item in saved] if isinstance(saved, list) else saved

    def layer(self, saved: Any) -> LayerTree:
        layer, node, shown, chunks, children = saved
        tree = LayerTree(_checked(layer, Layer), self.node(node), _checked(shown, bool))
        for column, row, (height, width), data in chunks:
            gids = np.frombuffer(data, "<u4").reshape(height, width)
            tree.chunks.append(Chunk(_checked(column, int), _checked(row, int), gids))
        tree.children = [self.layer(child) for child in children]
        return tree


def _checked(value: object, expected: type[_Value]) -> _Value:
    if not isinstance(value, expected):
        raise TypeError(f"expected {expected.__name__}, not {type(value).__name__}")
    return value
