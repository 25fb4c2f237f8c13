"""Each limit from both sides, under a cap on memory."""

import child
import pytest

pytestmark = [child.can_cap_memory, pytest.mark.heavy]

SET_UP = """
dot, edge = Mask.rect(1, 1), 2**30
line, ball = Mask.rect(65536, 1), Sprite(Mask.circle(8))
def ground(*rect):
    terrain = Terrain()
    terrain.fill(rect)
    return terrain
"""

# An expression in n, and the greatest n that is allowed.
LIMITS = {
    "sides": [
        ("Mask.rect(n, 1)", 65536),
        ("Mask.rect(1, n)", 65536),
        ("Mask.from_array(np.ones((n, 1)))", 65536),
        ("Mask.from_image(np.ones((1, n, 4), np.uint8))", 65536),
        ("Mask.from_text('#' * n)", 65536),
        ("Mask.from_bits(bytes(n), 8, n)", 65536),
        ("Mask.polygon([(0, 0), (n, 0), (0, 1)])", 65536),
        ("Mask.union([(dot, (n, 0))])", 65535),
        ("Mask.rect(n, 1).grown(1)", 65534),
        ("dot.crop((0, 0, 1, n))", 65536),
        ("Sprite(dot, scale=(n, 1)).footprint()", 65536),
        ("Sprite(line, scale=(1 + n / 65536, 1), angle=90).bounds", 0),
        ("Terrain().region((0, 0, n, 1))", 65536),
        ("ground(0, 0, n, 1).islands((0, 0, 10**6, 9))", 65536),
        ("World().move(ball, (1, 1), against=None, step=n)", 65536),
        ("World().move(ball, (1, 1), against=None, stick=n)", 65536),
    ],
    "areas": [
        ("Mask.rect(65536, n)", 16384),
        ("Mask.circle(n)", 32768),
        ("Sprite(dot, scale=n).overlaps(ball)", 32768),
        ("Sprite(line, angle=n).overlaps(ball)", 14),
        ("Batch(line, [(0, 0)], angles=n)", 14),
    ],
    "coordinates": [
        ("Sprite(line, (n, -n)).contact(Sprite(line, (n, -n))).point", 2**30),
        ("dot.overlaps(dot, (-n, n))", 2**30),
        ("ball.sweep(ball, (n, -n))", 2**30),
        ("ball.raycast((-n, n), (n, -n))", 2**30),
        ("World().move(Sprite(dot), (n, 0), against=None)", 2**30),
        ("ground(-n, 0, 1, 1)", 2**30),
        ("ground(0, 0, n, n)", 2**30),
        ("Batch(line, [(n, n), (-n, -n)]).pairs()", 2**30),
        ("Sprite(dot, (edge, edge), pivot=(-n, -n)).bounds", 2**28 - 1),
    ],
    "results": [
        ("Batch(dot, np.zeros((n, 2))).pairs()", 10_000),
        ("Sprite(dot, pivot=(-999, 0)).sweep((9999, 0, 1, 1), (0, 0), turn=n)", 2_864_787),
    ],
}


@pytest.mark.parametrize("kind", LIMITS)
def test_a_limit_can_be_reached_and_not_passed(kind):
    child.run(f"""{SET_UP}
cap_memory(1900)
for expression, most in {LIMITS[kind]}:
    eval(expression, globals() | dict(n=most))
    for past in (most + 1, 1000 * (most + 1) + 45):
        if past < 10**8 or "np." not in expression:
            with pytest.raises(LimitError):
                eval(expression, globals() | dict(n=past))
                pytest.fail(f"{{expression}} allows {{past}}")
""")


def test_a_hundred_thousand_sprites_on_one_spot_are_refused():
    child.run("""
        cap_memory(1900)
        with pytest.raises(LimitError, match="50 million"):
            Batch(Mask.rect(8, 8), np.zeros((100_000, 2))).pairs()
        world, mask = World(), Mask.rect(8, 8)
        for _ in range(100_000):
            world.add(Sprite(mask))
        with pytest.raises(LimitError, match="50 million"):
            world.pairs()
        assert len(world.at((0, 0))) == 100_000
    """)


def test_other_results_past_the_limit_are_refused():
    child.run("""
        cap_memory(200)
        sprite = Sprite(Mask.rect(10_000, 5001))
        with pytest.raises(LimitError, match="50 million"):
            sprite.contact(sprite).pixels()
        with pytest.raises(LimitError, match="50 million"):
            Batch(sprite.mask, np.broadcast_to((0, 0), (50_000_001, 2)))
    """)


