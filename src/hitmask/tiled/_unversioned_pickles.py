"""Opens the levels that the first release pickled, with no version and with all its internals.

Those pickles name private classes in modules that are gone. Importing this module registers
stand-ins under the old names, which only keep what the pickle gives them; a pickle names `Level`
first, so that happens in time. `take_contents` then builds today's objects from the stand-ins.
No new module may take one of the old names.
"""

import sys
from types import ModuleType
from typing import Any, Self

from hitmask._documents import Node
from hitmask.tiled._assets import Assets
from hitmask.tiled._contents import Contents
from hitmask.tiled._layer import LayerTree, without_contents
from hitmask.tiled._layer_data import Chunk
from hitmask.tiled._syntax import normalize, wrong_kind
from hitmask.tiled._tileset import TilesetTable

RETIRED = {
    "hitmask.tiled._cells": ["Chunk"],
    "hitmask.tiled._files": ["Files", "Picture"],
    "hitmask.tiled._layers": ["Branch"],
    "hitmask.tiled._limits": ["Budget"],
    "hitmask.tiled._objects": ["ObjectReader"],
    "hitmask.tiled._shapes": ["Figure", "Shape"],
    "hitmask.tiled._tilesets": ["Tile", "TileIds", "Tileset"],
}


class _StandIn:
    """Holds an old object's attributes or, as `items`, those of an old named tuple."""

    items: tuple[object, ...]

    def __new__(cls, *items: object) -> Self:
        stand_in = super().__new__(cls)
        stand_in.items = items
        return stand_in


def take_contents(attributes: dict[str, Any]) -> Contents:
    """Remove an old level's private attributes, and give the contents that they held."""
    name, reader, branches = (attributes.pop(key) for key in ("_name", "_reader", "_tree"))
    assets = _assets(reader)
    entries = []
    for first_gid, tileset in reader.tile_ids._tilesets.items():
        node = normalize(tileset.node, "tileset")  # An external tileset becomes an embedded one.
        entries.append(Node(node.path, node.place, node.fields | {"firstgid": first_gid}))
    layers = [_layer(branch) for branch in branches]
    return Contents(name, assets, TilesetTable(entries, assets), layers)


def _assets(reader: Any) -> Assets:
    files = reader.files
    assets = Assets(files.threshold, masks=dict(files._masks))
    for tileset in reader._tilesets.values():
        for picture in filter(None, [tileset._sheet, *tileset._pictures.values()]):
            if not isinstance(picture.source, bytes):
                reference = picture.node.fields.get("image") or picture.node.fields["source"]
                assets.image_sources[picture.node.path, reference] = picture.source
    real_paths = {root: path for path, root in files._roots.items()}
    assets.document_paths = {key: real_paths[root] for key, root in files._references.items()}
    for root, path in real_paths.items():
        for kind in "tileset", "template":
            if not wrong_kind(root, kind):
                assets.documents[path, kind] = normalize(root, kind)
    return assets


def _layer(branch: Any) -> LayerTree:
    node = without_contents(normalize(branch.node, "layer"))
    chunks = [Chunk(*chunk.items) for chunk in branch.chunks]
    return LayerTree(branch.layer, node, branch.shown, chunks, [*map(_layer, branch.children)])


for _name, _classes in RETIRED.items():
    sys.modules[_name] = ModuleType(_name)
    vars(sys.modules[_name]).update(dict.fromkeys(_classes, _StandIn))
