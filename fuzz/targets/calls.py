"""Sequences of calls. Each answers soundly, or raises a documented error and changes nothing."""

import copy
import math
import pickle
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

import numpy as np

from hitmask import (
    Batch,
    Contact,
    Contacts,
    Hit,
    Hits,
    Mask,
    Move,
    Navigator,
    Sprite,
    Terrain,
    World,
)
from targets._patience import patience
from targets._values import LAYERS, Values

LONGEST = 1024
_CONTACT = ("bounds", "centroid", "point", "extremes")


def seeds() -> list[bytes]:
    return [Random(seed).randbytes(300) for seed in range(200)]


class Game(Values):
    """A few objects of each type, and the calls on them."""

    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self.masks = [Mask.circle(9), self.mask(), self.mask()]
        self.sprites = [Sprite(mask, (4 * i, 3 * i)) for i, mask in enumerate(self.masks)]
        self.terrain = Terrain.from_mask(Mask.circle(70), (-20, 8))
        self.world = World(*LAYERS)
        for shape in *self.sprites, self.terrain:
            self.world.add(shape)
        self.batch = self.last_batch = Batch(self.masks[0], [(0, 0), (3, 3)])
        self.new_guide = self.guide_maker(self.sprites[0], None, (-30, -9, 100, 70))
        self.guide = self.new_guide()

    def any_mask(self) -> Any:
        return self.spoiled(self.pick(self.masks))

    def sprite(self) -> Sprite:
        return self.pick(self.sprites)

    def shape(self) -> Any:
        return self.pick((self.sprite, self.sprite, lambda: self.terrain, self.rect))()

    def state(self) -> object:
        poses = [sprite.__reduce__()[1] for sprite in self.sprites]  # with its last move
        return poses, self.terrain.count, self.terrain.bounds, [id(each) for each in self.world]

    def mask_call(self) -> Any:
        mask = self.pick(self.masks)
        return self.one_of(
            self.mask,
            lambda: Mask.rect(self.side(), self.side()),
            lambda: Mask.circle(self.side()),
            lambda: Mask.polygon(self.several(self.corner)),
            lambda: Mask.union(self.several(lambda: (self.any_mask(), self.corner()))),
            lambda: Mask.from_bits(self.spoiled(mask.to_bits()), self.side(), mask.height),
            lambda: Mask.from_text(self.spoiled(mask.to_text())),
            lambda: Mask.from_array(self.array(3, 70, top=2)),
            lambda: Mask.from_image(self.array(3, 70, 4), threshold=self.side()),
            lambda: self.pick((mask.__and__, mask.__xor__, mask.__sub__))(self.any_mask()),
            lambda: ~mask,
            lambda: mask.crop(self.rect()),
            lambda: self.pick((mask.grown, mask.shrunk))(self.side()),
            lambda: (mask.components(), mask.outlines(), mask.contains(self.point())),
            lambda: compare_masks(mask, self.any_mask(), self.offset()),
        )

    def assignment(self) -> None:
        name, make = self.pick(
            [
                *(("position", self.point), ("x", self.real), ("y", self.real)),
                *(("mask", self.any_mask), ("angle", self.angle), ("scale", self.scale)),
                *(("flip_x", self.flag), ("flip_y", self.flag), ("pivot", self.pivot)),
                *(("snap", self.snap), ("cover", lambda: self.pick(("any", "center")))),
                ("body_mask", lambda: self.pick((None, self.any_mask(), self.rect()))),
            ]
        )
        setattr(self.sprite(), name, self.spoiled(make()))

    def sprite_call(self) -> Any:
        sprite = self.sprite()
        return self.one_of(
            lambda: compare_shapes(sprite, self.shape()),
            lambda: sprite.contact(self.shape()),
            lambda: sprite.separation(self.shape()),
            lambda: sprite.distance(self.shape(), limit=self.pick((math.inf, self.real()))),
            lambda: sprite.sweep(self.shape(), self.point(), turn=self.angle()),
            lambda: sprite.raycast(self.point(), self.point()),
            lambda: (sprite.footprint(), sprite.bounds, sprite.box, sprite.body(), repr(sprite)),
            lambda: self.pick((sprite.contains, sprite.to_local, sprite.to_world))(self.point()),
            lambda: sprite.__init__(self.any_mask(), self.point(), angle=self.angle()),
        )

    def terrain_call(self) -> Any:
        terrain = self.terrain
        return self.one_of(
            lambda: terrain.fill(self.shape()),
            lambda: terrain.carve(self.shape()),
            lambda: self.pick((terrain.region, terrain.islands))(self.rect()),
            lambda: terrain.contains(self.point()),
            lambda: terrain.raycast(self.point(), self.point()),
            lambda: Terrain.from_mask(self.any_mask(), self.point()),
        )

    def world_call(self) -> Any:
        world, sprite, against = self.world, self.sprite(), self.layers()
        return self.one_of(
            lambda: world.add(self.shape(), self.layer(), one_way=self.flag()),
            lambda: world.remove(self.shape()),
            lambda: world.pairs(*self.several(self.layer, 2)),
            lambda: world.overlapping(self.shape(), against=against),
            lambda: world.at(self.point(), against=against),
            lambda: world.raycast(self.point(), self.point(), against=against, ignore=self.shape()),
            lambda: world.sweep(sprite, self.point(), against=against, turn=self.angle()),
            lambda: world.raycast_all(self.point(), self.point(), against=against),
            lambda: compare_world(world, sprite),
            lambda: self.pick((copy.copy, copy.deepcopy, pickle.dumps))(world),
        )

    def mover_call(self) -> Any:
        world, sprite, delta = self.world, self.sprite(), self.point()
        options = {"against": self.layers(), "ignore": self.pick((None, None, self.shape()))}
        share = self.pick((0, 0.5, 1, self.real()))
        timed = options | {"dt": self.pick((1, 1, 0, 1 / 60, self.real()))}
        timed["sense"] = self.pick(((), self.layers()))
        pushing = timed | {"push": self.pick(((), self.layers()))}
        gravity, length = self.pick((0, 0.5, self.real())), self.pick((None, self.side()))
        slope, pull = self.pick((0, 89.99, share)), self.pick((gravity, self.point()))
        result = self.one_of(
            lambda: world.walk(sprite, delta, step=length, nudge=length, **pushing),
            lambda: world.walk(sprite, delta, max_slope=slope, gravity=gravity, **pushing),
            lambda: world.glide(sprite, delta, turn=self.angle(), nudge=length, **pushing),
            lambda: world.bounce(sprite, delta, restitution=share, gravity=pull, **timed),
            lambda: world.bounce(sprite, delta, friction=self.real(), gravity=pull, **timed),
            lambda: world.move(
                sprite, delta, slide=self.flag(), step=self.side(), stick=self.side(), **options
            ),
            lambda: world.spread(self.layer(), against=self.layers()),
            lambda: world.carry(
                sprite, delta, riders=self.layers(), against=self.layers(), turn=self.angle()
            ),
        )
        if isinstance(result, Move) and options == {"against": None, "ignore": None}:
            assert result.stuck or is_free(world, sprite)
        return result

    def batch_call(self) -> Any:
        batch, count = self.batch, self.pick((0, 1, 5, 40))
        return self.one_of(
            lambda: Batch(
                self.spoiled(self.masks),
                self.array(count, 2),
                self.array(count, top=len(self.masks)),
                angles=self.pick((None, self.array(count))),
                scales=self.pick((None, None, 0.5, self.array(count, top=4))),
                flip_x=self.pick((False, self.flag(), self.array(count, top=2))),
                flip_y=self.pick((False, self.array(count, top=2))),
                pivot=self.pivot(),
                snap=self.snap(),
            ),
            lambda: batch.pairs(self.spoiled(self.pick((None, batch)))),
            lambda: check_shoves(batch),
        )

    def array_call(self) -> Any:
        batch, other = (
            self.batch,
            self.pick((self.world, self.shape(), self.batch, self.last_batch)),
        )
        against, ways = self.pick((None, None, self.layers())), self.array(len(batch), 2)
        starts, ends = self.array(*self.pick(((2,), (3, 2), (4, 1, 2)))), self.array(3, 2)
        share = self.pick((0, 0.5, 1, self.real()))
        return self.one_of(
            lambda: self.pick((self.sprite(), self.terrain)).raycasts(starts, ends),
            lambda: self.world.raycasts(starts, ends, against=against, ignore=self.shape()),
            lambda: batch.hits(other, ways, against=against),
            lambda: batch.overlapping(other, against=against),
            lambda: batch.sweep(other, ways, against=against),
            lambda: batch.glide(other, ways, against=against),
            lambda: batch.bounce(other, ways, against=against, restitution=share, friction=share),
            lambda: batch.bounce(other, ways, dt=share, gravity=self.point(), restitution=0.5),
            lambda: batch.contacts(self.pick((None, batch, other)), against=against),
        )

    def guide_maker(self, sprite: Any, against: Any, window: Any) -> Callable[[], Navigator]:
        """Makes navigators that have worked nothing out yet, all with the body as it is now."""
        return partial(copy.copy, self.world.navigator(sprite, against=against, within=window))

    def change_guide(self) -> None:
        window = self.spoiled((self.real(), self.real(), self.below(140), self.below(140)))
        self.new_guide = self.guide_maker(self.spoiled(self.sprite()), self.layers(), window)
        self.guide = self.new_guide()

    def navigator_call(self) -> Any:
        guide, start, goal = self.guide, self.point(), self.point()
        positions = self.array(*self.pick(((2,), (0, 2), (9, 2), (4, 3, 2))))
        return self.one_of(
            self.change_guide,
            lambda: compare_free(guide, self.new_guide()),
            lambda: check_route(guide, start, goal),
            lambda: compare_directions(guide, self.new_guide(), positions, goal),
        )

    def one_of(self, *calls: Callable[[], Any]) -> Any:
        return self.pick(calls)()

    def step(self) -> None:
        before = self.state()
        try:
            result = self.one_of(
                *(self.assignment, self.assignment, self.mask_call, self.sprite_call),
                *(self.sprite_call, self.terrain_call, self.world_call, self.batch_call),
                *(self.mover_call, self.mover_call, self.array_call, self.navigator_call),
            )
            inspect(result)
        except (TypeError, ValueError, OSError):  # the last from a string that is taken for a path
            assert self.state() == before, "a failed call changed something"
            return
        if isinstance(result, Mask) and result.width * result.height <= 2**17:
            self.masks[self.below(len(self.masks))] = result
        elif isinstance(result, Batch):
            self.batch, self.last_batch = result, self.batch


