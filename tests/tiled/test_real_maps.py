import corpus
import numpy as np
import pytest
from PIL import Image

from hitmask import FormatError, tiled


def figure(terrain):
    return corpus.figure(terrain.region(terrain.bounds).to_array())


@pytest.mark.parametrize(("path", "expected"), corpus.cases("maps"))
def test_terrain_is_what_the_editor_draws(path, expected):
    level = tiled.load(path)
    assert figure(level.terrain()) == expected["all"]
    assert {name: figure(level.terrain(name)) for name in expected["layers"]} == expected["layers"]


@corpus.needed
def test_a_level_made_of_objects_and_templates():
    level = tiled.load(corpus.ROOT / "tiled/sticker_knight/sandbox.tmx")
    (hero,) = (sprite for sprite in level.objects if sprite.type == "hero")
    block = next(sprite for sprite in level.objects if sprite.name == "block")
    assert (hero.kind, hero.box[2:]) == ("tile", (128, 160))
    assert block.properties == {"bodyType": "dynamic", "density": 2, "friction": 0.45}
    assert hero.sweep(level.terrain("ground"), (0, 1000))


@corpus.needed
def test_a_picture_is_the_editors():
    pictures = sorted((corpus.ROOT / "tiled/rendered").glob("*.png"))
    assert pictures
    for picture in pictures:
        paths = (corpus.ROOT / "tiled").rglob(f"{picture.stem}.*")
        (path,) = (path for path in paths if path.suffix != ".png")
        with Image.open(picture) as image:
            expected = np.asarray(image, np.int16)
        assert np.abs(np.asarray(tiled.load(path).to_image()) - expected).max() <= 3, path


def awkward(name, **options):
    return tiled.load(corpus.ROOT / "awkward" / name, **options)


@corpus.needed
@pytest.mark.parametrize(
    ("name", "layers", "count"),
    [
        ("stale_path.tmx", (), 392),
        ("unused_tileset_image_missing.tmx", (), 392),
        ("automap_tileset.tmx", (), 392),
        ("unused_collection_tile_missing.tmx", (), 512),
        ("stale_gid_in_hidden_layer.tmx", (), 392),
        ("group_of_objects.tmx", ("Collision",), 256),
    ],
)
def test_awkward_maps(name, layers, count):
    assert awkward(name).terrain(*layers).count == count


@corpus.needed
def test_awkward_details():
    with pytest.raises(FormatError, match="layer 'old'"):
        awkward("stale_gid_in_hidden_layer.tmx").terrain("old")
    (tree,) = awkward("tree_object_shapes.tmx").tiles("Trees", shapes=True)
    assert tree.mask.count == 16
    for name in "class_list.tmj", "class_list.tmx":
        assert awkward(name).properties == {"chest": {"loot": [3]}}


@corpus.needed
def test_awkward_art():
    level = awkward("missing_art.tmx")
    assert level.terrain("Walls").count == 32
    with pytest.raises(FormatError, match="images="):
        level.terrain("G")
    images = {"renamed.png": corpus.ROOT / "awkward/three_tiles.png"}
    assert awkward("missing_art.tmx", images=images).terrain("G").count == 96
    level = awkward("cell_past_sheet.tmx")
    with pytest.raises(FormatError, match=r"cell \(1, 0\)"):
        level.terrain()


@corpus.needed
@pytest.mark.parametrize(
    ("name", "shapes", "where", "count"),
    [
        ("plain_tiles.tmx", False, lambda tile: tile.tile_id == 1, 32),
        ("class_defaults/m.tmx", False, lambda tile: tile.properties.get("solid"), 64),
        ("hidden_shape.tmx", True, None, 16),
        ("shape_classes.tmx", True, lambda tile: tile.type == "wall", 16),
    ],
)
def test_awkward_choices(name, shapes, where, count):
    assert awkward(name).terrain(shapes=shapes, where=where).count == count
