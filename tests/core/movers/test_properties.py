"""What holds for walk, glide, bounce and move alike, in random scenes."""

import copy
import math
import pickle

import corpus
import numpy as np
import pytest
import reference
from chance import world_of
from stages import BODIES, Stage

from hitmask import Mask, Sprite, Terrain, World

each_verb = pytest.mark.parametrize("verb", ["walk", "glide", "bounce", "move"])


def options_for(chance, verb):
    if verb == "walk":
        slope = chance.choice((0, 20, 50, 50, 85))
        return {
            "step": chance.choice((0, 2, 6, None)),
            "max_slope": slope,
            "nudge": chance.randint(0, 4),
        }
    if verb == "move":
        return {"step": chance.choice((0, 2)), "stick": chance.choice((0, 3))}
    if verb == "glide":
        return {"turn": chance.choice((0, 0, chance.uniform(-30, 30)))}
    return {"restitution": chance.choice((0, 0.6, 1)), "friction": chance.choice((0, 0.3))}


def facts(move):
    hits = *move.hits, move.floor, move.wall, move.ceiling
    described = [hit and (hit.point, hit.normal, hit.position, hit.fraction) for hit in hits]
    return move.position, move.velocity, move.stuck, described


@each_verb
def test_free_stays_free_and_speed_never_grows(chance, verb):
    for _ in range(60):
        solids = [chance.shape(14, 20) for _ in range(5)]
        floors = [chance.shape(14, 20)[0] for _ in range(chance.randint(0, 2))]
        world = world_of(*(shape for shape, _ in solids), one_way=floors)
        solid = set().union(*(pixels for _, pixels in solids))
        sprite = chance.sprite(5, 15)
        for _ in range(20):
            delta = chance.point(chance.choice((2, 6, 30)))
            angle, was_inside = sprite.angle, reference.footprint(sprite) & solid
            move = getattr(world, verb)(sprite, delta, against=None, **options_for(chance, verb))
            if move.stuck:
                assert was_inside
                assert sprite.angle == angle
            else:
                assert not reference.footprint(sprite) & solid
            assert move.position == sprite.position
            assert math.hypot(*move.velocity) <= math.hypot(*delta)
            touches = move.floor, move.wall, move.ceiling
            assert (move.on_floor, move.on_wall, move.on_ceiling) == tuple(map(bool, touches))
            for hit in filter(None, (*move.hits, *touches)):
                assert hit.other in world.at(hit.point)
                assert math.hypot(*hit.normal) == pytest.approx(1)
                assert 0 <= hit.fraction <= 1
            if move.stuck or max(map(abs, sprite.position)) > 30:
                sprite.position = chance.point(15)


@each_verb
def test_in_the_open_it_goes_the_whole_way(chance, verb):
    world = world_of((10**6, 0, 5, 5))
    for _ in range(300):
        sprite, delta = chance.sprite(5, 3), (chance.uniform(-9, 9), chance.point(40)[1])
        expected = sprite.x + delta[0], sprite.y + delta[1]
        move = getattr(world, verb)(sprite, delta, against=None)
        assert (move.position, move.velocity, move.hits) == (expected, delta, ())


def stays_in_a_cell(chance, verb, mask, frames):
    """The cell is an outline one pixel thick, whose pixels mostly touch only at their corners."""
    reach = max(mask.size) + 20
    turns = sorted(i * math.tau / 7 + chance.uniform(0, 0.5) for i in range(7))
    room = Mask.polygon([(reach * (1 + math.cos(a)), reach * (1 + math.sin(a))) for a in turns])
    outline = room.grown(1) - Mask.union([(room, (1, 1))]).crop(
        (0, 0, room.width + 2, room.height + 2)
    )
    world = world_of(Terrain.from_mask(outline, (-1 - reach, -1 - reach)))
    inside = Sprite(room, (-reach, -reach))
    sprite = Sprite(mask, pivot="center", snap=chance.choice(("floor", "trunc", "round")))
    for _ in range(frames):
        delta = chance.point(chance.choice((5, 60)))
        move = getattr(world, verb)(sprite, delta, against=None, **options_for(chance, verb))
        assert not move.stuck
        assert sprite.overlaps(inside)
        assert world.overlapping(sprite) == []


@each_verb
def test_nothing_leaves_a_closed_outline(chance, verb):
    for mask in *BODIES.values(), Mask.rect(1, 1), Mask.rect(2, 9), Mask.circle(70):
        stays_in_a_cell(chance, verb, mask, 500)


@corpus.needed
@each_verb
def test_no_real_sprite_leaves_a_closed_outline(chance, verb):
    for path in sorted((corpus.ROOT / "sprites").glob("*.png")):
        mask = Mask.from_image(path)
        small = Sprite(mask, scale=24 / max(mask.size), cover="any").footprint()[0]
        stays_in_a_cell(chance, verb, small, 60)


