"""Two balls bounce off the edges and each other, with one sound for each impact.

Each moves by ``Actor.bounce``. When they meet, they trade momentum along ``Hit.normal``.
"""

import sys

import pygame
from pygame import Vector2

from hitmask import Hit, World
from hitmask.demos._kit import Demo, Keys, Particles, Sound, picture, run, write
from hitmask.pygame import Actor, WorldGroup, draw_all

WALL = Sound(170, 110, 0.14, volume=0.4)
KNOCK = Sound(480, 760, 0.16)
GLITTER = "#ffffff", "#fff6c2", "#ffd44d"
WIDTH, HEIGHT = 384, 205
WALLS = (-9, 0, 9, HEIGHT), (WIDTH, 0, 9, HEIGHT), (0, -9, WIDTH, 9), (0, HEIGHT, WIDTH, 9)
TOP_SPEED = 5


class Ball(Actor):
    @property
    def mass(self) -> int:
        return self.mask.count

    def knock(self, other: "Ball", normal: Vector2) -> float:
        """Trade momentum, where `bounce` took the other for a wall. Gives the closing speed."""
        self.velocity.reflect_ip(normal)
        closing = max(normal.dot(other.velocity - self.velocity), 0)
        impulse = 2 * closing * normal / (self.mass + other.mass)
        self.velocity += impulse * other.mass
        other.velocity -= impulse * self.mass
        return closing


class Balls(Demo):
    controls = "Arrows: push the big ball"

    def start(self) -> None:
        self.world = World("walls", "balls")
        for wall in WALLS:
            self.world.add(wall, "walls")
        self.balls = WorldGroup(self.world, "balls")
        self.big = Ball(picture("big ball"), (90, 90), self.balls)
        self.big.velocity = Vector2(2, 0).rotate(self.random.uniform(-15, 15))
        small = Ball(picture("small ball"), (300, 130), self.balls)
        small.velocity = Vector2(-2.8, 0).rotate(self.random.uniform(-15, 15))
        self.particles = Particles(self.random, gravity=0.03)
        self.impacts = {WALL: 0, KNOCK: 0}

    def update(self, keys: Keys) -> None:
        self.particles.update()
        self.big.velocity += keys.arrows * 0.1
        for ball in self.balls:
            ball.velocity = Vector2().move_towards(ball.velocity, TOP_SPEED)
            for hit in ball.bounce(against=["walls", "balls"]).hits:
                if isinstance(hit.other, Ball):
                    self.announce(KNOCK, hit, ball.knock(hit.other, Vector2(hit.normal)))
                else:
                    self.announce(WALL, hit, ball.velocity.dot(hit.normal))

    def announce(self, sound: Sound, hit: Hit, speed: float) -> None:
        if speed > 0.25:  # Merely leaning on something is silent.
            self.sounds.append(sound)
            self.impacts[sound] += 1
            for side in 80, -80:
                self.particles.spray(
                    hit.point, Vector2(hit.normal).rotate(side) * 2, GLITTER, spread=20
                )

    def draw(self, screen: pygame.Surface) -> None:
        screen.blit(picture("beach"))
        draw_all(screen, self.balls)
        self.particles.draw(screen)
        write(screen, f"Walls {self.impacts[WALL]}", (8, 8))
        write(screen, f"Hits {self.impacts[KNOCK]}", (WIDTH - 8, 8), GLITTER[2], align=1)

    def autoplay(self) -> set[str]:
        return set()


def main(argv: list[str]) -> int:
    return run(Balls, argv)


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
