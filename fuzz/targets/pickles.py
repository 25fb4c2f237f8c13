"""Pickled state, with its fields changed: each is refused, or gives an object that works.

The opcodes are left alone, since any pickle can run any code by those.
"""

import pickle
from contextlib import suppress
from copy import copy
from random import Random
from typing import Any

from hitmask import Batch, FormatError, LimitError, Mask, Navigator, Sprite, Terrain, World
from targets._patience import patience
from targets._values import LAYERS, Values

LONGEST = 256
_WORDS = (0, 1, 2, 3, 24, 25, 26, 36, 37, 63, 2**30, -(2**30), 2**42, -(2**42), -1, -64, -(2**63))
_WORDS += (0x7FF8 << 48, 0x7FF0 << 48, 0x41D0 << 48)  # as doubles: NaN, infinity and 2**30


def _originals() -> list[Any]:
    mask = Mask.circle(11)
    sprite = Sprite(mask, (3.5, 2), angle=30, scale=(2, 1), pivot=(1, 2), data=[1])
    terrain, vast, speck = Terrain.from_mask(mask, (60, -5)), Terrain(), Terrain()
    vast.fill((-(2**30), 0, 2**31, 2**29))
    speck.fill((0, 0, 1, 1))
    world = World(*LAYERS)
    for shape, layer in zip((sprite, terrain, (0, 0, 5, 5)), LAYERS * 2, strict=False):
        world.add(shape, layer, one_way=shape is terrain)
    hero = Sprite(mask, (0, -9), pivot="midbottom", body_mask=(2, 2, 6, 9))
    world.walk(hero, (1, 20), against=None, step=3)
    batch = Batch(
        [mask, ~mask], [(0, 0), (4, 4), (9, 1)], [0, 1, 0], angles=[0, 10, 90], flip_x=[1, 0, 1]
    )
    guide = world.navigator(hero, against=None, within=(-9, -9, 90, 40))
    return [mask, sprite, hero, terrain, vast, speck, world, batch, guide]


_ORIGINALS = _originals()


class _Forgery:
    """Pickles as the restore function, arguments and attributes that it is given."""

    def __init__(self, *reduced: Any) -> None:
        self.reduced = reduced

    def __reduce__(self) -> tuple[Any, ...]:
        return self.reduced


def seeds() -> list[bytes]:
    return [Random(seed).randbytes(24) for seed in range(200)]


def _changed(value: Any, values: Values) -> Any:
    """`value` with one change somewhere inside it."""
    if values.rarely():
        return values.pick((values.hostile(), values.pick(_ORIGINALS), Terrain, int))
    if isinstance(value, tuple | list) and value:
        items, index = list(value), values.below(len(value))
        if values.rarely():
            items[index : index + 1] = [items[index]] * values.pick((0, 2))
        else:
            items[index] = _changed(items[index], values)
        return tuple(items) if isinstance(value, tuple) else items
    if isinstance(value, bytes):
        return _changed_bytes(value, values)
    if isinstance(value, str):
        return values.pick(("round", "any", "center", *LAYERS))
    return values.pick((values.real, values.edge, values.side, values.mask, values.hostile))()


def _changed_bytes(data: bytes, values: Values) -> bytes:
    """The formats are made of 64-bit words, and a terrain's root is at the end."""
    words = len(data) // 8 + 1
    start = 8 * values.pick((values.below(words), max(words - 1 - values.below(16), 0), 0))
    match values.below(6):
        case 0:
            return data[: start + values.below(8)]
        case 1:
            return data + data[start : start + 40]
        case 2:  # a new root, with the same node in several quarters
            level, node = values.below(38), values.below(64)
            fields = level, *(node * values.flag() for _ in range(4))
            return data + b"".join(field.to_bytes(8, "little") for field in fields)
    word = values.pick((values.pick(_WORDS), values.below(64)))
    return data[:start] + word.to_bytes(8, "little", signed=True) + data[start + 8 :]


def _use(thing: Any) -> None:
    probe = Sprite(Mask.circle(9), (2, 1))
    repr(thing)
    if isinstance(thing, Mask):
        assert thing.count == thing.to_array().sum()
    elif isinstance(thing, Batch):
        thing.pairs(), thing.overlapping(probe), thing.sweep(probe, (9, 9)), thing.spread()
    elif isinstance(thing, Navigator):
        thing.nearest((3, 3)), thing.route((-9, 0), (70, 9)), thing.directions((3, 3), (70, 9))
    elif isinstance(thing, World):
        try:
            thing.pairs(), thing.at((3, 3)), thing.move(probe, (70, 9), against=None)
        except (TypeError, ValueError) as error:
            if "a rectangle on the layer" not in str(error):  # those are read at each call
                raise
    else:
        if bounds := thing.bounds:
            probe.position = bounds[:2]
            assert probe.overlaps(thing) == bool(probe.contact(thing))
        probe.sweep(thing, (70, -9)), probe.distance(thing), thing.raycast((-9, -9), (99, 80))
    if isinstance(thing, Sprite):
        ground = World()
        ground.add((-50, 0, 99, 9), one_way=True)
        with suppress(LimitError):  # it may stand at the edge of the world
            ground.walk(copy(thing), (1, 2), against=None)
            ground.bounce(thing, (1, 2), against=None)
    if isinstance(thing, Terrain):
        count = thing.count
        assert thing.fill(probe).count - thing.carve((0, 0, 70, 70)).count == thing.count - count


def check(data: bytes) -> None:
    values = Values(data)
    restore, arguments, *attributes = values.pick(_ORIGINALS).__reduce__()
    *head, state = arguments
    # What a pickle holds: a terrain's pixels, for one, turn into bytes on the way.
    state, attributes = pickle.loads(pickle.dumps((state, attributes)))
    for _ in range(1 + values.below(4)):
        if values.rarely():
            head = _changed(head, values)
        elif restore.__name__ in ("restore_world", "restore_navigator") and values.below(4):
            attributes[0] = _changed(attributes[0][0], values), None
        else:
            state = _changed(state, values)
    if not isinstance(head, list) or len(head) != len(arguments) - 1:
        return  # Python itself refuses that call
    try:
        saved = pickle.dumps(_Forgery(restore, (*head, state), *attributes))
    except TypeError:
        return  # a hostile value that cannot be pickled
    with patience():
        try:
            thing = pickle.loads(saved)
        except (FormatError, LimitError):
            return
        assert repr(pickle.loads(pickle.dumps(thing))) == repr(thing)
        with suppress(LimitError):
            _use(thing)
