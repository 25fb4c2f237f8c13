"""The sheets and levels that the pickle fixtures hold, and every answer that they give.

As a script, it saves the samples of one package as a new fixture:

    python tests/support/format_samples.py tiled tests/fixtures/tiled-version-2.pickle

Old pickles name these files and open some of them late, so add to them but change none.
"""

import base64
import contextlib
import hashlib
import io
import json
import pickle
import struct
import sys
import tempfile
import zlib
from pathlib import Path

import numpy as np
from PIL import Image

from hitmask import FormatError, Mask, Sprite, sheets, tiled

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"

GIDS = [1, 2 | 1 << 31, 0, 3 | 1 << 29, 4, 2 | 3 << 29]
PACKED = base64.b64encode(zlib.compress(struct.pack("<6I", *GIDS))).decode()
CSV = ",".join(map(str, GIDS))
SIZES = {"width": 3, "height": 2, "tilewidth": 8, "tileheight": 8}
XML_SIZES = " ".join(f'{key}="{value}"' for key, value in SIZES.items())

ROCK_TSX = """<tileset name="rock" tilewidth="8" tileheight="8"><tileoffset x="1" y="-2"/>
<image source="../art.png" trans="ff00ff"/>
<tile id="0" type="wall"><properties><property name="hard" type="bool" value="true"/></properties>
 <objectgroup><object x="1" y="1" width="5" height="3" rotation="20"/>
  <object x="2" y="2"><polygon points="0,0 5,1 2,5"/></object></objectgroup></tile>
<tile id="1"><objectgroup><object x="0" y="4" width="8" height="4"><ellipse/></object>
 <object gid="4" x="0" y="4" width="4" height="4"/></objectgroup></tile>
<tile id="2"><animation><frame tileid="5"/></animation></tile></tileset>"""
COIN_TX = """<template><tileset firstgid="7" source="rock.tsx"/>
<object name="coin" gid="8" width="16" height="12"/></template>"""
CAVE_TMX = f"""<map orientation="orthogonal" {XML_SIZES}>
<properties><property name="story">two
lines</property><property name="boss" type="class"><properties>
 <property name="hp" type="int" value="3"/></properties></property>
 <property name="waves" type="list"><item type="float" value="1.5"/></property></properties>
<tileset firstgid="1" source="kit/rock.tsx"/><tileset firstgid="20" source="kit/props.tsj"/>
<tileset firstgid="40" tilewidth="8" tileheight="8">
 <image format="png"><data encoding="base64">EMBEDDED</data></image></tileset>
<layer name="Ground" class="solid"><data encoding="csv">{CSV}</data></layer>
<group name="Deep" offsetx="3.5" offsety="20">
 <layer name="Walls"><data encoding="base64" compression="zlib">{PACKED}</data></layer>
 <layer name="Secret" visible="0" width="2" height="1">
  <data><tile gid="23"/><tile gid="41"/></data></layer>
 <objectgroup name="Things" offsety="0.25">
  <object id="1" name="door" gid="2147483649" x="3" y="9" width="12" height="5" rotation="30"/>
  <object id="2" type="pool" x="21" y="2" width="9" height="5"><ellipse/></object>
  <object id="3" x="1" y="22" rotation="10"><polyline points="0,0 9,1 9,7"/></object>
  <object id="4" template="kit/coin.tx" x="40" y="40"/>
  <object id="5" template="kit/pool.tj" x="60" y="4" visible="0"/>
  <object id="6" x="5" y="6"><point/></object></objectgroup></group>
<imagelayer name="Sky" offsetx="-40"><image source="sky.png"/></imagelayer></map>"""
ENDLESS_TMX = f"""<map {XML_SIZES} infinite="1"><tileset firstgid="1" source="kit/rock.tsx"/>
<layer name="Far"><data encoding="csv"><chunk x="-16" y="-32" width="3" height="2">{CSV}</chunk>
 <chunk x="16" y="0" width="2" height="3">{CSV}</chunk></data></layer><layer name="Blank"/></map>"""

