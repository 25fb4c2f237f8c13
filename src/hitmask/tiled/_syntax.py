"""Brings Tiled's XML and JSON to one form, so that no other module asks which a file was.

The normal form is Tiled's current JSON layout, as nodes that keep their place in the original
file. It departs from that layout where XML has an element of its own:

    image       a child of its owner, with `image` or embedded `data`, `transparentcolor`, `width`
    data        a child of its tile layer, with `encoding`, `compression`, and `data` or `chunks`
    tilesets    a list in a template too
    properties  a list of typed entries, or a dict of ready values; a class has either typed
                `members` or a ready `value`

Values are not checked here but where they are read, so a fault in an unused part does no harm.
Pickles of levels hold this form: see `_pickles` before changing it.
"""

from pathlib import Path
from typing import Any, Literal

from hitmask._documents import Node, read
from hitmask._documents.kinds import TILED_COLUMNS, TILED_KINDS

FileKind = Literal["map", "tileset", "template"]

_XML_LAYER_TAGS = ("layer", "objectgroup", "imagelayer", "group")
_XML_SHAPE_MARKERS = ("ellipse", "capsule", "point", "text")
# The fields that come from child elements. An attribute of the same name is ignored.
_XML_NESTED = frozenset(
    {"animation", "chunks", "data", "image", "layers", "members", "object", "objectgroup"}
    | {"objects", "polygon", "polyline", "properties", "tileoffset", "tiles", "tilesets"}
    | set(_XML_SHAPE_MARKERS)
)
# A field that only this kind of JSON file has. Old files do not state their kind.
_JSON_KIND_BY_FIELD = {
    "layers": "map",
    "object": "template",
    "tilewidth": "tileset",
    "maps": "world",
    "patterns": "world",
    "folders": "project",
}


def read_file(path: Path, kind: FileKind) -> Node:
    """The root of a map, tileset or template, in the normal form."""
    root = read(path, columns=TILED_COLUMNS)
    if problem := wrong_kind(root, kind):
        raise root.error(problem)
    return normalize(root, kind)


def wrong_kind(root: Node, expected: FileKind) -> str:
    """Why a file is not the map, tileset or template that was expected, or "" if it is."""
    if root.is_xml:
        kind = root.tag
    elif expected != "map" and "source" in root:  # It only refers to another file.
        kind = expected
    else:
        guess = next((kind for key, kind in _JSON_KIND_BY_FIELD.items() if key in root), "")
        kind = guess or root.text("type", "")
    if kind in ("world", "project"):
        return f"this is a Tiled {kind}, not a {expected}; load each of its maps by itself"
    known = f"a {kind}, " if kind in TILED_KINDS else ""
    return "" if kind == expected else f"this is {known}not a Tiled {expected}"


def normalize(node: Node, kind: FileKind | Literal["layer"]) -> Node:
    """A file's root, or one tileset or layer of a map, in the normal form."""
    xml = {"map": _xml_map, "tileset": _xml_tileset, "template": _xml_template}
    json = {"map": _json_map, "tileset": _json_tileset, "template": _json_template}
    return (xml.get(kind, _xml_layer) if node.is_xml else json.get(kind, _json_layer))(node)


def _at(node: Node, fields: dict[str, Any]) -> Node:
    """A node with these fields that errors report at the place of `node`."""
    return Node(node.path, node.place, fields)


def _with(node: Node, **fields: object) -> Node:
    return _at(node, node.fields | fields)


def _json_map(root: Node) -> Node:
    layers = [_json_layer(layer) for layer in root.children("layers")]
    return _with(_json_template(root), layers=layers)


def _json_template(root: Node) -> Node:
    only = root.optional_child("tileset")
    entries = [only] if only else root.children("tilesets")
    return _with(root, tileset=None, tilesets=[_json_tileset(entry) for entry in entries])


def _json_layer(layer: Node) -> Node:
    match layer.fields.get("type"):
        case "group":
            return _with(layer, layers=[_json_layer(child) for child in layer.children("layers")])
        case "tilelayer":
            keys = "encoding", "compression", "data", "chunks"
            data = {key: layer.fields.get(key) for key in keys}
            return _with(layer, data=_at(layer, data), chunks=None)
        case "imagelayer":
            return _with(layer, image=_json_image(layer))
    return layer


def _json_tileset(tileset: Node) -> Node:
    if tileset.fields.get("source"):
        return tileset
    tiles = [_with(tile, image=_json_image(tile)) for tile in _json_tiles(tileset)]
    return _with(tileset, image=_json_image(tileset), tiles=tiles, tileproperties=None)


