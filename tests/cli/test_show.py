import json
import os
from pathlib import Path

import aseprite_writer as ase
import corpus
import numpy as np
import pytest
from PIL import Image

from hitmask.raster import Canvas, bsave

ELL = ["┌───┐", "│█  │", "│▀▀▀│", "└───┘"]
MAP = """<map orientation="orthogonal" width="2" height="1" tilewidth="3" tileheight="3">
<tileset firstgid="1" tilewidth="3" tileheight="3"><image source="ell.png"/></tileset>
<layer name="Ground" width="2" height="1"><data encoding="csv">1,0</data></layer>
<layer name="Secret" width="2" height="1" visible="0"><data encoding="csv">1,1</data></layer>
</map>"""


@pytest.fixture(autouse=True)
def _files(folder):
    frames = {name: {"frame": {"x": 0, "y": 0, "w": 3, "h": 3}} for name in ("idle", "\x1b[2Jrun")}
    (folder / "ell.json").write_text(json.dumps({"frames": frames, "meta": {"image": "ell.png"}}))
    (folder / "level.tmx").write_text(MAP)
    bsave("ELL.BSV", Canvas.from_array([[9, 0, 0], [9, 0, 0], [9, 9, 9]], 4), 12)
    bsave("FONT.BSV", [Canvas.from_array([[0, 1]], 1)] * 3, 2)
    with Image.open("ell.png") as ell:
        ell.save("spin.png", save_all=True, append_images=[ell.rotate(90)], duration=250)


@pytest.mark.parametrize("arguments", ["ell.png", "ELL.BSV --screen 12", "level.tmx"])
def test_one_shape(hitmask, arguments):
    status, out, err = hitmask(f"show {arguments}")
    assert (status, err) == (0, "")
    assert "5 solid pixels within 3x3 at (0, 0)" in out
    assert out.splitlines()[-4:] == ELL


def test_a_maps_layers(hitmask):
    out = hitmask("show level.tmx --layer Secret").out
    assert "10 solid pixels" in out
    assert "Ground (tiles), Secret (tiles, hidden)" in out


def test_an_atlas_is_labelled_and_its_names_stay_text(hitmask):
    lines = hitmask("show ell.json").out.splitlines()
    assert lines == ["ell.json: 2 frames", *(f"{row} {row}" for row in ELL), "idle  ?[2Jrun"]


def test_an_animation(hitmask):
    out = hitmask("show spin.png").out
    assert "2 frames, 0.5 s" in out
    assert "│█  │ │  █│" in out


@pytest.mark.parametrize("columns", [4, 9, 30])
@pytest.mark.parametrize("name", ["wide.png", "ell.json"])
def test_drawings_fit_a_narrow_terminal(hitmask, monkeypatch, columns, name):
    monkeypatch.setenv("COLUMNS", str(columns))
    Image.new("RGB", (500, 20)).save("wide.png")
    _, *lines = hitmask("show", name).out.splitlines()
    assert max(len(line) for line in lines if not line.startswith("scale")) <= columns


@pytest.mark.parametrize(
    "arguments", ["ell.png", "ell.json", "spin.png", "level.tmx", "FONT.BSV --screen 2"]
)
def test_pictures(hitmask, arguments):
    for _ in "new", "replacing its own":
        status, out, _ = hitmask(f"show {arguments} --picture out.png")
        assert (status, out.splitlines()[-1]) == (0, "Saved out.png")
    with Image.open("out.png") as image:
        assert len(image.getcolors(2**24)) > 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("ELL.BSV", "give that as in --screen"),
        ("ELL.BSV --screen 5", "screen must be one of"),
        ("ELL.BSV --screen 12 --colorkey red", "colour number"),
        ("ell.png --screen 13", "not a BSAVE file"),
        ("ell.png --layer Ground", "--layer does not apply"),
        ("level.tmx --colorkey 0", "--colorkey does not apply"),
        ("level.tmx --layer Sky", "no layer 'Sky'"),
        ("ell.json --picture ell.png", "may be art"),
    ],
)
def test_errors(hitmask, arguments, cause):
    assert cause in hitmask(f"show {arguments}").error


@pytest.mark.parametrize(("text", "cause"), [("", "is empty"), ("// notes\n{}", "not an image")])
def test_an_unknown_file_is_not_blamed_on_an_option(hitmask, folder, text, cause):
    (folder / "odd.json").write_text(text)
    assert cause in hitmask("show odd.json --image ell.png").error


@corpus.needed
@pytest.mark.parametrize("section", ["animations", "atlases", "maps"])
def test_real_files_are_told_apart(hitmask, section):
    for case in corpus.cases(section)[::6]:
        status, out, _ = hitmask("show", case.values[0])
        assert status == 0
        assert ("cells of" if section == "maps" else " frame") in out.splitlines()[0]


def test_slices_are_listed(hitmask, folder):
    box = {"x": 0, "y": 0, "w": 3, "h": 3}
    meta = {"image": "ell.png", "slices": [{"name": "fist", "keys": [{"frame": 1, "bounds": box}]}]}
    (folder / "hero.json").write_text(json.dumps({"frames": [{"frame": box}] * 3, "meta": meta}))
    assert "  slice fist: on 2 frames" in hitmask("show hero.json").out.splitlines()


