"""The ways in which Python breaks extensions. None may crash, or give a wrong answer."""

import gc
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import child
import numpy as np
import pytest

from hitmask import Batch, Contact, Hit, Mask, Move, Sprite, Terrain, World, _core

BLOCK = Mask.rect(4, 4)


class Sly:
    """A number that does something when it is read."""

    def __init__(self, value, deed):
        self.value, self.deed = value, deed

    def __float__(self):
        self.deed()
        return float(self.value)


def crowded_world(count=40):
    world = World()
    for _ in range(count):
        world.add(Sprite(BLOCK, (10, 0)))
    return world


def test_a_sprite_that_skips_init_says_so():
    class Lazy(Sprite):
        def __init__(self):
            self.x, self.angle = 3, 10

    lazy, ready = Lazy(), Sprite(BLOCK)
    for call in (ready.overlaps, ready.contact, World().add, Terrain().fill, pickle.dumps):
        with pytest.raises(TypeError, match=r"this Lazy has no mask: call hitmask.Sprite.__init__"):
            call(lazy)
    assert not hasattr(lazy, "mask")
    assert repr(lazy) == "<Lazy with no mask>"
    lazy.mask = BLOCK
    assert lazy.overlaps(ready)


def test_other_types_that_skip_init_are_empty():
    assert Mask.__new__(Mask).size == (0, 0)
    assert Terrain.__new__(Terrain).count == 0
    assert World.__new__(World).pairs("default") == []
    assert Move.__new__(Move).hits == ()
    for kind in (Contact, Hit):
        with pytest.raises(TypeError, match="comes from"):
            _ = kind.__new__(kind).point


def test_init_again_starts_afresh():
    world = crowded_world()
    sprite = next(iter(world))
    sprite.__init__(BLOCK, (50, 50))
    assert world.at((51, 51)) == [sprite]
    world.__init__("other")
    sprite.x = 0
    assert (len(world), world.layers) == (0, ("other",))


@pytest.mark.parametrize(
    "call",
    [
        lambda world, x: world.at((x, 1)),
        lambda world, x: world.overlapping((x, 0, 4, 4)),
        lambda world, x: world.raycast((0, 1), (x, 1)),
        lambda world, x: world.raycast((0, 1), (11, 1), ignore=(x, 0, 1, 1)),
        lambda world, x: world.sweep(Sprite(BLOCK), (x, 0)),
        lambda world, x: world.move(Sprite(BLOCK), (x, 0), against=None).hits,
        lambda world, x: world.walk(Sprite(BLOCK), (x, 0), against=None).wall,
        lambda world, x: (
            world.glide(Sprite(BLOCK), (11, 0), against=None, ignore=(x, 0, 1, 1)).hits
        ),
        lambda world, x: world.bounce(Sprite(BLOCK), (11, 0), against=None, friction=x).hits,
        lambda world, x: Batch(BLOCK, [(0, 0)]).bounce(world, (11, 0), friction=x)[0][0, 0] < 11,
    ],
)
def test_an_argument_may_empty_the_world_as_it_is_read(call):
    world = crowded_world()
    assert call(world, 11)
    assert not call(world, Sly(11, world.__init__))


def test_a_followed_rectangle_may_empty_the_world_as_it_is_read():
    world = crowded_world()
    rects = [[x, 9, 1, 1] for x in range(9)]
    for rect in rects:
        world.add(rect)
    rects[4][0] = Sly(4, lambda: [world.remove(shape) for shape in world])
    assert world.walk(Sprite(BLOCK), (11, 20), against=None).hits == ()
    assert len(world) == 0


def test_an_argument_may_empty_its_own_list_or_change_the_sprite():
    sprite, pair = Sprite(BLOCK), []
    pair += [Sly(1, pair.clear), 2]
    sprite.position = pair
    sprite.angle = Sly(90, lambda: setattr(sprite, "mask", Mask.rect(9, 1)))
    assert sprite.bounds == (1, -7, 1, 9)


