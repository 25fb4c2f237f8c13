"""Random sprites, and the JSON that Aseprite writes of them under random export options."""

import json
from dataclasses import dataclass
from typing import NamedTuple

TITLES = ["hero", "bat", "slime2", "big bat", "runner", "tree_1", "bat (old)"]
TAGS = ["idle", "run", "die", "hit 2", "fly", "jump", "attack1", "fall"]
LAYERS = ["body", "arm", "Layer 1", "Layer 2", "shadow"]
FORMATS = [
    "{frame}",
    "{tagframe}",
    "{title}",
    "{tag}",
    "{title}_{frame}",
    "{title}_{frame1:03}",
    "{title}_{frame}.aseprite",
    "{tag}:{frame}",
    "{tag}_{tagframe}",
    "{tag}_{title}_{tagframe1}",
    "{title}_{tag}_{tagframe}",
    "{title}_{layer}_{frame}",
    "{layer}/{tag}/{tagframe}",
    "{title}-{layer}-{frame}.aseprite",
    "{title} {layer} {frame}.aseprite",
    "{title} {tag} {tagframe}.aseprite",
    "{tag} {tagframe}.aseprite",
    "{title} ({tag}) {tagframe}.aseprite",
    "{title} #{tag} {frame}.aseprite",
    "{title} {frame1}.aseprite",
]


class Tag(NamedTuple):
    name: str
    first: int
    last: int


@dataclass(eq=False)
class Sprite:
    title: str
    length: int
    layers: list
    tags: list
    slices: dict  # the frames that each has a key on
    empty: set  # of (layer, frame)

    def slice_at(self, name, frame):
        """The key that holds on a frame, which is also the x of its box."""
        return max((key for key in self.slices.get(name, ()) if key <= frame), default=None)


class Sample(NamedTuple):
    """What one frame of the sheet really is."""

    sprite: Sprite
    layer: str
    cell: int
    frame: int
    name: str


@dataclass
class Options:
    format: str = ""
    is_hash: bool = False
    sort_keys: bool = False
    list_layers: bool = True
    split_layers: bool = False
    split_tags: bool = False
    split_grid: bool = False
    ignore_empty: bool = False
    only_tag: int | None = None
    frames: range | None = None
    is_old: bool = False  # Version 1.2 renumbers its tags after it leaves out a frame.


def random_sprite(rng, title):
    length = rng.choice([1, 2, 3, 4, 5, 6, 8, 12, 14])
    tags, start = [], rng.choice([0, 0, 0, 1])
    for name in rng.sample(TAGS, rng.choice([0, 1, 2, 3, 4, 5])):
        if start < length:
            tags.append(Tag(name, start, min(start + rng.randrange(5), length - 1)))
            start = tags[-1].last + rng.choice([1, 1, 1, 2])
    if tags and rng.random() < 0.5:
        tags[-1] = tags[-1]._replace(last=length - 1)
    if len(tags) > 1 and rng.random() < 0.15:
        tags.insert(0, Tag("all", tags[0].first, tags[-1].last))
    layers = rng.sample(LAYERS, rng.choice([1, 2, 3]))
    slices = {
        name: sorted(rng.sample(range(length), rng.randint(1, min(length, 3))))
        for name in rng.sample(["fist", "head", "feet"], rng.choice([0, 0, 1, 2]))
    }
    blank = {frame for frame in range(length) if rng.random() < 0.1}
    empty = {(x, n) for x in layers for n in range(length) if n in blank or rng.random() < 0.05}
    drawn = rng.randrange(length)
    return Sprite(title, length, layers, tags, slices, {x for x in empty if x[1] != drawn})


