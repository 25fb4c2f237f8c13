"""Code as users write it. `make lint` checks it with mypy and pyright, and test_usage.py runs it.

Both checkers report an ignore comment that silences nothing, so each line of `mistakes` has to
stay an error.
"""

from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import Any, assert_type

import numpy as np
import pygame
from numpy.typing import NDArray

import hitmask
from hitmask import Batch, Contact, Hit, Mask, Move, Navigator, Rect, Sprite, Terrain, World
from hitmask.pygame import Actor, Pictures, WorldGroup, draw_all
from hitmask.typing import Layers, Pair, Pixel, Real, Shape, Vector

DISC = Mask.circle(8)
THREE, HALF, YES = np.int64(3), np.float32(0.5), np.bool_(True)
POINTS: NDArray[np.float64] = np.array([[0.0, 0.0], [9.0, 0.0], [0.0, 9.0]])
ROW: NDArray[np.float64] = np.array([4.0, 9.0])


class Ship(Sprite, pygame.sprite.Sprite):
    data: str

    def __init__(self, position: Pair) -> None:
        Sprite.__init__(self, DISC, position, pivot="center", data="ship")
        pygame.sprite.Sprite.__init__(self)
        self.velocity = pygame.Vector2(1, 0)

    def fly(self, world: World, walls: Layers, turn: Real) -> Move:
        self.x += self.velocity.x
        self.angle = (self.angle + 1) % 360
        self.position = self.velocity + self.position
        return world.glide(self, self.velocity, against=walls, turn=turn)


def a_frame_of_a_game() -> None:
    world, ship = World("walls", "ships"), Ship((5, 5))
    walls: list[Shape] = [(0, 20, 50, 5), pygame.Rect(20, 0, 5, 50), Terrain(), Sprite(DISC)]
    for wall in walls:
        world.add(wall, "walls")
    if hit := ship.fly(world, ["walls"], 2).wall:
        ship.velocity = ship.velocity.reflect(hit.normal)
    world.raycast(ship.position, pygame.Vector2(90, 9), ignore=[ship, *walls])
    Mask.from_image(pygame.Surface((4, 4)), colorkey=pygame.Color("black"))
    Mask.from_image(Path(__file__).parents[2] / "examples/sword.png")


def scaling() -> None:
    sprite = Sprite(DISC)
    sprite.scale *= 1.1
    sprite.scale += 0.1
    sprite.scale = min(sprite.scale, 4) / 2
    sprite.scale = 2, 1


def numpy_in_masks() -> None:
    Mask.rect(THREE, np.uint8(3))
    Mask.rect(np.floor(np.float64(3.5)), 3.0)
    Mask.circle(THREE).grown(THREE).shrunk(THREE).crop(np.arange(4))
    Mask.polygon(POINTS)
    Mask.polygon([(0, HALF), (THREE, 0), ROW])
    Mask.union([(DISC, np.array([1, 2])), (DISC, (THREE, 0))])
    Mask.from_array(POINTS > 0)
    Mask.from_bits(np.zeros(3, np.uint8), THREE, THREE)
    Mask.from_text("###", width=THREE)
    Mask.from_image(np.zeros((2, 2, 4), np.uint8), threshold=THREE, colorkey=np.arange(3))
    Mask.from_image(DISC.to_image().convert("P"), colorkey=np.uint8(0))
    DISC.overlaps(DISC, (THREE, 0))
    DISC.contains(ROW)


def numpy_in_sprites() -> None:
    sprite = Sprite(DISC, ROW, angle=HALF, scale=HALF, flip_x=YES, flip_y=YES)
    sprite.x, sprite.y, sprite.angle = HALF, THREE, np.float32(3)
    sprite.x += HALF
    sprite.angle = Fraction(1, 3)
    sprite.flip_x = sprite.flip_y = HALF < 0
    sprite.position = sprite.pivot = sprite.scale = ROW
    sprite.scale = HALF
    sprite.scale *= HALF
    sprite.distance(np.arange(4), limit=HALF)
    sprite.sweep((THREE, HALF, 1, 1.5), (HALF, 1), turn=HALF)
    Terrain.from_mask(DISC, ROW).carve(np.arange(4))
    # Whatever went in, plain numbers come out.
    assert_type(sprite.x, float)
    assert_type(sprite.flip_x, bool)
    assert_type(sprite.position, Vector)


def numpy_in_worlds() -> None:
    world, sprite = World(), Sprite(DISC)
    world.add(np.arange(4), one_way=YES)
    world.sweep(sprite, ROW, turn=HALF)
    world.walk(sprite, ROW, against=None, step=THREE, max_slope=HALF, nudge=THREE)
    world.glide(sprite, ROW, against=None, turn=HALF, dt=HALF, push="default", sense=["default"])
    world.bounce(sprite, ROW, against=None, dt=HALF, gravity=ROW)
    sprite.pivot, sprite.body_mask = "midbottom", (0, 0, 4, 4)
    world.bounce(sprite, ROW, against=None, restitution=HALF, friction=HALF)
    world.move(sprite, ROW, against=None, slide=YES, step=THREE, stick=THREE)


def arrays() -> None:
    world, vector = World(), pygame.Vector2(1, 2)
    batch = Batch([DISC], POINTS, np.zeros(3, np.uint8), angles=HALF, scales=[1, HALF, 2.0])
    Batch(DISC, [vector, vector], angles=Fraction(1, 3)).hits(world, vector)
    batch.sweep(Sprite(DISC), (HALF, 1))
    positions, _ = batch.bounce(world, POINTS, restitution=HALF, friction=HALF)
    assert_type(positions, NDArray[np.float64])
    assert_type(world.raycasts(vector, [(HALF, 1), (2, THREE)]).hit, NDArray[np.bool_])


