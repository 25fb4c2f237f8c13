"""A folder of images as a sheet."""

import pickle

import numpy as np
import pytest
from links import link
from PIL import Image

from hitmask import FormatError, LimitError, Mask, sheets
from hitmask.sheets import _limits


@pytest.fixture
def folder(tmp_path):
    """Save an image under each name. The first is one solid pixel wide, the next two, and so on."""

    def save(*names):
        for width, name in enumerate(names, 1):
            path = tmp_path / "hero" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            Image.new("RGB", (width, 1), (width, 0, 0)).save(path)
        return tmp_path / "hero"

    return save


def widths(sheet):
    return {name: [x.mask.width for x in each.frames] for name, each in sheet.animations.items()}


def test_each_folder_is_an_animation(folder):
    sheet = sheets.load(folder("a.png", "b.png", "run/0.png", "run/1.png", "run/left/0.png"))
    assert sheet.names == ("a", "b", "run/0", "run/1", "run/left/0")
    assert widths(sheet) == {"default": [1, 2], "run": [3, 4], "run/left": [5]}
    assert sheet.animations["run"].mask_at(0.35) == sheet["run/1"] == Mask.rect(4, 1)
    assert sheet.animate("run", fps=4).duration == 0.5


@pytest.mark.parametrize(
    "names",
    [
        ["0.png", "1.png", "2.png", "10.png"],
        ["1.png", "02.png", "003.png", "10.png", "011.png"],
        ["Run (1).png", "run (2).PNG", "Run (10).bmp", "run (11).tga"],
        ["walk.png", "walk 2.png", "walk 10.png"],
        ["a1_9.png", "a1_10.png", "a2_0.png", "a10_0.png"],
        ["é 9.gif", "é 10.jpg"],
    ],
)
def test_numbers_sort_as_numbers(folder, names):
    assert widths(sheets.load(str(folder(*names)))) == {"default": [*range(1, len(names) + 1)]}


def test_other_files_are_passed_over(folder):
    root = folder("run/0.png", "run/1.png", ".git/0.png")
    for name in ".DS_Store", "Thumbs.db", "._0.png", "0.png.import", "0.png~", "hero.aseprite":
        (root / "run" / name).write_bytes(b"\0\5\x16\7")
    (root / "empty.png").mkdir()
    first, second = (Image.new("RGB", (9, 9), color) for color in ("red", "blue"))
    for name in "preview.gif", "preview.png":
        first.save(root / "run" / name, save_all=True, append_images=[second])
    assert widths(sheets.load(root)) == {"run": [1, 2]}


def test_a_subfolder_called_default_loses_nothing(folder):
    assert widths(sheets.load(folder("0.png", "default/0.png"))) == {
        "default": [1],
        "default#2": [2],
    }


def test_links_are_followed_but_not_in_a_loop(folder):
    root = folder("a/0.png", "b/0.png")
    Image.new("RGB", (9, 1)).save(root.parent / "outside.png")
    link(root / "a" / "b", root / "b")
    link(root / "b" / "a", root / "a")
    link(root / "a" / "up", root.parent)
    link(root / "knot", root / "knot")
    assert widths(sheets.load(root)) == {"a": [1], "a/b": [2], "b": [2], "b/a": [1]}


@pytest.mark.parametrize("target", ["gone.png", "1.png"])
def test_a_frame_that_is_a_broken_link_is_named(folder, target):
    root = folder("0.png")
    link(root / "1.png", root / target)
    with pytest.raises(OSError, match=r"1\.png"):
        sheets.load(root)


@pytest.mark.parametrize("content", [b"", b"version https://git-lfs", b"\x89PNG\r\n\x1a\n"])
def test_a_damaged_frame_is_named(folder, content):
    root = folder("run/0.png")
    (root / "run" / "1.png").write_bytes(content)
    with pytest.raises(FormatError, match=r"run.1\.png"):
        sheets.load(root)


def test_a_frame_in_two_formats_is_named(folder):
    with pytest.raises(FormatError, match=r"0\.png and '0\.bmp' would be one frame"):
        sheets.load(folder("0.png", "0.bmp"))


def test_a_folder_with_no_images(tmp_path):
    for _ in "empty", "with another file":
        with pytest.raises(FormatError, match="is a folder with no still images"):
            sheets.load(tmp_path)
        (tmp_path / "notes.txt").touch()


@pytest.mark.parametrize("options", [{"image": "a.png"}, {"layers": "Hit"}])
def test_options_that_are_for_files(folder, options):
    with pytest.raises(ValueError, match="not for a folder"):
        sheets.load(folder("0.png"), **options)


def test_the_key_and_the_threshold_apply_to_each_image(tmp_path):
    for index, background in enumerate([(255, 0, 255, 255), (0, 255, 0, 255)]):
        pixels = np.array([[background, (9, 9, 9, 100), (9, 9, 9, 255)]], np.uint8)
        Image.fromarray(pixels).save(tmp_path / f"{index}.png")
    sheet = sheets.load(tmp_path, colorkey="corner", threshold=127)
    assert [mask.count for mask in sheet] == [1, 1]
    assert np.asarray(sheet.frame(1).to_image())[0, :, 3].tolist() == [0, 100, 255]


def test_pictures_come_from_the_files_that_were_loaded(folder, monkeypatch):
    root = folder("1.png", "2.png")
    monkeypatch.chdir(root)
    sheet = pickle.loads(pickle.dumps(sheets.load(".")))
    monkeypatch.chdir("..")
    Image.new("RGB", (1, 1), "blue").save(root / "0.png")
    assert [x.to_image().getpixel((0, 0)) for x in sheet.frames] == [(1, 0, 0, 255), (2, 0, 0, 255)]
    Image.new("RGB", (5, 5)).save(root / "2.png")
    with pytest.raises(FormatError, match=r"2\.png has changed"):
        sheet.frame(1).to_image()


@pytest.mark.parametrize(("limit", "value"), [("MAX_ITEMS", 2), ("MAX_TOTAL_PIXELS", 128)])
def test_a_folder_has_the_limits_of_a_sheet(folder, monkeypatch, limit, value):
    monkeypatch.setattr(_limits, limit, value)
    with pytest.raises(LimitError, match="hero"):
        sheets.load(folder("0.png", "1.png", "2.png"))
