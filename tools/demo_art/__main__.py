"""Draws all of the demos' art into the package. Run it as ``python tools/demo_art``."""

import json
from pathlib import Path

import circuit
import figures
import font
import hero
import level
import moor
import scenery
import solids
from paint import Picture, blank
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "src" / "hitmask" / "demos" / "_art"
ATLAS_WIDTH = 2560


def pack(pictures: dict[str, Picture]) -> tuple[Picture, dict]:
    """The pictures on shelves, the tallest first, and their frames in TexturePacker's JSON."""
    places = {}
    x = y = bottom = 0
    for name, picture in sorted(pictures.items(), key=lambda item: -item[1].height):
        if x + picture.width > ATLAS_WIDTH:
            x, y = 0, bottom
        places[name] = {"x": x, "y": y, "w": picture.width, "h": picture.height}
        x, bottom = x + picture.width, max(bottom, y + picture.height)
    atlas = blank((ATLAS_WIDTH, bottom))
    for name, place in places.items():
        atlas.paste(pictures[name], (place["x"], place["y"]))
    frames = {name: {"frame": place} for name, place in places.items()}
    return atlas, {"frames": frames, "meta": {"image": "atlas.png"}}


def save(picture: Picture, picture_name: str, description: dict, description_name: str) -> None:
    picture.save(FOLDER / picture_name, optimize=True)
    (FOLDER / description_name).write_text(json.dumps(description) + "\n", encoding="utf-8")


def main() -> None:
    examples = {name: Image.open(ROOT / "examples" / f"{name}.png") for name in ("sword", "troll")}
    pictures = examples | font.pictures() | figures.pictures() | solids.pictures()
    atlas, frames = pack(pictures | scenery.pictures() | circuit.pictures() | moor.pictures())
    save(atlas, "atlas.png", frames, "atlas.json")
    strip, frames = hero.export()
    save(strip, "hero.png", frames, "hero.json")
    tileset, things, hills = level.export()
    things.save(FOLDER / "things.png", optimize=True)
    save(tileset, "tiles.png", hills, "hills.tmj")


if __name__ == "__main__":
    main()
