"""What every window demo does, through what they share."""

import os
import random
import subprocess
import sys
from importlib import import_module
from itertools import cycle
from types import SimpleNamespace

import numpy as np
import pygame
import pytest
from PIL import Image

from hitmask._cli import main
from hitmask.demos._kit import Particles, Sound, window
from hitmask.demos._kit.sound import SAMPLE_RATE
from hitmask.demos._kit.text import GOLD
from hitmask.demos.balls import Balls
from hitmask.demos.masked import Masked
from hitmask.demos.platformer import Platformer

NAMES = (
    "asteroids",
    "balls",
    "boxes",
    "digger",
    "horde",
    "masked",
    "platformer",
    "racer",
    "sparks",
)


def game(name):
    return getattr(import_module(f"hitmask.demos.{name}"), name.title())


def pixels(demo, frames):
    for _ in range(frames):
        demo.step()
    return pygame.surfarray.array3d(demo.render()).swapaxes(0, 1)


def key(kind, name, scancode):
    return pygame.Event(kind, key=ord(name), scancode=scancode)


@pytest.mark.parametrize("name", NAMES)
def test_it_records_itself_and_shows_its_keys(name, tmp_path):
    assert main(["demo", name, "--frames", "7", "--record", str(tmp_path / "out.gif")]) == 0
    with Image.open(tmp_path / "out.gif") as gif:
        assert (gif.size, gif.info["duration"]) == (game(name).size, 50)
        gif.seek(gif.n_frames - 1)
        last = np.array(gif.convert("RGB"))
    below_timings = np.s_[27:]
    assert np.array_equal(last[below_timings], pixels(game(name)(), 7)[below_timings])
    keys = (last[-10:] == pygame.Color(GOLD)[:3]).all(axis=2)
    assert keys.any()
    assert not keys[:, -30:].any()  # "Esc quit" fits


@pytest.mark.parametrize("fps", [30, 240])
def test_a_recording_keeps_true_speed_at_any_rate(fps, tmp_path):
    options = f"--fps={fps}", f"--frames={fps // 2}", f"--record={tmp_path / 'out.gif'}"
    assert main(["demo", "platformer", *options]) == 0
    with Image.open(tmp_path / "out.gif") as gif:
        assert (gif.n_frames, gif.info["duration"]) == (10, 50)


def test_a_timed_demo_follows_the_clock_but_not_a_stall(monkeypatch):
    ticks = iter([10, 3000, 10])  # milliseconds
    monkeypatch.setattr(pygame, "Clock", lambda: SimpleNamespace(tick=lambda _: next(ticks)))
    monkeypatch.setattr(
        pygame.event, "get", iter([[], [], [], [pygame.Event(pygame.QUIT)]]).__next__
    )
    demo = Platformer(fps=100)
    window.play(demo, "test")
    assert demo.time == pytest.approx(0.01 + 0.01 + 0.05)


@pytest.mark.parametrize("fps", [30, 240])
def test_particles_keep_their_pace_at_any_rate(fps):
    particles = Particles(random.Random(0))
    particles.spray((0, 0), (1, 0), [GOLD], count=1, life=100)
    for _ in range(fps // 2):
        particles.update(1 / fps)
    (particle,) = particles
    assert (particle.age, particle.position) == (30, 30 * particle.velocity)


def test_the_time_of_a_frame_covers_update_and_draw(monkeypatch):
    ticks = cycle([0, 0.003, 1, 1.002])  # seconds
    monkeypatch.setattr("hitmask.demos._kit.demo.perf_counter", ticks.__next__)
    demo = Balls()
    for _ in range(60):
        pixels(demo, 1)
    assert demo.milliseconds == pytest.approx(5, abs=0.05)


def test_the_seed_decides():
    assert np.array_equal(pixels(Balls(1), 60), pixels(Balls(1), 60))
    assert not np.array_equal(pixels(Balls(1), 60), pixels(Balls(2), 60))


def test_keys_reach_a_demo_in_a_window(monkeypatch):
    script = [
        [key(pygame.KEYDOWN, "d", pygame.KSCAN_D)],
        [key(pygame.KEYDOWN, "r", pygame.KSCAN_R), key(pygame.KEYUP, "r", pygame.KSCAN_R)],
        [key(pygame.KEYDOWN, "\t", pygame.KSCAN_TAB)],
        [key(pygame.KEYUP, "d", pygame.KSCAN_D)],
        [key(pygame.KEYDOWN, "\x1b", pygame.KSCAN_ESCAPE)],
    ]
    monkeypatch.setattr(pygame.event, "get", iter(script).__next__)
    demo = Masked()
    window.play(demo, "test")
    assert (demo.frame, demo.mode, demo.position - Masked().position) == (4, 1, (4, 0))


@pytest.mark.parametrize(("driver", "heard"), [("dummy", True), ("absent", False)])
def test_sound_needs_no_device(monkeypatch, capfd, driver, heard):
    def events():
        busy.append(bool(pygame.mixer.get_init() and pygame.mixer.get_busy()))
        return [pygame.Event(pygame.QUIT)] if demo.sounds else []

    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    monkeypatch.setattr(pygame.event, "get", events)
    demo, busy = Balls(), []
    demo.big.position = 31, 100
    demo.big.velocity.update(-3, 0)
    window.play(demo, "test")
    assert busy == [False, heard]
    assert capfd.readouterr() == ("", "")


def test_a_sound_has_its_pitch_and_fades_without_a_click():
    samples = Sound(440, 440, 1).samples()
    assert len(samples) == SAMPLE_RATE
    assert abs(np.fft.rfft(samples)).argmax() == 440
    assert samples[0] == samples[-1] == 0


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_gets_one_line():
    hidden = "DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER"
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    command = [sys.executable, "-m", "hitmask", "demo", "balls"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert window.NO_DISPLAY in done.stderr


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--frames=0", "1 or more, not '0'"),
        ("--frames=many", "1 or more, not 'many'"),
        ("--fps=5", "20 or more, not '5'"),
        ("--record=notes.txt", "must name a .gif file"),
        ("--record=no/such/out.gif", "there is no folder"),
    ],
)
def test_a_bad_option_is_named_in_one_line(capsys, option, message):
    assert main(["demo", "platformer", option]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
