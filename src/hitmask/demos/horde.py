"""A wizard holds off 5,000 foes with up to 15,000 spinning shots."""

import sys

import numpy as np
import pygame
from numpy.typing import NDArray

from hitmask import Batch, Mask, Terrain, World
from hitmask.demos._kit import Demo, Keys, picture, run, tinted, write
from hitmask.pygame import Actor, Pictures, draw_all

FOES, SHOTS = 5000, 15_000
KINDS, STEPS, HEALTH = 3, 4, 10  # kinds of foe, pictures in a walk, and hits to slay one
VOLLEY, ARMS, LIFE = 130, 5, 260  # new shots in a frame, arms of their spiral, and frames of flight
HERO_SPEED, FOE_SPEEDS, SHOT_SPEED = 2, (0.35, 0.7), 1.8
SPIN = 7  # degrees a frame. With whole degrees, poses come again, and `Pictures` keeps them.
FIELD = pygame.Rect(0, 0, 1280, 720)


def heading(degrees: NDArray[np.float64]) -> NDArray[np.float64]:
    """A unit vector for each angle."""
    return np.column_stack([np.cos(np.radians(degrees)), -np.sin(np.radians(degrees))])


class Horde(Demo):
    size = FIELD.size
    controls = "Arrows: walk, Space: hold fire"

    def start(self) -> None:
        self.rng = np.random.default_rng(self.random.getrandbits(32))
        self.ground = picture("moor").copy()
        self.ground.blit(picture("boulders"))
        self.rocks, self.world = Terrain.from_mask(Mask.from_image(picture("boulders"))), World()
        self.world.add(self.rocks)
        self.hero = Actor(picture("wizard 0"), FIELD.center, body_mask=Mask.circle(16))
        self.hero.world = self.world  # He moves in it, but is on no layer, and so blocks nothing.
        self.slain = self.bites = 0

        # A foe is a row of each of these arrays. Once slain, or after a bite, it starts again.
        names = [f"foe {n}" for n in range(KINDS * STEPS)]
        self.foe_art = Pictures([*map(picture, names), *(tinted(n, "#c0f8ff") for n in names)])
        self.kind, self.pace = np.arange(FOES) % KINDS, self.rng.uniform(*FOE_SPEEDS, FOES)
        self.foes = self.entrances(self.kind, self.rng.uniform(1, 1.6, FOES))
        self.strides, self.facing_left = self.rng.uniform(0, 99, FOES), np.zeros(FOES, bool)
        self.health, self.hurt = np.full(FOES, HEALTH), np.zeros(FOES, bool)

        # A shot is a row of each of these, which grow and shrink.
        self.shot_art = Pictures(picture(f"shot {n}") for n in range(4))
        self.shots, self.flights, self.age = np.zeros((0, 2)), np.zeros((0, 2)), np.zeros(0, int)

    def entrances(
        self, kinds: NDArray[np.int_], far: NDArray[np.float64] | float = 1
    ) -> NDArray[np.float64]:
        """Places just off the screen. Each kind comes from a side of its own, which drifts."""
        ways = heading(self.rng.normal(kinds * 360 / KINDS + self.frame / 20, 30))
        ways *= (far / abs(ways).max(axis=1))[:, None]
        return FIELD.center + ways * np.add(FIELD.center, 10)

    def foe_batch(self) -> Batch:
        step = (self.strides // 4).astype(int) % STEPS  # a new picture every 4 pixels
        index = (self.hurt * KINDS + self.kind) * STEPS + step  # The pale pictures come last.
        return Batch(self.foe_art.masks, self.foes, index, flip_x=self.facing_left, pivot="center")

    def shot_batch(self) -> Batch:
        index = self.age * len(self.shot_art) // LIFE
        return Batch(self.shot_art.masks, self.shots, index, angles=SPIN * self.age, pivot="center")

    def update(self, keys: Keys) -> None:
        self.walk(keys.arrows)
        self.chase()
        self.fire(0 if "space" in keys.held else min(VOLLEY, SHOTS - len(self.shots)))
        self.strike()

    def walk(self, way: pygame.Vector2) -> None:
        self.hero.velocity = way and way.normalize() * HERO_SPEED
        self.hero.glide(against=None)
        self.hero.rect.clamp_ip(FIELD.inflate(0, -66))  # clear of the two bars of text
        self.hero.image = picture(f"wizard {self.frame // 6 % STEPS if way else 0}")
        if way.x:
            self.hero.flip_x = way.x < 0

    def chase(self) -> None:
        """Each foe heads for the hero, makes room for the others, and slides round the rocks."""
        ways = self.hero.position - self.foes
        self.strides, self.facing_left = self.strides + self.pace, ways[:, 0] < 0
        ways *= (self.pace / np.hypot(*ways.T).clip(1))[:, None]
        foes = self.foe_batch()
        self.foes, _ = foes.glide(self.world, ways + foes.spread())

    def fire(self, count: int) -> None:
        aims = self.rng.normal(np.arange(count) * 360 / ARMS + self.frame * 0.9, 9)
        self.shots = np.vstack([self.shots, np.full((count, 2), self.hero.position)])
        self.flights = np.vstack([self.flights, SHOT_SPEED * heading(aims)])
        self.age = np.append(self.age, np.zeros(count, int))

    def strike(self) -> None:
        """A shot ends at the first foe or rock in its path."""
        foes, shots = self.foe_batch(), self.shot_batch()
        on_foe, on_rock = shots.hits(foes, self.flights), shots.hits(self.world, self.flights)
        wounds = np.bincount(on_foe.other[on_foe.fraction < on_rock.fraction], minlength=FOES)
        self.shots, self.age = self.shots + self.flights, self.age + 1
        live = ~on_foe.hit & ~on_rock.hit & (self.age < LIFE)
        self.shots, self.flights, self.age = self.shots[live], self.flights[live], self.age[live]

        self.health, self.hurt = self.health - wounds, wounds > 0
        slain, biters = np.flatnonzero(self.health <= 0), foes.overlapping(self.hero)
        self.slain, self.bites = self.slain + len(slain), self.bites + len(biters)
        gone = np.union1d(slain, biters)
        self.foes[gone], self.health[gone] = self.entrances(self.kind[gone]), HEALTH

    def draw(self, screen: pygame.Surface) -> None:
        screen.blit(self.ground)
        self.foe_art.draw(screen, self.foe_batch())
        self.shot_art.draw(screen, self.shot_batch())
        draw_all(screen, [self.hero])
        screen.fill("#0d0b1a", (0, 0, FIELD.width, 27))
        load = f"{FOES + len(self.shots):,} sprites, whole frame {self.milliseconds:.1f} ms"
        write(screen, load, (FIELD.centerx, 3), align=0.5)
        write(screen, f"Slain {self.slain:,}", (12, 3), "#ffd44d")
        write(screen, f"Bites {self.bites:,}", (FIELD.right - 12, 3), "#ff4a4a", align=1)

    def autoplay(self) -> set[str]:
        """Stroll round the middle."""
        return [{"right"}, {"down"}, {"left"}, set(), {"up"}, set()][self.frame // 30 % 6]


def main(argv: list[str]) -> int:
    return run(Horde, argv)


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
