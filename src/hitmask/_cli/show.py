"""``hitmask show``: the solid pixels of any file that hitmask reads."""

from __future__ import annotations

from argparse import Namespace
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from hitmask import debug, sheets, tiled
from hitmask._base.errors import Error
from hitmask._base.messages import safe_text
from hitmask._base.rect import Rect
from hitmask._cli import blocks
from hitmask._cli.contact_sheet import MAX_THUMBNAILS, Thumbnail, contact_sheet
from hitmask._cli.files import (
    Picture,
    is_bsave,
    is_foreign,
    on_disk,
    read_bsave,
    read_image,
    refuse_overwrite,
    save_png,
    warn_if_uniform,
)
from hitmask._cli.output import counted, say, warn
from hitmask._core import Sprite, Terrain
from hitmask._documents import looks_like_document
from hitmask._documents.kinds import is_tiled_file
from hitmask._images import aseprite
from hitmask._images.animation import open_animation
from hitmask._images.files import decode
from hitmask._input import read_bytes

# The options that mean something for only some kinds of file.
_OPTIONS_FOR = {
    "an image": {"colorkey"},
    "an animation": {"colorkey"},
    "an Aseprite file": {"colorkey", "layer"},
    "an atlas": {"colorkey", "image"},
    "a folder of frames": {"colorkey"},
    "a map": {"layer", "shapes"},
    "a BSAVE file": {"colorkey", "screen"},
}


def run(options: Namespace) -> int:
    path = options.file
    data = b"" if path.is_dir() else read_bytes(path)
    kind = _kind(path, data, options)
    for name in sorted(set().union(*_OPTIONS_FOR.values()) - _OPTIONS_FOR[kind]):
        if getattr(options, name) is not None and getattr(options, name) is not False:
            if kind == "an image":
                decode(data, safe_text(path))  # If it is not even that, say so instead.
            raise Error(f"--{name} does not apply to {path}, which is read as {kind}")
    if options.picture:
        _check_target(options.picture, path, kind)
    if kind == "an image":
        _show_pictures([read_image(path, data, options)], options)
    elif kind == "a BSAVE file":
        _show_pictures(read_bsave(path, options), options)
    else:
        with on_disk(path, data) as file:
            if kind == "a map":
                _show_map(file, options)
            else:
                _show_sheet(file, data, options)
    if options.picture:
        say(f"Saved {options.picture}")
    return 0


def _kind(path: Path, data: bytes, options: Namespace) -> str:
    if path.is_dir():
        return "a folder of frames"
    if options.screen is not None:
        return "a BSAVE file"
    if aseprite.is_aseprite(data):
        return "an Aseprite file"
    if looks_like_document(data):
        return "a map" if is_tiled_file(data, path) else "an atlas"
    if not data or is_bsave(data):
        return "an image"  # The image reader has the best error message for these.
    sequence = open_animation(data, safe_text(path))
    return "an animation" if sequence and sequence.length > 1 else "an image"


def _check_target(target: Path, path: Path, kind: str) -> None:
    refuse_overwrite(target)
    if kind == "a folder of frames" and any(
        folder.exists() and folder.samefile(path) for folder in target.resolve().parents
    ):
        raise Error(
            f"{target} is in {path}, and would replace or join its frames; save it elsewhere"
        )
    # These can name art that this command has no need to read.
    if kind in ("an atlas", "a map") and is_foreign(target):
        raise Error(f"{target} may be art that {path} uses; choose another name to save as")


def _show_pictures(pictures: list[Picture], options: Namespace) -> None:
    if len(pictures) > 1:
        say(f"{options.file}: {counted(len(pictures), 'picture')}")
        thumbnails = [Thumbnail(str(n), mask, draw()) for n, (mask, draw) in enumerate(pictures)]
        _show_thumbnails(thumbnails, options)
        return
    mask = pictures[0].mask
    say(f"{options.file}: {mask.width}x{mask.height}, {_solid_part(mask.count, mask.bounds)}")
    sprite = Sprite(mask)
    if options.picture:
        picture = debug.picture({options.file.name: sprite}, images=pictures[0].art_for(sprite))
        save_png(options.picture, picture)
    else:
        say(*blocks.single(mask, sprite.box))


