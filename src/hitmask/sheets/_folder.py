"""A folder of images as a sheet."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from hitmask._base.errors import FormatError
from hitmask._base.mask_size import mask_cost
from hitmask._base.messages import safe_text
from hitmask._images import load_rgba
from hitmask._images.animation import open_animation
from hitmask._images.files import decode
from hitmask._images.keys import Key
from hitmask._images.padded import mask_of
from hitmask._images.pixels import Bytes
from hitmask._input import read_bytes
from hitmask.sheets._draft import WHOLE_ANIMATION, Clip, Draft, FrameDraft, distinct
from hitmask.sheets._limits import check_count, check_pixels
from hitmask.sheets._sheet import Sheet, natural_order
from hitmask.sheets._source import Source

_COMMON_SUFFIXES = (".png", ".webp", ".gif", ".bmp", ".tga", ".jpg", ".jpeg", ".tif", ".tiff")
IMAGE_SUFFIXES = (*_COMMON_SUFFIXES, ".pcx", ".qoi", ".pbm", ".pgm", ".ppm", ".xbm", ".xpm")


class FolderSource(Source):
    """Has the path of each frame, so that files which are added later change nothing."""

    def open(self, images: list[Any]) -> Callable[[int], Bytes]:
        return lambda index: load_rgba(images[index], self.key)


def load_folder(root: Path, threshold: int, key: Key) -> Sheet:
    where, pixels = safe_text(root), 0
    paths, frames, spans = dict[str, Path](), list[FrameDraft](), []
    for folder, images in _walk(root):
        first = len(frames)
        for path in images:
            data, label = read_bytes(path), safe_text(path)
            if (animation := open_animation(data, label)) and animation.length > 1:
                continue  # Art packs keep such previews beside their frames.
            name = path.relative_to(root).with_suffix("").as_posix()
            if (twin := paths.setdefault(name, path)) != path:
                raise FormatError(f"{label} and {twin.name!r} would be one frame; remove one")
            mask = mask_of(decode(data, label), key, threshold)
            check_pixels(pixels := pixels + mask_cost(*mask.size), where)
            frames.append(FrameDraft(mask, name))
        if first < len(frames):
            name = WHOLE_ANIMATION if folder == root else folder.relative_to(root).as_posix()
            spans.append((name, Clip(range(first, len(frames)))))
    if not paths:
        raise FormatError(
            f"{where} is a folder with no still images, such as PNG files; to load an Aseprite "
            "file or an animated image that is in it, name that file"
        )
    names, clips = zip(*spans, strict=True)
    draft = Draft(frames, dict(zip(distinct(names), clips, strict=True)))
    return draft.sheet(FolderSource(list(paths.values()), threshold, key))


def _walk(root: Path) -> Iterator[tuple[Path, list[Path]]]:
    """Each folder and its images, depth first. A link that leads back up is not followed."""
    pending, count = [(root, [root.resolve()])], 0
    while pending:
        folder, trail = pending.pop()
        # A dot hides a file. macOS puts "._0.png" beside "0.png", and it is no image.
        paths = [path for path in folder.iterdir() if not path.name.startswith(".")]
        paths.sort(key=lambda path: (natural_order(path.stem), path.suffix))
        count += len(paths)
        check_count(count, "files or more", safe_text(root))
        images = (path for path in paths if path.suffix.lower() in IMAGE_SUFFIXES)
        # A broken link counts, so that reading it raises.
        yield folder, [path for path in images if path.is_file() or not path.exists()]
        for path in filter(Path.is_dir, reversed(paths)):
            real = path.resolve()
            if not any(visited.is_relative_to(real) for visited in trail):
                pending.append((path, [*trail, real]))
