"""Aseprite's exports of several files, by layer, by tag, by grid cell, or of only some frames."""

import pickle

import pytest
from format_samples import names_in

from hitmask import FormatError, sheets


def box(x, y, w, h):
    return {"x": x, "y": y, "w": w, "h": h}


def numbered(start, *numbers):
    return [f"{start} {number}.aseprite" for number in numbers]


HERO, BAT = numbered("hero", 0, 1, 2, 3), numbered("bat", 0, 1)


@pytest.fixture
def export(picture, write):
    """Load frames with these names. Tags are as "walk 0 1", and a slice is at x = its key's frame.

    Each sheet has been through a pickle, which must keep the reasons for what is withheld.
    """
    picture("########")

    def load(names, tags="", slices=(), cells=None, **meta):
        frames = [{"filename": name, "frame": box(0, 0, 8, 1), "duration": 100} for name in names]
        for frame, x in zip(frames, cells or (), strict=False):
            frame |= {"spriteSourceSize": box(x, 0, 8, 1), "sourceSize": {"w": 8, "h": 1}}
        meta = {"app": "https://www.aseprite.org/"} | meta
        words = [tag.strip().rsplit(" ", 2) for tag in tags.split(",") if tag]
        meta["frameTags"] = [{"name": n, "from": int(a), "to": int(b)} for n, a, b in words]
        meta["slices"] = [
            {"name": name, "keys": [{"frame": n, "bounds": box(n, 0, 1, 1)} for n in keys]}
            for name, *keys in slices
        ]
        return pickle.loads(pickle.dumps(sheets.load(write({"frames": frames, "meta": meta}))))

    return load


def played(sheet):
    return {name: [frame.index for frame in each.frames] for name, each in sheet.animations.items()}


def places(sheet, name):
    return [frame.slices[name].rect.x if name in frame.slices else None for frame in sheet.frames]


@pytest.mark.parametrize(
    ("names", "tags", "expected"),
    [
        # several files
        (HERO + BAT, "idle 0 1, run 2 3, fly 0 1", {"idle": [0, 1], "run": [2, 3], "fly": [4, 5]}),
        (BAT + HERO, "idle 0 1, idle 0 1", {"idle": [0, 1], "idle#2": [2, 3]}),
        (BAT + HERO, "run 1 3", {"run": [3, 4, 5]}),
        (BAT + HERO, "hero-idle 0 1", {"hero-idle": [2, 3]}),
        (BAT + HERO, "a 0 1, b 0 0", {}),
        (BAT + HERO, "a 1 1, b 0 0", {"a": [1], "b": [2]}),
        (BAT + numbered("bat (1)", 0, 1), "a 0 1, b 0 1", {"a": [0, 1], "b": [2, 3]}),
        (["a (1).ase", "a (2).ase"], "up 0 0, up 0 0", {"up": [0], "up#2": [1]}),
        (BAT + HERO, "", {"default (bat)": [0, 1], "default (hero)": [2, 3, 4, 5]}),
        (["a.ase", "b.ase"], "", {}),
        (["logo.png", *BAT, *HERO], "a 0 0, b 0 0", {"a": [1], "b": [3]}),
        # by layer
        (
            numbered("a (x)", 0, 1) + numbered("a (y)", 0, 1),
            "go 1 1",
            {"go (x)": [1], "go (y)": [3]},
        ),
        (numbered("a (x)", 0, 1) + numbered("a (y)", 0), "go 0 1", {"go (x)": [0, 1]}),
        (numbered("a (x)", 0, 1), "go 0 1", {"go": [0, 1]}),
        (["a (Layer 1).ase", "a (Layer 2).ase"], "", {}),
        # by tag
        (numbered("hero #jump", 0, 1), "idle 0 3, jump 4 5", {"jump": [0, 1]}),
        (
            [*numbered("a #all", 0, 1), "a #end.aseprite", "a #far.aseprite"],
            "all 0 1, end 1 1, far 7 7",
            {"all": [0, 1], "end": [2], "far": [3]},
        ),
        (["a (x) #hit 2.ase"], "idle 0 3, hit 2 4 4", {"hit 2": [0]}),
        (numbered("bat #2", 0, 1), "fly 0 1", {"fly": [0, 1]}),
        (numbered("hero #go", 0, 1), "hero-idle 0 3, hero-go 4 5", {"hero-go": [0, 1]}),
        (["a #go 0.png", "a #go 1.png"], "idle 0 3, go 4 5", {"go": [0, 1]}),
        # a tag's name in a title
        (
            HERO + numbered("fire", 0, 1),
            "idle 0 1, fire 2 3, burn 0 1",
            {"idle": [0, 1], "fire": [2, 3], "burn": [4, 5]},
        ),
        (HERO + BAT, "bat_swing 1 3", {"bat_swing": [1, 2, 3]}),
        # only some frames
        (numbered("hero", 4, 5), "idle 0 3, jump 4 5", {"jump": [0, 1]}),
        (numbered("hero", 0, 2, 3, 4), "idle 0 1, run 2 3", {"run": [1, 2]}),
        (numbered("hero", 1, 2, 3), "idle 0 1, run 2 3", {"run": [1, 2]}),
        (HERO, "idle 0 1, die 2 4", {"idle": [0, 1]}),
        (HERO, "idle 0 0, die 1 6", {"idle": [0]}),
        # whole files, under other names
        (["level 2.aseprite"], "go 0 0", {"go": [0]}),
        (["a_1", "a_2", "a_3"], "idle 0 0, run 1 2", {"idle": [0], "run": [1, 2]}),
        (numbered("hero", 0, 2, 1), "run 1 2", {"run": [2, 1]}),
        (["hit_0", "hit_1", "run_2"], "hit 0 1, up 0 0", {"hit": [0, 1], "up": [0]}),
        (HERO, "b 2 3, a 0 1, c 0 1", {"b": [2, 3], "a": [0, 1], "c": [0, 1]}),
    ],
)
def test_a_tag_plays_its_own_frames(export, names, tags, expected):
    assert played(export(names, tags)) == expected


