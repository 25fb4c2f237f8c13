"""20,000 turned bullets against a squadron, with grazing, and the time that collisions take."""

import sys
import time
from functools import cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Vector2

from hitmask import Batch, Mask, Sprite
from hitmask.demos._kit import GOLD, Demo, Keys, Particles, Sound, picture, run, tinted, write
from hitmask.pygame import draw

COUNT = 20_000
CENTER, HOME = (480, 300), (480, 500)
VOLLEY, PETALS = 56, 7  # frames between volleys; clusters in each
DIRECTIONS = 24  # in which a bullet can point, each with a picture of its own
GRAZE = 7  # pixels
GOLDEN_ANGLE = 2.39996
RED = "#ff4a4a"
BURST, GLINT = ("#fff6c2", "#f5803a", "#e0453a"), ("#ffffff", GOLD)
HIT, TICK = Sound(300, 70, 0.15, noise=0.7), Sound(2200, 2600, 0.03, volume=0.06)


@cache
def dots(kind: int, angle: float) -> tuple[NDArray[np.intp], NDArray[np.uint32]]:
    """The pixels of a turned bullet, as offsets from its position, and their colours."""
    image, canvas = picture(f"bullet {kind}"), pygame.Surface((9, 9), depth=32)
    draw(canvas, image, Sprite(Mask.from_image(image), (4, 4), angle=angle, pivot="center"))
    solid = pygame.surfarray.array3d(canvas).any(axis=2)
    return np.argwhere(solid) - 4, pygame.surfarray.pixels2d(canvas)[solid]


def stamp(screen: pygame.Surface, kind: int, angle: float, centers: NDArray[np.float64]) -> None:
    """Draw a bullet in many places, as an array of pixels. That is faster than many blits."""
    offsets, colors = dots(kind, angle)
    x, y = np.floor(centers).astype(int).T
    shown = (x >= 4) & (x < screen.width - 4) & (y >= 4) & (y < screen.height - 4)
    pixels, stride = np.asarray(screen.get_buffer()).view(np.uint32), screen.get_pitch() // 4
    pixels[(offsets @ (1, stride))[:, None] + (x + y * stride)[shown]] = colors[:, None]


