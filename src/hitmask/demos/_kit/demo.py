"""What a demo is: a game that advances one frame at a time."""

import random
from abc import ABC, abstractmethod
from collections.abc import Set
from dataclasses import dataclass
from time import perf_counter
from typing import ClassVar

import pygame

from hitmask.demos._kit.sound import Sound
from hitmask.demos._kit.text import show_keys

RATE = 60  # frames a second
COMMON_CONTROLS = "R: restart, Esc: quit"
_SMOOTHING = 0.1  # the newest frame's share in `Demo.milliseconds`


@dataclass(frozen=True)
class Keys:
    """The keys that are down, and those that went down in this frame, by pygame's names."""

    held: Set[str] = frozenset()
    pressed: Set[str] = frozenset()

    @property
    def arrows(self) -> pygame.Vector2:
        """Where the arrow keys point: -1, 0 or 1 along each axis."""
        left, right, up, down = (key in self.held for key in ("left", "right", "up", "down"))
        return pygame.Vector2(right - left, down - up)


class Demo(ABC):
    """A game. All of its luck comes from `random`.

    Its speeds are in pixels a frame, unless it is `timed`: then they are in pixels a second, and
    it plays alike at any frame rate.
    """

    size: ClassVar[tuple[int, int]] = 384, 216
    controls: ClassVar[str]  # such as "Arrows: move, Space: jump"
    timed: ClassVar[bool] = False

    def __init__(self, seed: int = 0, fps: int = RATE) -> None:
        self.random = random.Random(seed)
        self.frame, self.fps = 0, fps
        self.dt = 1 / fps  # the seconds that this frame lasts
        self.time = 0.0  # the seconds since the start
        self.sounds: list[Sound] = []  # those to play in this frame
        self._held: Set[str] = frozenset()
        self._update_time = self._draw_time = 0.0
        self.start()

    @property
    def milliseconds(self) -> float:
        """How long `update` and `draw` have lately taken, together."""
        return 1000 * (self._update_time + self._draw_time)

    @abstractmethod
    def start(self) -> None:
        """Set the scene. R calls this again."""

    @abstractmethod
    def update(self, keys: Keys) -> None:
        """Advance by one frame."""

    @abstractmethod
    def draw(self, screen: pygame.Surface) -> None:
        """Paint the scene, without changing it."""

    @abstractmethod
    def autoplay(self) -> set[str]:
        """The keys to hold in this frame when the demo plays itself."""

    def step(self, keys: Keys | None = None) -> None:
        """Run one frame with the player's keys, or else with those of `autoplay`."""
        if keys is None:
            held = self.autoplay()
            keys = Keys(held, held - self._held)
        self._held = keys.held
        self.sounds.clear()
        if "r" in keys.pressed:
            self.time = 0.0
            self.start()
        self.time += self.dt
        began = perf_counter()
        self.update(keys)
        self._update_time += (perf_counter() - began - self._update_time) * _SMOOTHING
        self.frame += 1

    def render(self, screen: pygame.Surface | None = None) -> pygame.Surface:
        """Paint the scene and its keys on `screen`, or on a new surface."""
        if screen is None:
            screen = pygame.Surface(self.size, depth=32)
        began = perf_counter()
        self.draw(screen)
        self._draw_time += (perf_counter() - began - self._draw_time) * _SMOOTHING
        show_keys(screen, f"{self.controls}, {COMMON_CONTROLS}")
        return screen
