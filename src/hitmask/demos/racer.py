"""Race on a winding track among 1,000 cars that steer by radar.

Your car moves by ``World.glide`` with ``turn``. The others are rows of arrays. They steer by
``World.raycasts``, which sees the walls and you, jostle by ``Batch.spread``, keep to the road by
``Batch.bounce``, and are drawn by ``Pictures``. Tab hides the rays.
"""

import sys

import numpy as np
import pygame
from numpy.typing import ArrayLike, NDArray
from pygame import Vector2

from hitmask import Batch, Mask, Sprite, World
from hitmask.demos._kit import Demo, Keys, Particles, Sound, picture, run, write
from hitmask.demos._kit.circuit import paint_circuit
from hitmask.pygame import Pictures, draw

Floats = NDArray[np.float64]

COUNT, WATCHED = 1000, 32  # cars; one in so many shows its rays
LAND, ROAD = (3000, 2000), 150  # pixels
FAN, RANGE = np.array([-70, -30, 0, 30, 70]), 130  # the radar: degrees to the left, and pixels
PULL = np.array([-4, -5, 0, 5, 4])  # how far the room along each ray turns a car, in degrees
ENGINE, BRAKE, DRAG, GRIP, LOCK = 0.09, 0.06, 0.98, 0.2, 3.5  # the player's car
MAP = pygame.Rect(610, 28, 150, 100)
CYAN, GOLD, SPARK = "#3fa0dc", "#ffd44d", ("#fff6c2", "#ffd44d", "#f5803a")
BUMP = Sound(160, 60, 0.12, noise=0.7)


def centre_line(along: Floats) -> Floats:
    """The middle of the road, where `along` runs from 0 to 1 in a lap."""
    turn = 2 * np.pi * along
    radius = 0.69 + 0.15 * np.cos(5 * turn) + 0.06 * np.sin(3 * turn)
    return (1 + radius[:, None] * heading(np.degrees(turn))) * LAND / 2


def heading(angles: ArrayLike) -> Floats:
    """A unit vector for each angle. Angles run anticlockwise, and y runs down."""
    radians = np.radians(angles)
    return np.stack([np.cos(radians), -np.sin(radians)], axis=-1)


def radar(positions: Floats, angles: Floats) -> tuple[Floats, Floats]:
    """The starts and ends of a fan of rays from each car: (n, 1, 2) and (n, 5, 2)."""
    eyes = positions[:, None]
    return eyes, eyes + RANGE * heading(angles[:, None] + FAN)


