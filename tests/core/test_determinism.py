"""The same bits on every CPU, kernel and compiler. tests/native does this with no Python."""

import hashlib
import random

from hitmask import Mask, Sprite

EXPECTED = "6ba16c1d2756d894"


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
