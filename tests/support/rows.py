"""Batches beside the same sprites, and checks that each row is what the call on one gives."""

import math

import numpy as np

from hitmask import Batch, Sprite

HIT_FIELDS = ("fraction", "distance", "position", "point", "normal", "started_inside")
CONTACT_FIELDS = ("point", "normal", "area")


def same(column, values):
    """Unlike ==, this tells the two zeros apart."""
    return column.tobytes() == np.array(values, column.dtype).tobytes()


def check_hits(hits, expected, ends, places=None):
    """`places` has the index of each sprite of the batch that was hit."""
    assert same(hits.hit, [hit is not None for hit in expected])
    if places is None:
        assert list(map(id, hits.other.flat)) == [id(hit and hit.other) for hit in expected]
    else:
        assert hits.other.dtype == np.int64
        assert hits.other.tolist() == [places[hit.other] if hit else -1 for hit in expected]
    misses = [(math.inf, math.inf, np.add(end, 0.0), (0, 0), (0, 0), False) for end in ends]
    for number, name in enumerate(HIT_FIELDS):
        rows = zip(expected, misses, strict=True)
        values = [getattr(hit, name) if hit else miss[number] for hit, miss in rows]
        assert same(getattr(hits, name), values), name


def check_contacts(contacts, sprites, others, pairs):
    assert contacts.index.tolist() == [i for i, _ in pairs]
    expected = [sprites[i].contact(others[j]) for i, j in pairs]
    for name in CONTACT_FIELDS:
        assert same(getattr(contacts, name), [getattr(one, name) for one in expected]), name


def check_moves(ends, moves):
    positions, velocities = ends
    assert same(positions, [move.position for move in moves])
    assert same(velocities, [move.velocity for move in moves])


def check_sweeps(batch, sprites, other, world, deltas, against=None, places=None):
    """`world` holds the shapes of `other`."""
    rows = list(zip(sprites, deltas, strict=True))
    hits = batch.hits(other, deltas, against=against)
    expected = [world.sweep(*row, against=against) for row in rows]
    check_hits(hits, expected, [np.add(one.position, delta) for one, delta in rows], places)
    assert same(batch.sweep(other, deltas, against=against), hits.fraction)
    inside = [i for i, one in enumerate(sprites) if world.overlapping(one, against=against)]
    assert batch.overlapping(other, against=against).tolist() == inside
    return hits


def check_contacts_in(batch, sprites, other, world, against=None):
    contacts = batch.contacts(other, against=against)
    found = [world.overlapping(sprite, against=against) for sprite in sprites]
    others = [one for some in found for one in some]
    index = [i for i, some in enumerate(found) for _ in some]
    assert list(map(id, contacts.other)) == list(map(id, others))
    check_contacts(contacts, sprites, others, [(i, j) for j, i in enumerate(index)])


def posed(chance, masks, positions, poses=None, **options):
    """A batch, and the same as sprites. Its rows share so many poses, or else hardly any."""
    options = {name: chance.pose()[name] for name in ("pivot", "snap")} | options
    columns = {
        "angle": chance.angle,
        "scale": lambda: chance.choice((1, 0.5, 2, 1.37)),
        "flip_x": lambda: chance.random() < 0.5,
        "flip_y": lambda: chance.random() < 0.5,
    }
    columns = {name: make for name, make in columns.items() if chance.random() < 0.6}

    def look():
        return chance.randrange(len(masks)), {name: make() for name, make in columns.items()}

    common = [look() for _ in range(poses or 0)]
    looks = [chance.choice(common) if poses else look() for _ in positions]
    names = {"angle": "angles", "scale": "scales"}
    arrays = {names.get(name, name): [pose[name] for _, pose in looks] for name in columns}
    rows = zip(positions, looks, strict=True)
    sprites = [Sprite(masks[i], at, **pose, **options) for at, (i, pose) in rows]
    return Batch(masks, positions, [i for i, _ in looks], **arrays, **options), sprites


def crowd(chance, count, reach=30, **options):
    masks = [chance.mask(chance.choice((3, 9, 20))) for _ in range(chance.choice((1, 3, 40)))]
    positions = [chance.point(reach) for _ in range(count)]
    return posed(chance, masks, positions, chance.choice((None, None, 2, 6)), **options)
