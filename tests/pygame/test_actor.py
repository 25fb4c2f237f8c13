"""An actor's image, mask, velocity and movers."""

import copy
import gc
import random
import weakref

import pytest

from hitmask import LimitError, Mask, Sprite, World

pygame = pytest.importorskip("pygame")

from actor_art import blob, block, painted, pixels_of, random_pose  # noqa: E402

from hitmask.pygame import Actor, WorldGroup, draw  # noqa: E402


def test_it_is_both_kinds_of_sprite():
    image, first, second = block(10, 20), pygame.sprite.Group(), pygame.sprite.Group()
    actor = Actor(image, (50, 60), first, [(second,)], data="mine")
    assert isinstance(actor, Sprite)
    assert isinstance(actor, pygame.sprite.Sprite)
    assert actor.image is actor.picture is image
    assert (actor.pivot, actor.box, actor.data) == ("center", (45, 50, 10, 20), "mine")
    assert list(first) == list(second) == [actor]
    assert (actor.world, actor.velocity) == (None, (0, 0))
    assert Actor(image, (50, 60), pivot=None).box == (50, 60, 10, 20)


@pytest.mark.parametrize("threshold", [None, 0, 200])
def test_every_image_is_read_with_the_threshold(threshold):
    rng, options = random.Random(1), {} if threshold is None else {"threshold": threshold}
    actor = Actor(blob(rng), (0, 0), **options)
    for _ in range(20):
        assert actor.mask == Mask.from_image(actor.picture, threshold=options.get("threshold", 127))
        actor.image = blob(rng)


@pytest.mark.parametrize("seed", range(40))
def test_a_posed_image_shows_the_pixels_that_collide(seed):
    rng = random.Random(seed)
    actor = Actor(blob(rng, soft=False), (rng.uniform(80, 120), 100.7), **random_pose(rng))
    for _ in range(3):
        screen, direct = (pygame.Surface((200, 200), pygame.SRCALPHA) for _ in range(2))
        pygame.sprite.Group(actor).draw(screen)
        draw(direct, actor.picture, actor)
        assert painted(screen) == pixels_of(actor)
        assert pygame.image.tobytes(screen, "RGBA") == pygame.image.tobytes(direct, "RGBA")
        name, value = rng.choice(list(random_pose(rng).items()))
        setattr(actor, name, value)


@pytest.mark.parametrize("seed", range(5))
def test_a_posed_image_keeps_its_soft_edges(seed):
    image = blob(random.Random(seed))
    shown, flipped = Actor(image, (0, 0), flip_x=True).image, pygame.transform.flip(image, 1, 0)
    assert painted(shown) == painted(flipped)
    assert all(shown.get_at(pixel) == flipped.get_at(pixel) for pixel in painted(flipped))


@pytest.mark.parametrize("depth", [8, 16, 24, 32])
@pytest.mark.parametrize("flags", [0, pygame.RLEACCEL])
def test_a_picture_with_a_colour_key(depth, flags):
    image = pygame.Surface((4, 2), 0, depth)
    if depth == 8:
        image.set_palette([(0, 0, 0), (255, 0, 0)])
    image.fill("red", (0, 0, 1, 2))
    image.set_colorkey("black", flags)
    pygame.Surface((9, 9)).blit(image, (0, 0))
    actor = Actor(image, (0, 0), flip_x=True, pivot=None)
    assert pixels_of(actor) == painted(actor.image) == {(3, 0), (3, 1)}
    assert actor.image.get_at((3, 0)) == pygame.Color("red")
    assert image.get_colorkey() == (0, 0, 0, 255)


def test_a_health_bar_stays_until_the_pose_changes():
    picture = block(10, 10)
    actor = Actor(picture, (50, 50), angle=30)
    before = pixels_of(actor)
    actor.image.fill("green", (0, 0, 10, 1))
    actor.image = actor.image
    actor.x, actor.angle = 50.5, 30
    assert actor.image.get_at((0, 0)) == pygame.Color("green")
    assert (actor.picture, pixels_of(actor)) == (picture, before)
    assert picture.get_at((0, 0)) == pygame.Color("red")
    actor.angle = 31
    assert actor.image.get_at((0, 0)).a == 0


