"""Atlases and animated images: each is refused, or gives a sheet whose every part can be used."""

import json
import pickle
from pathlib import Path

from hitmask import FormatError, LimitError, Mask, sheets
from hitmask._base.messages import safe_text
from targets import _documents, _pictures

REAL_FILES = (
    "atlases/**/*.json",
    "atlases/**/*.xml",
    "awkward/*.json",
    "formats/**/*.gif",
    "formats/**/*.webp",
)

_BOX = {"x": 1, "y": 2, "w": 4, "h": 6}
_TRIMMED = {"frame": _BOX, "spriteSourceSize": _BOX, "sourceSize": {"w": 9, "h": 9}}
_POINT = {"x": 0.5, "y": 1}
_MESH = {"verticesUV": [[1, 2], [5, 2], [1, 8]], "triangles": [[0, 1, 2]]}
_ASEPRITE = {
    "frames": {name: _TRIMMED | {"duration": 50} for name in "abc"},
    "meta": {
        "image": "fuzzed.png",
        "frameTags": [
            {"name": "go", "from": 0, "to": 2, "direction": "pingpong_reverse", "repeat": "3"},
            {"name": "go", "from": 1, "to": 1},
        ],
        "slices": [{"name": "hit", "keys": [{"frame": 1, "bounds": _BOX, "pivot": _POINT}]}],
    },
}
_MODES = [
    ["a 0.ase", "a 1.ase", "a 2.ase", "b 0.ase", "b 2.ase", "b 3.ase"],
    ["a (x) 1.ase", "a (x) 2.ase", "a (y) #go 0.ase", "a (y) #go 1.ase"],
    ["a_x_0", "a_x_1", "a_x_2", "a_y_0", "go0", "go1", "0"],
]
_CELL = {"frame": _BOX, "spriteSourceSize": _BOX, "sourceSize": _BOX, "duration": 50}
_EXPORTS = [
    {
        "frames": [frame | {"filename": name} for name in names],
        "meta": _ASEPRITE["meta"] | {"layers": [{"name": "x"}, {"name": "y"}], "version": "1.2"},
    }
    for names in _MODES
    for frame in (_TRIMMED, _CELL)
]
_PIXI = {
    "frames": {"a1": {"frame": _BOX, "rotated": True, "anchor": _POINT}, "a2": _TRIMMED | _MESH},
    "animations": {"a": ["a1", "a2"]},
    "meta": {"related_multi_packs": ["other.json"]},
}
_PHASER = {"textures": [{"image": "fuzzed.png", "frames": [_TRIMMED | {"filename": "a"}]}] * 2}
_SPARROW = b"""<TextureAtlas imagePath="fuzzed.png">
<SubTexture name="a1" x="1" y="2.5" width="4" height="6" rotated="true" pivotX="1" pivotY="2"/>
<SubTexture name="a2" x="0" y="0" width="3" height="3" flipX="true"
 frameX="-1" frameY="-2" frameWidth="8" frameHeight="8"/></TextureAtlas>"""
_JSON = _ASEPRITE, *_EXPORTS, _PIXI, _PHASER
_ATLASES = [_SPARROW, *(json.dumps(atlas).encode() for atlas in _JSON)]


def seeds() -> list[bytes]:
    _pictures.noise(32, 32).save("fuzzed.png")
    Path("other.json").write_text(json.dumps(_PHASER))
    return [*_ATLASES, *_pictures.animations()]


def mutate(data: bytes, most: int, seed: int) -> bytes:
    if data.startswith((b"<", b"{")):
        return _documents.mutate(data, most, seed, _ATLASES)
    return _pictures.mutate(data, most, seed)


def check(data: bytes) -> None:
    Path("fuzzed").write_bytes(data)
    try:
        sheet = sheets.load("fuzzed", colorkey="corner" if len(data) % 2 else None)
    except (FormatError, LimitError) as error:
        assert safe_text(error) == str(error)  # noqa: PT017
        return
    for frame in sheet.frames:
        assert frame.name in sheet
        assert frame.pivot is None or all(abs(number) <= 2**30 for number in frame.pivot)
        assert all(area.mask.size == frame.mask.size for area in frame.slices.values())
    for frame in sheet.frames[-2:]:
        assert Mask.from_image(frame.to_image()) == frame.mask
    for animation in *sheet.animations.values(), sheet.animate(""):
        for time in 0, animation.duration, 1e18:
            assert animation.frame_at(time) in animation.frames
    assert pickle.loads(pickle.dumps(sheet)).frames == sheet.frames
