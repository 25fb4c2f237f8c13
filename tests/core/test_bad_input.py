"""Every wrong argument gets the documented error, which names it, and changes nothing."""

import math
import pickle

import numpy as np
import pytest
from bad_input import BAD_NUMBERS, BAD_POINTS, BAD_SHAPES, refused

from hitmask import (
    Batch,
    Contact,
    Contacts,
    Error,
    Hit,
    Hits,
    LimitError,
    Mask,
    Move,
    Navigator,
    Sprite,
    Terrain,
    World,
)

DOT = Mask.rect(1, 1)
NAN, INF = math.nan, math.inf
MANY = np.zeros((10_000, 2))


class Game:
    def __init__(self):
        self.sprite, self.terrain = Sprite(Mask.circle(9), (1, 2)), Terrain.from_mask(DOT)
        self.batch, self.world = Batch(DOT, [(0, 0)]), World()
        self.world.add(self.sprite)
        self.world.add(self.terrain)

    def guide(self, **options):
        arguments = {"sprite": self.sprite, "against": None, "within": (0, 0, 20, 20)}
        return self.world.navigator(**arguments | options)

    def refuses(self, call, value, error, name):
        before = pickle.dumps(self.world)
        with refused(error, name):
            call(self, value)
        assert pickle.dumps(self.world) == before


MOVER_OPTIONS = {
    ("walk", "step"): [-1, 0.5],
    ("walk", "nudge"): [-1, 0.5],
    ("walk", "max_slope"): [-0.1, 90],
    ("walk", "dt"): [-0.001],
    ("walk", "gravity"): [],
    ("glide", "turn"): [],
    ("glide", "nudge"): [-1, 0.5],
    ("glide", "dt"): [-0.001],
    ("bounce", "dt"): [-0.001],
    ("bounce", "gravity"): [],
    ("bounce", "restitution"): [-0.1, 1.01],
    ("bounce", "friction"): [-0.1],
}


def mover(verb, name):
    return lambda g, v: getattr(g.world, verb)(g.sprite, (1, 1), **{"against": None, name: v})


def assign(name):
    return lambda game, value: setattr(game.sprite, name, value)


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("position", assign("position")),
        ("position", lambda g, v: g.sprite.__init__(DOT, v)),
        ("position", lambda g, v: Terrain.from_mask(DOT, v)),
        ("offset", lambda g, v: DOT.overlaps(DOT, v)),
        ("offset", lambda g, v: DOT.overlap_area(DOT, v)),
        ("offset", lambda g, v: DOT.first_overlap(DOT, v)),
        ("offset", lambda g, v: DOT.overlap_mask(DOT, v)),
        ("offset", lambda g, v: Mask.union([(DOT, v)])),
        ("points", lambda g, v: Mask.polygon([(0, 0), (1, 1), v])),
        ("point", lambda g, v: DOT.contains(v)),
        ("point", lambda g, v: g.sprite.contains(v)),
        ("point", lambda g, v: g.sprite.to_local(v)),
        ("point", lambda g, v: g.sprite.to_world(v)),
        ("point", lambda g, v: g.terrain.contains(v)),
        ("point", lambda g, v: g.world.at(v)),
        ("start", lambda g, v: g.sprite.raycast(v, (0, 0))),
        ("end", lambda g, v: g.terrain.raycast((0, 0), v)),
        ("end", lambda g, v: g.world.raycast((0, 0), v)),
        ("start", lambda g, v: g.world.raycast_all(v, (0, 0))),
        ("delta", lambda g, v: g.sprite.sweep(g.terrain, v)),
        ("delta", lambda g, v: g.world.sweep(g.sprite, v)),
        ("delta", lambda g, v: g.world.move(g.sprite, v, against=None)),
        ("delta", lambda g, v: g.world.walk(g.sprite, v, against=None)),
        ("delta", lambda g, v: g.world.glide(g.sprite, v, against=None, turn=9)),
        ("velocity", lambda g, v: g.world.bounce(g.sprite, v, against=None)),
        ("delta", lambda g, v: g.world.carry(g.sprite, v, riders=None, against=None)),
        ("point", lambda g, v: g.guide().nearest(v)),
        ("start", lambda g, v: g.guide().route(v, (0, 0))),
        ("goal", lambda g, v: g.guide().route((0, 0), v)),
        ("goal", lambda g, v: g.guide().directions([(0, 0)], v)),
    ],
)
def test_bad_points(name, call):
    for value, error in BAD_POINTS:
        Game().refuses(call, value, error, name)


