"""An animated miner on a Tiled map, with slopes, planks, machines, a crate and a see-saw."""

import math
import sys

import pygame
from pygame.math import Vector2, clamp

from hitmask import Sprite, World, sheets, tiled
from hitmask.demos._kit import ART, GOLD, Demo, Keys, Particles, Sound, picture, run, write
from hitmask.pygame import draw, to_surface

GLITTER = "#ffffff", "#ffb0c0", "#ee6a9c"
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
        self.pose = self.sheet.frame(0)
        start, body = self.named["start"].position, self.pose.slices["body"]
        self.hero = Sprite(self.pose.mask, start, pivot=body.pivot, body_mask=body.rect)
        self.world.add(self.hero, "actors")
        self.move = self.world.walk(self.hero, (0, 0), against=FLOORS)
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
        for thing in self.move.sensed:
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
        if self.move.floor and self.move.floor.other is seesaw:
            lever = (seesaw.x - self.hero.x) / seesaw.mask.width
        turn = clamp(seesaw.angle + TIPPING * lever * self.dt, -TILT, TILT) - seesaw.angle
        for crushed in self.world.carry(seesaw, (0, 0), turn=turn, riders="actors", against=FLOORS):
            self.send_home(crushed)

    def walk(self, keys: Keys) -> None:
        steer, fall = keys.arrows.x, self.move.velocity[1]
        if self.move.floor and keys.pressed & {"space", "up"}:
            fall = LEAP
            self.sounds.append(JUMP)
        action = "run" if steer else "idle"
        if not self.move.floor:
            action = "jump" if fall < 0 else "fall"
        self.pose = self.sheet.animations[action].frame_at(self.time)
        self.hero.mask = self.pose.mask
        if steer:
            self.hero.flip_x = steer < 0
        self.move = self.world.walk(
            self.hero,
            (steer * SPEED, fall),
            against=SOLID if "down" in keys.held else FLOORS,
            dt=self.dt,
            gravity=GRAVITY,
            push="actors",
            sense="things",
        )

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
        draw(screen, self.poses[self.pose.index], self.hero, offset=offset)
        self.particles.draw(screen, offset)
        write(screen, f"Gems {self.gems}", (8, 8), GOLD)
        if self.won:
            write(screen, "You made it!", (screen.width / 2, 40), GOLD, align=0.5)

    def autoplay(self) -> set[str]:
        """Run for the flag, and jump or wait where the map's hidden layer of hints says so."""
        keys = set() if self.won else {"right"}
        for hint in self.world.overlapping(self.hero.body(), against="hints"):
            if hint.type == "jump" and self.move.floor:
                keys.add("space")
            machine = self.named.get(hint.type)
            if machine and self.progress(machine) != hint.properties["end"]:
                return set()
        return keys


def main(argv: list[str]) -> int:
    return run(Platformer, argv)


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