def test_a_finalizer_may_empty_the_world_while_a_result_is_built():
    class Bomb:
        def __init__(self):
            self.cycle = self

        def __del__(self):
            for shape in world:
                world.remove(shape)

    thresholds = gc.get_threshold()
    try:
        for delay in range(1, 12):
            world = crowded_world()
            gc.collect(0)
            gc.set_threshold(delay + 1)
            Bomb()
            pairs = world.pairs()
            gc.collect(0)
            assert len(pairs) in (0, 780)
            assert all(a.overlaps(b) for a, b in pairs)
    finally:
        gc.set_threshold(*thresholds)


def test_the_collector_does_not_run_while_pairs_are_listed():
    world, runs = crowded_world(200), []
    gc.collect()
    gc.callbacks.append(lambda *_: runs.append(None))
    try:
        world.pairs()
    finally:
        gc.callbacks.pop()
    assert len(runs) <= 2  # one may start and stop once it is over
    assert gc.isenabled()


@pytest.mark.skipif(sys.platform == "emscripten", reason="Python nests deeper than its stack there")
def test_a_long_chain_of_sprites_is_freed_without_recursion():
    sprite = None
    for _ in range(200_000):
        sprite = Sprite(BLOCK, data=sprite)
    assert sprite.data.data.mask is BLOCK
    del sprite


def test_threads_can_share_everything():
    world, terrain = crowded_world(), Terrain.from_mask(Mask.circle(300))
    positions = np.random.default_rng(0).uniform(0, 300, (3000, 2))
    batch, spinner = Batch(BLOCK, positions, angles=positions[:, 0]), Sprite(Mask.circle(90))
    expected, shoves = batch.pairs(), batch.spread()

    def query():
        for _ in range(15):
            assert np.array_equal(batch.pairs(), expected)
            assert batch.overlapping(spinner).size < batch.overlapping(terrain).size
            assert len(Batch(BLOCK, positions).sweep(terrain, (9, 9))) == 3000
        assert np.array_equal(batch.spread(), shoves)
        assert np.array_equal(batch.hits(batch, (0, 0)).hit.nonzero()[0], np.unique(expected))
        assert np.isfinite(batch.glide(world, (9, 9))).all()
        assert batch.overlapping(world).size < 99

    def change():
        for step in range(1500):
            spinner.angle, positions[:] = step % 9, positions[::-1]
            (terrain.carve if step % 2 else terrain.fill)(spinner)
            world.add(sprite := Sprite(BLOCK, (10, 0)))
            assert sprite in world.at((11, 1))
            world.remove(sprite)

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            for job in [pool.submit(work) for work in (query, change, query, change)]:
                job.result()
    finally:
        sys.setswitchinterval(interval)
    assert len(world) == 40


# Each would run for many seconds.
ENDLESS = [
    "Batch(stripes, np.indices((500, 500)).reshape(2, -1).T % (500, 1), angles=1e-9).pairs(odd)",
    "fork.sweep(rail, (10**9, 0))",
    "world.move(fork, (10**9, 0), against=None)",
    *(f"world.{verb}(fork, (10**9, 0), against=None)" for verb in ("walk", "glide", "bounce")),
    "Batch(fork.mask, [(0, 0)] * 2000).hits(rail, (10**9, 0))",
    "Batch(fork.mask, [(0, 0)] * 2000).bounce(world, (10**9, 0))",
    "Batch(fork.mask, [(0, 0)] * 2000).glide(world, (10**9, 0))",
    "Batch(fork.mask, [(0, 0)] * 2000).sweep(world, (10**9, 0))",
    "Batch(stripes, np.zeros((50_000, 2)), angles=1e-9).overlapping(odd)",
    "Batch(tall, np.indices((50_000, 2)).reshape(2, -1).T * (20, 1)).spread()",
    "heap.spread('default', against=None)",
    "Sprite(stripes).raycasts((0, 0.5), np.broadcast_to((899, 1.5), (10**6, 2))).normal",
    "odd.contacts(Sprite(stripes, (0, 1))).normal",
    "world.glide(spinner, (0, 0), against=None, turn=1e8)",
    "lifts.carry(lift, (10**9, 0), riders=None, against=None)",
    "Sprite(Mask.rect(900, 1), pivot=(-99, 0)).sweep((0, 0, 1, 1), (0, 0), turn=2e6)",
    "Sprite(Mask.circle(16000), angle=9, cover='any', scale=1.7).footprint()",
    "Mask.circle(16000).grown(8000)",
]