@pytest.mark.parametrize(
    ("name", "call"),
    [
        *((name, assign(name)) for name in ("x", "y", "angle")),
        ("scale", lambda g, v: setattr(g.sprite, "scale", (1, v))),
        ("pivot", lambda g, v: setattr(g.sprite, "pivot", (1, v))),
        ("turn", lambda g, v: g.sprite.sweep(g.terrain, (0, 0), turn=v)),
        ("step", lambda g, v: g.world.move(g.sprite, (1, 1), against=None, step=v)),
        ("stick", lambda g, v: g.world.move(g.sprite, (1, 1), against=None, stick=v)),
        *((name, mover(verb, name)) for verb, name in MOVER_OPTIONS),
        ("threshold", lambda g, v: Mask.from_image(DOT.to_image(), threshold=v)),
        ("restitution", lambda g, v: g.batch.bounce(g.world, (1, 1), restitution=v)),
        ("friction", lambda g, v: g.batch.bounce(g.world, (1, 1), friction=v)),
        ("dt", lambda g, v: g.batch.bounce(g.world, (1, 1), dt=v)),
        ("gravity", lambda g, v: g.batch.bounce(g.world, (1, 1), gravity=(0, v))),
        ("turn", lambda g, v: g.world.carry(g.sprite, (1, 1), riders=None, against=None, turn=v)),
        ("body_mask", lambda g, v: setattr(g.sprite, "body_mask", (0, 0, v, 1))),
        ("width", lambda g, v: Mask.rect(v, 1)),
        ("diameter", lambda g, v: Mask.circle(v)),
        ("n", lambda g, v: DOT.grown(v)),
        ("n", lambda g, v: DOT.shrunk(v)),
    ],
)
def test_bad_numbers(name, call):
    for value, error in BAD_NUMBERS:
        if value is not None or name not in ("step", "nudge"):  # where it is the default
            Game().refuses(call, value, error, name)


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("other", lambda g, v: g.sprite.overlaps(v)),
        ("other", lambda g, v: g.sprite.contact(v)),
        ("other", lambda g, v: g.sprite.separation(v)),
        ("other", lambda g, v: g.sprite.distance(v)),
        ("other", lambda g, v: g.sprite.sweep(v, (1, 1))),
        ("shape", lambda g, v: g.terrain.fill(v)),
        ("shape", lambda g, v: g.terrain.carve(v)),
        ("shape", lambda g, v: g.world.add(v)),
        ("shape", lambda g, v: g.world.remove(v)),
        ("shape", lambda g, v: g.world.overlapping(v)),
        ("rect", lambda g, v: DOT.crop(v)),
        ("rect", lambda g, v: g.terrain.region(v)),
        ("rect", lambda g, v: g.terrain.islands(v)),
        ("within", lambda g, v: g.guide(within=v)),
    ],
)
def test_bad_shapes(name, call):
    for value, error in BAD_SHAPES:
        Game().refuses(call, value, error, name)
        assert value not in Game().world