@pytest.mark.parametrize(
    ("names", "tags", "cause"),
    [
        (HERO + BAT, "go 0 1", "not tell which file it is from; export each file"),
        (numbered("a (x)", 0) + numbered("a (y)", 0), "go 0 0", r"one of 'go \(x\)', 'go \(y\)'"),
        (numbered("hero", 4, 5), "go 0 3, jump 4 5", "frame 0 was not exported"),
        (numbered("hero", 0, 2), "go 0 2", "frame 1 was not exported; export every frame"),
        (numbered("hero", 0, 1), "go 0 1, jump 4 5", "do not tell which frames these are"),
        (numbered("hero", 0, 2), "go 0 0, jump 4 6", "do not tell which frames these are"),
        (numbered("hero", 1, 2, 3, 4), "go 1 2", "do not tell which frames these are"),
        (numbered("hero", 1, 2, 3), "idle 0 0, go 1 2", "do not tell which frames these are"),
        (HERO, "go 0 1, die 2 9", "do not tell which frames these are"),
        (BAT, "go 0 1000000000000", "do not tell which frames these are"),
        # Other names: layers, files, Ignore Empty, sorted keys, overlapping tags, and repeats.
        *(
            (names.split(), tags, "default Item Filename.*or load the .aseprite file")
            for names, tags in [
                ("body-0.ase body-1.ase arm-0.ase arm-1.ase", "go 0 1"),
                ("a_go_0 a_go_1 b_fly_0 b_fly_1", "go 0 1, fly 0 1"),
                ("blink_0 blink_2 go_0 go_1 _5", "blink 0 2, go 3 4"),
                ("0 2 3 4", "idle 0 1, go 2 3"),
                ("1 2 3 4", "idle 0 0, go 1 2"),
                ("0 1 10 2 3 4 5 6 7 8 9", "go 0 3, idle 4 10"),
                ("go0 go1 end0 z0", "go 0 1, end 1 1, z 2 2"),
                ("hero hero hero", "go 0 2"),
            ]
        ),
        (BAT + BAT, "go 0 1", "two frames are called 'bat 0.aseprite'"),
        (BAT + numbered("bat (hurt)", 0, 1), "go 0 1", "export with Layers on"),
        (numbered("a (red)", 0, 1) + numbered("a (blue)", 0, 1), "go 1 1, b 0 1", "Layers on"),
    ],
)
def test_the_masks_load_and_a_tag_in_doubt_says_why(export, names, tags, cause):
    sheet = export(names, tags)
    assert [mask.count for mask in sheet] == [8] * len(names)
    assert "go" not in sheet.animations
    with pytest.raises(FormatError, match=f"^[^'\"]*atlas.json.*'go'.*{cause}") as caught:
        sheet.animations["go"]
    assert isinstance(caught.value, KeyError)


