"""Tests describe a map as Tiled's JSON does, and run on that and on the same map in XML."""

import json
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np
import pytest
from PIL import Image

from hitmask import Terrain, tiled

# Three tiles of 4x4: a full one, one that no flip leaves as it is, and a dot.
SHEET = [
    "#######.#...",
    "#####.......",
    "####........",
    "####........",
]
ITEM_TAGS = {"tilesets": "tileset", "tiles": "tile", "objects": "object", "chunks": "chunk"}


def add_properties(parent, properties):
    group = SubElement(parent, "properties")
    for entry in properties:
        add_value(SubElement(group, "property", name=entry["name"]), entry)


def add_value(element, entry):
    element.set("type", entry.get("type", "string"))
    if "propertytype" in entry:
        element.set("propertytype", entry["propertytype"])
    if entry.get("type") == "list":
        for item in entry["value"]:
            add_value(SubElement(element, "item"), item)
    elif isinstance(entry["value"], dict):
        members = entry["value"].items()
        types = {dict: "class", int: "int"}
        add_properties(
            element, [{"name": k, "type": types[type(v)], "value": v} for k, v in members]
        )
    elif "\n" in str(entry["value"]):
        element.text = entry["value"]
    else:
        element.set("value", str(entry["value"]))


def to_xml(tag, fields):
    element = Element(tag)
    data = element
    if tag == "layer":
        data = SubElement(element, "data", encoding="csv")
    for key, value in fields.items():
        if key == "layers":
            element.extend(
                to_xml(item["type"].replace("tilelayer", "layer"), item) for item in value
            )
        elif key in ITEM_TAGS:
            data.extend(to_xml(ITEM_TAGS[key], item) for item in value)
        elif key == "animation":
            SubElement(element, key).extend(to_xml("frame", frame) for frame in value)
        elif key == "properties":
            add_properties(element, value)
        elif key == "data":
            data.text = value if isinstance(value, str) else ",".join(map(str, value))
        elif key in ("encoding", "compression"):
            data.set(key, value)
        elif key == "image":
            image = SubElement(element, key, source=value, trans=fields.get("transparentcolor", ""))
            if "imagewidth" in fields:
                image.set("width", str(fields["imagewidth"]))
        elif key in ("polygon", "polyline"):
            SubElement(element, key, points=" ".join(f"{p['x']},{p['y']}" for p in value))
        elif key in ("ellipse", "capsule", "point", "text"):
            SubElement(element, key)
        elif isinstance(value, dict):
            element.append(to_xml(key, value))
        else:
            element.set(key, str(int(value) if isinstance(value, bool) else value))
    return element


class Studio:
    """Writes maps and what they name into a folder, in one syntax."""

    def __init__(self, folder, syntax):
        self.folder, self.syntax = folder, syntax
        self.image("sheet.png", SHEET)

    def image(self, name, rows):
        colors = {"#": (9, 9, 9, 255), "+": (9, 9, 9, 100), "k": (255, 0, 255, 255), ".": (0,) * 4}
        pixels = np.array([[colors[c] for c in row] for row in rows], np.uint8)
        Image.fromarray(pixels).save(self._path(name))
        return name

    def write(self, name, kind, fields):
        if self.syntax == "xml":
            text = tostring(to_xml(kind, fields), "unicode")
        else:
            text = json.dumps({"type": kind} | fields)
        self._path(name).write_text(text, "utf-8")
        return self._path(name)

    def load(self, *layers, threshold=0, search=(), images=None, **fields):
        defaults = {"orientation": "orthogonal", "tilesets": [self.tileset()], "layers": layers}
        sizes = {"width": 2, "height": 2, "tilewidth": 4, "tileheight": 4}
        path = self.write("level", "map", defaults | sizes | fields)
        return tiled.load(path, threshold=threshold, search=search, images=images)

    def colors(self, name, rgba):
        Image.fromarray(np.array(rgba, np.uint8)).save(self._path(name))
        return name

    def _path(self, name):
        (self.folder / name).parent.mkdir(exist_ok=True)
        return self.folder / name

    @staticmethod
    def tileset(**fields):
        sheet = {"name": "sheet", "image": "sheet.png", "tilewidth": 4, "tileheight": 4}
        return {"firstgid": 1} | sheet | fields

    @staticmethod
    def tiles(*rows, **fields):
        data = [gid for row in rows for gid in row]
        size = {"width": len(rows[0]), "height": len(rows)}
        return {"type": "tilelayer", "name": "Ground", "data": data} | size | fields

    @staticmethod
    def objects(*objects, **fields):
        return {"type": "objectgroup", "name": "Things", "objects": objects} | fields

    @staticmethod
    def group(name, *layers, **fields):
        return {"type": "group", "name": name, "layers": layers} | fields


@pytest.fixture(params=["xml", "json"])
def studio(request, tmp_path):
    return Studio(tmp_path, request.param)


@pytest.fixture
def drawn():
    """Gives the top-left of a shape's solid pixels, and their rows as text."""

    def draw(shape):
        terrain = Terrain()
        terrain.fill(shape)
        return terrain.bounds[:2], terrain.region(terrain.bounds).to_text(blank=".").split()

    return draw
