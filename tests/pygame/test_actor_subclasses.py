"""Classes as tutorials write them, derived from `Actor`."""

import pytest

from hitmask import Mask, World

pygame = pytest.importorskip("pygame")

from actor_art import block  # noqa: E402

from hitmask.pygame import Actor, WorldGroup  # noqa: E402


def test_what_a_tutorial_sets_before_init():
    class Wall(Actor):
        def __init__(self, *groups):
            self._layer, self.groups, self._velocity, self._world = 3, groups, "own", "own"
            self.image, self.velocity = block(8, 8), (1, 2)
            self.angle, self._walk, self._placed = 90, None, True
            super().__init__(self.image, (4, 4), self.groups)

    layered, world = pygame.sprite.LayeredUpdates(), World("walls")
    wall = Wall(layered, WorldGroup(world, "walls"))
    assert (layered.get_layer_of_sprite(wall), wall.layer, wall.velocity) == (3, 3, (1, 2))
    assert wall.angle == 90
    layered.change_layer(wall, 5)
    wall.walk(against="walls")
    wall.kill()
    assert (wall.layer, len(layered), len(world), wall._velocity) == (5, 0, 0, "own")


def test_what_init_does_to_the_picture_counts():
    class Keyed(Actor):
        def __init__(self):
            super().__init__(pygame.Surface((9, 9)), (0, 0))
            self.image.fill("red", (0, 0, 2, 2))
            self.image.set_colorkey("black")

    class Drawn(Actor):
        def __init__(self, mask=None):
            super().__init__(pygame.Surface((9, 9), pygame.SRCALPHA), (0, 0))
            self.image.fill("red", (0, 0, 3, 3))
            if mask:
                self.mask = mask

    assert [each.mask.count for each in (Keyed(), Drawn(), Drawn(Mask.rect(9, 9)))] == [4, 9, 81]


@pytest.mark.parametrize("name", ["image", "rect", "velocity", "world", "angle", "scale", "x"])
def test_a_class_attribute_that_would_hide_the_actors_own(name):
    mixin = type("Mixin", (), {name: None})
    for bases, names in ((Actor,), {name: 0}), ((mixin, Actor), {}):
        with pytest.raises(TypeError, match=rf"Foe\.{name} would hide.*assign self\.{name} in"):
            type("Foe", bases, names)


def test_a_pooled_actor_is_initialised_again():
    group = WorldGroup(World(), "default")
    actor = Actor(block(2, 2), (0, 0), group, angle=5)
    actor.__init__(block(4, 4), (9, 9))
    assert (actor.groups(), actor.angle, actor.rect) == ([group], 0, (7, 7, 4, 4))
    actor.kill()
    assert len(group) == len(group.world) == 0


def test_with_a_dirty_sprite():
    class Dirty(Actor, pygame.sprite.DirtySprite):
        pass

    screen, group = pygame.Surface((9, 9)), pygame.sprite.LayeredDirty()
    Dirty(block(2, 2), (4, 4), group)
    group.draw(screen)
    assert screen.get_at((3, 3)) == pygame.Color("red")
