"""What the window demos share: everything in a game that is not about collision."""

from hitmask.demos._kit.art import ART, image, picture, tinted
from hitmask.demos._kit.demo import Demo, Keys
from hitmask.demos._kit.particles import Particles
from hitmask.demos._kit.program import run
from hitmask.demos._kit.sound import Sound
from hitmask.demos._kit.text import write

__all__ = [
    "ART",
    "Demo",
    "Keys",
    "Particles",
    "Sound",
    "image",
    "picture",
    "run",
    "tinted",
    "write",
]
