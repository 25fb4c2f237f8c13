"""The pictures of a crowd, and drawing a whole batch of them."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, NoReturn

import pygame

from hitmask._core import Batch, BatchPainter, Mask, checked_threshold, wrong_type
from hitmask.pygame._drawing import readable

if TYPE_CHECKING:
    from hitmask._base.types import Pair


class Pictures:
    """The art of a crowd, from which a whole ``hitmask.Batch`` is drawn in one call.

    >>> from hitmask import Batch
    >>> screen, image = pygame.Surface((40, 40)), pygame.Surface((6, 2))
    >>> _ = image.fill("red")
    >>> pictures = Pictures([image])
    >>> pictures.draw(screen, Batch(pictures.masks, [(5, 5), (20, 20)], angles=[0, -90]))
    >>> tuple(screen.get_at((19, 24)))
    (255, 0, 0, 255)

    ``images`` is a surface, or a list of them. They are copied, so make this once, when the game
    loads. A pixel is solid, and is drawn, if its alpha is above ``threshold`` and its colour is not
    the colour key. Pass ``threshold=127`` to leave out soft edges and shadows.

    A pose that comes again is kept, and is then drawn faster. No angle is rounded for you, so use
    whole degrees and a few scales where you can. It keeps up to 64 MB of poses, and then drops
    those that 32 calls of ``draw`` have not used. That never changes the picture. It cannot be
    pickled, and a copy is the object itself.
    """

    __slots__ = ("__weakref__", "_masks", "_painter")

    def __init__(
        self, images: pygame.Surface | Iterable[pygame.Surface], *, threshold: int = 0
    ) -> None:
        threshold = checked_threshold(threshold)
        if isinstance(images, pygame.Surface):
            images = [images]
        elif (
            isinstance(images, str | dict)
            or hasattr(images, "frames")
            or not isinstance(images, Iterable)
        ):
            raise wrong_type("images", "a pygame.Surface, or a list of them", images)
        self._painter = BatchPainter()
        self._masks = tuple(self._add(image, threshold) for image in images)

    def _add(self, image: pygame.Surface, threshold: int) -> Mask:
        mask = self._painter.add(image, threshold)
        return self._add(readable(image), threshold) if mask is None else mask

    @property
    def masks(self) -> tuple[Mask, ...]:
        """The mask of each picture, to make a batch with."""
        return self._masks

    def draw(self, surface: pygame.Surface, batch: Batch, *, offset: Pair = (0, 0)) -> None:
        """Paint each sprite of a batch with the picture at its ``index``, in order.

        Make the batch from ``masks``, and what is drawn is what collides. ``offset`` is as for
        ``draw_all``. Sprites outside the clip area cost almost nothing. A surface that does not
        have 32 bits works too, but slowly.
        """
        paint = partial(self._painter.draw, batch=batch, offset=offset)
        if not paint(surface):
            from hitmask.pygame._other_targets import paint_on_copy

            paint_on_copy(surface, surface.get_clip(), paint)

    def __len__(self) -> int:
        return len(self._masks)

    def __sizeof__(self) -> int:
        return super().__sizeof__() + self._painter.bytes_used()

    def __repr__(self) -> str:
        return f"<Pictures of {len(self)}>"

    def __copy__(self) -> Pictures:
        return self

    def __deepcopy__(self, memo: object) -> Pictures:
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError("Pictures cannot be pickled, as surfaces cannot; make them again")