@pytest.mark.parametrize("flip", [False, True])
def test_a_hole_counts_once_the_picture_is_assigned_again(flip):
    shield = Actor(block(10, 10), (0, 0), flip_x=flip)
    assert len(painted(shield.image)) == 100
    shield.picture.fill((0, 0, 0, 0), (0, 0, 3, 3))
    shield.image = shield.picture
    assert shield.mask.count == len(painted(shield.image)) == 91


def test_a_white_flash_has_the_same_pixels():
    frame = blob(random.Random(2), soft=False)
    actor = Actor(frame, (0, 0), flip_x=True)
    before = pixels_of(actor)
    white = pygame.mask.from_surface(actor.picture).to_surface()
    white.set_colorkey("black")
    actor.image = white
    assert pixels_of(actor) == before
    assert {tuple(actor.image.get_at(pixel)) for pixel in painted(actor.image)} == {(255,) * 4}


def test_an_image_that_was_saved_can_be_put_back():
    picture = blob(random.Random(4))
    actor, other = Actor(picture, (0, 0), angle=45), Actor(picture, (0, 0))
    saved, before = actor.image, pixels_of(actor)
    actor.image = block(3, 3, "white")
    actor.image = other.image = saved
    assert (actor.picture, pixels_of(actor), other.picture) == (picture, before, saved)


@pytest.mark.parametrize("angle", [0, 90])
def test_blinking_by_alpha_changes_the_look_and_not_the_mask(angle):
    actor = Actor(block(4, 4), (0, 0), angle=angle)
    for surface, alpha in ("picture", 100), ("picture", 0), ("image", 200), ("picture", 255):
        getattr(actor, surface).set_alpha(alpha)
        assert (actor.image.get_alpha(), actor.image.get_at((1, 1)).a) == (alpha, 255)
        assert actor.mask.count == 16


def test_a_mask_of_its_own_lasts_until_the_next_image():
    actor = Actor(block(9, 9), (0, 0))
    actor.mask = Mask.circle(9)
    actor.image = actor.image
    assert actor.mask == Mask.circle(9)
    actor.angle = 90
    assert len(painted(actor.image)) == 81
    actor.image = block(9, 9)
    assert actor.mask.count == 81


def test_velocity_is_its_own_vector():
    shared, actor = pygame.Vector2(1, 2), Actor(block(2, 2), (0, 0), world=World())
    actor.velocity = shared
    held = actor.velocity
    actor.velocity.x = 5
    actor.velocity += 1, 1
    actor.walk(against=None, gravity=1)
    assert (shared, actor.velocity) == ((1, 2), (6, 4))
    assert actor.velocity is held
    actor.velocity = [0, 0]
    assert (type(actor.velocity), held) == (pygame.Vector2, (6, 4))


OPTIONS = {
    "walk": {"gravity": 900, "step": 5, "max_slope": 30, "nudge": 1, "push": "crates"},
    "glide": {"turn": 2, "nudge": 5, "push": "crates"},
    "bounce": {"gravity": (5, 900), "restitution": 0.7, "friction": 0.1},
}


