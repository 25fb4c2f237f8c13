"""The movers give the same bits on every CPU, kernel and compiler."""

import hashlib
import random

from hitmask import Mask, Sprite, World

EXPECTED = "1fc92b3764704ffa"


def test_thousands_of_moves_have_a_fixed_hash(kernel):
    unit = random.Random(0).random  # the one method whose results Python promises to keep

    def point(low, high):
        return low + (high - low) * unit(), low + (high - low) * unit()

    def sprite(side, reach):
        mask = Mask.polygon([point(0, side) for _ in range(4)])
        return Sprite(mask, point(-reach, reach), angle=360 * unit(), pivot="center")

    digest = hashlib.sha256()
    for _ in range(100):
        world, actor, lift = World("solid", "actors"), sprite(16, 20), sprite(60, 30)
        for shape in lift, *(sprite(90, 70) for _ in range(8)):
            world.add(shape, "solid", one_way=unit() < 0.2)
        world.add(actor, "actors")
        crate = sprite(30, 30)
        world.add(crate, "actors")
        for _ in range(10):
            actor.scale, actor.angle = 1 + 4 * unit() * unit(), 30 * unit()
            options = {"against": "solid", "dt": 2 * unit(), "sense": "actors"}
            material = {"restitution": unit(), "friction": unit()}
            moves = (
                world.walk(actor, point(-9, 9), gravity=9 * unit(), push="actors", **options),
                world.walk(actor, point(-9, 9), against="solid", max_slope=80 * unit()),
                world.glide(actor, point(-9, 9), turn=9 * unit(), push="actors", **options),
                world.bounce(actor, point(-30, 30), against="solid", **material),
                world.bounce(actor, point(-9, 9), gravity=point(-9, 9), **material, **options),
                world.move(crate, point(-9, 9), against="solid", step=1),
            )
            turn = 9 * unit()
            crushed = world.carry(lift, point(-9, 9), riders="actors", against="solid", turn=turn)
            facts = [len(crushed), actor.position, actor.angle, crate.position]
            for move in moves:
                hits = *move.hits, move.floor, move.wall, move.ceiling
                facts += [move.position, move.velocity, move.stuck, len(move.sensed)]
                facts += [hit and (hit.point, hit.normal, hit.fraction) for hit in hits]
            digest.update(repr(facts).encode())
    assert digest.hexdigest()[:16] == EXPECTED
