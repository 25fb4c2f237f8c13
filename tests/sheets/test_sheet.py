"""Grids, looking frames up, and animations made by hand."""

import math
import pickle

import numpy as np
import pygame
import pytest

from hitmask import LimitError, Mask, Sprite, sheets


@pytest.fixture
def sheet():
    names = ["walk10", "walk2", "idle", "walk1"]
    return sheets.Sheet(sheets.Frame(name, i, Mask.rect(i + 1, 1)) for i, name in enumerate(names))


def test_a_grid_reads_row_by_row(picture, drawn):
    sheet = sheets.grid(picture("#..##/##..#"), (2, 1))
    assert drawn(sheet) == ["#.", ".#", "##", ".."]
    assert sheet.names == ("0", "1", "2", "3")


def test_margin_and_spacing(picture, drawn):
    path = picture("######/##.#.#/######/#..###")
    assert drawn(sheets.grid(path, (2, 1), margin=1, spacing=1)) == ["#.", ".#", "..", "##"]
    assert drawn(sheets.grid(path, (2, 1), margin=(4, 1), spacing=(0, 9))) == [".#"]


def test_a_frame_never_sees_its_neighbour(picture):
    left, right = sheets.grid(picture("/".join(["....####"] * 4)), 4)
    assert not left.contains((5, 1))
    assert not Sprite(left).contains((5, 1))
    assert right.count == 16


def test_a_grid_from_a_keyed_surface():
    surface = pygame.Surface((4, 2))
    surface.set_at((3, 1), "red")
    assert [mask.count for mask in sheets.grid(surface, 2, colorkey="corner")] == [0, 1]


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"size": 0}, ValueError, "size"),
        ({"size": 1.5}, ValueError, "size must be whole"),
        ({"size": (2, math.nan)}, ValueError, "size must be finite"),
        ({"size": {2, 3}}, TypeError, "size"),
        ({"size": b"ab"}, TypeError, "size"),
        ({"size": 10**5000}, ValueError, "does not fit"),
        ({"size": 2, "margin": -(10**5000)}, ValueError, "margin must be at least 0"),
        ({"size": (1, 2, 3)}, TypeError, "size"),
        ({"size": 2000}, ValueError, "does not fit"),
        ({"size": 2, "margin": -1}, ValueError, "margin"),
        ({"size": 2, "spacing": "1"}, TypeError, "spacing"),
        ({"size": 1}, LimitError, "1,001,000 frames"),
    ],
)
def test_a_bad_grid(options, error, message):
    with pytest.raises(error, match=message):
        sheets.grid(np.zeros((1000, 1001, 4), np.uint8), **options)


def test_a_grid_takes_any_whole_numbers():
    image = np.zeros((8, 12, 4), np.uint8)
    for size in 4.0, np.uint8(4), np.array(4), (4.0, 4), np.array([4, 4]), iter([4, 4]):
        assert [mask.size for mask in sheets.grid(image, size)] == [(4, 4)] * 6


@pytest.mark.parametrize("power", [31, 64, 2000])
def test_a_huge_spacing_leaves_one_column(power):
    assert len(sheets.grid(np.zeros((8, 12, 4), np.uint8), 4, spacing=(2**power, 0))) == 2


def test_looking_up(sheet):
    assert sheet["idle"] == sheet[2] == sheet[-2] == sheet[np.int64(2)] == Mask.rect(3, 1)
    assert sheet[1:3] == (sheet[1], sheet[2])
    assert sheet.frame("idle") is sheet.frames[2]
    assert len(sheet) == len(list(sheet)) == 4
    assert "idle" in sheet
    assert "run" not in sheet


def test_a_failed_look_up_helps(sheet):
    with pytest.raises(KeyError, match=r"nearest are \['idle'"):
        sheet["idel"]
    with pytest.raises(KeyError, match="there are none"):
        sheet.animations["walk"]
    with pytest.raises(IndexError, match="sheet of 4"):
        sheet[4]
    with pytest.raises(TypeError, match="name or index"):
        sheet[1.0]


def test_animating_by_prefix_or_by_list(sheet):
    assert [frame.name for frame in sheet.animate("walk").frames] == ["walk1", "walk2", "walk10"]
    assert sheet.animate([0, "idle"], fps=4).mask_at(0.3) == sheet["idle"]


@pytest.mark.parametrize(
    ("start", "taken", "others"),
    [
        ("run_", "run_0,run_1", "run_shoot_0,run_shoot_1"),
        ("run", "run_2.png,run_10.png", "run_shoot_0.png,runner1.png"),
        ("idle", "idle0000,idle0001", "idle alt0000"),
        ("hit1", "hit1_0,hit1_1", "hit10_0"),
        ("hit1", "hit10000,hit10001", "hit20000"),
        ("walk", "walk.png,walk2.png", "walk_left.png"),
        ("run/", "run/0,run/1", "run/left/0"),
        ("down", "down/down_0,down/down_1", "down_idle/0,down2/0,down/far/0"),
        ("idle", "idle-00,idle-01", "idle-2-00,idle2-00"),
        ("run", "run_0_delay-0.1s,run_1_delay-0.1s", "run_shoot_0_delay-0.1s"),
        ("fly_", "fly_down,fly_up", "stand"),
    ],
)
def test_the_start_of_a_name_takes_no_other_animation(start, taken, others):
    names = f"{taken},{others}".split(",")[::-1]
    sheet = sheets.Sheet(sheets.Frame(name, i, Mask.rect(1, 1)) for i, name in enumerate(names))
    assert [frame.name for frame in sheet.animate(start).frames] == taken.split(",")


@pytest.mark.parametrize("fps", [3, 10, 24, 60])
def test_a_frame_starts_exactly_on_its_tick(sheet, fps):
    animation = sheet.animate(range(3), fps=fps)
    for tick in [*range(100), *range(10**6, 10**6 + 100)]:
        assert animation.frame_at(tick / fps).index == tick % 3


@pytest.mark.parametrize(
    ("value", "error"),
    [
        (-1, ValueError),
        (math.nan, ValueError),
        (math.inf, ValueError),
        (10**400, ValueError),
        ("1", TypeError),
    ],
)
def test_bad_times_and_rates(sheet, value, error):
    with pytest.raises(error, match="fps"):
        sheet.animate("walk", fps=value)
    with pytest.raises(error, match="time"):
        sheet.animate("walk").mask_at(value)


@pytest.mark.parametrize("frames", ["run", []])
def test_an_animation_needs_a_frame(sheet, frames):
    with pytest.raises(ValueError, match="at least one frame"):
        sheet.animate(frames)


def test_pickle(sheet):
    assert pickle.loads(pickle.dumps(sheet)).frames == sheet.frames