@pytest.mark.parametrize(
    "pattern",
    [
        "hero_{frame}.aseprite",
        "{frame}.ase",
        "hero2-{tag}-{frame1:03}.aseprite",
        "hero #{tag} {frame}.aseprite",
        "hero #{tag} {tagframe}.aseprite",
        "hero #{tag} {tagframe1}.aseprite",
        "hero {tag} {frame}.aseprite",
        "hero ({tag}) {tagframe}.aseprite",
        "hero {frame} {tag}.aseprite",
    ],
)
@pytest.mark.parametrize(
    "spans", [[(0, 0)], [(0, 1), (2, 3)], [(1, 2), (3, 4)], [(0, 4), (1, 2)], [(2, 4), (0, 1)]]
)
def test_a_whole_file_counts_in_order_under_any_format_of_name(export, pattern, spans):
    tags = {f"go{place}": range(first, last + 1) for place, (first, last) in enumerate(spans)}
    names = []
    for frame in range(5):
        holding = (name for name in tags if frame in tags[name])
        tag = min(holding, key=lambda name: len(tags[name]), default="")
        place = tags[tag].index(frame) if tag else frame
        numbers = {"frame": frame, "frame1": frame + 1, "tagframe": place, "tagframe1": place + 1}
        names.append(pattern.format(tag=tag, **numbers))
    listed = ",".join(f"{name} {frames[0]} {frames[-1]}" for name, frames in tags.items())
    sheet = export(names, listed, [("body", 0), ("head", 0)])
    assert played(sheet) == {name: list(frames) for name, frames in tags.items()}
    assert places(sheet, "head") == [0] * 5


def test_an_old_version_may_have_renumbered_its_tags(export):
    names, tags = numbered("hero", 0, 2, 3, 4), "idle 0 0, run 2 3"
    assert played(export(names, tags, version="1.3.15")) == {"idle": [0], "run": [1, 2]}
    assert played(export(names, tags, version="1.2.40")) == {}
    assert played(export(HERO, "idle 0 3, gone 4 3", version="1.2.40")) == {}


@pytest.mark.parametrize(("title", "layer"), [("a (old)", "y"), ("a", "y (2)")])
def test_listed_layers_tell_a_layer_from_a_title(export, title, layer):
    names = numbered(f"{title} (x)", 0, 1) + numbered(f"{title} ({layer})", 0, 1)
    sheet = export(names, "go 0 1", [("fist", 0, 1)], layers=[{"name": "x"}, {"name": layer}])
    assert played(sheet) == {"go (x)": [0, 1], f"go ({layer})": [2, 3]}
    assert places(sheet, "fist") == [0, 1, 0, 1]


@pytest.mark.parametrize("pattern", ["hero-{}-{}.aseprite", "hero_{}_{}", "{}/{}"])
@pytest.mark.parametrize("layers", [("body", "arm"), ("Layer 1", "Layer 2")])
@pytest.mark.parametrize("length", [1, 4])
def test_layers_never_play_as_one_animation(export, pattern, layers, length):
    names = [pattern.format(layer, number) for layer in layers for number in range(length)]
    with pytest.raises(FormatError, match=r"'default' cannot be had.*default Item Filename"):
        export(names).animations["default"]


@pytest.mark.parametrize("app", [None, "Another Packer"])
def test_tags_that_aseprite_did_not_write_count_the_frames_as_they_stand(export, app):
    sheet = export(["rest", "swing3", "swing7"], "go 0 1", [("fist", 0, 2)], app=app)
    assert played(sheet) == {"go": [0, 1]}
    assert places(sheet, "fist") == [0, 0, 2]


