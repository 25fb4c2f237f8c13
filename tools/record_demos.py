"""Records docs/media: a still of each window demo, and the README's GIF."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from PIL import Image

from hitmask.demos._kit import Demo
from hitmask.demos._kit.recording import film, save_gif, snapshot

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "media"
GIF_SIZE = 768, 432
# The frame of each still, and the first frame and the length of each scene of the GIF.
STILLS = {
    "sparks": 167,
    "boxes": 8,
    "balls": 44,
    "masked": 240,
    "asteroids": 170,
    "horde": 1764,
    "racer": 420,
    "digger": 310,
    "platformer": 958,
}
SCENES = {
    "sparks": (35, 246),
    "horde": (1740, 54),
    "asteroids": (84, 120),
    "digger": (270, 165),
    "platformer": (885, 105),
}


def played(name: str, frames: int) -> Demo:
    demo = getattr(import_module(f"hitmask.demos.{name}"), name.title())()
    for frame in range(frames):
        demo.step()
        if frame >= frames - 60:
            demo.render()  # so that the time on the screen covers the drawing
    return demo


def doubled(picture: Image.Image) -> Image.Image:
    """A small demo at twice its size. A browser would blur the pixels if it enlarged them."""
    if picture.size != Demo.size:
        return picture
    return picture.resize((picture.width * 2, picture.height * 2), Image.NEAREST)


def fitted(picture: Image.Image) -> Image.Image:
    """A picture at the GIF's size. Of a larger one, that is the middle, under its top bar."""
    picture = doubled(picture)
    if picture.size == GIF_SIZE:
        return picture
    (width, height), bar = GIF_SIZE, 27
    left, top = (picture.width - width) // 2, (picture.height - height) // 2
    middle = picture.crop((left, top, left + width, top + height))
    middle.paste(picture.crop((left, 0, left + width, bar)))
    return middle


def scenes() -> Iterator[Image.Image]:
    for name, (first, frames) in SCENES.items():
        yield from map(fitted, film(played(name, first), frames))


def main() -> None:
    for name, frame in STILLS.items():
        doubled(snapshot(played(name, frame))).save(FOLDER / f"{name}.png", optimize=True)
    save_gif(scenes(), FOLDER / "demo.gif")


if __name__ == "__main__":
    main()