def inspect(result: Any) -> None:
    if isinstance(result, Contact | Hit):
        assert math.isclose(math.hypot(*result.normal), 1)
    if isinstance(result, Hit):
        assert 0 <= result.fraction <= 1
        assert math.isfinite(result.distance)
    elif isinstance(result, Hits):
        assert np.allclose(np.linalg.norm(result.normal, axis=-1), result.hit)
        assert np.array_equal(result.fraction <= 1, result.hit)
        assert np.array_equal(np.isfinite(result.distance), result.hit)
        miss = None if result.other.dtype == object else -1
        assert [other is not miss for other in result.other.ravel().tolist()] == [*result.hit.flat]
        assert not result.fraction[result.started_inside].any()
        assert result.point.shape == result.position.shape
    elif isinstance(result, Contacts):
        assert np.allclose(np.linalg.norm(result.normal, axis=-1), 1)
        assert len(result.index) == len(result.other) == len(result.point) == sum(result.area > 0)
    elif isinstance(result, Move):
        assert all(map(math.isfinite, result.velocity))
        for hit in *result.hits[:9], result.floor, result.wall, result.ceiling:
            inspect(hit)
    elif isinstance(result, Contact) and result.area < 10_000:
        repr([getattr(result, name) for name in _CONTACT])
        assert result.point in result.pixels()
        assert sum(patch.area for patch in result.patches()) == result.area