class Traffic:
    """The other cars. Each is a row of these arrays, and no loop runs over them."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.art = Pictures(picture(f"car {kind}") for kind in range(5))
        self.kind = rng.integers(len(self.art), size=COUNT)
        along, lane = np.linspace(0.01, 0.99, COUNT), rng.uniform(-1, 1, COUNT)
        dx, dy = (centre_line(along + 1e-4) - centre_line(along)).T
        self.angle = np.degrees(np.arctan2(-dy, dx))
        self.position = centre_line(along) + heading(self.angle + 90) * lane[:, None] * ROAD * 0.4
        self.velocity = np.zeros((COUNT, 2))
        self.bias, self.top_speed = 5.5 * lane, rng.uniform(1.7, 2.5, COUNT)
        self.seen = radar(self.position, self.angle)[1]  # where each ray ends

    def batch(self) -> Batch:
        return Batch(self.art.masks, self.position, self.kind, angles=self.angle, pivot="center")

    def drive(self, world: World, player: Sprite) -> Floats:
        """Move every car by one frame, and give the points at which they touch the player."""
        # Turn towards the side with more room, and slow down when there is little ahead.
        rays = world.raycasts(*radar(self.position, self.angle))
        room, self.seen = np.minimum(rays.fraction, 1), rays.position
        self.angle += room @ PULL + self.bias * room[:, [0, -1]].min(axis=1) ** 0.5
        speed = self.top_speed * (0.4 + 0.6 * room[:, len(FAN) // 2])
        self.velocity += (heading(self.angle) * speed[:, None] - self.velocity) * 0.12

        # Cars that touch shove each other apart. Only the walls are wholly solid.
        cars = self.batch()
        rammed = cars.contacts(player)
        self.velocity += cars.spread()
        self.velocity[rammed.index] += 1.5 * rammed.normal
        self.position, self.velocity = cars.bounce(
            world, self.velocity, against="walls", restitution=0.4
        )
        return rammed.point.astype(float)


class Racer(Demo):
    size = 768, 432
    controls = "Arrows: drive, Tab: rays"

    def start(self) -> None:
        self.line = [Vector2(*point) for point in centre_line(np.arange(1440) / 1440)]
        self.ground, verge = paint_circuit(LAND, self.line, ROAD, self.random)
        self.map = pygame.transform.scale(self.ground, MAP.size)
        self.car = Sprite(Mask.from_image(picture("racer")), self.line[0], angle=90, pivot="center")
        self.world = World("walls", "player")
        self.world.add(Sprite(Mask.from_image(verge)), "walls")
        self.world.add(self.car, "player")  # so that the radar sees it
        self.traffic = Traffic(np.random.default_rng(self.random.getrandbits(32)))
        self.velocity, self.camera = Vector2(), Vector2(self.car.position)
        self.particles = Particles(self.random)
        self.show_rays, self.touching = True, False
        self.laps = 0.0

    def update(self, keys: Keys) -> None:
        self.particles.update()
        self.show_rays ^= "tab" in keys.pressed
        forward = Vector2(1, 0).rotate(-self.car.angle)
        self.velocity += forward * (ENGINE * ("up" in keys.held) - BRAKE * ("down" in keys.held))
        self.velocity = self.velocity.lerp(self.velocity.project(forward), GRIP) * DRAG
        before = Vector2(self.car.position) - Vector2(LAND) / 2

        turn = -LOCK * keys.arrows.x
        move = self.world.glide(self.car, self.velocity, turn=turn, against="walls")
        bumps = self.traffic.drive(self.world, self.car)

        self.velocity = Vector2(move.velocity) * (0.96 if len(bumps) else 1)
        points = [*bumps.tolist(), *(hit.point for hit in move.hits)]
        for point in points:
            self.particles.spray(point, -self.velocity, SPARK, count=4, spread=90, life=24)
        if points and not self.touching:
            self.sounds.append(BUMP)
        self.touching = bool(points)
        swept = (Vector2(self.car.position) - Vector2(LAND) / 2).angle_to(before)
        self.laps += ((swept + 180) % 360 - 180) / 360
        self.camera = self.camera.lerp(self.velocity * 30 + self.car.position, 0.08)

    def draw(self, screen: pygame.Surface) -> None:
        view = screen.get_rect(center=self.camera).clamp(self.ground.get_rect())
        offset, traffic = -Vector2(view.topleft), self.traffic
        screen.blit(self.ground, offset)
        for row in range(0, COUNT, WATCHED) if self.show_rays else ():
            eye = offset + traffic.position[row].tolist()
            for end in traffic.seen[row].tolist():
                pygame.draw.line(screen, CYAN, eye, offset + end)
                if eye.distance_to(offset + end) < RANGE - 5:
                    pygame.draw.circle(screen, GOLD, offset + end, 2)
        traffic.art.draw(screen, traffic.batch(), offset=offset)
        pygame.draw.circle(screen, GOLD, offset + self.car.position, 16, 1)
        draw(screen, picture("racer"), self.car, offset=offset)
        self.particles.draw(screen, offset)
        self.draw_map(screen)
        screen.fill("#0d0b1a", (0, 0, screen.width, 22))
        load = f"{COUNT:,} cars, {COUNT * len(FAN):,} rays"
        write(screen, f"{load}, whole frame {self.milliseconds:.1f} ms", (8, 4))
        write(screen, f"Lap {max(0, int(self.laps)) + 1}", (MAP.right, 4), GOLD, align=1)

    def draw_map(self, screen: pygame.Surface) -> None:
        scale = MAP.width / LAND[0]
        screen.fill("#0d0b1a", MAP.inflate(4, 4))
        screen.blit(self.map, MAP)
        x, y = (self.traffic.position * scale + MAP.topleft).astype(int).T
        pygame.surfarray.pixels3d(screen)[x, y] = 255
        pygame.draw.circle(screen, "#ff4a4a", Vector2(self.car.position) * scale + MAP.topleft, 3)

    def autoplay(self) -> set[str]:
        """Steer by the same radar as the others, at full throttle."""
        starts, ends = radar(np.array([self.car.position]), np.array([self.car.angle]))
        (room,) = np.minimum(self.world.raycasts(starts, ends, against="walls").fraction, 1)
        wishes = {"up": room[len(FAN) // 2] > 0.4, "left": room @ PULL > 1}
        wishes["right"] = room @ PULL < -1
        return {key for key, wished in wishes.items() if wished} or {"up"}


def main(argv: list[str]) -> int:
    return run(Racer, argv)


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
