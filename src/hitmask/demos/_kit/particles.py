"""Single pixels that fly and fade."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import pygame
from pygame import Vector2
from pygame.typing import Point

RATE = 60  # the frames in a second, for the speeds and lives of particles


@dataclass
class Particle:
    position: Vector2
    velocity: Vector2
    colors: Sequence[str]
    life: int
    age: float = 0


class Particles(list[Particle]):
    """The live particles. They fall by `gravity`, and count time in frames at `RATE`."""

    def __init__(self, rng: random.Random, *, gravity: float = 0) -> None:
        self.random, self.gravity = rng, gravity

    def spray(
        self,
        point: Point,
        velocity: Point,
        colors: Sequence[str],
        *,
        count: int = 30,
        spread: float = 30,
        life: int = 40,
    ) -> None:
        """Throw particles within `spread` degrees of `velocity`. They age through `colors`."""
        for _ in range(count):
            turned = Vector2(velocity).rotate(self.random.triangular(-spread, spread))
            speed, frames = self.random.uniform(0.25, 1), self.random.randint(life // 2, life)
            self.append(Particle(Vector2(point), turned * speed, colors, frames))

    def update(self, dt: float = 1 / RATE) -> None:
        """Let `dt` seconds pass."""
        frames = dt * RATE
        for particle in self:
            particle.position += particle.velocity * frames
            particle.velocity.y += self.gravity * frames
        self.grow_old(frames)

    def grow_old(self, frames: float = 1) -> None:
        """Age the particles without moving them, and drop those that are spent."""
        for particle in self:
            particle.age += frames
        self[:] = [particle for particle in self if particle.age < particle.life]

    def draw(self, screen: pygame.Surface, offset: Point = (0, 0)) -> None:
        for particle in self:
            color = particle.colors[int(len(particle.colors) * particle.age / particle.life)]
            screen.set_at(particle.position + offset, color)