def random_export(rng):
    sprites = [random_sprite(rng, title) for title in rng.sample(TITLES, rng.choice([1, 1, 2, 3]))]
    options = Options(rng.choice(FORMATS) if rng.random() < 0.6 else "")
    chances = {"is_hash": 0.5, "sort_keys": 0.15, "list_layers": 0.7, "split_layers": 0.25}
    chances |= {"split_tags": 0.2, "split_grid": 0.05, "ignore_empty": 0.25, "is_old": 0.15}
    for name, chance in chances.items():
        setattr(options, name, rng.random() < chance)
    if len(sprites) == 1 and (choice := rng.random()) < 0.25:
        if choice < 0.12 and sprites[0].tags:
            options.only_tag = rng.randrange(len(sprites[0].tags))
        else:
            first = rng.randrange(sprites[0].length)
            options.frames = range(first, rng.randrange(first, sprites[0].length) + 1)
    return sprites, options


def export(sprites, options):
    """The JSON, the `Sample` of each frame in it, and how many chosen frames were left out."""
    samples, listed, dropped = [], [], 0
    for sprite in sprites:
        lost = []
        for tag, layer, frames in _items(sprite, options):
            for number, frame in enumerate(frames):
                shown = [layer] if layer else sprite.layers
                if options.ignore_empty and all((x, frame) in sprite.empty for x in shown):
                    lost.append(frame)
                    continue
                name = _name(sprite, options, tag, layer, frame, number, len(frames))
                cells = range(2 if options.split_grid else 1)
                samples += [Sample(sprite, layer, cell, frame, name) for cell in cells]
        dropped += len(lost)
        for name, first, last in sprite.tags:
            shifts = lost if options.is_old else []
            span = first - sum(n < first for n in shifts), last - sum(n <= last for n in shifts)
            listed.append({"name": name, "from": span[0], "to": span[1], "direction": "forward"})
    meta = {"app": "https://www.aseprite.org/", "version": "1.2.40" if options.is_old else "1.3.15"}
    meta["frameTags"] = listed
    if options.list_layers:
        meta["layers"] = [{"name": name} for sprite in sprites for name in sprite.layers]
    meta["slices"] = [
        {"name": name, "keys": [{"frame": n, "bounds": _box(n, 1)} for n in keys]}
        for sprite in sprites
        for name, keys in sprite.slices.items()
    ]
    is_hash = options.is_hash and len({sample.name for sample in samples}) == len(samples)
    if is_hash and options.sort_keys:
        samples.sort(key=lambda sample: sample.name)
    frames = [{"filename": sample.name} | _frame(sample.cell) for sample in samples]
    frames = {frame.pop("filename"): frame for frame in frames} if is_hash else frames
    return (
        json.dumps({"frames": frames, "meta": meta}, sort_keys=options.sort_keys),
        samples,
        dropped,
    )


def _items(sprite, options):
    tags = sprite.tags if options.split_tags else []
    for tag in [sprite.tags[options.only_tag]] if options.only_tag is not None else tags or [None]:
        frames = range(tag.first, tag.last + 1) if tag else range(sprite.length)
        frames = [frame for frame in frames if frame in (options.frames or frames)]
        for layer in sprite.layers if options.split_layers else [""]:
            yield tag, layer, frames


def _name(sprite, options, tag, layer, frame, number, count):
    default = "{title}" + " ({layer})" * bool(layer) + " #{tag}" * bool(tag)
    default += " {frame}" * (count > 1) + ".aseprite"
    holding = (each for each in sprite.tags if each.first <= frame <= each.last)
    inner = tag or min(holding, key=lambda each: each.last - each.first, default=None)
    place = frame - inner.first if inner else number
    numbers = {"frame": number, "frame1": number + 1, "tagframe": place, "tagframe1": place + 1}
    texts = {"title": sprite.title, "layer": layer, "tag": inner.name if inner else ""}
    return (options.format or default).format(**texts, **numbers)


def _frame(cell):
    sizes = {"spriteSourceSize": _box(16 * cell, 16), "sourceSize": {"w": 16, "h": 1}}
    return {"frame": _box(0, 16), **sizes, "duration": 100}


def _box(x, width):
    return {"x": x, "y": 0, "w": width, "h": 1}