@pytest.mark.parametrize("mover", OPTIONS)
@pytest.mark.parametrize("fps", [30, 1000])
def test_its_movers_are_the_worlds(mover, fps):
    def scene():
        world, ghost = World("solid", "crates", "coins"), (-90, 0, 300, 20)
        for wall in (-99, 40, 300, 9), (60, 36, 9, 9), (99, -99, 9, 200), (-99, -99, 9, 200), ghost:
            world.add(wall, "solid")
        world.add(Sprite(Mask.rect(9, 9), (20, 31)), "crates")
        world.add((10, 0, 2, 40), "coins")
        return world, {"against": "solid", "sense": "coins", "ignore": ghost, **OPTIONS[mover]}

    rng = random.Random(3)
    frames = [block(rng.randint(8, 10), rng.randint(14, 17)) for _ in range(4)]
    (world, options), (other, _) = scene(), scene()
    actor = Actor(frames[0], (0, 20), world=world)
    twin, velocity = Sprite(actor.mask, (0, 20), pivot="center"), (0, 0)
    for frame in range(300):
        actor.image = frames[frame // 7 % 4]
        twin.mask = actor.mask
        actor.velocity.x = 5 * fps
        move = getattr(actor, mover)(1 / fps, **options)
        same = getattr(other, mover)(twin, (5 * fps, velocity[1]), dt=1 / fps, **options)
        velocity = same.velocity
        assert actor.last_move is move
        assert (actor.position, tuple(actor.velocity)) == (twin.position, velocity)
        assert (move.sensed, actor.angle) == (same.sensed, twin.angle)
    assert actor.x > 30


def test_the_first_last_move_touches_nothing():
    move = Actor(block(2, 2), (3, 4)).last_move
    assert (move.position, move.velocity, move.hits, move.sensed) == ((3, 4), (0, 0), (), ())
    assert not any([move.floor, move.wall, move.ceiling, move.on_floor, move.stuck])


@pytest.mark.parametrize("size", [(0, 0), (5, 5)])
@pytest.mark.parametrize("angle", [0, 30])
def test_an_actor_with_no_solid_pixel(size, angle):
    world = World()
    world.add((-50, -50, 100, 100))
    group = WorldGroup(world, "default")
    ghost = Actor(pygame.Surface(size, pygame.SRCALPHA), (0, 0), group, angle=angle)
    ghost.velocity = 3, 0
    for mover in ghost.walk, ghost.glide, ghost.bounce:
        mover(against=None)
    ghost.rect.x += 1
    group.draw(pygame.Surface((9, 9)))
    assert (ghost.position, world.overlapping(ghost), painted(ghost.image)) == ((10, 0), [], set())


def test_a_killed_actor_is_freed_at_once():
    world = World()
    group = WorldGroup(world, "default")
    actor = Actor(block(4, 4), (0, 0), group, angle=5)
    actor.glide(against=None)
    group.draw(pygame.Surface((9, 9)))
    rect, watch = actor.rect, weakref.ref(actor)
    gc.disable()
    try:
        actor.kill()
        actor.kill()
        actor.glide(against=None)  # the rest of its update still runs
        del actor
        assert watch() is None
    finally:
        gc.enable()
    rect.update(1, 2, 30, 40)
    assert rect == (1, 2, 30, 40)


def test_the_dead_do_not_keep_each_other():
    group, watches, last = WorldGroup(World(), "default"), [], None
    gc.disable()
    try:
        for x in range(0, 400, 4):
            actor = Actor(block(4, 4), (x, 0), group)
            watches.append(weakref.ref(actor))
            for each in filter(None, (actor, last)):
                assert each.glide(against=None).on_wall == bool(last)
            if last:
                last.kill()
                assert last.last_move.wall.other is actor
            last = actor
        actor.kill()
        del actor, last, each
        assert not any(watch() for watch in watches)
    finally:
        gc.enable()


def test_a_deep_copy_is_a_game_of_its_own():
    world = World()
    world.add((-50, 20, 100, 5))
    group = WorldGroup(world, "default")
    hero = Actor(block(4, 4), (0, 0), group, flip_x=True, threshold=3, data=[1])
    hero.walk(9, against=None, gravity=1)
    hero.rect.x += 1
    hero.velocity.x = 2
    twin, twins = copy.deepcopy((hero, group))
    assert twin.picture is hero.picture
    assert (list(twins), twin.world, twin.data) == ([twin], twins.world, [1])
    assert twin.last_move.on_floor
    twin.walk(against=None)
    twin.rect.x += 5
    assert (hero.position, twin.position) == ((1, 18), (8, 18))
    twin.kill()
    assert (len(world), len(twins.world)) == (2, 1)


def test_a_shallow_copy_is_in_no_group():
    group = WorldGroup(World(), "default")
    actor = Actor(block(4, 4), (0, 0), group)
    actor.rect.x = 5
    twin = copy.copy(actor)
    twin.velocity.x, twin.rect.y = 1, 5
    assert (actor.velocity, actor.position, twin.position) == ((0, 0), (7, 0), (7, 7))
    assert (twin.image, twin.world, twin.alive()) == (actor.image, actor.world, False)
    twin.kill()
    assert list(group) == list(group.world) == [actor]


@pytest.mark.parametrize(
    ("name", "value", "error", "message"),
    [
        ("image", "hero.png", TypeError, r"pygame\.Surface.*pygame\.image\.load"),
        ("image", None, TypeError, "image must be a pygame.Surface, not None"),
        ("image", [block(1, 1)], TypeError, "image must be a pygame.Surface"),
        ("image", pygame.Surface((70_000, 1)), LimitError, "surface"),
        ("image", pygame.Surface.__new__(pygame.Surface), pygame.error, "image has no pixels"),
        ("picture", block(1, 1), AttributeError, "picture"),
        ("mask", pygame.Mask((4, 4)), TypeError, "this line can go"),
        ("mask", Mask.rect(2, 2), ValueError, "size of its picture.*body_mask"),
        ("body_mask", pygame.Rect(90, 90, 2, 2), ValueError, r"start from image\.get_rect"),
        ("velocity", 5, TypeError, "velocity must be a pair"),
        ("velocity", (float("nan"), 0), ValueError, "velocity must be finite"),
        ("world", object(), TypeError, "hitmask.World or None"),
    ],
    ids=range(12),
)
def test_a_refused_assignment_changes_nothing(name, value, error, message):
    def state():
        return actor.image, actor.picture, actor.mask, tuple(actor.rect), *actor.velocity

    actor = Actor(block(4, 4), (1, 2), angle=10)
    before = state()
    with pytest.raises(error, match=message):
        setattr(actor, name, value)
    assert state() == before


@pytest.mark.parametrize("mover", OPTIONS)
def test_moving_with_no_world(mover):
    actor = Actor(block(4, 4), (1, 2))
    actor.velocity = 3, 4
    with pytest.raises(ValueError, match=r"no world.*world=.*WorldGroup"):
        getattr(actor, mover)(against=None)
    assert (actor.position, actor.velocity) == ((1, 2), (3, 4))


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (("hero.png", (0, 0)), {}, r"pygame\.image\.load"),
        ((block(1, 1), None), {}, "position must be a pair"),
        ((block(1, 1), (0, 0), World()), {}, "takes that as world="),
        ((block(1, 1), (0, 0), "walls"), {}, "each of groups must be a Group"),
        ((block(1, 1), (0, 0)), {"world": "level"}, "hitmask.World"),
        ((block(1, 1), (0, 0)), {"rotation": 9}, "rotation"),
    ],
    ids=range(6),
)
def test_a_refused_actor_joins_nothing(arguments, options, message):
    group = WorldGroup(World(), "default")
    with pytest.raises(TypeError, match=message):
        Actor(*arguments, group, **options)
    assert len(group) == len(group.world) == 0


def test_a_subclass_that_forgets_init():
    blank = Actor.__new__(Actor)
    for use in lambda: blank.image, lambda: blank.rect, lambda: World().add(blank):
        with pytest.raises((AttributeError, TypeError), match=r"call Actor\.__init__"):
            use()


def test_a_picture_that_no_longer_fits_the_mask():
    actor = Actor(block(4, 4), (0, 0))
    Sprite.__init__(actor, Mask.rect(90, 90), angle=5)
    with pytest.raises(ValueError, match="assign it to image again"):
        _ = actor.image