def test_running_out_of_memory_loses_nothing():
    child.run("""
        large = Mask.circle(20_000)
        giant, terrain = Sprite(large, angle=1), Terrain.from_mask(Mask.circle(99))
        crowd, count = Batch(large, np.zeros((9000, 2))), terrain.count
        noise = Sprite(Mask.from_array(np.random.default_rng(0).random((999, 999)) < 0.5), scale=20)
        whole = Sprite(large)
        cap_memory(20)
        for call in (large.__invert__, large.to_bits, large.to_array, giant.footprint, crowd.pairs,
                     lambda: terrain.fill(noise), lambda: whole.contact(whole).area):
            with pytest.raises(MemoryError):
                call()
        assert terrain.count == count
        assert giant.contains((9000, 9000))
    """)


def test_spinning_sprites_do_not_grow_memory():
    child.run("""
        sprites = [Sprite(Mask.circle(8), pivot="center") for _ in range(1000)]
        for frame in range(10_000):
            for sprite in sprites:
                sprite.angle = frame * 0.37
                sprite.overlaps(sprites[0])
            if frame == 100:
                early = megabytes()
        assert megabytes() < early + 1
    """)


def test_a_million_calls_of_each_hot_function_leak_nothing():
    child.run("""
        import sys
        mask, world, terrain = Mask.circle(8), World(), Terrain.from_mask(Mask.rect(99, 9), (0, 20))
        a, b, near = Sprite(mask), Sprite(mask, (4, 4)), (4, 4)
        world.add(b), world.add(terrain)
        batch = Batch(mask, [(0, 0), near])

        def turn():
            a.angle, a.mask, a.position = 30 - a.angle, mask, (0, 0)

        def refused():
            try:
                a.position = (0, None)
            except TypeError:
                pass

        crate, lift, wall = Sprite(Mask.rect(4, 4), (60, 16)), Sprite(mask, (80, 0)), [50, 0, 2, 2]
        hero = Sprite(mask, body_mask=(0, 4, 8, 4))
        yard = World("solid", "things")
        yard.add(terrain, "solid"), yard.add(lift, "solid"), yard.add(wall, "solid")
        yard.add(crate, "things")

        def mover(verb, **options):
            def call():
                hero.position, crate.x, wall[1] = (51, 12), 60, 1 - wall[1]
                move = getattr(yard, verb)(hero, (2, 1), against="solid", **options)
                return move.hits, move.floor, move.sensed
            return call

        def carry():
            crate.position = 82, lift.y - 4
            yard.carry(lift, (0, -1 - 2 * lift.y), riders="things", against="solid")

        def spread():
            crate.position, box.position = (60, 16), (61, 16)
            yard.add(box, "things"), yard.spread("things", against="solid"), yard.remove(box)

        box, way, heap = Sprite(crate.mask), np.array([0.0, 30]), np.zeros((16, 2))
        # These take longer, and would leak more at a time.
        array_calls = [
            spread, batch.spread, lambda: Batch(mask, heap, flip_x=True),
            lambda: batch.glide(yard, way), lambda: batch.hits(batch, way).other,
            lambda: batch.sweep(yard, way), lambda: batch.overlapping(yard),
        ]
        calls = [
            mover("walk", push="things"), mover("glide", sense="things"), carry,
            mover("bounce", gravity=0.5), lambda: yard.raycast_all((0, 0), (9, 30)),
            turn, refused, lambda: mask.overlaps(mask, near), lambda: mask.overlap_area(mask, near),
            lambda: a.overlaps(b), lambda: a.contact(b).point, lambda: a.separation(b),
            lambda: a.sweep(terrain, (0, 30)).point, lambda: terrain.raycast((1, 1), (1, 30)),
            lambda: (world.add(a), world.pairs(), world.remove(a)), lambda: world.at((8, 8)),
            lambda: world.overlapping(a), lambda: world.move(b, (0, 30), against=None).hits,
            lambda: terrain.fill(near * 2), batch.pairs,
        ]
        for number, call in enumerate(calls + array_calls):
            call()
            held = mask, a, b, near, terrain, crate, lift, wall, hero, batch, box, way
            before = megabytes(), [sys.getrefcount(x) for x in held]
            for _ in range(1_000_000 if call in calls else 10_000):
                call()
            assert megabytes() < before[0] + 1, number
            assert [sys.getrefcount(x) for x in held] == before[1], number
    """)