@pytest.mark.parametrize(
    ("names", "tags", "slices", "expected"),
    [
        (numbered("a (x)", 0, 1) + numbered("a (y)", 0, 1), "", [("fist", 0, 1)], [0, 1, 0, 1]),
        (numbered("hero", 4, 5), "go 4 5", [("fist", 0, 3, 5)], [3, 5]),
        (numbered("hero #jump", 0, 1), "jump 4 5", [("fist", 0, 5)], [0, 5]),
        (numbered("hero", 0, 1), "jump 4 5", [("fist", 0)], [0, 0]),
        (BAT + HERO, "", [("fist", 0), ("fist", 1)], [0, 0, None, 1, 1, 1]),
        (["logo.png", *BAT], "", [("fist", 0)], [None, 0, 0]),
        (BAT + HERO, "", [("fist", 3)], [None] * 5 + [3]),
        (["a_0.ase", "a_1.ase", "a_2.ase"], "", [("fist", 0, 2)], [0, 0, 2]),
        (["a_0.ase", "a_1.ase"], "", [("fist", 0), ("fist", 0)], [0, 0]),
        (BAT + HERO, "a 0 1, b 0 3", [("fist", 0)], [0, 0] + [None] * 4),
    ],
)
def test_a_slice_is_on_its_own_frames(export, names, tags, slices, expected):
    assert places(export(names, tags, slices), "fist") == expected


@pytest.mark.parametrize(
    ("names", "tags", "slices", "cause"),
    [
        (BAT + HERO, "", [("fist", 0)], "which file it is from"),
        (HERO + numbered("fist", 0, 1), "", [("fist", 0, 1)], "which file it is from"),
        (BAT + HERO, "a 0 1, b 0 3", [("wing", 0), ("fist", 0)], "which file it is from"),
        (HERO, "idle 0 1, die 2 4", [("fist", 0, 2)], "which frames these are"),
        (BAT, "go 0 1", [("fist", 0, 5)], "which frames these are"),
        (["a_0", "b_0"], "", [("fist", 0)], "default Item Filename"),
        (numbered("hero", 0, 1), "jump 4 5", [("fist", 0, 5)], "which frames these are"),
        (numbered("hero #jump", 0, 1), "", [("fist", 0, 5)], "which frames these are"),
    ],
)
def test_a_slice_in_doubt_is_never_just_absent(export, names, tags, slices, cause):
    found = export(names, tags, slices).frame(-1).slices
    for ask in found.__getitem__, found.__contains__, found.get:
        with pytest.raises(FormatError, match=f"the slice 'fist' cannot be had.*{cause}"):
            ask("fist")
    assert "hitmask.sheets._sheet._DoubtfulSlices" in names_in(pickle.dumps(found))
    assert "foot" not in found
    assert found.get("foot", 3) == 3


def test_grid_cells_are_whole_and_have_their_own_tags_and_slices(export):
    sheet = export(numbered("a", 0, 0, 9, 9), "go 9 9", [("fist", 0, 9)], cells=[0, 8, 0, 8])
    assert [mask.count for mask in sheet] == [8] * 4
    assert played(sheet) == {"go (0, 0)": [2], "go (8, 0)": [3]}
    assert places(sheet, "fist") == [0, None, None, 1]


@pytest.mark.parametrize(("trimmed", "expected"), [(False, "##.."), (True, ".##.")])
def test_an_offset_counts_unless_the_frame_is_untrimmed(picture, write, drawn, trimmed, expected):
    picture("##")
    sizes = {"spriteSourceSize": box(1, 0, 2, 1), "sourceSize": {"w": 4, "h": 1}}
    frame = {"frame": box(0, 0, 2, 1), "trimmed": trimmed} | sizes
    assert drawn(sheets.load(write({"frames": [frame]}))) == [expected]


def test_a_whole_games_files_fit_on_one_sheet(export):
    names = [name for file in range(1100) for name in numbered(f"s{file}", 0, 1)]
    sheet = export(names, "idle 0 0, run 1 1," * 1100, [("fist", 0, 1)] * 1100)
    assert list(played(sheet).values()) == [[index] for index in range(2200)]
    assert places(sheet, "fist") == [0, 1] * 1100