TRIANGLE = {"x": 1, "y": 2, "polygon": [{"x": 0, "y": 0}, {"x": 6, "y": 1}, {"x": 2, "y": 5}]}
PROPS_TSJ = {"name": "props", "tilewidth": 8, "tileheight": 8, "objectalignment": "center"} | {
    "tiles": [
        {"id": 3, "image": "../art.png", "x": 4, "y": 2, "width": 11, "height": 13}
        | {"objectgroup": {"objects": [TRIANGLE]}},
        {"id": 9, "image": "../sky.png"},
    ]
}
OLD_TILESET = {"firstgid": 1, "image": "art.png", "tilewidth": 8, "tileheight": 8} | {
    "transparentcolor": "#ff00ff",
    "tiles": {"1": {"type": "ramp", "objectgroup": {"objects": [{"template": "kit/pool.tj"}]}}},
    "tileproperties": {"1": {"slope": 2}},
}
TOWN_OBJECTS = [
    {"id": 1, "gid": 2, "x": 4, "y": 30, "properties": {"old": [1]}},
    {"id": 2, "gid": 23, "x": 30, "y": 30, "rotation": 45},
    {"id": 3, "template": "kit/coin.tx", "x": 50, "y": 9},
    {"id": 4, "properties": [{"name": "key", "type": "class", "value": {"n": 1}}]} | TRIANGLE,
    {"id": 5, "text": {"text": "Hi"}, "width": 9, "height": 4},
]
TOWN_LAYERS = [
    {"type": "tilelayer", "name": "Walls", "data": PACKED}
    | {"encoding": "base64", "compression": "zlib"},
    {"type": "objectgroup", "name": "Things", "objects": TOWN_OBJECTS},
]
TOWN_TMJ = SIZES | {
    "tilesets": [OLD_TILESET, {"firstgid": 20, "source": "kit/props.tsj"}],
    "layers": [
        {"type": "tilelayer", "name": "Ground", "data": GIDS},
        {"type": "group", "name": "Up", "offsety": -30, "layers": TOWN_LAYERS},
        {"type": "imagelayer", "name": "Sky", "image": "sky.png", "transparentcolor": "#ff00ff"},
    ],
}
CHUNK = {"x": -3, "y": 5, "width": 2, "height": 3, "data": GIDS}
ENDLESS_TMJ = SIZES | {
    "infinite": True,
    "tilesets": [{"firstgid": 1, "source": "kit/rock.tsx"}],
    "layers": [{"type": "tilelayer", "name": "Far", "chunks": [CHUNK]}],
}

BOX = {"x": 1, "y": 2, "w": 5, "h": 6}
TRIMMED = {"frame": BOX, "spriteSourceSize": BOX, "sourceSize": {"w": 9, "h": 9}}
TAG = {"name": "go", "from": 0, "to": 2, "direction": "pingpong", "repeat": "3"}
SLICE = {"name": "hit", "keys": [{"frame": 1, "bounds": BOX, "pivot": {"x": 1, "y": 2}}]}
ASEPRITE = {
    "frames": {
        f"run{n}": TRIMMED | {"frame": BOX | {"x": n}, "duration": 50 * n} for n in (1, 2, 9)
    },
    "meta": {"image": "art.png", "frameTags": [TAG, TAG | {"repeat": "0"}], "slices": [SLICE]},
}
PIXI = {
    "frames": {"a": {"frame": BOX, "rotated": True, "anchor": {"x": 0.5, "y": 1}}, "b": TRIMMED},
    "animations": {"ab": ["b", "a"]},
    "meta": {"image": "art.png"},
}
SPARROW = """<TextureAtlas imagePath="art.png">
<SubTexture name="a" x="1" y="2" width="4" height="6" rotated="true" pivotX="1" pivotY="2"/>
<SubTexture name="a" x="9" y="0" width="3" height="3"/></TextureAtlas>"""


def pattern(width, height, step):
    """An irregular picture with clear, faint, magenta and plain pixels."""
    colors = np.array([(0, 0, 0, 0), (9, 9, 9, 90), (255, 0, 255, 255), (9, 9, 9, 255)], np.uint8)
    y, x = np.ogrid[:height, :width]
    return Image.fromarray(colors[(x * x + step * y + x * y) % 11 % 4])


def write_files():
    """Write what the samples are loaded from into the current folder."""
    Path("kit").mkdir()
    pattern(24, 16, 3).save("art.png")
    pattern(10, 7, 5).save("sky.png")
    first, *rest = (pattern(6, 5, step) for step in (1, 2, 3))
    first.save("spin.gif", save_all=True, append_images=rest, duration=70, loop=1, disposal=2)
    first.save("spin.png", save_all=True, append_images=rest, duration=[20, 30, 40])
    embedded = io.BytesIO()
    pattern(16, 8, 7).save(embedded, "PNG")
    documents = {
        "kit/rock.tsx": ROCK_TSX,
        "kit/props.tsj": PROPS_TSJ,
        "kit/coin.tx": COIN_TX,
        "kit/pool.tj": {"object": {"capsule": True, "width": 7, "height": 4, "type": "pool"}},
        "cave.tmx": CAVE_TMX.replace("EMBEDDED", base64.b64encode(embedded.getvalue()).decode()),
        "endless.tmx": ENDLESS_TMX,
        "town.tmj": TOWN_TMJ,
        "endless.tmj": ENDLESS_TMJ,
        "aseprite.json": ASEPRITE,
        "pixi.json": PIXI,
        "sparrow.xml": SPARROW,
    }
    for name, content in documents.items():
        Path(name).write_text(content if isinstance(content, str) else json.dumps(content))


def sheets_samples():
    names = "aseprite.json", "pixi.json", "sparrow.xml", "spin.gif", "spin.png"
    samples = {name: sheets.load(name) for name in names}
    used = sheets.load("aseprite.json")
    answers(used)
    used.note = "the user's own"
    return samples | {
        "grid": sheets.grid("art.png", (7, 5), margin=1, spacing=1),
        "used": used,
        "frame": sheets.load("aseprite.json").frames[1],
        "slice": sheets.load("aseprite.json").frames[2].slices["hit"],
        "animation": used.animate("run", fps=8),
        "animations": sheets.load("aseprite.json").animations,
    }