@pytest.mark.parametrize("arguments", ["ell.json --image m.png", "m.json", "m.tmx"])
def test_an_input_is_not_written_over_even_if_hitmask_made_it(hitmask, folder, arguments):
    hitmask("mask ell.png m.png")
    for name, original in ("m.json", "ell.json"), ("m.tmx", "level.tmx"):
        (folder / name).write_text((folder / original).read_text().replace("ell.png", "m.png"))
    before = (folder / "m.png").read_bytes()
    assert "m.png is an input" in hitmask(f"show {arguments} --picture m.png").error
    assert (folder / "m.png").read_bytes() == before


@pytest.fixture
def piped(folder):
    """A path from which a file's bytes can be read only once."""
    if os.name != "posix" or not Path("/dev/fd").is_dir():  # Wine sees that of Linux
        pytest.skip("a pipe has no path here")
    reader, writer = os.pipe()

    def pipe(name):
        os.write(writer, (folder / name).read_bytes())
        os.close(writer)
        return f"/dev/fd/{reader}"

    yield pipe
    os.close(reader)


@pytest.mark.parametrize(
    "arguments", ["ell.png", "keyed.png", "spin.png", "ell.json --image ell.png"]
)
def test_a_pipe_is_shown_as_its_file_is(hitmask, piped, arguments):
    name, *options = arguments.split()
    pipe = piped(name)
    shown = hitmask("show", pipe, *options).out
    assert shown.replace(pipe, name) == hitmask(f"show {arguments}").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("ell.json", "cannot find the image 'ell.png'"),
        ("ell.json", "image with --image"),
        ("level.tmx", "cannot find the image 'ell.png'"),
        ("ELL.BSV --screen 12", "is a pipe"),
    ],
)
def test_a_pipe_that_cannot_be_shown_gives_the_true_cause(hitmask, piped, arguments, cause):
    name, *options = arguments.split()
    pipe = piped(name)
    error = hitmask("show", pipe, *options).error
    assert cause in error
    assert pipe in error


@pytest.mark.parametrize("line", ["check ell.png {} --picture out.png", "mask {} out.png"])
def test_the_other_commands_read_a_pipe_once(hitmask, piped, line):
    status, _, err = hitmask(line.format(piped("keyed.png")))
    assert status == 0
    assert "try --colorkey corner" in err


@pytest.fixture
def hero(hitmask, folder):
    """A folder of frames, all of which hitmask made."""
    (folder / "hero" / "run").mkdir(parents=True)
    (folder / "hero" / "Thumbs.db").write_text("no image")
    for name in "idle", "run/10", "run/2":
        assert hitmask(f"mask ell.png hero/{name}.png").status == 0
    return folder / "hero"


def test_a_folder_is_a_sheet(hitmask, hero):
    status, out, err = hitmask("show hero")
    assert (status, err) == (0, "")
    assert out.startswith("hero: 3 frames\n")
    assert "animation run: 2 frames" in out
    assert out.count(ELL[1]) == 3
    assert "--layer does not apply" in hitmask("show hero --layer a").error
    assert hitmask("show hero --picture out.png").status == 0


@pytest.mark.parametrize("name", ["idle.png", "run/2.png", "new.png", "../hero/run/new.png"])
def test_a_picture_neither_replaces_nor_joins_the_frames(hitmask, hero, name):
    before = {path: path.read_bytes() for path in hero.rglob("*.png")}
    assert "save it elsewhere" in hitmask(f"show hero --picture hero/{name}").error
    assert {path: path.read_bytes() for path in hero.rglob("*.png")} == before


def test_nor_a_file_that_a_frame_links_to(hitmask, hero):
    try:
        (hero / "link.png").symlink_to(hero.parent / "ell.png")
    except OSError:
        pytest.skip("links cannot be made here")
    if not (hero / "link.png").exists():
        pytest.skip("links cannot be made here")
    assert "ell.png is an input" in hitmask("show hero --picture ell.png").error


def test_art_that_only_a_hidden_layer_could_use_is_kept_whatever_its_format(hitmask, folder):
    (folder / "art.png").write_bytes(ase.file((1, 1), []))
    assert "may be art" in hitmask("show level.tmx --picture art.png").error


def test_an_aseprite_file_and_its_layers(hitmask, folder):
    layers = [ase.layer("body"), ase.layer("hit", visible=False, blend=1)]
    cels = [ase.cel(0, np.ones((2, 2, 4))), ase.cel(1, np.ones((1, 1, 4)))]
    (folder / "hero.ase").write_bytes(ase.file((3, 2), layers + cels))
    out = hitmask("show hero.ase").out
    assert "  layers: body, hit (hidden)" in out
    assert "│██ │" in out
    assert "│▀  │" in hitmask("show hero.ase --layer hit").out
    assert "no layer 'hat'" in hitmask("show hero.ase --layer hat").error
    assert hitmask("check hero.ase ell.png --picture out.png").status == 0


def test_a_tag_that_cannot_be_had_is_a_warning(hitmask, folder):
    meta = {"image": "ell.png", "frameTags": [{"name": "jump", "from": 4, "to": 5}]}
    frames = [{"frame": {"x": 0, "y": 0, "w": 3, "h": 3}}]
    (folder / "hero.json").write_text(json.dumps({"frames": frames, "meta": meta}))
    status, _, err = hitmask("show hero.json")
    assert status == 0
    assert "warning: hero.json, meta: the tag 'jump'" in err
