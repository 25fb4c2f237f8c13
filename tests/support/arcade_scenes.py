"""Seeded arcade sprites. As a script, it saves how arcade draws each sprite of a scene."""

import random
import sys

import arcade
import numpy as np
from PIL import Image

from hitmask.arcade import PhysicsEngineSimple, contact

SIDE = 128
TRANSFORMS = "flip_left_right flip_top_bottom transpose transverse rotate_90 rotate_180 rotate_270"


def texture(solid):
    rgba = np.full((*np.shape(solid), 4), 255, np.uint8)
    rgba[..., 3] = np.multiply(solid, 255)
    return arcade.Texture(Image.fromarray(rgba))


def noise(rng, width, height, grain=1):
    cells = np.random.default_rng(rng.getrandbits(32)).random((height, width)) < 0.5
    made = texture(cells.repeat(grain, axis=0).repeat(grain, axis=1))
    for name in rng.sample(TRANSFORMS.split(), rng.randint(0, 2)):
        made = getattr(made, name)()
    return made


def block(left, bottom, width, height):
    return arcade.SpriteSolidColor(width, height, left + width / 2, bottom + height / 2)


def sprite_list(*sprites, hashed=True):
    made = arcade.SpriteList(use_spatial_hash=hashed, lazy=True)
    made.extend(sprites)
    return made


def pixels(sprite):
    found = contact(sprite, sprite)
    return set(found.pixels() if found else ())


def right_angles():
    """No pixel's centre lies on a border between texels, where a GPU may take either."""
    rng = random.Random(1)
    for _ in range(150):
        if rng.random() < 0.5:
            made = noise(rng, 2 * rng.randint(1, 15), 2 * rng.randint(1, 15))
            scale, x, y = rng.choice([1, 2, (-1, 1), (3, -1), -2]), 60, 70
        else:
            made = noise(rng, rng.randint(1, 30), rng.randint(1, 30))
            scale = rng.choice([1, 2, 0.5, 1.5, (-1, 1), (2.5, -0.5)])
            x, y = (60 + rng.choice([0.1, 0.3, 0.7, 0.9]) for _ in "xy")
        yield arcade.Sprite(made, scale, x, y, rng.choice([0, 0, 90, 180, 270, -90, 450]))


def on_borders():
    for angle in 0, 90, 180, 270:
        for width, height in (5, 9), (6, 7), (8, 8):
            yield arcade.SpriteSolidColor(width, height, 60, 70, angle=angle)
            yield arcade.SpriteSolidColor(width, height, 60.5, 70.5, angle=angle)


def any_angles():
    rng = random.Random(3)
    for _ in range(100):
        made = noise(rng, rng.randint(1, 7), rng.randint(1, 7), grain=4)
        scale = rng.choice([1, 1, (-1, 1), (1, 2), (rng.uniform(0.7, 2), -rng.uniform(0.7, 2))])
        angle = rng.choice([45, 0.001, rng.uniform(-360, 360), rng.uniform(-360, 360)])
        yield arcade.Sprite(made, scale, rng.uniform(55, 70), rng.uniform(55, 70), angle)


def other_kinds():
    rng = random.Random(4)
    circle = arcade.SpriteCircle(20, arcade.color.WHITE)
    circle.position = 60, 70  # arcade 3.3.0 ignores center_x here
    yield circle
    yield arcade.BasicSprite(noise(rng, 10, 16), 2, 60, 70)
    changed = arcade.Sprite(noise(rng, 10, 16), 1, 60, 70)
    changed.texture = noise(rng, 8, 8)
    changed.width, changed.angle = 24, 90
    yield changed
    yield arcade.Sprite(noise(rng, 10, 16), 0, 60, 70)


def repainted(atlas):
    """Whether a wall and its mirror image collide, and stop a hero, before and after a wipe."""
    art, hero = texture(np.ones((8, 8))), block(-20, 0, 2, 2)
    walls = sprite_list(arcade.Sprite(art), arcade.Sprite(art.flip_left_right()))
    engine = PhysicsEngineSimple(hero, walls)
    atlas.add(art)
    for _ in range(2):
        hero.position, hero.change_x = (-20, 0), 40
        yield [*(bool(pixels(wall)) for wall in walls), bool(engine.update())]
        art.image.paste((0, 0, 0, 0), (0, 0, 8, 8))
        atlas.update_texture_image(art)


def save_frames(path):
    try:
        window = arcade.Window(SIDE, SIDE, visible=False, antialiasing=False)
    except Exception as error:  # each platform has its own
        print(error)
        sys.exit(77)
    screen = window.ctx.framebuffer(color_attachments=[window.ctx.texture((SIDE, SIDE))])

    def frame(sprite, pixelated):
        sprites = arcade.SpriteList()
        sprites.append(sprite)
        with screen.activate():
            screen.clear(color=(0, 0, 0, 255))
            sprites.draw(pixelated=pixelated)
        return np.frombuffer(screen.read(components=4), np.uint8)[::4].reshape(SIDE, SIDE) > 127

    scenes = right_angles, on_borders, any_angles, other_kinds
    frames = {scene.__name__: [frame(sprite, True) for sprite in scene()] for scene in scenes}
    frames["repainted"] = list(repainted(window.ctx.default_atlas))
    np.savez(path, smooth=[frame(sprite, False) for sprite in any_angles()], **frames)


if __name__ == "__main__":
    save_frames(sys.argv[1])
