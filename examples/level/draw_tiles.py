"""Draws tiles.png, the tileset of hills.tmx, into this script's folder."""

from pathlib import Path

from PIL import Image, ImageDraw

SIDE = 32
SOIL, PEBBLE, GRASS, LEAF = "#865634", "#70462e", "#73a84e", "#467243"


def ground(left: int | None = None, right: int = 0) -> Image.Image:
    """Soil, under grass that starts and ends that far down. With no `left` it is all soil."""
    tile = Image.new("RGBA", (SIDE, SIDE), SOIL)
    pen = ImageDraw.Draw(tile)
    for x, y in (3, 13), (20, 10), (12, 24), (25, 21):
        pen.ellipse((x, y, x + 5, y + 3), PEBBLE)
    if left is not None:
        for x in range(SIDE):
            top = left + (right - left) * (2 * x + 1) // (2 * SIDE)
            pen.line((x, 0, x, top + 6 + x // 2 % 2), LEAF)
            pen.line((x, 0, x, top + 4), GRASS)
            tile.paste((0, 0, 0, 0), (x, 0, x + 1, top))
    return tile


def plank() -> Image.Image:
    tile = Image.new("RGBA", (SIDE, SIDE))
    ImageDraw.Draw(tile).rectangle((0, 0, SIDE - 1, 7), "#c8935a", "#613c28")
    return tile


def coin() -> Image.Image:
    tile = Image.new("RGBA", (SIDE, SIDE))
    pen = ImageDraw.Draw(tile)
    pen.ellipse((9, 8, 22, 23), "#ffd44d", "#c08a24", width=2)
    pen.rectangle((15, 12, 16, 19), "#c08a24")
    return tile


def main() -> None:
    tiles = [ground(), ground(0), ground(SIDE, SIDE // 2), ground(SIDE // 2), plank(), coin()]
    sheet = Image.new("RGBA", (SIDE * len(tiles), SIDE))
    for index, tile in enumerate(tiles):
        sheet.paste(tile, (SIDE * index, 0))
    sheet.save(Path(__file__).parent / "tiles.png", optimize=True)


if __name__ == "__main__":
    main()