def later_sheets_samples():
    """Kinds of sheet that the first release did not have, so that it gave no answers for them."""
    Path("frames/run").mkdir(parents=True)
    for name, art in {"still": "art", "run/0": "art", "run/1": "sky"}.items():
        Path(f"frames/{name}.png").write_bytes(Path(f"{art}.png").read_bytes())
    signed = ASEPRITE | {"meta": ASEPRITE["meta"] | {"app": "Aseprite"}}
    Path("signed.json").write_text(json.dumps(signed))
    return {"folder": sheets.load("frames"), "refused": sheets.load("signed.json")}


def tiled_samples():
    samples = {}
    for name in "cave.tmx", "town.tmj", "endless.tmx", "endless.tmj":
        samples[name] = tiled.load(name)
        used = samples[f"{name}, used"] = tiled.load(name, threshold=100)
        answers(used)
        used.note = "the user's own"
        for sprite in used.objects[:1]:
            sprite.position, sprite.data = (70, 80), used
    level = tiled.load("cave.tmx")
    return samples | {"object": level.objects[0], "layer": level.layers[2]}


SAMPLES = {
    "sheets": lambda: sheets_samples() | {"later": later_sheets_samples()},
    "tiled": tiled_samples,
}


def open_fixture(name):
    return pickle.loads((FIXTURES / f"{name}.pickle").read_bytes())


def names_in(data):
    """The classes and functions that a pickle names."""
    names = set()

    class Recorder(pickle.Unpickler):
        def find_class(self, module, name):
            names.add(f"{module}.{name}")
            return super().find_class(module, name)

    Recorder(io.BytesIO(data)).load()
    return names


def restored(original, state):
    """What unpickling makes of that state in place of the original's."""
    blank = type(original).__new__(type(original))
    blank.__setstate__(state)
    return blank


def right_answers(package):
    """The `answers` that the release which saved the first fixture gave for its samples."""
    return json.loads((FIXTURES / f"{package}-answers.json").read_bytes())


def answers(thing):
    """All that the public API says of something, as JSON would hold it."""
    if isinstance(thing, Mask):
        return f"{thing.size} {hashlib.sha256(np.packbits(thing.to_array())).hexdigest()[:12]}"
    if isinstance(thing, dict):
        return {key: answers(value) for key, value in thing.items()}
    if isinstance(thing, list | tuple):
        return [answers(item) for item in thing]
    return answers(facts(thing)) if type(thing).__module__.startswith("hitmask") else thing


def facts(thing):
    def read(names):
        return {name: getattr(thing, name) for name in names.split()}

    own = {"note": thing.note} if hasattr(thing, "note") else {}
    match thing:
        case sheets.Sheet():
            first = [thing.frame(name).index for name in thing.names]
            return own | read("names frames animations") | {"first": first}
        case sheets.Frame():
            return read("name index mask duration pivot slices")
        case sheets.Slice():
            return read("rect pivot mask")
        case sheets.Animation():
            shown = " ".join(thing.frame_at(step / 20).name for step in range(40))
            masks = [frame.mask for frame in thing.frames]
            return {"shown": shown, "masks": masks, "total": str(thing.total_duration)}
        case tiled.Level():
            described = own | read("size tile_size properties layers objects")
            return described | {"repr": repr(thing), "terrains": terrains(thing)}
        case tiled.Layer():
            return read("name path kind type visible offset properties")
        case Sprite():
            labels = read("id name type properties layer_name visible kind points")
            pose = read("mask position angle scale pivot snap cover")
            return labels | pose | {"footprint": thing.footprint()}


def terrains(level):
    found = {}
    for names in [(), *((layer.path,) for layer in level.layers)]:
        for shapes in False, True:
            key = "".join(names) + (" by shapes" if shapes else "")
            try:
                terrain = level.terrain(*names, shapes=shapes)
            except FormatError as error:
                found[key] = type(error).__name__
            else:
                found[key] = terrain.bounds and (terrain.bounds, terrain.region(terrain.bounds))
    return found


class RelativePickler(pickle._Pickler):
    """Saves the paths in the current folder as relative ones, so that a fixture opens anywhere."""

    def __init__(self, file):
        super().__init__(file, 4)
        self.folder = Path.cwd()

    def save(self, value, save_persistent_id=True):
        if isinstance(value, Path) and value.is_absolute():
            value = value.relative_to(self.folder)
        elif isinstance(value, str) and value.startswith(self.folder.as_posix()):
            value = value.removeprefix(f"{self.folder.as_posix()}/")
        super().save(value, save_persistent_id)


if __name__ == "__main__":
    package, target = sys.argv[1:]
    with (
        Path(target).open("xb") as file,
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
    ):
        write_files()
        RelativePickler(file).dump(SAMPLES[package]())
