import json

import aseprite_writer
import numpy as np
import pytest
from PIL import Image


@pytest.fixture
def picture(tmp_path):
    """Save rows of text, parted by slashes, as an image in which each # is opaque."""

    def save(text, name="atlas.png"):
        solid = np.array([[c == "#" for c in row] for row in text.split("/")])
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        Image.fromarray(np.dstack([solid] * 4).astype(np.uint8) * 255).save(path)
        return path

    return save


@pytest.fixture
def write(tmp_path):
    """Save text as it is, and anything else as JSON."""

    def save(content, name="atlas.json"):
        path = tmp_path / name
        path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        return path

    return save


@pytest.fixture
def drawn():
    """A sheet's masks, in the form that `picture` takes."""

    def draw(masks):
        return ["/".join(map("".join, np.where(mask.to_array(), "#", "."))) for mask in masks]

    return draw


@pytest.fixture
def aseprite(tmp_path):
    """Save an Aseprite file from the arguments of `aseprite_writer.file`."""

    def save(*arguments, **options):
        path = tmp_path / "hero.aseprite"
        path.write_bytes(aseprite_writer.file(*arguments, **options))
        return path

    return save