@each_verb
def test_a_mirrored_scene_gives_the_mirrored_path(chance, verb):
    """Rounding is the same either side of zero, so under that snap it costs no pixel."""
    all_flips = [(1, 1), (-1, 1)] + [(1, -1), (-1, -1)] * (verb in ("glide", "bounce"))
    for _ in range(40):
        shapes = [(chance.mask(40), chance.pair(60)) for _ in range(4)]
        for _ in range(8):
            corners = [(chance.uniform(0, 70), chance.uniform(0, 70)) for _ in range(3)]
            shapes.append((Mask.polygon(corners), chance.pair(80)))
        mask, options = chance.choice([*BODIES.values()]), options_for(chance, verb)
        options.pop("turn", None)
        deltas = [(chance.uniform(-9, 9), chance.uniform(-9, 9)) for _ in range(60)]
        paths = []
        for flips in all_flips:
            stage = Stage(flips, snap="round")
            sprite = stage.sprite(mask, (0, 0))
            for shape in shapes:
                stage.terrain(*shape).carve(sprite)
            moves = [stage.call(verb, sprite, delta, **options) for delta in deltas]
            paths.append([(*stage.vector(move.position), *velocity) for move, velocity in moves])
        for path in paths[1:]:
            assert np.array_equal(path, paths[0])


@each_verb
def test_a_body_that_keeps_changing_never_leaves_a_closed_outline(chance, verb):
    """A block is assigned about too, and the cell is often too small."""
    stuck = 0
    for _ in range(12):
        room = chance.choice((Mask.circle(chance.randint(20, 70)), Mask.rect(50, 24)))
        inside, outline = Sprite(room, pivot="center"), Terrain()
        outline.fill(Sprite(room.grown(1), pivot="center"))
        outline.carve(inside)
        block = Sprite(Mask.rect(14, 14), (99, 99), pivot="center")
        world = world_of(outline, block)
        pivot = chance.choice(("center", "center", "midbottom", None))
        sprite = Sprite(Mask.rect(4, 4), pivot=pivot)
        for _ in range(200):
            delta = chance.point(chance.choice((2, 9)))
            move = getattr(world, verb)(sprite, delta, against=None, **options_for(chance, verb))
            assert move.stuck or (sprite.overlaps(inside) and not world.overlapping(sprite))
            stuck += move.stuck
            sprite.mask = Mask.rect(chance.randint(3, 30), chance.randint(3, 30))
            sprite.angle, block.position = chance.angle(), chance.point(30)
        world.remove(block)
        sprite.mask = Mask.rect(4, 4)
        assert not getattr(world, verb)(sprite, (0, 0), against=None).stuck
        assert sprite.overlaps(inside)
    assert 0 < stuck < 1200


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
@each_verb
def test_a_copy_replays_the_same(chance, verb, duplicate):
    """The sprite is animated, and its one-way floors move."""

    def play(world, sprite, planks, inputs):
        moves = []
        for delta, options, mask, rise in inputs:
            sprite.mask = mask
            for plank in planks:
                plank.y -= rise
            moves.append(facts(getattr(world, verb)(sprite, delta, against=None, **options)))
        return moves

    for _ in range(8):
        gone = [chance.sprite() for _ in range(3)]
        planks = [Sprite(Mask.rect(200, 2), (-100, y)) for y in range(-60, 200, 21)]
        world = world_of(*gone, *(chance.shape(14, 30)[0] for _ in range(6)), one_way=planks)
        for shape in gone:
            world.remove(shape)
        sprite = Sprite(Mask.rect(6, 12), chance.point(15))
        world.add(sprite)
        for _ in range(6):
            inputs = [
                (
                    (chance.uniform(-4, 4), chance.uniform(-1, 6)),
                    options_for(chance, verb),
                    Mask.rect(chance.randint(4, 9), chance.randint(9, 16)),
                    chance.randint(-2, 2),
                )
                for _ in range(8)
            ]
            saved = duplicate((world, sprite, planks))
            assert play(world, sprite, planks, inputs) == play(*saved, inputs)


@each_verb
def test_a_move_keeps_what_it_touched(verb):
    world, hero, ground = World(), Sprite(BODIES["box"], (0, -16)), Terrain()
    for rect in (-20, 0, 50, 5), (8, -30, 5, 30), (-20, -20, 50, 4):
        ground.fill(rect)
    world.add(ground)
    move, again = (getattr(world, verb)(hero, (0, 0), against=None) for _ in range(2))
    expected = facts(again)
    twin_world, twin = copy.deepcopy((world, move))
    ground.carve(ground)
    hero.x = 99
    assert facts(move) == facts(twin) == expected
    assert [hit.normal for hit in (move.floor, move.wall, move.ceiling)] == [
        (0, -1),
        (-1, 0),
        (0, 1),
    ]
    assert move.floor is move.floor
    assert [twin.floor.other, twin.wall.other, twin.ceiling.other] == [*twin_world] * 3


@pytest.mark.parametrize("verb", ["walk", "glide", "bounce", "move", "sweep"])
def test_ignored_shapes_are_passed_through(verb):
    door, gate = Sprite(Mask.rect(2, 50), (20, -9)), (30, -9, 2, 50)
    call = getattr(world_of(door, gate), verb)
    for ignore, met in (None, [door]), (door, [gate]), (gate, [door]), ([gate, door], []):
        result = call(Sprite(BODIES["box"]), (40, 0), against=None, ignore=ignore)
        hits = filter(None, [result]) if verb == "sweep" else result.hits
        assert [hit.other for hit in hits] == met