def test_ctrl_c_ends_a_long_call():
    child.run(f"""
        stripes = Mask.from_array(np.indices((200, 900))[0] % 2)
        odd = Batch(stripes, [(x % 500, 1) for x in range(50_000)])
        fork, rail, world = Sprite(Mask.from_text("# #", width=1)), (0, 1, 10**9, 1), World()
        world.add(rail)
        lifts, lift, rider = World(), Sprite(stripes), Sprite(stripes, (0, -199))
        spinner = Sprite(Mask.circle(20), (50, -11), pivot='center')
        lifts.add(lift)
        lifts.add(rider)
        heap, tall = World(), Mask.from_array(np.indices((8000, 900), np.int16)[0] % 2)
        for x in range(30_000):
            heap.add(Sprite(tall, (10 * x, x % 2)))
        for expression in {ENDLESS}:
            with pytest.raises(KeyboardInterrupt):
                press_ctrl_c(after=0.4)
                eval(compile(expression, "", "eval"))
                pytest.fail(f"not interrupted: {{expression}}")
        assert (fork.position, lift.position, rider.position) == ((0, 0), (0, 0), (0, -199))
        assert all(sprite.position == (10 * x, x % 2) for x, sprite in enumerate(heap))
    """)


def test_ctrl_c_ends_the_way_out():
    """On a chequerboard every offset is blocked, and each test first reads 500 huge masks."""
    child.run("""
        corners = [(x, y) for x in (0, 3000) for y in (0, 3000)]
        giant = Sprite(Mask.union([(Mask.rect(2, 2), corner) for corner in corners]))
        world = World("decoys", "board")
        for _ in range(500):
            world.add(Sprite(giant.mask, (-1500, 1200)), "decoys")
        board = Mask.from_array(np.indices((2100, 2100), np.int16).sum(0) % 2)
        world.add(Sprite(board, (-1050, -1050)), "board")
        with pytest.raises(KeyboardInterrupt):
            press_ctrl_c(after=0.2)
            world.move(giant, (5, 0), against=None)
        assert giant.position == (0, 0)
    """)


def imported(code, **environment):
    command = [sys.executable, "-c", f"import sys, hitmask; print({code})"]
    return subprocess.run(
        command, capture_output=True, text=True, env=os.environ | environment, check=False
    )


def test_importing_loads_no_other_library():
    found = imported("{'numpy', 'PIL', 'pygame', 'arcade', 'blessed'} & set(sys.modules)")
    assert found.stdout == "set()\n"


def test_the_kernel_can_be_chosen():
    assert imported("hitmask.kernel", HITMASK_KERNEL="").stdout.strip() == _core.kernels[0]
    assert imported("hitmask.kernel", HITMASK_KERNEL="portable").stdout == "portable\n"
    assert "HITMASK_KERNEL must be one of" in imported(1, HITMASK_KERNEL="mmx").stderr


def test_threads_can_be_limited():
    most = "hitmask._core.most_threads()"
    assert imported(most, HITMASK_THREADS="1").stdout == "1\n"
    assert imported(most, HITMASK_THREADS="999").stdout == imported(most, HITMASK_THREADS="").stdout
    for setting in "0", "-1", "two", "1.5":
        assert (
            "HITMASK_THREADS must be a whole number" in imported(1, HITMASK_THREADS=setting).stderr
        )


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="cannot pin a process")
def test_threads_follow_the_cpus_that_the_process_may_use():
    child.run("""
        import os
        from hitmask._core import most_threads
        cpus = os.sched_getaffinity(0)
        assert most_threads() == min(len(cpus), 8, int(os.environ.get("HITMASK_THREADS") or 8))
        os.sched_setaffinity(0, [min(cpus)])
        assert most_threads() == 1
    """)
