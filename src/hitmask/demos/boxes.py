"""A submarine among 100 creatures, whose boxes overlap far more often than their pixels.

It shows ``Rect.intersection`` beside ``World.overlapping``. The submarine turns red only when
pixels collide.
"""

import math
import sys

import pygame

from hitmask import World
from hitmask.demos._kit import Demo, Keys, Sound, picture, run, tinted, write
from hitmask.pygame import Actor, draw_all

CREATURES = "jellyfish", "clownfish", "starfish", "seahorse", "urchin"
RED, BLUE, GOLD, GREY = "#ff4a4a", "#24508c", "#ffd44d", "#9aa4c4"
STING = Sound(520, 180, 0.12, noise=0.2)


class Boxes(Demo):
    size = 800, 600
    controls = "Arrows: steer, Space: creep"

    def start(self) -> None:
        self.player = Actor(picture("submarine"), (400, 300))
        self.enemies = World()
        for number in range(100):
            name, (row, column) = self.random.choice(CREATURES), divmod(number, 10)
            x = 84 * column + 42 * (row % 2) + self.random.uniform(-36, -4)
            y = 54 * row + self.random.uniform(14, 30)
            self.enemies.add(Actor(picture(name), (x, y), pivot="topleft", flip_x=row % 2 == 1))
        self.touching: list[Actor] = []
        self.near: list[Actor] = []

    def update(self, keys: Keys) -> None:
        width, height = self.size
        x, y = keys.arrows * (0.5 if "space" in keys.held else 2) + self.player.position
        self.player.position = min(max(x, 0), width), min(max(y, 0), height - 40)
        if keys.arrows.x:
            self.player.flip_x = keys.arrows.x < 0
        for number, enemy in enumerate(self.enemies):
            enemy.x = (enemy.x + (-0.2 if enemy.flip_x else 0.2) + 44) % (width + 44) - 44
            enemy.y += 0.1 * math.sin(self.frame / 40 + number)

        box = self.player.box
        self.near = [enemy for enemy in self.enemies if enemy.box.intersects(box)]
        before, self.touching = self.touching, self.enemies.overlapping(self.player)
        if set(self.touching) - set(before):
            self.sounds.append(STING)
        self.player.image = tinted("submarine", RED) if self.touching else picture("submarine")

    def draw(self, screen: pygame.Surface) -> None:
        screen.blit(picture("ocean"))
        for enemy in self.enemies:
            pygame.draw.rect(screen, GOLD if enemy in self.near else BLUE, enemy.box, 1)
            if overlap := enemy.box.intersection(self.player.box):
                screen.fill("#806410", overlap, pygame.BLEND_RGB_ADD)
        pygame.draw.rect(screen, "white", self.player.box, 1)
        draw_all(screen, [*self.enemies, self.player])
        write(screen, f"Boxes overlap: {len(self.near)}", (8, 6), GOLD if self.near else GREY)
        write(screen, f"Pixels hit: {len(self.touching)}", (200, 6), RED if self.touching else GREY)

    def autoplay(self) -> set[str]:
        course = [{"right"}, {"right", "up"}, {"left"}, {"left", "down"}, {"down"}, {"up"}]
        return course[self.frame // 70 % len(course)]


def main(argv: list[str]) -> int:
    return run(Boxes, argv)


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