def is_free(world: World, sprite: Sprite) -> bool:
    """Of the solid bodies: one that is inside any is moved out, or is stuck."""
    twin = sprite.body()
    move = world.move(twin, (0, 0), against=None, ignore=sprite)
    return not move.stuck and twin.box == sprite.body().box


def check_shoves(batch: Batch) -> None:
    shoves = batch.spread()
    assert np.isfinite(shoves).all()
    assert not np.delete(shoves, batch.pairs().ravel(), axis=0).any()


def compare_free(guide: Navigator, new: Navigator) -> None:
    assert guide.free == new.free


def check_route(guide: Navigator, start: Any, goal: Any) -> None:
    route = guide.route(start, goal)
    first, last = guide.nearest(start), guide.nearest(goal)
    assert not route or (route[0], route[-1]) == (first, last)
    if first and first != last:
        assert bool(route) == guide.directions(first, goal).any()


def compare_directions(guide: Navigator, new: Navigator, positions: Any, goal: Any) -> None:
    found = guide.directions(positions, goal)
    assert np.allclose(np.linalg.norm(found, axis=-1), found.any(axis=-1))
    assert np.array_equal(found, new.directions(positions, goal))


def compare_masks(mask: Mask, other: Any, offset: Any) -> None:
    area = mask.overlap_area(other, offset)
    assert mask.overlap_mask(other, offset).count == area
    assert mask.overlaps(other, offset) == bool(mask.first_overlap(other, offset)) == bool(area)


def compare_shapes(sprite: Sprite, other: Any) -> None:
    overlaps = sprite.overlaps(other)
    assert overlaps == bool(sprite.contact(other)) == (sprite.distance(other, limit=0) == 0)
    assert overlaps == Sprite(*sprite.footprint()).overlaps(other) or other is sprite


def compare_world(world: World, sprite: Sprite) -> None:
    expected = [id(each) for each in world if each is not sprite and sprite.overlaps(each)]
    assert [id(each) for each in world.overlapping(sprite)] == expected


def check(data: bytes) -> None:
    with patience():
        game = Game(data)
        while game.remain():
            game.step()
