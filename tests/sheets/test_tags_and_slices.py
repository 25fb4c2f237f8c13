"""Aseprite's tags and slices."""

import math

import pytest

from hitmask import FormatError, LimitError, Sprite, sheets


@pytest.fixture
def export(picture, write):
    """Load four frames of 4x2 that last 0.1 seconds each."""
    picture("#" * 16 + "/" + "#..." * 4)
    frames = [{"frame": box(4 * index, 0, 4, 2), "duration": 100} for index in range(4)]
    return lambda **meta: sheets.load(write({"frames": frames, "meta": meta}))


def box(x, y, w, h):
    return {"x": x, "y": y, "w": w, "h": h}


def tag(name="go", first=1, last=3, **more):
    return {"name": name, "from": first, "to": last, **more}


def played(animation, **options):
    return "".join(animation.frame_at(tick / 10, **options).name for tick in range(9))


@pytest.mark.parametrize(
    ("fields", "frames", "seconds"),
    [
        ({}, "123123123", math.inf),
        ({"direction": "reverse"}, "321321321", math.inf),
        ({"direction": "pingpong"}, "123212321", math.inf),
        ({"direction": "pingpong_reverse"}, "321232123", math.inf),
        ({"repeat": "2"}, "123123333", 0.6),
        ({"direction": "pingpong", "repeat": "1"}, "123333333", 0.3),
        ({"direction": "pingpong", "repeat": "2"}, "123211111", 0.5),
        ({"direction": "pingpong_reverse", "repeat": "3"}, "321232111", 0.7),
        ({"direction": "pingpong", "last": 2}, "121212121", math.inf),
        ({"direction": "pingpong", "last": 1, "repeat": "2"}, "111111111", 0.2),
    ],
)
def test_directions_and_repeats(export, fields, frames, seconds):
    animation = export(frameTags=[tag(**fields)]).animations["go"]
    assert played(animation) == frames
    assert animation.total_duration == pytest.approx(seconds)


def test_loop_outranks_the_file(export):
    animation = export(frameTags=[tag(repeat="2")]).animations["go"]
    assert played(animation, loop=True) == "123123123"
    assert played(animation, loop=False) == "123333333"


def test_tags_that_share_a_name_are_all_kept(export):
    names = ["a", "a", "a#2", "a"]
    animations = export(frameTags=[tag(name, i, i) for i, name in enumerate(names)]).animations
    firsts = {name: animation.frames[0].index for name, animation in animations.items()}
    assert firsts == {"a": 0, "a#3": 1, "a#2": 2, "a#4": 3}


def test_without_tags_the_whole_file_is_the_animation(export):
    assert played(export().animations["default"]) == "012301230"


def test_a_slice_key_holds_until_the_next(export):
    keys = [
        {"frame": 3, "bounds": box(0, 0, 0, 0)},
        {"frame": 1, "bounds": box(2, 1, 2, 1), "pivot": {"x": 1, "y": -1}},
        {"frame": 9, "bounds": box(0, 0, 1, 1)},
    ]
    frames = export(slices=[{"name": "hit", "keys": keys}]).frames
    assert [list(frame.slices) for frame in frames] == [[], ["hit"], ["hit"], []]
    assert frames[2].slices["hit"].rect == (2, 1, 2, 1)
    assert frames[2].slices["hit"].pivot == (3, 0)
    assert [frame.pivot for frame in frames] == [None, (3, 0), (3, 0), None]


@pytest.mark.parametrize(
    ("bounds", "expected"),
    [((1, 1, 2, 1), "..../.##."), ((-5, -5, 6, 99), "#.../#..."), ((9, 9, 1, 1), "..../....")],
)
def test_a_slice_mask_lines_up_with_its_frame(export, drawn, bounds, expected):
    sheet = export(slices=[{"name": "hit", "keys": [{"frame": 0, "bounds": box(*bounds)}]}])
    assert drawn([sheet.frame(0).slices["hit"].mask]) == [expected]


def test_a_slice_flips_with_its_sprite(export):
    sheet = export(slices=[{"name": "hit", "keys": [{"frame": 0, "bounds": box(3, 0, 1, 1)}]}])
    assert Sprite(sheet.frame(0).slices["hit"].mask, (10, 0), flip_x=True).bounds == (10, 0, 1, 1)


def test_inner_padding_is_no_part_of_the_frame(picture, write, drawn):
    picture("..../.#../....")
    sizes = {"spriteSourceSize": box(0, 0, 2, 1), "sourceSize": {"w": 2, "h": 1}}
    assert drawn(sheets.load(write({"frames": [{"frame": box(0, 0, 4, 3)} | sizes]}))) == ["#."]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"last": 0}, "'to' must be at least 1"),
        ({"direction": "up"}, "pingpong_reverse, not 'up'"),
        ({"repeat": "often"}, "'repeat'"),
        ({"repeat": "1e308"}, "'repeat'"),
    ],
)
def test_a_bad_tag(export, fields, message):
    with pytest.raises(FormatError, match=rf"frameTags\[0\].*{message}"):
        export(frameTags=[tag(**fields)])


@pytest.mark.parametrize(
    "meta", [{"frameTags": [tag(last=1000)] * 1001}, {"slices": [{"name": "a"}] * 1001}]
)
def test_tags_and_slices_cannot_multiply_without_limit(picture, write, meta):
    picture("#")
    with pytest.raises(LimitError, match="1,000,000"):
        sheets.load(write({"frames": [{"frame": box(0, 0, 1, 1)}] * 1001, "meta": meta}))


@pytest.mark.parametrize(
    "fields",
    [{"bounds": box(2**40, 0, 1, 1)}, {"bounds": box(0, 0, 1, 1), "pivot": {"x": 1e308, "y": 0}}],
)
def test_a_slice_far_outside_the_world(export, fields):
    with pytest.raises(FormatError, match=r"keys\[0\].*within 2..30"):
        export(slices=[{"name": "hit", "keys": [{"frame": 0} | fields]}])
