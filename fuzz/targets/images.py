"""Image files: each is refused, or gives a mask that a key or threshold can only shrink."""

from hitmask import FormatError, LimitError, Mask
from targets import _pictures

REAL_FILES = ("pngsuite/*", "formats/**/*", "derived/*")
mutate = _pictures.mutate


def seeds() -> list[bytes]:
    return [*_pictures.stills(), *_pictures.animations()]


def check(data: bytes) -> None:
    try:
        mask = Mask.from_image(data)
    except (FormatError, LimitError):
        return
    keyed = Mask.from_image(data, colorkey="corner")
    assert keyed.size == mask.size
    assert not keyed.contains((0, 0))
    assert not (Mask.from_image(data, threshold=127) - mask).count
