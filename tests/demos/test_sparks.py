import pytest
from pygame import Vector2

from hitmask.demos._kit import Keys
from hitmask.demos.sparks import FLOOR, HILT, MODES, TARGETS, Sparks


def strike(demo, keys=None):
    """Play until the next blow lands, and give its target, contact and new particles."""
    strikes = demo.strikes
    for _ in range(200):
        demo.step(keys)
        if demo.strikes > strikes:
            (target,) = demo.targets.overlapping(demo.sword)
            return target, demo.sword.contact(target), [p for p in demo.particles if not p.age]
    pytest.fail("the sword struck nothing")


def test_each_target_throws_its_own_stuff_along_the_normal():
    demo = Sparks()
    for name, (colors, sound) in TARGETS.items():
        target, contact, particles = strike(demo)
        assert (target.data, demo.sounds) == (name, [sound])
        assert all(particle.colors == colors for particle in particles)
        assert all(particle.velocity.dot(contact.normal) > 0 for particle in particles)
        mean = sum((particle.velocity for particle in particles), Vector2())
        assert mean.normalize().dot(contact.normal) > 0.99


@pytest.mark.parametrize("mode", range(len(MODES)))
def test_each_mode_throws_from_its_own_points(mode):
    demo = Sparks()
    demo.sword.position = 46, FLOOR - 54  # for a deep cut into the troll
    for _ in range(mode):
        demo.step(Keys({"tab"}, {"tab"}))
    target, contact, particles = strike(demo, Keys({"space"}))
    rough = demo.sword.box.intersection(target.box).center
    expected = [contact.point], contact.extremes, contact.pixels(), [rough]
    assert len({frozenset(points) for points in expected}) == 4
    assert {tuple(particle.position) for particle in particles} == set(expected[mode])


def test_particles_fly_out_of_the_wound():
    demo = Sparks()
    *_, particles = strike(demo)
    assert all(demo.room.at(particle.position) for particle in particles)
    for _ in range(20):
        demo.step(Keys())
    assert not any(demo.room.at(particle.position) for particle in particles)


@pytest.mark.parametrize("x", [20, 252])
def test_a_particle_bounces_off_the_floor_and_off_the_knight(x):
    demo = Sparks()
    demo.particles.spray((x, 60), (0, 3), ["white"], count=1, spread=0, life=400)
    (particle,) = demo.particles
    while particle.velocity.y > 0.5 or demo.frame < 10:
        demo.step(Keys())
        assert not demo.room.at(particle.position)
        assert demo.frame < 100
    assert (particle.position.y > FLOOR - 10) == (x == 20)


def test_a_swing_at_nothing_turns_on_the_hilt_and_comes_back():
    demo, angles = Sparks(), []
    demo.sword.position = 100, 60
    for frame in range(60):
        demo.step(Keys({"space"}) if frame == 0 else Keys())
        angles.append(demo.sword.angle)
        assert demo.sword.to_world(HILT) == pytest.approx((100, 60.5), abs=0.02)
    assert angles[0] == angles[-1] > 90 > -45 > min(angles)
    assert not demo.particles
