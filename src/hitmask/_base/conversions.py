"""What to call when an argument is the right thing in the wrong form."""

import os
import re
import sys

_IMAGE_TO_MASK = "Mask.from_image(image) makes its mask"
_IMAGE_TO_SHAPE = "Sprite(Mask.from_image(image), position) makes a sprite of it"
_MASK_OF_SPRITE = "hitmask.pygame.to_sprite(sprite).mask is its mask"

# By the first of these that is wanted, and then by what was given.
_HINTS = {
    "binary file": {  # an image source
        "pygame.mask.Mask": "hitmask.pygame.from_pygame_mask(mask) converts it",
        "pygame.sprite.Sprite": "pass its image",
    },
    "hitmask.Mask": {
        "path": "Mask.from_image(path) loads its mask",
        "pygame.Surface": _IMAGE_TO_MASK,
        "PIL.Image.Image": _IMAGE_TO_MASK,
        "pygame.mask.Mask": "hitmask.pygame.from_pygame_mask(mask) converts it",
        "hitmask.Sprite": "pass its mask",
        "pygame.sprite.Sprite": _MASK_OF_SPRITE,
    },
    "Sprite": {
        "path": "Sprite(Mask.from_image(path), position) makes a sprite of it",
        "pygame.Surface": _IMAGE_TO_SHAPE,
        "PIL.Image.Image": _IMAGE_TO_SHAPE,
        "hitmask.Mask": "Sprite(mask, position) gives it a place",
        "pygame.mask.Mask": "Sprite(hitmask.pygame.from_pygame_mask(mask), position) converts it",
        "pygame.sprite.Sprite": "make it a hitmask.pygame.Actor, or copy it with "
        "hitmask.pygame.to_sprite(sprite)",
        "arcade.BasicSprite": "hitmask.arcade.to_sprite(sprite) copies it",
    },
    "an Actor": {
        "pygame.sprite.Sprite": "derive its class from hitmask.pygame.Actor, or add "
        "hitmask.pygame.to_sprite(sprite) to the world itself",
    },
    "pygame.Surface": {
        "path": "pygame.image.load(path) loads it",
        "PIL.Image.Image": "hitmask.pygame.to_surface(image) converts it",
        "hitmask.sheets.Frame": "hitmask.pygame.to_surface(frame.to_image()) converts it",
        "hitmask.sheets.Sheet": "hitmask.pygame.to_surface(frame.to_image()) converts each of its "
        "frames",
        "pygame.mask.Mask": "mask.to_surface() draws it",
        "hitmask.Mask": "hitmask.pygame.to_pygame_mask(mask).to_surface() draws it",
        "pygame.sprite.Sprite": "pass its image",
    },
    "pygame.Mask": {
        "pygame.Surface": "pygame.mask.from_surface(surface) makes one",
    },
}


def conversion_hint(wanted: str, value: object) -> str:
    """The end of a message that says what is `wanted` in place of `value`. It may be empty."""
    hints = next((hints for kind, hints in _HINTS.items() if re.search(rf"{kind}\b", wanted)), {})
    return next((f"; {hint}" for kind, hint in hints.items() if _is_a(value, kind)), "")


def _is_a(value: object, kind: str) -> bool:
    if kind == "path":
        return isinstance(value, os.PathLike) or (isinstance(value, str) and "." in value)
    module, _, name = kind.rpartition(".")
    # Whoever holds an instance has imported its module.
    return isinstance(value, getattr(sys.modules.get(module), name, ()))
