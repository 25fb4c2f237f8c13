"""Tiled maps and the files they use: each is refused, or gives terrain, sprites and pictures."""

import base64
import gzip
import json
import pickle
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path

from hitmask import FormatError, LimitError, tiled
from hitmask._base.messages import safe_text
from hitmask._core import MAX_COORDINATE
from targets import _documents, _pictures

_SIZES = 'width="2" height="2" tilewidth="4" tileheight="4"'
_GIDS = [1, 0, 0xA0000002, 0x40000003]
_RAW = struct.pack("<4I", *_GIDS)

_TILESET = """<tileset firstgid="1" name="t" tilewidth="4" tileheight="6" margin="1" spacing="1"
 objectalignment="center" tilerendersize="grid" fillmode="preserve-aspect-fit">
<tileoffset x="1" y="-2"/><image source="sheet.png" trans="ff00ff"/>
<tile id="0" type="rock"><objectgroup><object x="1" y="1" width="2" height="3" rotation="20"/>
<object type="hurt" width="3" height="1"/><object width="1" height="1" visible="0"/>
</objectgroup><animation><frame tileid="2"/></animation></tile>
<tile id="2" x="1" y="1" width="3" height="2"><image source="sheet.png"/></tile></tileset>"""
_OBJECTS = """<objectgroup name="o" offsetx="0.5" offsety="2" draworder="index"
 opacity="0.5" tintcolor="#80ff8040" mode="normal">
<object id="1" gid="2147483649" x="3" y="9" width="8" height="5" rotation="30" opacity="0.7"/>
<object gid="99" visible="0"/><object template="gone/lost.tx" visible="0"/>
<object x="1" y="2" width="9" height="5"><ellipse/></object>
<object x="1" y="2" width="9" height="5" visible="1"><capsule/></object>
<object x="1" y="2" rotation="10"><polygon points="0,0 5,1 2,7"/></object>
<object x="1" y="2" rotation="10"><polyline points="0,0 5,1"/></object>
<object template="thing.tx" x="4"><properties><property name="a" type="int" value="3"/>
<property name="b" type="class" propertytype="hurt">
<properties><property name="c" type="bool" value="true"/>
</properties></property><property name="d" type="list"><item type="float" value="1"/></property>
</properties></object></objectgroup>
<imagelayer name="i" x="1" y="2" repeatx="1" repeaty="0">
<image source="old/sheet.png"/></imagelayer>"""
_TEMPLATE = f'<template>{_TILESET}<object gid="2" name="n" width="3"/></template>'

_JSON_SHAPES = [
    {"x": 1, "y": 2, "rotation": 5, "polygon": [{"x": x, "y": x * x} for x in range(3)]},
    {"x": 1, "y": 2, "width": 6, "height": 4, "ellipse": True, "properties": {"old": [1]}},
    {"gid": 1, "height": 7, "properties": [{"name": "a", "type": "float", "value": 1}]},
    {"template": "thing.tx", "point": True},
    {"properties": [{"name": "a", "type": "class", "value": {"b": [{"type": "int", "value": 1}]}}]},
]
_JSON_TILESET = {"firstgid": 1, "image": "sheet.png", "tilewidth": 4, "tileheight": 4} | {
    "tiles": {"1": {"objectgroup": {"objects": _JSON_SHAPES[:2]}, "animation": [{"tileid": 0}]}},
    "tileproperties": {"2": {"a": 1}},
    "tileoffset": {"x": 0, "y": 1},
}
_JSON_CHUNK = {"x": -2, "y": 0, "width": 2, "height": 2, "data": _GIDS}
_JSON_MAP = {"width": 2, "height": 2, "tilewidth": 4, "tileheight": 4, "infinite": True} | {
    "renderorder": "left-up",
    "tilesets": [_JSON_TILESET, {"firstgid": 90, "source": "gone.tsx"}],
    "layers": [
        {"type": "tilelayer", "name": "a", "data": _GIDS, "offsetx": 1, "tintcolor": "#ff0000"},
        {"type": "group", "layers": [{"type": "tilelayer", "chunks": [_JSON_CHUNK]}]},
        {"type": "objectgroup", "name": "o", "objects": _JSON_SHAPES},
        {"type": "imagelayer", "name": "i", "image": "sheet.png", "transparentcolor": "#000000"},
    ],
}
_MEMBER = {"name": "in", "type": "class", "propertyType": "hurt", "value": {"n": 2}}
_PROJECT = {"folders": ["."]} | {
    "propertyTypes": [
        {"name": "rock", "type": "class", "useAs": ["tile", "object"], "members": [_MEMBER]},
        {"name": "hurt", "type": "class", "members": [{"name": "n", "type": "int", "value": 1}]},
    ]
}


