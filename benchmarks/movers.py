"""`walk`, `glide` and `bounce`, beside our own `move`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from time import perf_counter

from art import Gallery
from motion import hills
from race import Budget, Row, best_times

from hitmask import Mask, Move, Sprite, Terrain, World

FRAMES, DELTA = 400, (4, 3)


def rows(gallery: Gallery) -> Iterator[Row | Budget]:
    yield from on_hills([art.ours for art in gallery.at(32)[::8] if art.ours.count])
    yield crowd()


def on_hills(masks: list[Mask]) -> Iterator[Budget]:
    """Every call has the same delta, which presses the sprite to the ground and up the hills."""
    world = World()
    world.add(Terrain.from_mask(hills()))

    def job(call: Callable[[Sprite], Move]) -> Callable[[], None]:
        def run() -> None:
            for mask in masks:
                sprite = Sprite(mask, (50, 270))
                for _ in range(FRAMES):
                    call(sprite)
                assert sprite.x > 200

        return run

    calls = {
        "move": lambda sprite: world.move(sprite, DELTA, against="default", step=2),
        "walk": lambda sprite: world.walk(sprite, DELTA, against="default", max_slope=60),
        "glide": lambda sprite: world.glide(sprite, DELTA, against="default"),
        "bounce": lambda sprite: world.bounce(sprite, DELTA, against="default", restitution=0.5),
    }
    times = dict(zip(calls, best_times(*map(job, calls.values())), strict=True))
    for verb in "walk", "glide", "bounce":
        yield Budget(f"World.{verb} on hills, over move", times[verb] / times["move"], 3)


def crowd() -> Row:
    """1,000 discs are spawned on one spot, and each is moved once."""

    def seconds(verb: Callable[..., Move]) -> float:
        world, disc = World(), Mask.circle(16)
        for _ in range(1000):
            world.add(Sprite(disc))
        start = perf_counter()
        for sprite in world:
            verb(world, sprite, (1, 1), against=None)
        return perf_counter() - start

    ours = min(seconds(World.walk) for _ in range(5))
    return Row(
        "walk 1,000 on one spot, against move", ours, seconds(World.move), 100, against_self=True
    )
