"""A turning ship, spinning rocks, a laser, and bullets that are too fast to catch by overlap.

The rocks are actors in a ``WorldGroup``. Bullets move 40 pixels a frame, so they use ``sweep``. The
laser is a ``raycast``.
"""

import sys

import pygame
from pygame import Vector2
from pygame.typing import Point

from hitmask import Hit, World
from hitmask.demos._kit import Demo, Keys, Particles, Sound, picture, run, write
from hitmask.pygame import Actor, WorldGroup, draw_all

FIRE = "#fff6c2", "#ffd44d", "#f5803a", "#e0453a", "#a3283a"
DUST = "#e0d2c4", "#aea0a4", "#80788c", "#565573"
PLASMA = "#e0fcff", "#7fdcf0", "#3fa0dc"
SHOT, HUM = Sound(1400, 300, 0.1, volume=0.12), Sound(220, 240, 0.12, volume=0.08)
CRACK, CRASH = Sound(200, 40, 0.4, noise=1), Sound(140, 20, 0.9, noise=0.9, volume=0.5)
BULLET = pygame.Surface((2, 2))
BULLET_SPEED = 40  # more than twice the width of a small rock
UP = Vector2(0, -1)
NOSE, TAIL = (10, 0), (10, 18)  # on the ship's picture


class Body(Actor):
    """Something that drifts and spins, and comes back on the other side of the screen."""

    spin = 0.0

    def update(self) -> None:
        (x, y), (width, height) = self.velocity + self.position, Asteroids.size
        edge = self.picture.width / 2
        self.x = (x + edge) % (width + 2 * edge) - edge
        self.y = (y + edge) % (height + 2 * edge) - edge
        self.angle += self.spin


class Rock(Body):
    grade = 0  # from 0 for the smallest to 2
    damage = 0.0


class Asteroids(Demo):
    controls = "Left/right: turn, Up: thrust, Space: fire, X: laser"

    def start(self) -> None:
        self.world = World("rocks")
        self.ship = Body(picture("ship"), (192, 108))
        self.rocks = WorldGroup(self.world, "rocks")
        self.bullets: pygame.sprite.Group[Actor] = pygame.sprite.Group()
        self.beam: tuple[Point, Point] | None = None
        self.particles = Particles(self.random)
        self.score = self.shield = self.reload = 0

    def add_rock(self, grade: int, position: Vector2) -> None:
        velocity = UP.rotate(self.random.uniform(0, 360)) * (0.7 - 0.22 * grade)
        rock = Rock(picture(f"rock {grade} {self.random.randrange(3)}"), position, self.rocks)
        rock.grade, rock.velocity = grade, velocity
        rock.spin = self.random.choice([-1, 1]) * (2.2 - 0.8 * grade)

    def update(self, keys: Keys) -> None:
        self.particles.update()
        if not self.rocks:
            for number in range(10):
                gap = UP.rotate(36 * number).elementwise() * Vector2(150, 85)
                self.add_rock(2 - number % 2, gap + self.ship.position)
        self.ship.update()
        self.rocks.update()
        heading = UP.rotate(-self.ship.angle)
        self.fly(keys, heading)
        self.shoot(keys, heading)
        self.burn(keys, heading)

    def fly(self, keys: Keys, heading: Vector2) -> None:
        ship = self.ship
        ship.spin = -4 * keys.arrows.x
        ship.velocity *= 0.99
        if "up" in keys.held:
            ship.velocity += heading * 0.06
            self.particles.spray(ship.to_world(TAIL), heading * -2, FIRE, count=5, life=16)
        self.shield = max(0, self.shield - 1)
        for rock in self.world.overlapping(ship):
            if not self.shield and (contact := ship.contact(rock)):
                ship.velocity, self.shield = Vector2(contact.normal) * 1.5, 60
                self.score = max(0, self.score - 50)
                self.particles.spray(contact.point, ship.velocity * 2, FIRE, count=120, spread=180)
                self.sounds.append(CRASH)

    def shoot(self, keys: Keys, heading: Vector2) -> None:
        self.reload = max(0, self.reload - 1)
        if "space" in keys.held and not self.reload:
            bullet = Actor(BULLET, self.ship.to_world(NOSE), self.bullets)
            bullet.velocity = heading * BULLET_SPEED
            self.sounds.append(SHOT)
            self.reload = 7
        for bullet in self.bullets:
            # A sweep tests every pixel of the way, and not just where the bullet ends up.
            if hit := self.world.sweep(bullet, bullet.velocity):
                self.chip(hit, 1, FIRE)
            bullet.position += bullet.velocity
            if hit or not bullet.overlaps((0, 0, *self.size)):
                bullet.kill()

    def burn(self, keys: Keys, heading: Vector2) -> None:
        self.beam = None
        if "x" in keys.held:
            nose = self.ship.to_world(NOSE)
            far = heading * 450 + nose
            if hit := self.world.raycast(nose, far):
                self.chip(hit, 0.1, PLASMA)
            self.beam = nose, hit.point if hit else far
            if self.frame % 5 == 0:
                self.sounds.append(HUM)

    def chip(self, hit: Hit, damage: float, colors: tuple[str, ...]) -> None:
        rock, outward = hit.other, Vector2(hit.normal)
        self.particles.spray(hit.point, outward * 2.2, colors, count=int(40 * damage), spread=70)
        rock.damage += damage
        if rock.damage > 2 * rock.grade:
            rock.kill()
            self.particles.spray(hit.point, outward * -1.6, DUST, count=90, spread=180, life=60)
            self.sounds.append(CRACK)
            self.score += 10
            for side in (90, -90) if rock.grade else ():
                self.add_rock(rock.grade - 1, outward.rotate(side) * 7 * rock.grade + rock.position)

    def draw(self, screen: pygame.Surface) -> None:
        screen.blit(picture("orbit"))
        draw_all(screen, self.rocks)
        if self.beam:
            pygame.draw.line(screen, "#2468b0", *self.beam, 3)
            pygame.draw.line(screen, PLASMA[0], *self.beam)
            pygame.draw.circle(screen, PLASMA[0], self.beam[1], 2 + self.frame % 2)
        for bullet in self.bullets:
            for color, length in (FIRE[3], 0.8), (FIRE[1], 0.4), (FIRE[0], 0.15):
                tail = bullet.position - bullet.velocity * length
                pygame.draw.line(screen, color, tail, bullet.position)
        if self.shield // 5 % 2 == 0:  # It blinks after a crash.
            draw_all(screen, [self.ship])
        self.particles.draw(screen)
        write(screen, f"Score {self.score}", (8, 8), FIRE[1])

    def autoplay(self) -> set[str]:
        """Turn to the nearest rock, and use each weapon for two seconds."""
        if not self.rocks:
            return set()
        gap = Vector2(min(self.rocks, key=self.ship.distance).position) - self.ship.position
        error = (UP.rotate(-self.ship.angle).angle_to(gap) + 180) % 360 - 180
        wishes = {
            "left": error < -3,
            "right": error > 3,
            "up": abs(error) < 20 and gap.length() > 95,
            "x" if self.frame // 120 % 2 else "space": abs(error) < 20,
        }
        return {key for key, wished in wishes.items() if wished}


def main(argv: list[str]) -> int:
    return run(Asteroids, argv)


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
