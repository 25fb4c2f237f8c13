"""`Frame.to_image`."""

import copy
import dataclasses
import gc
import io
import pickle
import tracemalloc
from pathlib import Path

import corpus
import numpy as np
import pygame
import pytest
from format_samples import open_fixture, sheets_samples, write_files
from PIL import Image

from hitmask import Error, FormatError, Mask, sheets

ART = np.random.default_rng(0).integers(1, 256, (6, 8, 4), np.uint8)
BOX = {"x": 1, "y": 2, "w": 3, "h": 4}


@pytest.fixture(autouse=True)
def _art(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.fromarray(ART).save("atlas.png")


def pixels(frame):
    image = frame.to_image()
    assert (image.mode, image.size) == ("RGBA", frame.mask.size)
    return np.asarray(image).tolist()


def test_a_frame_is_upright_and_untrimmed(write):
    trim = {"spriteSourceSize": BOX | {"x": 2, "y": 1}, "sourceSize": {"w": 6, "h": 5}}
    sheet = sheets.load(write({"frames": [{"frame": BOX, "rotated": True} | trim]}))
    expected = np.zeros((5, 6, 4), np.uint8)
    expected[1:, 2:5] = np.rot90(ART[2:5, 1:5])
    assert pixels(sheet.frame(0)) == expected.tolist()


def test_a_polygon_leaves_out_its_neighbours(write):
    mesh = {"verticesUV": [[1, 2], [4, 2], [1, 6]], "triangles": [[0, 1, 2]]}
    frame = sheets.load(write({"frames": [{"frame": BOX} | mesh]})).frame(0)
    assert 0 < frame.mask.count < 12
    assert pixels(frame) == (ART[2:, 1:4] * frame.mask.to_array()[..., None]).tolist()


def test_each_page_has_its_own_image(write):
    pages = {"textures": [{"frames": [{"frame": BOX}]}] * 2}
    sheet = sheets.load(write(pages), image=["atlas.png", ~ART])
    assert list(map(pixels, sheet.frames)) == [art[2:, 1:4].tolist() for art in (ART, ~ART)]


def test_the_key_becomes_alpha_and_the_threshold_does_not():
    frame = sheets.grid("atlas.png", (8, 6), colorkey="corner", threshold=200).frame(0)
    expected = ART.copy()
    expected[0, 0, 3] = 0
    assert pixels(frame) == expected.tolist()


def test_an_animations_frames_come_in_any_order():
    arts = [np.roll(ART, step, 1) for step in range(4)]
    first, *rest = map(Image.fromarray, arts)
    first.save("spin.png", save_all=True, append_images=rest)
    sheet = sheets.load("spin.png")
    for index in 2, 0, 3, 2:
        assert pixels(sheet.frame(index)) == arts[index].tolist()


@pytest.mark.parametrize("kind", ["path", "bytes", "array", "surface", "file", "lazy", "lazy file"])
def test_a_grid_of_any_source_outlives_it(kind, monkeypatch):
    data = Path("atlas.png").read_bytes()
    with io.BytesIO(data) as file, Image.open("atlas.png") as lazy, Image.open(file) as of_file:
        sources = {"path": "atlas.png", "bytes": data, "array": ART, "file": file, "lazy": lazy}
        sources |= {"surface": pygame.image.load("atlas.png"), "lazy file": of_file}
        sheet = sheets.grid(sources[kind], 2, margin=1, spacing=1)
    monkeypatch.chdir("..")
    assert pixels(sheet.frame(1)) == ART[1:3, 4:6].tolist()


def test_each_picture_is_new_and_the_file_is_read_for_the_first_only():
    sheet = sheets.grid("atlas.png", (4, 6))
    sheet.frame(0).to_image().paste("red", (0, 0, 4, 6))
    Path("atlas.png").unlink()
    assert list(map(pixels, sheet.frames)) == [ART[:, :4].tolist(), ART[:, 4:].tolist()]


def test_a_changed_frame_keeps_its_picture():
    sheet = sheets.grid("atlas.png", (4, 6))
    changed = dataclasses.replace(sheet.frame(1), index=0, mask=Mask.rect(1, 1))
    assert changed.to_image() == sheet.animate([1], fps=5).frames[0].to_image()


def test_a_sheet_holds_no_pixels_until_asked():
    Image.fromarray(np.random.default_rng(0).integers(0, 256, (512, 512, 4), np.uint8)).save(
        "big.png"
    )
    sheets.load("atlas.png")
    tracemalloc.start()
    kept = sheets.load("big.png"), sheets.grid("big.png", 256)
    gc.collect()
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 50_000
    assert len(pickle.dumps(kept)) < 2 * 512 * 512 / 8 + 2_000


@pytest.mark.parametrize("other", [ART * 0, ART[:2]])
@pytest.mark.parametrize("make", [sheets.load, lambda path: sheets.grid(path, (8, 6))])
def test_art_that_has_changed_or_gone(make, other):
    frame = make("atlas.png").frame(0)
    Image.fromarray(other).save("atlas.png")
    with pytest.raises(FormatError, match=r"atlas.png has changed"):
        frame.to_image()
    Path("atlas.png").unlink()
    with pytest.raises(FileNotFoundError, match=r"atlas.png"):
        frame.to_image()
    Image.fromarray(ART).save("atlas.png")
    assert pixels(frame) == ART.tolist()


def test_a_pickle_finds_its_files_again():
    write_files()
    for sheet in sheets_samples().values():
        if isinstance(sheet, sheets.Sheet):
            pictures = list(map(pixels, sheet.frames))
            assert list(map(pixels, pickle.loads(pickle.dumps(sheet)).frames)) == pictures


def test_an_image_in_memory_is_copied_but_not_pickled():
    frame = sheets.grid(ART, (8, 6)).frame(0)
    assert pixels(copy.copy(frame)) == pixels(copy.deepcopy(frame)) == ART.tolist()
    with pytest.raises(Error, match="image in memory"):
        pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(frame)))).to_image()


@pytest.mark.parametrize("version", ["unversioned", "version-1"])
def test_a_frame_from_an_old_pickle_says_that_it_has_none(version):
    with pytest.raises(Error, match=r"no picture.*load its sheet"):
        open_fixture(f"sheets-{version}")["frame"].to_image()


@pytest.mark.parametrize(("path", "_"), corpus.cases("atlases") + corpus.cases("animations"))
def test_real_pictures_give_their_masks(path, _):
    sheet = sheets.load(path)
    assert [Mask.from_image(frame.to_image()) for frame in sheet.frames] == list(sheet)