@pytest.mark.parametrize("verb", ["hits", "glide", "bounce", "contacts", "overlapping", "sweep"])
def test_bad_others_of_a_batch(verb):
    def call(game, other, **options):
        ways = [] if verb in ("contacts", "overlapping") else [(1, 1)]
        getattr(game.batch, verb)(other, *ways, **options)

    name = "shape" if verb in ("overlapping", "sweep") else "other"
    for value, error in BAD_SHAPES:
        if not isinstance(value, World) and (value is not None or verb != "contacts"):
            Game().refuses(call, value, error, name)
    Game().refuses(lambda g, v: call(g, [g.sprite, g.terrain]), None, TypeError, "to a World")
    words = f"{name} must be a World"
    Game().refuses(lambda g, v: call(g, g.sprite, against=v), "default", ValueError, words)
    Game().refuses(lambda g, v: call(g, g.batch, against=v), "default", ValueError, words)
    Game().refuses(lambda g, v: call(g, g.world, against=v), "lava", ValueError, "no layer 'lava'")


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("starts", lambda g, v: g.sprite.raycasts(v, (0, 0))),
        ("ends", lambda g, v: g.terrain.raycasts((0, 0), v)),
        ("ends", lambda g, v: g.world.raycasts([(0, 0)] * 2, v)),
        ("deltas", lambda g, v: Batch(DOT, [(0, 0)] * 2).hits(g.world, v)),
        ("deltas", lambda g, v: Batch(DOT, [(0, 0)] * 2).hits(g.batch, v)),
        ("deltas", lambda g, v: Batch(DOT, [(0, 0)] * 2).sweep(g.world, v)),
        ("deltas", lambda g, v: Batch(DOT, [(0, 0)] * 2).glide(g.world, v)),
        ("velocities", lambda g, v: Batch(DOT, [(0, 0)] * 2).bounce(g.world, v)),
        ("positions", lambda g, v: g.guide().directions(v, (0, 0))),
    ],
)
def test_bad_arrays_of_pairs(name, call):
    for value, error in (NAN, ValueError), (-INF, ValueError), (2**32, LimitError):
        Game().refuses(call, [(0, 0), (0, value)], error, rf"{name}\[1\]")
        Game().refuses(call, (0, value), error, name)
    for value in 5, (1, 2, 3), [(0, 0), (1,)], np.zeros((3, 3)):
        Game().refuses(call, value, ValueError, name)
    for value in None, "xy", DOT, [(1j, 0)]:
        Game().refuses(call, value, TypeError, name)


@pytest.mark.parametrize("name", ["flip_x", "flip_y"])
def test_bad_flips(name):
    for value, error, words in [
        *((v, ValueError, r" must have shape \(2,\)") for v in ([], [True], [0] * 3, [[0, 1]] * 2)),
        *(([0, v], ValueError, r"\[1\] must be True or False") for v in (-1, 2, 256, 0.5, NAN)),
        *((v, TypeError, "") for v in (None, "no", [1j, 0], DOT)),
    ]:
        with refused(error, name + words):
            Batch(DOT, [(0, 0)] * 2, **{name: value})


def test_bad_layers_to_spread():
    def spread(game, options):
        game.world.spread(**{"layer": "default", "against": None} | options)

    game = Game()
    game.world.add(Sprite(game.sprite.mask))
    for name in "layer", "against":
        game.refuses(spread, {name: "lava"}, ValueError, "no layer 'lava'")
        game.refuses(spread, {name: 5}, TypeError, name)
    for value in None, ["default"]:
        game.refuses(spread, {"layer": value}, TypeError, "layer")


def test_a_spread_that_would_pass_the_edge_of_the_world_moves_no_one():
    game = Game()
    for x in 2**30 - 3, 2**30:
        game.world.add(Sprite(game.sprite.mask, (x, 0)))
    game.refuses(lambda g, v: g.world.spread(v, against=None), "default", LimitError, "position")


@pytest.mark.parametrize(("verb", "name"), MOVER_OPTIONS)
def test_a_movers_options_have_ranges(verb, name):
    for value in MOVER_OPTIONS[verb, name]:
        Game().refuses(mover(verb, name), value, ValueError, name)
    Game().refuses(mover(verb, "against"), "lava", ValueError, "no layer 'lava'")
    Game().refuses(mover(verb, "ignore"), DOT, TypeError, "ignore")


