"""An animated miner on a Tiled map, with slopes, one-way planks, machines and a crate."""

import math
import sys

import pygame
from pygame import Vector2

from hitmask import Sprite, World, sheets, tiled
from hitmask.demos._kit import ART, GOLD, RATE, Demo, Keys, Particles, Sound, picture, run, write
from hitmask.pygame import draw, to_surface

GLITTER = "#ffffff", "#ffb0c0", "#ee6a9c"
JUMP, GEM = Sound(260, 620, 0.14, volume=0.15), Sound(1050, 2100, 0.18, volume=0.2)
OUCH, WIN = Sound(420, 60, 0.4, noise=0.4), Sound(390, 1570, 0.8)
SPEED, PUSH, GRAVITY, LEAP = 1.7, 0.75, 0.2, -4
SOLID = "ground", "machines", "actors", "planks"


class Platformer(Demo):
    controls = "Left/right: run, Space: jump, Down: drop through"

    def start(self) -> None:
        level = tiled.load(ART / "hills.tmj")
        self.scenery = to_surface(level.to_image())
        self.pictures = {
            thing: to_surface(image) for thing in level.objects if (image := thing.to_image())
        }
        self.world = World(*SOLID, "spikes", "things", "hints")
        self.world.add(level.terrain("ground"), "ground")
        self.world.add(level.terrain("planks"), "planks", one_way=True)
        self.world.add(level.terrain("spikes"), "spikes")
        for x in -16, self.scenery.width:
            self.world.add((x, -200, 16, 500), "ground")
        for thing in level.objects:
            self.world.add(thing, thing.layer_name, one_way=thing.type == "lift")
        self.machines = {m.type: m for m in level.objects if m.layer_name == "machines"}
        self.crate = next(thing for thing in level.objects if thing.type == "crate")
        self.origins = {thing: thing.position for thing in (self.crate, *self.machines.values())}
        self.pictures |= {thing: picture(thing.type) for thing in self.origins}
        self.starts = [thing.position for thing in level.objects if thing.type == "start"]

        # A steady slice does the walking, so that a swinging foot cannot catch on a ledge.
        # The pixels of the current frame are what touches gems and spikes.
        self.sheet = sheets.load(ART / "hero.json")
        self.poses = [to_surface(frame.to_image()) for frame in self.sheet.frames]
        self.pose = self.sheet.frame(0)
        self.body = Sprite(self.pose.slices["body"].mask, self.starts[0], pivot=self.pose.pivot)
        self.figure = Sprite(self.pose.mask, self.starts[0], pivot=self.pose.pivot)
        self.world.add(self.body, "actors")
        self.move = self.world.walk(self.body, (0, 0), against=SOLID)
        self.clock, self.crate_fall = 0, 0.0
        self.particles = Particles(self.random, gravity=0.04)
        self.gems, self.won = 0, False

    def update(self, keys: Keys) -> None:
        self.particles.update()
        self.run_machines()
        self.push_crate(keys.arrows.x)
        self.walk(keys)
        self.animate(keys.arrows.x)
        self.touch()

    def progress(self, machine: tiled.MapObject) -> float:
        """How far along its route a machine is due, from 0 to 1. It pauses at each end."""
        swing = 0.5 - 0.65 * math.cos(math.tau * self.clock / machine.properties["period"])
        return min(max(swing, 0), 1)

    def run_machines(self) -> None:
        self.clock += 1
        for machine in self.machines.values():
            route = Vector2(machine.properties["dx"], machine.properties["dy"])
            delta = route * self.progress(machine) + self.origins[machine] - machine.position
            for victim in self.world.carry(machine, delta, riders="actors", against=SOLID):
                self.send_back(victim)

    def push_crate(self, steer: float) -> None:
        wall = self.move.floor and self.move.wall
        pushed = wall and wall.other is self.crate and wall.normal[0] * steer < 0
        delta = PUSH * steer if pushed else 0, self.crate_fall + GRAVITY
        self.crate_fall = self.world.walk(self.crate, delta, against=SOLID).velocity[1]

    def walk(self, keys: Keys) -> None:
        fall = min(self.move.velocity[1] + GRAVITY, 5)
        if self.move.floor and keys.pressed & {"space", "up"}:
            fall = LEAP
            self.sounds.append(JUMP)
        solid = SOLID[:-1] if "down" in keys.held else SOLID
        self.move = self.world.walk(self.body, (keys.arrows.x * SPEED, fall), against=solid)

    def send_back(self, victim: Sprite) -> None:
        """A new crate drops from the sky, and she goes to the last start on her left."""
        if victim is self.crate:
            victim.position = self.origins[self.crate][0], -16
        else:
            passed = [start for start in self.starts if start[0] < victim.x]
            victim.position = max(passed, default=self.starts[0])
            self.move = self.world.walk(victim, (0, 0), against=SOLID)
        self.sounds.append(OUCH)

    def animate(self, steer: float) -> None:
        if self.move.floor:
            action = "run" if steer else "idle"
        else:
            action = "jump" if self.move.velocity[1] < 0 else "fall"
        self.pose = self.sheet.animations[action].frame_at(self.frame / RATE)
        self.figure.mask, self.figure.position = self.pose.mask, self.body.position
        if steer:
            self.figure.flip_x = steer < 0

    def touch(self) -> None:
        for thing in self.world.overlapping(self.figure, against="things"):
            if thing.type == "gem":
                self.world.remove(thing)
                del self.pictures[thing]
                self.gems += 1
                self.particles.spray(thing.box.center, (0, -1.4), GLITTER, count=50, spread=180)
                self.sounds.append(GEM)
            elif thing.type == "flag" and not self.won:
                self.won = True
                self.particles.spray(thing.box.center, (0, -3), [GOLD], count=200, life=120)
                self.sounds.append(WIN)
        if self.world.overlapping(self.figure, against="spikes"):
            self.send_back(self.body)

    def draw(self, screen: pygame.Surface) -> None:
        left = min(
            max(int(self.figure.x) - screen.width // 2, 0), self.scenery.width - screen.width
        )
        offset = -left, -8
        screen.blit(picture("valley"), (-left // 6, 0))
        screen.blit(self.scenery, offset)
        for thing, image in self.pictures.items():
            draw(screen, image, thing, offset=offset)
        draw(screen, self.poses[self.pose.index], self.figure, offset=offset)
        self.particles.draw(screen, offset)
        write(screen, f"Gems {self.gems}", (8, 8), GOLD)
        if self.won:
            write(screen, "You made it!", (screen.width / 2, 40), GOLD, align=0.5)

    def autoplay(self) -> set[str]:
        """Run for the flag, and jump or wait where the map's hidden layer of hints says so."""
        keys = set() if self.won else {"right"}
        for hint in self.world.overlapping(self.body, against="hints"):
            if hint.type == "jump" and self.move.floor:
                keys.add("space")
            machine = self.machines.get(hint.name)
            if machine and self.progress(machine) != hint.properties["end"]:
                return set()
        return keys


def main(argv: list[str]) -> int:
    return run(Platformer, argv)


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
