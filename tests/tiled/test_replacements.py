"""`load`'s argument `images`."""

import contextlib
import copy
import io
import pickle

import numpy as np
import pytest
from PIL import Image

from hitmask import FormatError

NEW = ["##..........", *["." * 12] * 3]


def surface(path):
    return pytest.importorskip("pygame").image.load(path)


def pillow(path):
    return Image.open(io.BytesIO(path.read_bytes()))


SOURCES = {
    "path": lambda path: path,
    "text": str,
    "bytes": lambda path: path.read_bytes(),
    "file": lambda path: io.BytesIO(path.read_bytes()),
    "pillow": pillow,
    "array": lambda path: np.array(pillow(path)),
    "surface": surface,
}


@pytest.fixture
def new(studio):
    return studio.folder / studio.image("new.png", NEW)


def collection(studio, *paths, **fields):
    tiles = [{"id": n, "image": path} for n, path in enumerate(paths)]
    return studio.tileset(image="", tiles=tiles, **fields)


@pytest.mark.parametrize("source", SOURCES.values(), ids=SOURCES)
@pytest.mark.parametrize("name", ["sheet.png", "gone.png"])
def test_any_source_replaces_every_use_in_masks_and_pictures(studio, new, source, name):
    tilesets = [studio.tileset(image=name), collection(studio, name, firstgid=9)]
    sky = {"type": "imagelayer", "name": "Sky", "image": name}
    layers = studio.tiles([1]), studio.objects({"gid": 9, "y": 4}), sky
    level = studio.load(*layers, tilesets=tilesets, images={name: source(new)})
    for each in level, copy.deepcopy(level), pickle.loads(pickle.dumps(level)):
        for layer in "Ground", "Things", "Sky":
            assert each.terrain(layer).bounds == each.to_image(layer).getbbox() == (0, 0, 2, 1)
        assert each.objects[0].to_image().getbbox() == (0, 0, 2, 1)


def test_an_image_in_memory_is_copied(studio, new):
    array = np.array(pillow(new))
    with new.open("rb") as file:
        levels = [studio.load(studio.tiles([1]), images={"sheet.png": x}) for x in (array, file)]
    array[:] = 255
    new.unlink()
    for level in levels:
        assert level.to_image().getbbox() == (0, 0, 2, 1)
        assert pickle.loads(pickle.dumps(level.tiles()[0])).to_image().getbbox() == (0, 0, 2, 1)


def test_a_relative_path_is_from_the_current_folder(studio):
    studio.image("art/new.png", NEW)
    with contextlib.chdir(studio.folder / "art"):
        level = studio.load(studio.tiles([1]), images={"sheet.png": "new.png"})
    assert level.to_image().getbbox() == (0, 0, 2, 1)


def test_the_threshold_and_the_transparent_colour_apply(studio):
    image = pillow(studio.folder / studio.image("new.png", ["#k+#"] * 4))
    tilesets = [studio.tileset(transparentcolor="#ff00ff")]
    level = studio.load(
        studio.tiles([1]), tilesets=tilesets, threshold=127, images={"sheet.png": image}
    )
    assert level.terrain().count == 8


@pytest.mark.parametrize("written", ["../Art/Old.png", r"C:\Users\me\Art\Old.png"])
@pytest.mark.parametrize("name", [None, "Old.png", "old.PNG", "Art/Old.png", r"art\old.png"])
def test_a_name_is_the_path_as_written_or_its_end(studio, new, written, name):
    tilesets = [studio.tileset(image=written)]
    level = studio.load(studio.tiles([1]), tilesets=tilesets, images={name or written: new})
    assert level.terrain().count == 2


def test_images_in_unused_tilesets_and_templates_have_names(studio, new):
    studio.write("set", "tileset", studio.tileset(image="inner.png"))
    studio.write(
        "dot", "template", {"tileset": {"firstgid": 1, "source": "set"}, "object": {"gid": 1}}
    )
    tile = {"id": 0, "objectgroup": {"objects": [{"template": "dot", "y": 4}]}}
    tilesets = [studio.tileset(tiles=[tile]), collection(studio, "spare.png", firstgid=9)]
    images = {"inner.png": new, "spare.png": new}
    level = studio.load(studio.tiles([1]), tilesets=tilesets, images=images)
    assert level.terrain(shapes=True).count == 2


