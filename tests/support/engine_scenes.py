"""As a script: runs an engine's program from docs/engines.md, then its recipe on seeded poses.

It works in the current folder, and writes to ``report.json`` how the drawing and the hits differ.
"""

import cmath
import functools
import itertools
import json
import math
import random
import shutil
import sys
import types
from pathlib import Path
from unittest import mock

import manual
import numpy as np

from hitmask import Mask, Terrain

SIDE = 160
FRAMES = 120  # one turn of each program's sword
NO_WINDOW = 77
BACKGROUND = (255, 0, 255)
RIGHT_ANGLES = [0, 90, 180, 270, -90, 450]
FLIPS = list(itertools.product([False, True], repeat=2))


def program(word):
    return manual.block("engines.md", word)


def poses(scene):
    """A `square` pose has no pixel centre on a border, and a `free` one is off the pixel grid."""
    rng = random.Random(scene)
    for number, (flip_x, flip_y) in enumerate(FLIPS * 75):
        width, height = rng.randint(3, 23), rng.randint(3, 23)
        noise = np.random.default_rng(rng.getrandbits(32)).random((6, 6)) < 0.6
        pose = types.SimpleNamespace(flip_x=flip_x, flip_y=flip_y, free=scene == "free")
        pose.name = f"{scene}{number}"
        if scene == "square":
            pose.angle = rng.choice(RIGHT_ANGLES)
            pose.scale, pose.stretch = rng.choice([1, 1, 3]), 1
            height += (width + height) % 2 if pose.angle % 180 else 0
        else:
            pose.angle = rng.choice([rng.uniform(-360, 360), rng.randrange(0, 360, 15)])
            pose.scale = rng.choice([1, 1, 2, 1.5, rng.uniform(0.7, 2)])
            pose.stretch = rng.choice([1, rng.uniform(0.8, 1.2)])
        pose.solid = noise.repeat(4, axis=0).repeat(4, axis=1)[:height, :width]
        pose.anchor = rng.randint(0, width), rng.randint(0, height)
        pose.position = [rng.randint(75, 85) + pose.free * rng.random() for _ in "xy"]
        if rng.random() < 0.1:  # partly off the screen
            pose.position[rng.randrange(2)] -= 80
        yield pose


def picture(solid):
    return Mask.from_array(solid).to_image()


def differences(sprite, drawn, top=0):
    """How many pixels are drawn, and the `miss` of each that the sprite's footprint denies."""
    terrain = Terrain()
    terrain.fill(sprite)
    wrong = np.argwhere(terrain.region((0, top, SIDE, SIDE)).to_array() != drawn)
    return int(drawn.sum()), [miss(sprite, x, y + top, drawn[y, x]) for y, x in wrong]


def miss(sprite, x, y, solid):
    """How far from a pixel's centre the sprite's exact shape is as that pixel was drawn."""
    for radius, step in itertools.product([1 / 64, 1 / 4, 1 / 2, 3 / 4, 1], range(32)):
        point = complex(x + 0.5, y + 0.5) + cmath.rect(radius, math.tau * step / 32)
        if sprite.mask.contains(sprite.to_local((point.real, point.imag))) == solid:
            return radius
    return math.inf


def pygame_zero():
    import pygame
    from pgzero import runner

    shutil.copytree(manual.ROOT / "examples", "images")
    game = types.ModuleType("game")
    game.__file__ = "game.py"
    runner.prepare_mod(game)
    exec(program("spritecollide"), vars(game))
    runner.PGZeroGame(game).reinit_screen()

    def drawn(actor):
        game.screen.fill(BACKGROUND)
        actor.draw()
        return (pygame.surfarray.array3d(game.screen.surface) != BACKGROUND).any(axis=2).T

    def play():
        game.update()
        game.draw()
        shared = [drawn(game.sword) & drawn(troll) for troll in game.trolls]
        assert all(np.any(shared, axis=0)[y, x] for x, y in game.sparks)
        return bool(game.sparks), np.any(shared)

    def compare(pose):
        picture(pose.solid).save(f"images/{pose.name}.png")
        anchors = [("center", "center"), ("left", "bottom"), pose.anchor, pose.anchor]
        anchor = random.Random(pose.name).choice(anchors)
        actor = game.Actor(pose.name, pose.position, anchor=anchor)
        actor.angle = pose.angle
        return differences(game.to_sprite(actor), drawn(actor))

    return play, compare


