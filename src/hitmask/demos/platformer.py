"""An animated miner on a Tiled map, with slopes, planks, machines, a crate and a see-saw.

Her sheet and the map are both drawn with ``to_image``. She is an ``Actor`` whose ``image`` changes
and whose ``body_mask`` does not. One ``walk`` takes her over slopes and one-way planks, with
``push`` for the crate and ``sense`` for gems, signs, spikes and the flag. ``carry`` moves a ferry,
a press and a lift, and with ``turn`` a see-saw. With ``dt`` and ``gravity``, it plays alike at any
frame rate.
"""

import math
import sys

import pygame
from pygame.math import Vector2, clamp

from hitmask import Sprite, World, sheets, tiled
from hitmask.demos._kit import ART, Demo, Keys, Particles, Sound, picture, run, write
from hitmask.pygame import Actor, draw, to_surface

GOLD, GLITTER = "#ffd44d", ("#ffffff", "#ffb0c0", "#ee6a9c")
JUMP, GEM = Sound(260, 620, 0.14, volume=0.15), Sound(1050, 2100, 0.18, volume=0.2)
OUCH, WIN = Sound(420, 60, 0.4, noise=0.4), Sound(390, 1570, 0.8)
SPEED, LEAP, GRAVITY = 100, -240, 720  # in pixels and seconds
TILT, TIPPING = 20, 300  # how far the see-saw turns, and how readily, in degrees and seconds
SOLID = "ground", "walls", "machines", "actors"
FLOORS = *SOLID, "planks"


class Platformer(Demo):
    controls = "Left/right: run, Space: jump, Down: drop through"
    timed = True

    def start(self) -> None:
        level = tiled.load(ART / "hills.tmj")
        self.scenery = to_surface(level.to_image())
        self.world = World(*FLOORS, "things", "hints")
        self.world.add(level.terrain("ground"), "ground")
        self.world.add(level.terrain("planks"), "planks", one_way=True)
        self.pictures = {}
        for thing in level.objects:
            self.world.add(thing, thing.layer_name, one_way=thing.type == "lift")
            if image := thing.to_image():
                self.pictures[thing] = to_surface(image)
        self.named = {thing.name: thing for thing in level.objects}

        # A steady body does the walking, so that a swinging foot cannot catch on a ledge.
        # The mask of the current frame is what touches gems and spikes.
        self.sheet = sheets.load(ART / "hero.json")
        self.poses = [to_surface(frame.to_image()) for frame in self.sheet.frames]
        start, body = self.named["start"].position, self.sheet.frame(0).slices["body"]
        self.hero = Actor(self.poses[0], start, pivot=body.pivot, body_mask=body.rect)
        self.world.add(self.hero, "actors")
        self.hero.walk(against=FLOORS)  # so that she starts with a floor under her
        self.homes = {sprite: sprite.position for sprite in (self.hero, *level.objects)}
        self.particles = Particles(self.random, gravity=0.04)
        self.crate_fall, self.gems, self.won = 0.0, 0, False

    def update(self, keys: Keys) -> None:
        self.particles.update(self.dt)
        self.run_machines()
        self.tip_seesaw()
        self.crate_fall = self.world.walk(
            self.named["crate"], (0, self.crate_fall), against=FLOORS, dt=self.dt, gravity=GRAVITY
        ).velocity[1]
        self.walk(keys)
        for thing in self.hero.last_move.sensed:
            self.touch(thing)

    def progress(self, machine: tiled.MapObject) -> float:
        """How far along its route a machine is due, from 0 to 1. It pauses at each end."""
        swing = 0.5 - 0.65 * math.cos(math.tau * self.time / machine.properties["period"])
        return clamp(swing, 0, 1)

    def run_machines(self) -> None:
        for machine in self.named["ferry"], self.named["press"], self.named["lift"]:
            route = Vector2(machine.properties["dx"], machine.properties["dy"])
            delta = route * self.progress(machine) + self.homes[machine] - machine.position
            for crushed in self.world.carry(machine, delta, riders="actors", against=FLOORS):
                self.send_home(crushed)

    def tip_seesaw(self) -> None:
        """Her weight tips it, and its heavier left end tips it back."""
        seesaw, lever = self.named["seesaw"], 0.1
        if (floor := self.hero.last_move.floor) and floor.other is seesaw:
            lever = (seesaw.x - self.hero.x) / seesaw.mask.width
        turn = clamp(seesaw.angle + TIPPING * lever * self.dt, -TILT, TILT) - seesaw.angle
        for crushed in self.world.carry(seesaw, (0, 0), turn=turn, riders="actors", against=FLOORS):
            self.send_home(crushed)

    def walk(self, keys: Keys) -> None:
        hero, steer = self.hero, keys.arrows.x
        hero.velocity.x = steer * SPEED
        action = "run" if steer else "idle"
        if not hero.last_move.on_floor:
            action = "jump" if hero.velocity.y < 0 else "fall"
        elif keys.pressed & {"space", "up"}:
            hero.velocity.y = LEAP
            self.sounds.append(JUMP)
        hero.image = self.poses[self.sheet.animations[action].frame_at(self.time).index]
        if steer:
            hero.flip_x = steer < 0
        floors = SOLID if "down" in keys.held else FLOORS
        hero.walk(self.dt, against=floors, gravity=GRAVITY, push="actors", sense="things")

    def touch(self, thing: tiled.MapObject) -> None:
        if thing.type == "spikes":
            self.send_home(self.hero)
        elif thing.type == "sign":
            self.homes[self.hero] = thing.position
        elif thing.type == "gem":
            self.world.remove(thing)
            del self.pictures[thing]
            self.gems += 1
            self.particles.spray(thing.box.center, (0, -1.4), GLITTER, count=50, spread=180)
            self.sounds.append(GEM)
        elif thing.type == "flag" and not self.won:
            self.won = True
            self.particles.spray(thing.box.center, (0, -3), [GOLD], count=200, life=120)
            self.sounds.append(WIN)

    def send_home(self, victim: Sprite) -> None:
        victim.position = self.homes[victim]
        self.sounds.append(OUCH)

    def draw(self, screen: pygame.Surface) -> None:
        view = screen.get_rect(center=self.hero.box.center).clamp(self.scenery.get_rect())
        offset = -view.x, -view.y
        screen.blit(picture("valley"), (-view.x // 6, 0))
        screen.blit(self.scenery, offset)
        for thing, image in self.pictures.items():
            draw(screen, image, thing, offset=offset)
        draw(screen, self.hero.picture, self.hero, offset=offset)
        self.particles.draw(screen, offset)
        write(screen, f"Gems {self.gems}", (8, 8), GOLD)
        if self.won:
            write(screen, "You made it!", (screen.width / 2, 40), GOLD, align=0.5)

    def autoplay(self) -> set[str]:
        """Run for the flag, and jump or wait where the map's hidden layer of hints says so."""
        keys = set() if self.won else {"right"}
        for hint in self.world.overlapping(self.hero.body(), against="hints"):
            if hint.type == "jump" and self.hero.last_move.on_floor:
                keys.add("space")
            machine = self.named.get(hint.type)
            if machine and self.progress(machine) != hint.properties["end"]:
                return set()
        return keys


def main(argv: list[str]) -> int:
    return run(Platformer, argv)


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
