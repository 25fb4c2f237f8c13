"""What hitmask does not read is refused by name, at every door."""

import json

import pytest

from hitmask import FormatError, Mask, sheets, tiled
from hitmask._cli import main

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>'
PROLOG = '<?xml version="1.0"?>\n<!-- <drawn> -->\n<!DOCTYPE svg [<!ENTITY a "b">]>\n'
LDTK = {"iid": "1", "jsonVersion": "1.5.3", "appBuildId": 473703, "levels": []}
PAGE = "hero.png\nsize: 64, 64\nfilter: Nearest, Nearest\nidle\n  xy: 0, 0\n"
FILES = {
    "svg": (SVG, "an SVG drawing.*export it as a PNG"),
    "svg with entities": (PROLOG + SVG, "an SVG drawing"),
    "ldtk": (json.dumps({"__header__": {"fileType": "LDtk Project JSON"}}, indent=1), "LDtk"),
    "ldtk without a header": (json.dumps(LDTK), "an LDtk project.*Tiled files"),
    "libgdx": ("\n" + PAGE, "a libGDX or Spine atlas.*TexturePacker JSON"),
    "libgdx named as a bitmap starts": ("BM" + PAGE, "libGDX"),
    "swatches": ("ASEF\0\1\0\0", "Adobe colour swatch"),
}
DOORS = [Mask.from_image, sheets.load, lambda path: sheets.grid(path, 8), tiled.load]


def check_refused(path, cause, capsys):
    for load in DOORS:
        with pytest.raises(FormatError, match=f"{path.name} is .*{cause}") as caught:
            load(path)
    for command in ["show"], ["check", str(path)]:
        assert main([*command, str(path)]) == 2
        assert capsys.readouterr().err == f"hitmask: error: {caught.value}\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("kind", FILES)
def test_a_file_of_another_program(tmp_path, capsys, kind, encoding):
    text, cause = FILES[kind]
    path = tmp_path / "art"
    path.write_text(text, encoding, newline="\r\n")
    check_refused(path, cause, capsys)


def test_a_folder(tmp_path, capsys):
    cause = "is a folder; name a file in it, .*sheets.load"
    for load in set(DOORS) - {sheets.load}:
        with pytest.raises(FormatError, match=cause) as caught:
            load(tmp_path)
        assert isinstance(caught.value, IsADirectoryError)
    assert main(["check", str(tmp_path), str(tmp_path)]) == 2
    assert capsys.readouterr().err == f"hitmask: error: {caught.value}\n"


def test_a_file_that_only_mentions_one_is_read(tmp_path):
    path = tmp_path / "level.tmx"
    path.write_text('<!-- <svg> LDtk --><map width="1" height="1" tilewidth="8" tileheight="8"/>')
    assert tiled.load(path).size == (1, 1)