def pyglet():
    import pyglet

    pyglet.options.headless = sys.platform == "linux"
    try:
        pyglet.window.Window(visible=False).close()
    except Exception as error:  # each platform has its own
        print(error)
        sys.exit(NO_WINDOW)
    shutil.copytree(manual.ROOT / "examples", "examples")
    pyglet.resource.path = [str(Path.cwd())]
    game = types.ModuleType("game")
    with mock.patch("pyglet.app.run"):
        exec(program("import pyglet"), vars(game))

    def drawn(sprite):
        paint = pyglet.gl.glClearColor if game.PYGLET_2 else game.window.context.set_clear_color
        paint(*np.divide(BACKGROUND, 255), 1)
        game.window.clear()
        sprite.draw()
        if game.PYGLET_2:
            screen = pyglet.image.get_buffer_manager().get_color_buffer().get_image_data()
        else:
            screen = pyglet.graphics.framebuffer.get_screenshot()
        pixels = np.frombuffer(screen.get_bytes("RGBA", 4 * SIDE), np.uint8)
        return (pixels.reshape(SIDE, SIDE, 4)[::-1, :, :3] != BACKGROUND).any(axis=2)

    def play():
        game.update(1 / 60)
        game.on_draw()
        return game.troll.color[1] < 255, (drawn(game.sword) & drawn(game.troll)).any()

    def compare(pose):
        picture(pose.solid).save(f"{pose.name}.png")
        pyglet.resource.reindex()
        sprite, mask = game.load(f"{pose.name}.png", *pose.position)
        anchored = sprite.image if game.PYGLET_2 else sprite
        anchored.anchor_x, anchored.anchor_y = pose.anchor
        sprite.image = sprite.image  # which reads the anchor again
        sprite.update(
            rotation=pose.angle,
            scale=pose.scale,
            scale_x=-pose.stretch if pose.flip_x else pose.stretch,
            scale_y=-1 if pose.flip_y else 1,
        )
        return differences(game.to_sprite(sprite, mask), drawn(sprite), top=-SIDE)

    return play, compare


def pyxel():
    import pyxel

    game = types.ModuleType("game")
    headless = functools.partial(pyxel.init, headless=True)
    with mock.patch("pyxel.init", headless), mock.patch("pyxel.run"):
        exec(program("import pyxel"), vars(game))

    def colors(image):
        return np.ctypeslib.as_array(image.data_ptr()).reshape(image.height, image.width)

    def drawn(actor):
        pyxel.cls(0)
        actor.draw()
        return colors(pyxel.screen) != 0

    def play():
        game.update()
        game.draw()
        return pyxel.pget(0, 0) == 8, (drawn(game.stick) & drawn(game.ball)).any()

    def compare(pose):
        height, width = pose.solid.shape
        pyxel.images[1].cls(9)  # a neighbour in the bank, which must not show
        colors(pyxel.images[1])[16 : 16 + height, 8 : 8 + width] = np.where(pose.solid, 7, 5)
        actor = game.Actor(pose.position, 1, 8, 16, width, height, colkey=5)
        actor.angle, actor.scale = pose.angle, pose.scale
        actor.flip_x, actor.flip_y = pose.flip_x, pose.flip_y
        actor.pivot = pose.anchor if pose.free else "center"
        return differences(actor, drawn(actor))

    return play, compare


# Each gives two functions. `play` runs a frame, and says whether the program found a hit and
# whether the pictures met. `compare` gives the `differences` of a pose.
ENGINES = {"pgzero": pygame_zero, "pyglet": pyglet, "pyxel": pyxel}

if __name__ == "__main__":
    path = Path("report.json").resolve()  # Pyxel changes the current folder
    play, compare = ENGINES[sys.argv[1]]()
    report = {"played": [list(map(bool, play())) for _ in range(FRAMES)]}
    for scene in "square", "turned", "free":
        counts, misses = zip(*map(compare, poses(scene)), strict=True)
        report[scene] = {"drawn": sum(counts), "misses": list(itertools.chain(*misses))}
    path.write_text(json.dumps(report))
