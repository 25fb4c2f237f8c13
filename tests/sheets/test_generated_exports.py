"""Thousands of random exports, each held to the sprites that it was made from."""

import random
import re

import numpy as np
import pytest
from aseprite_exporter import Options, export, random_export, random_sprite

from hitmask import FormatError, sheets

IMAGE = np.full((1, 16, 4), 255, np.uint8)


@pytest.fixture
def load(write):
    return lambda text: sheets.load(write(text), image=IMAGE)


def wrong_animations(sheet, samples, sprites, *, is_shifted=False):
    for name, animation in sheet.animations.items():
        shown = [samples[frame.index] for frame in animation.frames]
        tag_name, nth = re.match(r"(.*?)(?:#(\d+))?(?: \(.*)?$", name).groups("1")
        in_run = [sample.frame for sample in samples if sample[:3] == shown[0][:3]]
        expected = [(*shown[0][:3], frame) for frame in sorted(in_run)]
        if tag_name != "default":
            tags = [(each, tag) for each in sprites for tag in each.tags if tag.name == tag_name]
            sprite, tag = tags[int(nth) - 1]
            frames = [n for n in range(tag.first, tag.last + 1) if n in in_run or not is_shifted]
            expected = [(sprite, *shown[0][1:3], frame) for frame in frames]
        if [sample[:4] for sample in shown] != expected:
            yield name


def wrong_slices(sheet, samples, sprites):
    for name in {name for sprite in sprites for name in sprite.slices}:
        for frame, sample in zip(sheet.frames, samples, strict=True):
            try:
                found = frame.slices.get(name)
            except FormatError:
                continue
            expected = None if sample.cell else sample.sprite.slice_at(name, sample.frame)
            if (found and found.rect.x) != expected:
                yield name


def hides_a_range(sprites, options, samples):
    """Whether frames are missing from an end, while no tag or key reaches far enough to show it."""
    ends = {(x, end) for x in sprites for end in (0, x.length - 1)}
    ends |= {(x, tag.last) for x in sprites for tag in x.tags if options.split_tags}
    reach = len(options.frames) if options.frames else max(x.length for x in sprites)
    shows = any(tag.first + tag.last >= 2 * reach for x in sprites for tag in x.tags)
    shows |= any(
        keys[-1] >= reach and keys[-1] > max((tag.last for tag in x.tags), default=0)
        for x in sprites
        for keys in x.slices.values()
    )
    is_named_by_tag = not options.format and options.split_tags
    present = {(sample.sprite, sample.frame) for sample in samples}
    return not ends <= present and (is_named_by_tag or not shows)


@pytest.mark.heavy
@pytest.mark.parametrize("seed", range(4))
def test_no_export_is_misread(load, seed):
    rng, played = random.Random(seed), 0
    for _ in range(500):
        sprites, options = random_export(rng)
        text, samples, dropped = export(sprites, options)
        if not samples:
            continue
        sheet = load(text)
        played += bool(sheet.animations)
        if hides_a_range(sprites, options, samples):
            continue
        is_shifted = options.is_old and dropped
        assert not list(wrong_animations(sheet, samples, sprites, is_shifted=is_shifted)), text
        keys = [keys for sprite in sprites for keys in sprite.slices.values()]
        if keys != [[0]] or sprites[0].slices:  # A lone, still slice is taken as the first file's.
            assert not list(wrong_slices(sheet, samples, sprites)), text
    assert played > 150


@pytest.mark.parametrize(
    "options",
    [
        Options(),
        Options(is_hash=True, sort_keys=True),
        Options(split_layers=True),
        Options(split_layers=True, split_tags=True, list_layers=False),
        Options(split_grid=True),
        Options("{frame}"),
        Options("{title}_{frame}.aseprite"),
        Options("{tag}:{frame}"),
        Options("{title}_{tag}_{tagframe}"),
        Options("{title} ({tag}) {tagframe}.aseprite"),
        Options("{title} #{tag} {frame}.aseprite"),
    ],
    ids=lambda options: " ".join(key * (x is True) or x for key, x in vars(options).items() if x),
)
def test_a_whole_file_gives_every_tag_and_slice(load, options):
    rng = random.Random(0)
    for _ in range(60):
        sprite = random_sprite(rng, "runner")
        text, samples, _ = export([sprite], options)
        sheet = load(text)
        assert {tag.name for tag in sprite.tags} <= {x.split(" (")[0] for x in sheet.animations}
        assert all(type(frame.slices) is dict for frame in sheet.frames), text
        assert not [*wrong_animations(sheet, samples, [sprite])]
        assert not [*wrong_slices(sheet, samples, [sprite])]