def crowds() -> None:
    world, screen = World("rocks", "foes"), pygame.Surface((8, 8))
    pictures = Pictures([screen], threshold=127)
    assert_type(pictures.masks, tuple[Mask, ...])
    foes = Batch(pictures.masks, POINTS, flip_x=POINTS[:, 0] < 0, flip_y=YES)
    positions, _ = foes.glide(world, ROW + foes.spread(), against="rocks")
    assert_type(positions, NDArray[np.float64])
    assert_type(foes.hits(foes, ROW).hit, NDArray[np.bool_])
    assert_type(foes.sweep(world, ROW, against=["rocks"]), NDArray[np.float64])
    assert_type(foes.overlapping(world, against="rocks"), NDArray[np.int64])
    pictures.draw(screen, foes, offset=pygame.Vector2(1, 2))
    world.spread("foes", against="rocks")
    world.spread(WorldGroup(world, "foes"), against=WorldGroup(world, "rocks"))


def routes() -> None:
    world, foe = World("rocks"), Sprite(DISC)
    guide = world.navigator(foe, against="rocks", within=pygame.Rect(0, 0, 20, 20))
    assert_type(guide, Navigator)
    assert_type(guide.free, Mask)
    assert_type(guide.nearest(ROW), Pixel | None)
    assert_type(guide.route(foe.position, pygame.Vector2(9, 9)), list[Pixel] | None)
    assert_type(guide.directions(POINTS, (THREE, HALF)), NDArray[np.float64])
    world.glide(foe, 2 * guide.directions(foe.position, ROW), against="rocks")


def results() -> None:
    sprite = Sprite(DISC)
    assert_type(hitmask.__version__, str)
    assert_type(sprite.bounds, Rect | None)
    assert_type(sprite.contact(sprite), Contact | None)
    assert_type(sprite.separation(sprite), Pixel | None)
    assert_type(sprite.raycast((0, 0), (9, 9)), Hit | None)
    assert_type(World().pairs(), list[tuple[Any, Any]])


def mistakes(sprite: Sprite, world: World) -> list[Callable[[], object]]:
    return [
        lambda: hitmask.Spirte,  # type: ignore[attr-defined]
        lambda: Mask.rect("3", 3),  # type: ignore[arg-type]
        lambda: Mask.circle(None),  # type: ignore[arg-type]
        lambda: Mask.circle((3, 3)),  # type: ignore[arg-type]
        lambda: DISC.overlaps(sprite, (0, 0)),  # type: ignore[arg-type]
        lambda: Sprite("ship.png"),  # type: ignore[arg-type]
        lambda: Sprite(DISC, 3),  # type: ignore[arg-type]
        lambda: Sprite(DISC, {1, 2}),  # type: ignore[arg-type]
        lambda: Sprite(DISC, angle=1j),  # type: ignore[arg-type]
        lambda: Sprite(DISC, flip_x="yes"),  # type: ignore[arg-type]
        lambda: Sprite(DISC, snap="nearest"),  # type: ignore[arg-type]
        lambda: Sprite(DISC, rotation=3),  # type: ignore[call-arg]
        lambda: sprite.overlaps(DISC),  # type: ignore[arg-type]
        lambda: sprite.contact((99, 99, 1, 1)).point,  # type: ignore[union-attr]
        lambda: sprite.scale.upper(),  # type: ignore[union-attr]
        lambda: world.walk(sprite, (1, 0)),  # type: ignore[call-arg]
        lambda: world.walk(Terrain(), (1, 0), against=None),  # type: ignore[arg-type]
        lambda: world.at((0, 0), against=1),  # type: ignore[arg-type]
        lambda: Batch(DISC, None),  # type: ignore[arg-type]
        lambda: Batch(DISC, POINTS).pairs(world),  # type: ignore[arg-type]
        lambda: world.spread("default"),  # type: ignore[call-arg]
        lambda: world.navigator(sprite, against=None),  # type: ignore[call-arg]
        lambda: world.navigator(DISC, against=None, within=(0, 0, 9, 9)),  # type: ignore[arg-type]
        lambda: Pictures("ship.png"),  # type: ignore[arg-type]
        lambda: Pictures([]).draw(pygame.Surface((1, 1)), sprite),  # type: ignore[arg-type]
        lambda: assign_text(sprite),
        lambda: assign_bounds(sprite),
    ]


def assign_text(sprite: Sprite) -> None:
    sprite.angle = "90"  # type: ignore[assignment]


def assign_bounds(sprite: Sprite) -> None:
    sprite.bounds = Rect(0, 0, 1, 1)  # type: ignore[misc]


def actors() -> None:
    world, image = World("walls"), pygame.Surface((8, 8))
    walls = WorldGroup(world, "walls")
    hero = Actor(image, (0, 0), world=world, angle=5)
    hero.image, hero.velocity = image, (1, 0)
    hero.velocity.x += 1
    hero.rect.x += 0.5
    hero.rect = hero.image.get_rect(center=hero.rect.center)
    assert_type(hero.glide(0.1, against=walls), Move)
    draw_all(image, [hero, *walls])


CORRECT = [
    actors,
    a_frame_of_a_game,
    scaling,
    numpy_in_masks,
    numpy_in_sprites,
    numpy_in_worlds,
    arrays,
    crowds,
    routes,
    results,
]
