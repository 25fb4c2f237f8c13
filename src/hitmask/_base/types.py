"""Names for the kinds of argument that hitmask takes. Only type checkers import this."""

from os import PathLike
from typing import IO, Any, Literal, Protocol, TypeAlias

from numpy.typing import NDArray
from PIL.Image import Image


class Numbers(Protocol):
    """A short row of real numbers: a tuple, list, ``Vector2``, ``Rect`` or NumPy row."""

    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> Any: ...


class Surface(Protocol):
    """A pygame ``Surface``, described so that pygame need not be installed."""

    def get_pitch(self) -> int: ...
    def get_bytesize(self) -> int: ...


Pair: TypeAlias = Numbers
RectLike: TypeAlias = Numbers
Path: TypeAlias = str | PathLike[str]
ImageSource: TypeAlias = (
    Path | IO[bytes] | bytes | bytearray | memoryview | Image | Surface | NDArray[Any]
)
ColorKey: TypeAlias = Numbers | int | str
Snap: TypeAlias = Literal["floor", "trunc", "round"]
Cover: TypeAlias = Literal["center", "any"]
Pivot: TypeAlias = Pair | Literal["center"] | None