def _show_sheet(file: Path, data: bytes, options: Namespace) -> None:
    sheet = sheets.load(
        file,
        image=options.image,
        threshold=options.threshold,
        colorkey=options.colorkey,
        layers=options.layer,
    )
    refuse_overwrite(options.picture)  # now that its images are known
    warn_if_uniform(options.file, list(sheet), "try --colorkey corner, or a higher --threshold")
    say(f"{options.file}: {counted(len(sheet), 'frame')}")
    if aseprite.is_aseprite(data):
        layers = aseprite.parse(data, str(options.file)).layers
        say(f"  layers: {', '.join(map(_aseprite_layer_name, layers)) or 'none'}")
    for name, animation in sheet.animations.items():
        frames = counted(len(animation.frames), "frame")
        say(f"  animation {name}: {frames}, {animation.duration:g} s")
    for name, count in Counter(name for frame in sheet.frames for name in frame.slices).items():
        say(f"  slice {name}: on {counted(count, 'frame')}")
    for reason in _reasons_for_withholding(sheet):
        warn(f"warning: {reason.replace(str(file), str(options.file))}")
    _show_thumbnails([Thumbnail(frame.name, frame.mask) for frame in sheet.frames], options)


def _reasons_for_withholding(sheet: sheets.Sheet) -> Iterable[str]:
    """Why each tag or slice that the file leaves in doubt cannot be had."""
    mappings = sheet.animations, *(frame.slices for frame in sheet.frames)
    reasons = (getattr(mapping, "_reasons", None) or {} for mapping in mappings)
    return dict.fromkeys(reason for by_name in reasons for reason in by_name.values())


def _show_thumbnails(thumbnails: list[Thumbnail], options: Namespace) -> None:
    if not options.picture:
        for line in blocks.labelled([(each.label, each.mask) for each in thumbnails]):
            say(line)
        return
    if len(thumbnails) > MAX_THUMBNAILS:
        warn(f"warning: the picture has only the first {MAX_THUMBNAILS:,} frames")
    save_png(options.picture, contact_sheet(thumbnails[:MAX_THUMBNAILS]))


def _show_map(file: Path, options: Namespace) -> None:
    level = tiled.load(file, threshold=options.threshold)
    terrain = level.terrain(*options.layer or (), shapes=options.shapes)
    refuse_overwrite(options.picture)  # now that its images are known
    (columns, rows), (width, height) = level.size, level.tile_size
    say(
        f"{options.file}: {columns}x{rows} cells of {width}x{height}, "
        f"{counted(len(level.objects), 'object')}, {_solid_part(terrain.count, terrain.bounds)}",
        f"  layers: {', '.join(_layer_names(level.layers)) or 'none'}",
    )
    if not terrain.count:
        warn(f"warning: {options.file} is all empty here; choose layers with --layer NAME")
    _show_terrain(terrain, ", ".join(options.layer or [options.file.name]), options.picture)


def _show_terrain(terrain: Terrain, name: str, picture: Path | None) -> None:
    if picture:
        save_png(picture, debug.picture({name: terrain}))
    elif terrain.bounds:
        say(*blocks.single(terrain, terrain.bounds))


def _layer_names(layers: Iterable[tiled.Layer]) -> list[str]:
    return [f"{each.path} ({each.kind}{'' if each.visible else ', hidden'})" for each in layers]


def _aseprite_layer_name(layer: aseprite.Layer) -> str:
    notes = {
        "group": layer.is_group,
        "reference": layer.is_reference,
        "hidden": not layer.is_visible,
    }
    listed = ", ".join(note for note, applies in notes.items() if applies)
    return f"{layer.path} ({listed})" if listed else layer.path


def _solid_part(count: int, bounds: Rect | None) -> str:
    where = f" within {bounds.width}x{bounds.height} at ({bounds.x}, {bounds.y})" if bounds else ""
    return counted(count, "solid pixel") + where
