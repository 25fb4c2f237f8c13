import pytest
import reference
from chance import world_of

from hitmask import LimitError, Mask, Rect, Sprite, World

PICTURE, BODY = Mask.rect(30, 40), Mask.rect(10, 24)
each_verb = pytest.mark.parametrize("verb", ["walk", "glide", "bounce", "move"])


@pytest.mark.parametrize(
    ("pivot", "corner"),
    [(None, (0, 0)), ("center", (-5, -12)), ("midbottom", (-5, -24)), ((3, 4), (-3, -4))],
)
def test_a_mask_is_placed_by_the_pivot_and_never_flips_or_turns(pivot, corner):
    sprite = Sprite(PICTURE, (100, 200), pivot=pivot, body_mask=BODY)
    expected = Rect(100 + corner[0], 200 + corner[1], 10, 24)
    assert (sprite.body_mask, sprite.body().bounds) == (BODY, expected)
    sprite.mask, sprite.angle, sprite.flip_x, sprite.flip_y = Mask.circle(9), 33, True, True
    assert sprite.body().bounds == expected
    sprite.position, sprite.scale = (0, 0), 2
    assert sprite.body().bounds == (2 * corner[0], 2 * corner[1], 20, 48)


@pytest.mark.parametrize("pivot", [None, "center", "midbottom", "topright", (3.5, 4)])
@pytest.mark.parametrize("scale", [1, 3, 1.5])
def test_a_rectangle_is_that_part_of_the_picture_and_stays_there(pivot, scale):
    part = Mask.union([(Mask.rect(8, 20), (5, 7))]).crop((0, 0, 31, 41))
    expected = reference.footprint(Sprite(part, (9, 9), pivot=pivot, scale=scale))
    sprite = Sprite(Mask.rect(31, 41), (9, 9), body_mask=[5, 7, 8, 20])
    sprite.mask = BODY
    sprite.pivot, sprite.scale = pivot, scale
    assert (sprite.body_mask, reference.footprint(sprite.body())) == ((5, 7, 8, 20), expected)


def test_with_none_the_body_is_the_footprint(chance):
    for _ in range(30):
        sprite = chance.sprite()
        sprite.body_mask = BODY
        sprite.body_mask = None
        body = sprite.body()
        assert (sprite.body_mask, body.bounds) == (None, sprite.bounds)
        assert reference.footprint(body) == reference.footprint(sprite)
        body.x += 5
        assert body.x != sprite.x


@each_verb
def test_it_moves_by_its_body_and_meets_other_bodies(verb):
    world = World()
    hero = Sprite(PICTURE, (0, 0), pivot="midbottom", body_mask=BODY)
    giant = Sprite(Mask.rect(2, 20), (100, 0), pivot="midbottom", body_mask=Mask.rect(60, 60))
    for shape in hero, giant, *((x, 500, 9, 9) for x in range(40)):
        world.add(shape)
    for _ in range(3):  # the layer's tree is built meanwhile
        hero.x = 0
        options = {"restitution": 0} if verb == "bounce" else {}
        move = getattr(world, verb)(hero, (200, 0), against=None, **options)
        assert (hero.x, move.wall.other, move.wall.normal) == (65, giant, (-1, 0))
        assert giant.body().contains(move.wall.point)
    giant.body_mask = None
    assert getattr(world, verb)(hero, (200, 0), against=None).hits[0].position[0] == 94


def test_every_other_query_sees_the_mask():
    sprite = Sprite(Mask.rect(4, 4), body_mask=(10, 0, 4, 4))
    world, dot = world_of(sprite), Sprite(Mask.rect(1, 1), (30, 1))
    assert (world.at((1, 1)), world.at((11, 1))) == ([sprite], [])
    assert world.raycast((30, 1), (0, 1)).point == world.sweep(dot, (-30, 0)).point == (3, 1)
    assert sprite.bounds == (0, 0, 4, 4)


def test_it_rides_and_carries_by_its_body():
    world = World("solid", "actors")
    lift = Sprite(PICTURE, body_mask=(0, 30, 30, 4))
    hero = Sprite(PICTURE, (15, 30), pivot="midbottom", body_mask=BODY)
    world.add(lift, "solid")
    world.add(hero, "actors")
    assert world.carry(lift, (7, -9), turn=90, riders="actors", against="solid") == []
    assert (hero.position, lift.angle) == ((22, 21), 90)


def test_a_refused_assignment_changes_nothing():
    sprite = Sprite(Mask.rect(2, 2), body_mask=Mask.rect(60000, 1))
    for empty in Mask.from_text(["  "]), (0, 0, 0, 5):
        with pytest.raises(ValueError, match="body_mask must have a solid pixel"):
            sprite.body_mask = empty
    with pytest.raises(TypeError, match=r"body_mask must be a hitmask\.Mask, a rectangle or None"):
        sprite.body_mask = "box"
    with pytest.raises(LimitError):
        sprite.scale = 2
    assert (sprite.scale, sprite.bounds.width, sprite.body().bounds.width) == (1, 2, 60000)