def test_bad_platforms_and_riders():
    def carry(game, options):
        arguments = {"platform": game.sprite, "delta": (1, 1), "riders": None, "against": None}
        game.world.carry(**arguments | options)

    game = Game()
    game.refuses(carry, {"platform": Sprite(DOT)}, ValueError, "platform must be on a layer of")
    game.refuses(carry, {"platform": game.terrain}, TypeError, "platform must be a hitmask.Sprite")
    game.refuses(carry, {"riders": 5}, TypeError, "riders")
    for name in "riders", "against":
        game.refuses(carry, {name: "lava"}, ValueError, "no layer 'lava'")


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("mask", None, TypeError),
        ("scale", 0, ValueError),
        ("scale", (1, -1), ValueError),
        ("scale", "2", TypeError),
        ("pivot", "centre", ValueError),
        ("snap", "ceil", ValueError),
        ("snap", 0, TypeError),
        ("cover", "all", ValueError),
        ("flip_x", "no", TypeError),
        ("flip_y", None, TypeError),
    ],
)
def test_bad_assignments(name, value, error):
    Game().refuses(assign(name), value, error, name)
    with pytest.raises(error, match=name):
        Sprite(**{"mask": DOT, name: value})


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda g: DOT.overlaps(DOT, (0.5, 0)), ValueError, "offset must be whole"),
        (lambda g: DOT.overlaps(g.sprite, (0, 0)), TypeError, "must be a hitmask.Mask"),
        (lambda g: DOT & Mask.rect(2, 1), ValueError, "one size"),
        (lambda g: DOT | 1, TypeError, "unsupported"),
        (lambda g: DOT.to_text(solid="##"), ValueError, "solid must be one character"),
        (lambda g: Mask.rect(-1, 1), ValueError, "width must not be negative"),
        (lambda g: Mask.from_image(DOT.to_image(), threshold=256), ValueError, "0 to 255"),
        (lambda g: Mask.from_array([[1, 1], [1]]), ValueError, "ragged"),
        (lambda g: Mask.from_array([[NAN]]), ValueError, "NaN"),
        (lambda g: Mask.from_array(np.ones((2, 2, 4))), ValueError, "from_image"),
        (lambda g: Mask.from_array([["#"]]), TypeError, "real numbers"),
        (
            lambda g: Mask.from_text("##\n#", blank="."),
            ValueError,
            "line 2 has 1 characters, not 2",
        ),
        (lambda g: Mask.from_text("#####", width=2), ValueError, "5 characters"),
        (lambda g: Mask.from_text(b"##"), TypeError, "text must be a string"),
        (lambda g: Mask.from_bits(b"\0", 9, 1), ValueError, "must hold 2 bytes"),
        (lambda g: Mask.from_bits("a", 1, 1), TypeError, "data must be bytes"),
        (lambda g: Mask.polygon([(0, 0), (1, 1)]), ValueError, "at least 3"),
        (lambda g: Mask.polygon([(0, 0), (1, 1), (-1, 0)]), ValueError, "negative"),
        (lambda g: Mask.union([(DOT, (0, -1))]), ValueError, "negative"),
        (lambda g: Mask.union([DOT]), TypeError, r"\(mask, offset\)"),
        (lambda g: g.sprite.distance(g.terrain, limit=NAN), ValueError, "limit"),
        (lambda g: World("a", "a"), ValueError, "'a' is named twice"),
        (lambda g: World(["a", "b"]), TypeError, "each layer must be a name"),
        (lambda g: World("a").add(g.sprite), ValueError, "no layer 'default'.*only 'a'"),
        (lambda g: g.world.add(g.sprite, "walls"), ValueError, "no layer 'walls'"),
        (lambda g: g.world.at((0, 0), against=["default", "x"]), ValueError, "no layer 'x'"),
        (lambda g: g.world.at((0, 0), against=3), TypeError, "against"),
        (lambda g: g.world.pairs(None, "default"), ValueError, "other_layer"),
        (lambda g: g.world.sweep(g.terrain, (0, 0)), TypeError, "must be a hitmask.Sprite"),
        (lambda g: g.world.raycast((0, 0), (1, 1), ignore=[g.sprite, 3]), TypeError, "ignore"),
        (lambda g: Batch(DOT, np.zeros((2, 3))), ValueError, r"\(n, 2\), not \(2, 3\)"),
        (lambda g: Batch(DOT, [(0, 0), (0, NAN)]), ValueError, r"positions\[1\]"),
        (lambda g: Batch(DOT, [(0, 0), (2**32, 0)]), LimitError, r"positions\[1\]"),
        (lambda g: Batch(DOT, [(0, 0)] * 2, [0, 1]), ValueError, r"index\[1\] is out of range"),
        (lambda g: Batch(DOT, [(0, 0)] * 2, [0, -1]), ValueError, r"index\[1\] is out of range"),
        (lambda g: Batch(DOT, [(0, 0)] * 2, [0, 2**64]), ValueError, r"index\[1\] is out of"),
        (lambda g: Batch(DOT, [(0, 0)] * 2, [0, NAN]), ValueError, r"index\[1\] must be whole"),
        (lambda g: Batch(DOT, [(0, 0)] * 2, [0]), ValueError, r"index must have shape \(2,\)"),
        (lambda g: Batch(DOT, [(0, 0)] * 2, angles=[0, INF]), ValueError, r"angles\[1\]"),
        (lambda g: Batch(DOT, [(0, 0)] * 2, scales=[1, 0]), ValueError, r"scales\[1\].*above zero"),
        (lambda g: Batch(DOT, [(0, 0)] * 2, scales=[1, NAN]), ValueError, r"scales\[1\].*finite"),
        (lambda g: Batch(DOT, [(0, 0)] * 2, scales=[1, 1e9]), LimitError, r"scales\[1\]"),
        (lambda g: Batch(DOT, [(0, 0)] * 2, scales=[1]), ValueError, "scales must have shape"),
        (lambda g: g.batch.contacts(against="default"), ValueError, "must be a World"),
        (lambda g: g.world.raycasts([(0, 0)] * 2, [(0, 0)] * 3), ValueError, "do not broadcast"),
        (lambda g: g.world.raycasts([[(0, 0)], [(NAN, 0)]], MANY[:3]), ValueError, r"s\[1, 0\]"),
        (lambda g: g.world.raycasts(MANY[:, None], MANY), LimitError, "50 million"),
        (lambda g: g.world.raycasts((0, 0), (1, 1), ignore=3), TypeError, "ignore"),
        (lambda g: bool(g.world.raycasts((0, 0), (1, 1))), TypeError, "hit.any"),
        (lambda g: Hits.__new__(Hits).hit, TypeError, "comes from"),
        (lambda g: Contacts.__new__(Contacts).area, TypeError, "comes from"),
        (lambda g: Batch([DOT, DOT], [(0, 0)]), ValueError, "index must say which"),
        (lambda g: Batch([g.sprite], [(0, 0)]), TypeError, "each of masks"),
        (lambda g: g.batch.pairs(g.world), TypeError, "other must be a hitmask.Batch"),
        (lambda g: g.batch.sweep(g.sprite, [(NAN, 0)]), ValueError, r"deltas\[0\]"),
        (lambda g: g.batch.sweep(g.sprite, [(0, 0)] * 2), ValueError, "deltas must have shape"),
        (lambda g: g.batch.glide(g.world, [(0, 0)] * 2), ValueError, "deltas must have shape"),
        (lambda g: Batch(DOT, MANY, scales=1e9), LimitError, r"scales\[0\]"),
        (lambda g: g.guide(sprite=DOT), TypeError, "sprite must be a hitmask.Sprite"),
        (lambda g: g.guide(against=["default", "lava"]), ValueError, "no layer 'lava'"),
        (lambda g: g.guide(against=3), TypeError, "against"),
        (lambda g: g.guide().directions([[(0, 0)], [(NAN, 0)]], (0, 0)), ValueError, r"s\[1, 0\]"),
    ],
)
def test_other_mistakes(call, error, words):
    Game().refuses(lambda game, _: call(game), None, error, words)