def _json_tiles(tileset: Node) -> list[Node]:
    # Before Tiled 1.2, the tiles were kept under their ids, and their properties apart.
    if isinstance(tileset.fields.get("tiles"), dict):
        tiles = [_with(tile, id=key) for key, tile in tileset.members("tiles")]
    else:
        tiles = tileset.children("tiles")
    if not tileset.fields.get("tileproperties"):
        return tiles
    by_id = {tile.integer("id", minimum=0): tile for tile in tiles}
    for key, properties in tileset.members("tileproperties"):
        blank = _at(properties, {"id": key})
        tile_id = blank.integer("id", minimum=0)
        by_id[tile_id] = _with(by_id.get(tile_id, blank), properties=properties.fields)
    return list(by_id.values())


def _json_image(owner: Node) -> Node | None:
    if owner.fields.get("image") in (None, ""):
        return None
    fields = {key: owner.fields.get(key) for key in ("image", "transparentcolor")}
    return _at(owner, fields | {"width": owner.fields.get("imagewidth")})


def _xml(element: Node, **nested: object) -> Node:
    """An element's attributes and custom properties, with the `nested` fields."""
    fields = element.fields
    if not _XML_NESTED.isdisjoint(fields):
        fields = {key: value for key, value in fields.items() if key not in _XML_NESTED}
    if element.elements and (properties := _xml_properties(element)):
        nested["properties"] = properties
    return _at(element, fields | nested if nested else fields)


def _xml_map(root: Node) -> Node:
    return _xml(root, tilesets=_xml_tilesets(root), layers=_xml_layers(root))


def _xml_template(root: Node) -> Node:
    element = root.optional_child("object")
    return _xml(root, tilesets=_xml_tilesets(root), object=element and _xml_object(element))


def _xml_layers(owner: Node) -> list[Node]:
    return [_xml_layer(element) for element in owner.elements if element.tag in _XML_LAYER_TAGS]


def _xml_layer(layer: Node) -> Node:
    nested: dict[str, object] = {"type": "tilelayer" if layer.tag == "layer" else layer.tag}
    if layer.tag == "group":
        nested["layers"] = _xml_layers(layer)
    elif layer.tag == "objectgroup":
        nested["objects"] = [_xml_object(element) for element in layer.children("object")]
    elif layer.tag == "imagelayer":
        nested["image"] = _xml_image(layer)
    elif data := layer.optional_child("data"):
        chunks = [_xml(chunk, data=chunk.content) for chunk in data.children("chunk")]
        text = "" if data.content.isspace() else data.content
        nested["data"] = _xml(data, data=text, chunks=chunks)
    return _xml(layer, **nested)


def _xml_object(element: Node) -> Node:
    shape: dict[str, object] = {}
    for child in element.elements:
        if child.tag in _XML_SHAPE_MARKERS:
            shape[child.tag] = True
        elif child.tag in ("polygon", "polyline"):
            shape.setdefault(child.tag, _xml_vertices(child))
    return _xml(element, **shape)


def _xml_vertices(element: Node) -> list[Node]:
    if "points" not in element:
        return [_at(element, {})]  # Reading this vertex reports the fault.
    pairs = (pair.partition(",") for pair in element.text("points").split())
    return [_at(element, {"x": x, "y": y}) for x, _, y in pairs]


def _xml_tilesets(owner: Node) -> list[Node]:
    return [_xml_tileset(element) for element in owner.children("tileset")]


def _xml_tileset(tileset: Node) -> Node:
    offset = tileset.optional_child("tileoffset")
    tiles = [_xml_tile(tile) for tile in tileset.children("tile")]
    return _xml(tileset, image=_xml_image(tileset), tileoffset=offset and _xml(offset), tiles=tiles)


def _xml_tile(tile: Node) -> Node:
    shapes, frames = tile.optional_child("objectgroup"), tile.optional_child("animation")
    animation = frames and [_xml(frame) for frame in frames.children("frame")]
    group = shapes and _xml_layer(shapes)
    return _xml(tile, image=_xml_image(tile), objectgroup=group, animation=animation)


def _xml_image(owner: Node) -> Node | None:
    image = owner.optional_child("image")
    if not image or not (image.fields.get("source") or image.elements):
        return None
    data, get = image.optional_child("data"), image.fields.get
    fields = {"image": get("source"), "transparentcolor": get("trans"), "width": get("width")}
    return _at(image, fields | {"data": data and _at(data, {"data": data.content})})


def _xml_properties(owner: Node) -> list[Node]:
    groups = owner.children("properties")
    return [_xml_property(entry) for group in groups for entry in group.children("property")]


def _xml_property(entry: Node) -> Node:
    match entry.fields.get("type"):
        case "class":
            return _with(entry, members=_xml_properties(entry))
        case "list":
            return _with(entry, value=[_xml_property(item) for item in entry.children("item")])
        case "int" | "object" | "float" | "bool":
            return _at(entry, entry.fields)
    # Text of several lines is the element's content.
    return _at(entry, {"value": entry.content} | entry.fields)