class Bullets(Demo):
    size = 960, 600
    controls = "Arrows: dodge, Space: creep"

    def start(self) -> None:
        self.masks = [Mask.from_image(picture(f"bullet {kind}")) for kind in range(3)]
        ship, drone = Mask.from_image(picture("ship")), Mask.from_image(picture("drone"))
        self.player = Sprite(ship, HOME, pivot="center")
        self.drones = [Sprite(drone, pivot="center") for _ in range(6)]
        self.halo = Sprite(ship.grown(GRAZE), pivot="center")
        self.ring = self.halo.mask.outlines()[0]
        self.particles = Particles(self.random)
        self.hits = self.grazes = self.flash = 0
        self.milliseconds = 0.0

        # A bullet is a row of each array. There are always COUNT: a spent one is fired again.
        self.position, self.velocity = np.zeros((COUNT, 2)), np.zeros((COUNT, 2))
        self.kind, self.grazed = np.zeros(COUNT, int), np.zeros(COUNT, bool)
        self.angle = np.zeros(COUNT)
        self.twist = self.random.uniform(0.3, 0.45)
        for age, rows in enumerate(np.array_split(np.arange(COUNT), 7)):
            self.fire(rows, self.frame // VOLLEY - age)
            self.position[rows] += self.velocity[rows] * VOLLEY * age

    def fire(self, rows: NDArray[np.intp], volley: int) -> None:
        """Send bullets off as a ring of clusters, each of which opens like a sunflower."""
        seed, petal = np.divmod(np.arange(len(rows)), PETALS)
        heading = np.exp(1j * (2 * np.pi * petal / PETALS + self.twist * volley))
        opening = np.sqrt(seed * PETALS / len(rows)) * np.exp(1j * GOLDEN_ANGLE * seed)
        velocity = heading * (1 + 0.17 * opening)
        self.position[rows] = CENTER
        self.velocity[rows] = np.column_stack([velocity.real, velocity.imag])
        step = 360 / DIRECTIONS
        self.angle[rows] = np.rint(-np.angle(velocity, deg=True) / step) % DIRECTIONS * step
        self.kind[rows], self.grazed[rows] = volley % len(self.masks), False

    def update(self, keys: Keys) -> None:
        self.particles.update()
        x, y = keys.arrows * (0.7 if "space" in keys.held else 2) + self.player.position
        self.halo.position = self.player.position = min(max(x, 10), 950), min(max(y, 10), 568)
        for number, drone in enumerate(self.drones):
            x, y = Vector2(1, 0).rotate(60 * number + self.frame / 5)
            drone.position = CENTER[0] + 400 * x, CENTER[1] + 210 * y
        self.position += self.velocity
        if self.frame % VOLLEY == VOLLEY - 1:
            spent = (abs(self.position - CENTER) > np.add(CENTER, 2)).any(axis=1)
            self.fire(np.flatnonzero(spent), self.frame // VOLLEY + 1)
        self.collide()

    def collide(self) -> None:
        began = time.perf_counter()
        batch = Batch(self.masks, self.position, self.kind, angles=self.angle, pivot="center")
        hits = batch.overlapping(self.player)
        near = batch.overlapping(self.halo)
        blocked = [batch.overlapping(drone) for drone in self.drones]
        self.milliseconds += ((time.perf_counter() - began) * 1000 - self.milliseconds) / 10

        grazes = np.setdiff1d(near[~self.grazed[near]], hits)  # Each bullet counts once.
        self.grazed[grazes] = True
        self.grazes, self.hits = self.grazes + len(grazes), self.hits + len(hits)
        for row in grazes:
            self.particles.spray(self.position[row].tolist(), (2, 0), GLINT, count=4, spread=360)
        for row in np.concatenate([hits, *blocked]):
            self.particles.spray(self.position[row].tolist(), (2, 0), BURST, count=2, spread=360)
            self.position[row] = -1000  # out of play until the next volley
        self.flash = max(0, self.flash - 1)
        if len(hits) and not self.flash:
            self.flash = 10
            self.sounds.append(HIT)
        elif len(grazes):
            self.sounds.append(TICK)

    def draw(self, screen: pygame.Surface) -> None:
        screen.blit(picture("deep space"))
        looks = (self.kind * 360 + self.angle).astype(np.int16)
        order = np.argsort(looks, kind="stable")
        for rows in np.split(order, np.flatnonzero(np.diff(looks[order])) + 1):
            stamp(screen, self.kind[rows[0]], self.angle[rows[0]], self.position.take(rows, 0))
        screen.blit(picture("mothership"), picture("mothership").get_rect(center=CENTER))
        for drone in self.drones:
            draw(screen, picture("drone"), drone)
        corner = Vector2(self.halo.box[:2])
        pygame.draw.polygon(screen, GOLD, [corner + point for point in self.ring], 1)
        draw(screen, tinted("ship", RED) if self.flash else picture("ship"), self.player)
        self.particles.draw(screen)
        screen.fill("#0d0b1a", (0, 0, screen.width, 22))
        write(screen, f"{COUNT:,} bullets, collision time {self.milliseconds:.2f} ms", (8, 4))
        write(screen, f"Grazed {self.grazes:,}", (660, 4), GOLD)
        write(screen, f"Hit {self.hits:,}", (840, 4), RED)

    def autoplay(self) -> set[str]:
        """Sweep the nearby bullets against the ship for each way to steer, and take the safest."""
        rows = np.flatnonzero(np.hypot(*(self.position - self.player.position).T) < 110)
        positions, kinds, angles = self.position[rows], self.kind[rows], self.angle[rows]
        nearby = Batch(self.masks, positions, kinds, angles=angles, pivot="center")

        def danger(way: set[str]) -> float:
            step = Keys(way).arrows * 2
            fractions = nearby.sweep(self.player, (self.velocity[rows] - (step.x, 0)) * 30)
            astray = (step * 10 + self.player.position).distance_to(HOME)
            return float(np.sum(1 - fractions.clip(0, 1))) + astray / 100

        return min([set(), {"left"}, {"right"}], key=danger)


def main(argv: list[str]) -> int:
    return run(Bullets, argv)


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