@pytest.mark.parametrize("kind", [Mask, Contact, Contacts, Hit, Hits, Move, Navigator])
def test_a_direct_call_says_where_one_comes_from(kind):
    with pytest.raises(TypeError, match=f"a {kind.__name__} "):
        kind()


def test_limit_errors_are_value_errors():
    assert issubclass(LimitError, Error)
    assert issubclass(LimitError, ValueError)


@pytest.mark.parametrize(
    ("verb", "name"),
    [("walk", "push"), ("glide", "push"), *((v, "sense") for v in ("walk", "glide", "bounce"))],
)
def test_bad_layers_to_push_or_sense(verb, name):
    Game().refuses(mover(verb, name), ["default", "crates"], ValueError, "no layer 'crates'")
    for value in None, 5:
        Game().refuses(mover(verb, name), value, TypeError, name)


@pytest.mark.parametrize("verb", ["walk", "bounce"])
def test_a_motion_too_large_to_work_out(verb):
    Game().refuses(mover(verb, "gravity"), 1e300, LimitError, "position \\+ ")
    with refused(LimitError, "velocity, dt or gravity"):
        getattr(World(), verb)(Sprite(DOT), (1e300, 0), against=None, dt=1e-300)


def test_an_unknown_pivot_is_told_the_names():
    Game().refuses(assign("pivot"), "bottom", ValueError, "midbottom, bottomright, not 'bottom'")
