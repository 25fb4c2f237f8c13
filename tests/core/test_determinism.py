"""The same bits on every CPU, kernel and compiler. tests/native does this with no Python."""

import hashlib
import random

import child
import numpy as np

from hitmask import Batch, Mask, Sprite, World

EXPECTED = "6ba16c1d2756d894"
EXPECTED_OF_CROWDS = "169a7af4ed9606c3"
EXPECTED_OF_ROUTES = "1aacb3addabbede7"


def test_thousands_of_poses_and_sweeps_have_a_fixed_hash(kernel):
    unit = random.Random(0).random  # the one method whose results Python promises to keep

    def between(low, high):
        return low + (high - low) * unit()

    def sprite():
        mask = Mask.polygon([(between(0, 70), between(0, 40)) for _ in range(6)])
        pose = {"angle": between(-999, 999), "scale": (between(0.2, 2), between(0.2, 2))}
        pose |= {"flip_x": unit() < 0.5, "pivot": (between(0, 50), between(0, 30))}
        cover = "any" if unit() < 0.3 else "center"
        return Sprite(mask, (between(-50, 50), between(-50, 50)), cover=cover, **pose)

    digest = hashlib.sha256()
    for _ in range(1500):
        a, b, delta = sprite(), sprite(), (between(-90, 90), between(-90, 90))
        hits = a.sweep(b, delta), a.sweep(b, delta, turn=between(-9, 9)), b.raycast((0, 0), delta)
        facts = [
            h and (h.point, h.normal, h.position, h.angle, h.fraction, h.distance) for h in hits
        ]
        facts += [a.footprint()[0].to_bits(), a.box, a.to_world(delta), a.separation(b)]
        digest.update(repr(facts).encode())
    assert digest.hexdigest()[:16] == EXPECTED


def hash_of_crowds():
    """They are large enough for threads. Half of the rows share a few poses."""
    unit, count = random.Random(0).random, 4200

    def between(low, high, *shape):
        return low + (high - low) * np.reshape([unit() for _ in range(np.prod(shape))], shape)

    masks = [Mask.polygon(between(0, 24, 6, 2)) for _ in range(4)]
    positions, ways = between(-300, 300, count, 2), between(-9, 9, count, 2)
    positions[:40] = 0  # a heap
    index, angles = between(0, 4, count).astype(int), between(-999, 999, count)
    angles[::2] = 30
    flip_x, flip_y = between(0, 1, 2, count) < 0.5
    batch = Batch(masks, positions, index, angles=angles, flip_x=flip_x, flip_y=flip_y)
    few, world = Batch(masks[0], between(-300, 300, 200, 2), scales=0.7), World("rocks", "crowd")
    for at in between(-300, 300, 30, 2):
        world.add(Sprite(Mask.polygon(between(0, 70, 5, 2)), at), "rocks", one_way=unit() < 0.2)
    shoves, hits = batch.spread(), batch.hits(few, ways)
    facts = [shoves, *batch.glide(world, ways + shoves), *batch.bounce(few, ways)]
    facts += [hits.other, hits.normal, batch.sweep(world, ways), batch.overlapping(world)]
    sprites = [Sprite(masks[1], at / 3, angle=30 * unit()) for at in positions[:500]]
    for sprite in sprites:
        world.add(sprite, "crowd")
    world.spread("crowd", against="rocks")
    facts.append(np.array([sprite.position for sprite in sprites]))
    return hashlib.sha256(b"".join(each.astype("<f8").tobytes() for each in facts)).hexdigest()[:16]


def test_crowds_have_a_fixed_hash(kernel):
    assert hash_of_crowds() == EXPECTED_OF_CROWDS


def test_crowds_have_that_hash_on_one_thread():
    assert child.on_one_thread(hash_of_crowds) == EXPECTED_OF_CROWDS


def hash_of_routes():
    unit = random.Random(0).random

    def between(low, high, *shape):
        return low + (high - low) * np.reshape([unit() for _ in range(np.prod(shape))], shape)

    world, body = World(), Sprite(Mask.polygon(between(0, 14, 6, 2)), pivot="center")
    guide, facts = world.navigator(body, against=None, within=(-200, -150, 400, 300)), []
    for _ in range(6):
        for at in between(-200, 200, 15, 2):
            world.add(Sprite(Mask.polygon(between(0, 60, 5, 2)), at))
        facts += [guide.free.to_array(), guide.directions(between(-210, 210, 2500, 2), (0, 0))]
        facts += [guide.route(*ends) or () for ends in between(-210, 210, 20, 2, 2)]
    return hashlib.sha256(b"".join(np.asarray(f, "<f8").tobytes() for f in facts)).hexdigest()[:16]


def test_routes_have_a_fixed_hash(kernel):
    assert hash_of_routes() == EXPECTED_OF_ROUTES


def test_routes_have_that_hash_on_one_thread():
    assert child.on_one_thread(hash_of_routes) == EXPECTED_OF_ROUTES
