"""A sword strikes, and blood, water, sparks or bone fly from the exact point of contact.

The sword turns on its hilt with ``sweep(turn=...)``. Particles fly along ``Contact.normal``, and
``Batch.bounce`` bounces them off the floor and the targets. Tab switches between the centre point,
the four extremes, all shared pixels, and the rough point of the boxes.
"""

import sys
from collections.abc import Callable, Sequence

import numpy as np
import pygame
from pygame import Vector2
from pygame.typing import Point

from hitmask import Batch, Contact, Mask, Rect, World
from hitmask.demos._kit import Demo, Keys, Particles, Sound, picture, run, write
from hitmask.pygame import Actor, draw_all

# What flies from each target, and how it sounds.
TARGETS = {
    "troll": (["#ff6a5a", "#e0453a", "#e0453a", "#a3283a"], Sound(190, 60, 0.2, noise=0.6)),
    "spirit": (["#e0fcff", "#7fdcf0", "#7fdcf0", "#3fa0dc"], Sound(260, 900, 0.2, noise=0.35)),
    "knight": (["#fff6c2", "#ffd44d", "#ffd44d", "#f5803a"], Sound(1900, 1800, 0.4, noise=0.15)),
    "skeleton": (["#fbf5e0", "#fbf5e0", "#d9ceb0", "#a89a86"], Sound(900, 400, 0.08, noise=0.8)),
}
# Where it flies from, given the contact and the overlap of the two boxes.
MODES: dict[str, Callable[[Contact, Rect], Sequence[Point]]] = {
    "centre point": lambda contact, _: [contact.point],
    "four extremes": lambda contact, _: contact.extremes,
    "all shared pixels": lambda contact, _: contact.pixels(),
    "rough point of the boxes": lambda _, boxes: [boxes.center],
}
SWISH = Sound(300, 900, 0.12, noise=1, volume=0.08)
HILT = 8, 8.5
RAISED, LOWERED, SWING, BITE = 100, -60, -16, -9  # degrees
FLOOR = 188
PINK, GOLD, GREY = "#ff4a90", "#ffd44d", "#9aa4c4"
LENS = pygame.Rect(286, 8, 90, 63)
GRAVITY, SPECK = 0.07, Mask.rect(1, 1)


class Sparks(Demo):
    controls = "Arrows: move, Space: strike, Tab: switch the point"

    def start(self) -> None:
        self.sword = Actor(picture("sword"), (10, 110), angle=RAISED, pivot=HILT)
        self.targets = World()
        for place, name in enumerate(TARGETS):
            feet = picture(name).width / 2, picture(name).height - 2
            self.targets.add(Actor(picture(name), (84 + 84 * place, FLOOR), pivot=feet, data=name))
        self.room = World()  # what the particles bounce off
        for shape in *self.targets, Rect(-500, FLOOR + 1, 1500, 50):
            self.room.add(shape)
        self.particles = Particles(self.random)
        self.mode = 0
        self.swinging = False
        self.stuck = self.strikes = 0  # frames that the blade stays in the wound; hits so far
        self.points: Sequence[Point] = []
        self.closeup: pygame.Surface | None = None

    def update(self, keys: Keys) -> None:
        self.fly()
        if "tab" in keys.pressed:
            self.mode = (self.mode + 1) % len(MODES)
        if self.stuck:
            self.stuck -= 1
            return
        x, y = keys.arrows * 2 + self.sword.position
        self.sword.position = min(max(x, 4), self.size[0] - 4), min(max(y, 4), FLOOR)
        if self.swinging:
            self.swing()
        elif self.sword.angle < RAISED:
            self.sword.angle = min(RAISED, self.sword.angle + 7)
        elif "space" in keys.held:
            self.swinging = True
            self.sounds.append(SWISH)

    def fly(self) -> None:
        """Bounce all of the particles off the floor and the targets, in one call."""
        self.particles.grow_old()
        if not self.particles:
            return
        starts = np.array([(*particle.position,) for particle in self.particles])
        falls = np.array([(*particle.velocity,) for particle in self.particles])
        ends, velocities = Batch(SPECK, starts).bounce(
            self.room, falls, gravity=GRAVITY, restitution=0.6, friction=0.1
        )
        flights = zip(self.particles, ends.tolist(), velocities.tolist(), strict=True)
        for particle, end, velocity in flights:
            particle.position, particle.velocity = Vector2(end), Vector2(velocity)

    def swing(self) -> None:
        """The tip moves 11 pixels a frame, so sweep it: it must not skip over a thin bone."""
        hit = self.targets.sweep(self.sword, (0, 0), turn=SWING)
        self.sword.angle = hit.angle + BITE if hit else self.sword.angle + SWING
        self.swinging = self.sword.angle > LOWERED
        if hit and (contact := self.sword.contact(hit.other)):
            self.strike(hit.other, contact)

    def strike(self, target: Actor, contact: Contact) -> None:
        boxes = self.sword.box.intersection(target.box) or contact.bounds
        self.points = list(MODES.values())[self.mode](contact, boxes)
        colors, sound = TARGETS[target.data]
        velocity, count = Vector2(contact.normal) * 2.8, 1 + 220 // len(self.points)
        for point in self.points:
            self.particles.spray(point, velocity, colors, count=count, spread=34, life=110)
        self.sounds.append(sound)
        self.swinging, self.stuck, self.strikes = False, 14, self.strikes + 1
        self.closeup = self.magnify(target, contact)

    def magnify(self, target: Actor, contact: Contact) -> pygame.Surface:
        """The wound, enlarged: the shared pixels, and the points that were chosen."""
        view = pygame.Surface(Vector2(LENS.size) / 3, depth=32)
        offset = Vector2(view.size) // 2 - contact.point
        view.fill("#17142b")
        draw_all(view, [target, self.sword], offset=offset)
        for pixel in contact.pixels():
            view.set_at(offset + pixel, PINK)
        for point in self.points:
            view.set_at(offset + point, "#ffff00")
        closeup = pygame.transform.scale(view, LENS.size)
        write(closeup, f"Area {contact.area}", (2, 2), PINK)
        return closeup

    def draw(self, screen: pygame.Surface) -> None:
        screen.blit(picture("dungeon"))
        for x in 62, 190, 318:
            screen.blit(picture(f"flame {(self.frame + x) // 9 % 2}"), (x, 82))
        for target in self.targets:
            pygame.draw.ellipse(screen, "#17142b", (target.x - 24, FLOOR - 4, 48, 7))
        draw_all(screen, [*self.targets, self.sword])
        self.particles.draw(screen)
        for row, name in enumerate(MODES):
            write(screen, name, (8, 8 + 9 * row), GOLD if row == self.mode else GREY)
        if self.closeup:
            screen.fill(GREY, LENS.inflate(2, 2))
            screen.blit(self.closeup, LENS)

    def autoplay(self) -> set[str]:
        """Strike each target in turn, each time with the next mode."""
        if self.swinging or self.stuck:
            return {"tab"} if self.swinging and self.mode != self.strikes % len(MODES) else set()
        target = list(self.targets)[self.strikes % len(TARGETS)]
        dx, dy = Vector2(target.x - 38, FLOOR - 54) - self.sword.position
        wishes = {"left": dx < -1, "right": dx > 1, "up": dy < -1, "down": dy > 1}
        return {key for key, wished in wishes.items() if wished} or {"space"}


def main(argv: list[str]) -> int:
    return run(Sparks, argv)


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