def _map(body: str, tileset: str = '<tileset firstgid="1" source="tiles.tsx"/>') -> str:
    return f'<map orientation="orthogonal" {_SIZES}>{tileset}{body}</map>'


def _layers() -> Iterator[str]:
    packed = {"": _RAW, "zlib": zlib.compress(_RAW), "gzip": gzip.compress(_RAW, mtime=0)}
    if find_spec("zstandard"):
        import zstandard

        packed["zstd"] = zstandard.compress(_RAW)
    chunk = f'<chunk x="-2" y="4" width="2" height="2">{str(_GIDS)[1:-1]}</chunk>'
    forms = [f'encoding="csv">{chunk}', ">" + "".join(f'<tile gid="{gid}"/>' for gid in _GIDS)]
    for name, data in packed.items():
        forms.append(f'encoding="base64" compression="{name}">{base64.b64encode(data).decode()}')
    for form in forms:
        yield f'<layer name="a" width="2" height="2" offsetx="1"><data {form}</data></layer>'


_LAYERS = list(_layers())
_TEXTS = [_TILESET, _TEMPLATE, _map(_OBJECTS), *map(_map, _LAYERS)]
_TEXTS += [_map(f'<group name="g" offsety="3">{_LAYERS[0]}{_OBJECTS}</group>', _TILESET)]
_TEXTS += map(json.dumps, (_JSON_MAP, _JSON_TILESET, {"object": _JSON_SHAPES[0]}, _PROJECT))
_SEEDS = [text.encode() for text in _TEXTS]


def seeds() -> list[bytes]:
    _pictures.noise(16, 16).save("sheet.png")
    for name, text in {
        "tiles.tsx": _TILESET,
        "thing.tx": _TEMPLATE,
        "as_tileset": _map(_LAYERS[0] + _OBJECTS, '<tileset firstgid="1" source="fuzzed"/>'),
        "as_template": _map('<objectgroup><object template="fuzzed" x="2"/></objectgroup>'),
    }.items():
        Path(name).write_text(text)
    return _SEEDS


def mutate(data: bytes, most: int, seed: int) -> bytes:
    return _documents.mutate(data, most, seed, _SEEDS)


@contextmanager
def _may_be_refused() -> Iterator[None]:
    try:
        yield
    except (FormatError, LimitError) as error:
        message = str(error)
        assert safe_text(message) == message
        names = str(Path.cwd()), *map(repr, ("fuzzed", "as_tileset", "as_template")), "embedded"
        assert any(name in message for name in names), "an error must name its file"


def check(data: bytes) -> None:
    is_project = data.startswith(b'{"folders"')
    Path("game.tiled-project").write_bytes(data if is_project else json.dumps(_PROJECT).encode())
    Path("fuzzed").write_bytes(_TILESET.encode() if is_project else data)
    with _may_be_refused():
        level = tiled.load("as_tileset" if is_project else _map_for(data))
        repr((level, level.layers, level.objects))
        names = [layer.path for layer in level.layers]
        for each, shapes in (level, False), (pickle.loads(pickle.dumps(level)), True):
            with _may_be_refused():
                _check_tiles(each, names, shapes)
            with _may_be_refused():
                each.terrain(*names, shapes=shapes, where=lambda tile: tile.type or tile.properties)
            with _may_be_refused():
                assert each.to_image(*names, rect=(-9, -9, 30, 20)).size == (30, 20)
            with _may_be_refused():
                for thing in each.objects:
                    picture = thing.to_image()
                    assert picture is None or picture.size == thing.mask.size
        level.to_image()
    with suppress(ValueError):  # It may have no such image.
        tiled.load(_map_for(data), images={"sheet.png": "sheet.png"})


def _check_tiles(level: tiled.Level, names: list[str], shapes: bool) -> None:
    """A solid pixel of a tile is in the terrain, and `tiles_at` finds the tile there."""
    terrain = level.terrain(*names, shapes=shapes)
    for tile in level.tiles(*names, shapes=shapes)[:8]:
        picture = tile.to_image()
        assert picture is not None
        assert picture.size == tile.mask.size
        # A sprite may reach past the edge of the world, where no point can be asked about.
        if (contact := tile.contact(tile)) and max(map(abs, contact.point)) < MAX_COORDINATE:
            assert terrain.contains(contact.point)
            found = level.tiles_at(contact.point, *names, shapes=shapes)
            assert tile.position in [each.position for each in found]


def _map_for(data: bytes) -> str:
    """The input itself, or a map that uses it."""
    if data.startswith((b"<template", b'{"object"')):
        return "as_template"
    return "as_tileset" if data.startswith((b"<tileset", b'{"firstgid"')) else "fuzzed"
