"""A level's `Contents` as built-in values, masks and layers: all that its pickle may name.

What the files said is saved, with the masks of the images that have been read, but no colours.
Tiles and shapes are made from those again on demand. Nodes are saved in the normal form of
`_syntax`, so a change to that form, like any change here, needs a new format version.
"""

import sys
from collections import defaultdict
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from hitmask._core import Mask
from hitmask._documents import Node
from hitmask.tiled._assets import FAULTS, Assets
from hitmask.tiled._contents import Contents
from hitmask.tiled._layer import Layer, LayerTree, walk
from hitmask.tiled._layer_data import Chunk
from hitmask.tiled._object import MapObject
from hitmask.tiled._object_reader import read_position
from hitmask.tiled._tileset import TilesetTable

_Value = TypeVar("_Value")
_shared_path = lru_cache(Path)


def encode(contents: Contents) -> dict[str, Any]:
    assets = contents.assets
    return {
        "name": contents.name,
        "threshold": int(assets.threshold),
        "search": [_saved_path(folder) for folder in assets.search],
        "render_order": contents.render_order,
        "classes": (_saved_value(assets.classes.project[0]), assets.classes.project[1]),
        "image_paths": _saved_references(assets.image_sources),
        "document_paths": _saved_references(assets.document_paths),
        "documents": [
            (_saved_path(path), kind, _saved_value(root))
            for (path, kind), root in assets.documents.items()
        ],
        "masks": [(_saved_path(source), key, mask) for (source, key), mask in assets.masks.items()],
        "tilesets": _saved_value(contents.tilesets.entries),
        "layers": [_saved_layer(tree) for tree in contents.layers],
    }


def decode(saved: Any) -> Contents:
    """The reverse of `encode`. Damaged state raises a built-in error, for the caller to report."""
    assets = Assets(_checked(saved["threshold"], int))
    # Not every pickle of version 1 has the first two of these keys, and none has the third.
    assets.search = tuple(map(_path, saved.get("search", ())))
    render_order = _checked(saved.get("render_order", ""), str)
    types, fault = saved.get("classes", ([], ""))
    assets.classes.project = [_node(each) for each in types], _checked(fault, str)
    assets.image_sources = _references(saved["image_paths"])
    assets.document_paths = _references(saved["document_paths"])
    for path, kind, root in saved["documents"]:
        assets.documents[_path(path), kind] = _node(root)
    for source, colorkey, mask in saved["masks"]:
        assets.masks[_path(source), colorkey] = _checked(mask, Mask)
    tilesets = TilesetTable([_node(entry) for entry in saved["tilesets"]], assets)
    layers = [_layer(tree) for tree in saved["layers"]]
    return Contents(_checked(saved["name"], str), assets, tilesets, layers, render_order)


def add_tile_ids(objects: list[MapObject], contents: Contents) -> None:
    """Before version 2 an object did not know its tile, but its node does.

    The list may have been changed, so they are matched by id or, in maps without ids, by position.
    """
    found: dict[object, set[tuple[int, str]]] = defaultdict(set)
    for tree in walk(contents.layers, hidden=True):
        for node in tree.objects:
            with suppress(*FAULTS):
                if place := contents.objects.locate(node):
                    key = node.integer("id", 0) or read_position(node, tree.layer.offset)
                    found[tree.layer.name, key].add((place.id, place.tileset.name))
    for sprite in objects if isinstance(objects, list) else []:
        if isinstance(sprite, MapObject) and vars(sprite).get("kind") == "tile":
            tiles = found.get((sprite.layer_name, sprite.id or sprite.position), ())
            if len(tiles) == 1 and sprite.tile_id is None and sprite.tileset is None:
                [(sprite.tile_id, sprite.tileset)] = tiles


def _saved_path(path: Path | bytes) -> str | bytes:
    """One string for each path, which the pickle then holds only once. Bytes are an image."""
    return path if isinstance(path, bytes) else sys.intern(path.as_posix())


def _path(saved: Any) -> Any:
    return saved if isinstance(saved, bytes) else _shared_path(saved)


def _saved_references(paths: dict[tuple[Path, str], Any]) -> list[tuple[object, ...]]:
    return [(_saved_path(owner), name, _saved_path(path)) for (owner, name), path in paths.items()]


def _references(saved: Any) -> dict[tuple[Path, str], Any]:
    return {(_path(owner), name): _path(path) for owner, name, path in saved}


def _saved_value(value: Any) -> Any:
    """A node becomes a tuple, which no field holds otherwise."""
    if isinstance(value, Node):
        return _saved_path(value.path), value.place, _saved_value(value.fields)
    if isinstance(value, dict):
        return {key: _saved_value(item) for key, item in value.items()}
    return [_saved_value(item) for item in value] if isinstance(value, list) else value


def _value(saved: Any) -> Any:
    if isinstance(saved, dict):
        return {key: _value(item) for key, item in saved.items()}
    if isinstance(saved, list):
        return [_value(item) for item in saved]
    return _node(saved) if isinstance(saved, tuple) else saved


def _node(saved: Any) -> Node:
    path, place, fields = saved
    return Node(_shared_path(path), _checked(place, str), _value(_checked(fields, dict)))


def _saved_layer(tree: LayerTree) -> tuple[Any, ...]:
    chunks = [(x, y, gids.shape, gids.astype("<u4").tobytes()) for x, y, gids in tree.chunks]
    children = [_saved_layer(child) for child in tree.children]
    return tree.layer, _saved_value(tree.node), tree.shown, chunks, children


def _layer(saved: Any) -> LayerTree:
    layer, node, shown, chunks, children = saved
    tree = LayerTree(_checked(layer, Layer), _node(node), _checked(shown, bool))
    for column, row, (height, width), data in chunks:
        gids = np.frombuffer(data, "<u4").reshape(height, width)
        tree.chunks.append(Chunk(_checked(column, int), _checked(row, int), gids))
    tree.children = [_layer(child) for child in children]
    return tree


def _checked(value: object, expected: type[_Value]) -> _Value:
    if not isinstance(value, expected):
        raise TypeError(f"expected {expected.__name__}, not {type(value).__name__}")
    return value