@pytest.mark.parametrize("name", ["shet.png", "eet.png", "sheet", "", "other/sheet.png"])
def test_a_name_that_the_map_does_not_use(studio, new, name):
    sky = studio.group("Far", {"type": "imagelayer", "image": "art/sky.png"})
    with pytest.raises(
        ValueError, match=rf"has '{name}', but 'level' uses .'art/sky.png', 'sheet.png'.$"
    ):
        studio.load(sky, images={name: new})


def test_the_name_may_be_in_a_file_that_cannot_be_read(studio, new):
    tilesets = [studio.tileset(), {"firstgid": 9, "source": "gone"}]
    with pytest.raises(ValueError, match=r"'a.png'.*cannot find the tileset 'gone'"):
        studio.load(tilesets=tilesets, images={"a.png": new})
    assert (
        studio.load(studio.tiles([1]), tilesets=tilesets, images={"sheet.png": new}).terrain().count
        == 2
    )


def test_two_images_with_the_same_last_part(studio, new):
    tilesets = []
    for first, place in (1, "cave"), (5, "wood"):
        studio.image(f"{place}/tiles.png", ["####"] * 4)
        studio.write(f"{place}/set", "tileset", studio.tileset(image="tiles.png"))
        tilesets.append({"firstgid": first, "source": f"{place}/set"})
    with pytest.raises(ValueError, match=r"could be any of .*cave/tiles.png.*wood/tiles.png"):
        studio.load(tilesets=tilesets, images={"tiles.png": new})
    level = studio.load(studio.tiles([1, 5]), tilesets=tilesets, images={"wood/tiles.png": new})
    assert [tile.mask.count for tile in level.tiles()] == [16, 2]


def test_one_image_in_two_spellings(studio, new):
    tilesets = [collection(studio, "sheet.png", "C:/old/SHEET.png")]
    level = studio.load(studio.tiles([1, 2]), tilesets=tilesets, images={"sheet.png": new})
    assert [tile.mask.count for tile in level.tiles()] == [2, 2]
    with pytest.raises(ValueError, match="which are one image"):
        studio.load(tilesets=tilesets, images={"sheet.png": new, "old/SHEET.png": new})


def test_a_sheet_keeps_its_width_and_other_images_need_not(studio):
    def load(tileset, width, height):
        images = {"sheet.png": Image.new("RGB", (width, height))}
        return studio.load(studio.tiles([1]), tilesets=[tileset], images=images)

    with pytest.raises(FormatError, match="12 pixels wide, and its replacement is 24"):
        load(studio.tileset(imagewidth=12), 24, 8)
    assert load(studio.tileset(imagewidth=12), 12, 8).terrain().count == 16
    with pytest.raises(FormatError, match="outside its image of 12x3"):
        load(studio.tileset(imagewidth=12), 12, 3).terrain()
    tiles = [{"id": 0, "image": "sheet.png", "imagewidth": 12}]
    assert load(studio.tileset(image="", tiles=tiles), 5, 6).terrain().count == 30


@pytest.mark.parametrize("images", ["new.png", ["new.png"], {1: "new.png"}])
def test_images_must_be_a_mapping_by_name(studio, images):
    with pytest.raises(TypeError, match="images must be a dict"):
        studio.load(images=images)


@pytest.mark.parametrize(
    ("source", "error"),
    [
        (None, TypeError),
        ("absent.png", FileNotFoundError),
        (b"text", FormatError),
        (np.zeros((4, 4)), ValueError),
        (np.zeros((0, 4, 4), np.uint8), ValueError),
    ],
)
def test_a_bad_replacement_is_refused_at_once_by_name(studio, source, error):
    with pytest.raises(error, match=r"images\['sheet.png'\]"):
        studio.load(images={"sheet.png": source})
