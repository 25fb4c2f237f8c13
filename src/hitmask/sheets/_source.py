"""Where a sheet's pictures come from.

A sheet keeps no pixels but its masks. It keeps the arguments that it was made with, and reads its
files again when the first picture is asked for. Pickles name the subclasses of `Source` and hold
their attributes, so those keep their names and modules.
"""

import os
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Self

from PIL import Image

from hitmask._base.errors import Error, FormatError
from hitmask._base.messages import safe_text
from hitmask._base.types import ImageSource
from hitmask._core import Mask, mask_from_alpha
from hitmask._documents import saved_state
from hitmask._images.files import read_file
from hitmask._images.keys import Key
from hitmask._images.pixels import Bytes


class Source:
    """The arguments of `load` or `grid`, which all frames of one sheet share."""

    _draw: Callable[[int], Bytes] | None
    _lock: threading.Lock

    def __init__(self, images: Sequence[ImageSource], threshold: int, key: Key) -> None:
        # A pickle keeps only paths, so this is None after unpickling if an image was in memory.
        self.images: list[ImageSource] | None = [lasting(image) for image in images]
        self.threshold = threshold
        self.key = key
        self._start()

    def open(self, images: list[ImageSource]) -> Callable[[int], Bytes]:
        """Read the files again, and give what draws the frame with an index as RGBA."""
        raise NotImplementedError

    def describe(self, index: int) -> str:
        """What to call the art of a frame, in a message. There is one image, or one for each."""
        image = self.images[index % len(self.images)] if self.images else None
        return image if isinstance(image, str) else "the image"

    def picture(self, index: int, mask: Mask) -> Image.Image:
        """The picture of a frame, which must still give the mask that it gave at first."""
        if self.images is None:
            raise Error(
                "the frame has no picture: its sheet was made from an image in memory, which a "
                "pickle does not hold; make the sheet again, or make it from a path"
            )
        with self._lock:
            draw, self._draw = self._draw, None  # After any failure, the next call starts afresh.
            try:
                draw = draw or self.open(self.images)
                rgba = draw(index)
            except FileNotFoundError as error:
                error.add_note("A sheet reads its files again when a picture is first asked for.")
                raise
            except IndexError:  # There are fewer frames now.
                rgba = None
            if rgba is None or mask_from_alpha(rgba[..., 3], self.threshold) != mask:
                raise FormatError(
                    f"{safe_text(self.describe(index))} has changed since the sheet was made, and "
                    f"frame {index} no longer matches its mask; make the sheet again"
                )
            self._draw = draw
        return Image.frombytes("RGBA", mask.size, rgba.tobytes())

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __getstate__(self) -> object:
        on_disk = all(isinstance(image, str) for image in self.images or ())
        images = self.images if on_disk else None
        return saved_state.save(self, without=["_draw", "_lock"], images=images)

    def __setstate__(self, state: object) -> None:
        saved_state.restore(self, state, images=object, threshold=int, key=object)
        self._start()

    def _start(self) -> None:
        self._draw = None
        self._lock = threading.Lock()


def lasting(image: Any) -> Any:
    """An image source that can be read again: an absolute path, or an open file's bytes."""
    if isinstance(image, str | os.PathLike):
        path = Path(os.fsdecode(image))
        is_pipe = path.exists() and not path.is_file()
        return read_file(path)[0] if is_pipe else str(path.absolute())
    return read_file(image)[0] if hasattr(image, "read") else image
