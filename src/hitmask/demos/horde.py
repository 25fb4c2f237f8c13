"""A wizard with up to 15,000 spinning shots holds off 5,000 foes, who find their way to him.

The foes and the shots are two batches, and ``Pictures`` draws each in one call. The foes find their
way round a ``Terrain`` of rocks by ``Navigator.directions``, part by ``Batch.spread`` and move by
``Batch.glide``. All three use one small round body, whatever the picture is. ``Batch.hits`` finds
the first foe or rock in the path of each shot. A foe that is slain, or that bites you, starts again
at the edge.

X blasts the first rock in the direction that you last walked: ``Terrain.carve`` makes the hole, and
the foes turn to it at once. Tab lights up ``Navigator.free``, and draws the ``route`` of one foe.
Hold Space to stop firing and let them all come.
"""

import sys

import numpy as np
import pygame
from numpy.typing import NDArray

from hitmask import Batch, Mask, Sprite, Terrain, World
from hitmask.demos._kit import Demo, Keys, Sound, picture, run, tinted, write
from hitmask.pygame import Actor, Pictures, draw_all, to_pygame_mask

FOES, SHOTS = 5000, 15_000
KINDS, STEPS, HEALTH = 3, 4, 10  # kinds of foe, pictures in a walk, and hits to slay one
VOLLEY, ARMS, LIFE = 130, 5, 260  # new shots in a frame, arms of their spiral, and frames of flight
HERO_SPEED, FOE_SPEEDS, SHOT_SPEED = 2, (0.5, 1.0), 1.8
SPIN = 7  # degrees a frame. With whole degrees, poses come again, and `Pictures` keeps them.
FIELD = pygame.Rect(0, 0, 1280, 720)
BODY = Mask.circle(10)  # Foes plan and move by this, as their pictures change shape.
CROWDED = 4  # A foe that touches more others than this waits, so that a jam stays loose.
GOLD, INK, BOOM = "#ffd44d", "#0d0b1a", Sound(160, 25, 0.7, noise=1, volume=0.5)


def heading(degrees: NDArray[np.float64]) -> NDArray[np.float64]:
    """A unit vector for each angle."""
    return np.column_stack([np.cos(np.radians(degrees)), -np.sin(np.radians(degrees))])


class Horde(Demo):
    size = FIELD.size
    controls = "Arrows: walk, X: blast, Tab: route, Space: hold fire"

    def start(self) -> None:
        self.rng = np.random.default_rng(self.random.getrandbits(32))
        self.ground = picture("moor").copy()
        self.ground.blit(picture("boulders"))
        self.rocks, self.world = Terrain.from_mask(Mask.from_image(picture("boulders"))), World()
        self.world.add(self.rocks)
        self.hero = Actor(picture("wizard 0"), FIELD.center, body_mask=Mask.circle(16))
        self.hero.world = self.world  # He moves in it, but is on no layer, and so blocks nothing.
        self.aim, self.slain, self.bites = pygame.Vector2(1, 0), 0, 0
        self.target: tuple[float, float] | None = None  # where his aim meets rock
        self.crater, self.flash = Actor(picture("crater"), (0, 0)), 0  # a blast, and frames left

        # Foes beyond `within` head straight for it, so it need not cover where they start.
        self.guide = self.world.navigator(Sprite(BODY, pivot="center"), against=None, within=FIELD)
        self.chart: pygame.Surface | None = None  # the free space, while it is shown
        self.scout = 0  # the foe whose route is shown with it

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
        self.flash = max(0, self.flash - 1)
        if "x" in keys.pressed and self.target:
            self.blast(self.target + self.aim * 18)  # deep enough to breach a wall
        if "tab" in keys.pressed:
            self.chart = None if self.chart else self.free_space()
            ahead = np.array(self.hero.position + self.aim * 330)
            self.scout = int(np.linalg.norm(self.foes - ahead, axis=1).argmin())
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
        self.aim = way.normalize() if way else self.aim
        hit = self.rocks.raycast(self.hero.position, self.hero.position + self.aim * FIELD.width)
        self.target = hit.point if hit else None

    def blast(self, point: pygame.Vector2) -> None:
        """One picture cuts the rock and paints the ground. The navigator need not be told."""
        self.crater.position, self.flash = point, 18
        self.rocks.carve(self.crater)
        draw_all(self.ground, [self.crater])
        self.chart = self.free_space() if self.chart else None
        self.sounds.append(BOOM)

    def free_space(self) -> pygame.Surface:
        """The ground, lit wherever the middle of a foe can be."""
        light = to_pygame_mask(self.guide.free).to_surface(setcolor="#14262c")
        chart = self.ground.copy()
        chart.blit(light, special_flags=pygame.BLEND_RGB_ADD)
        return chart

    def chase(self) -> None:
        """Each foe finds its way to the hero, and makes room for the others."""
        ways = self.guide.directions(self.foes, self.hero.position)
        bodies = Batch(BODY, self.foes, pivot="center")
        pace = self.pace * (np.bincount(bodies.pairs().ravel(), minlength=FOES) <= CROWDED)
        self.foes, _ = bodies.glide(self.world, ways * pace[:, None] + bodies.spread())
        self.strides += self.pace
        self.facing_left = np.where(abs(ways[:, 0]) > 0.2, ways[:, 0] < 0, self.facing_left)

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
        screen.blit(self.chart or self.ground)
        self.foe_art.draw(screen, self.foe_batch())
        self.shot_art.draw(screen, self.shot_batch())
        scout = self.foes[self.scout].tolist()
        if self.chart and (route := self.guide.route(scout, self.hero.position)):
            pygame.draw.lines(screen, INK, False, [scout, *route], 7)
            pygame.draw.lines(screen, GOLD, False, [scout, *route], 3)
            pygame.draw.circle(screen, GOLD, scout, 12, 3)
        if self.target:
            draw_all(screen, [Actor(picture("sight"), self.target)])
        if self.flash:
            pygame.draw.circle(screen, GOLD, self.crater.position, 74 - 3 * self.flash, self.flash)
        draw_all(screen, [self.hero])
        screen.fill(INK, (0, 0, FIELD.width, 27))
        load = f"{FOES + len(self.shots):,} sprites, whole frame {self.milliseconds:.1f} ms"
        write(screen, load, (FIELD.centerx, 3), align=0.5)
        write(screen, f"Slain {self.slain:,}", (12, 3), GOLD)
        write(screen, f"Bites {self.bites:,}", (FIELD.right - 12, 3), "#ff4a4a", align=1)

    def autoplay(self) -> set[str]:
        """Stroll round the middle. Now and then, blast the rock ahead or switch the overlay."""
        keys = [{"right"}, {"down"}, {"left"}, set(), {"up"}, set()][self.frame // 30 % 6]
        key = {301: "tab", 325: "x"}.get(self.frame % 480)
        return keys | {key} if key and self.frame > 480 else keys


def main(argv: list[str]) -> int:
    return run(Horde, argv)


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
