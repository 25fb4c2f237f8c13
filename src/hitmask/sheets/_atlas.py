"""A JSON or XML atlas and its images as a sheet."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from hitmask._base.mask_size import mask_cost
from hitmask._base.types import ImageSource
from hitmask._documents import Node, find, resolve
from hitmask._images import load_alpha, load_rgba
from hitmask._images.keys import Key
from hitmask._images.pixels import Bytes
from hitmask.sheets import _sparrow, _texturepacker
from hitmask.sheets._draft import Draft, FrameDraft
from hitmask.sheets._export.export import Export
from hitmask.sheets._folder import IMAGE_SUFFIXES
from hitmask.sheets._limits import check_count, check_pixels
from hitmask.sheets._regions import Page, cut, cut_picture


class Atlas:
    """An atlas whose images have been found, but not yet decoded."""

    def __init__(self, root: Node, images: Sequence[ImageSource] | None, key: Key) -> None:
        self._root, self._key = root, key
        if root.is_xml:
            self._roots, pages = [root], [_sparrow.read_page(root)]
        else:
            self._roots = _texturepacker.with_related(root)
            pages = [page for each in self._roots for page in _texturepacker.read_pages(each)]
        self._pages = pages
        self._entries = [entry for page in pages for entry in page.entries]
        self._page_of = [number for number, page in enumerate(pages) for _ in page.entries]
        if not self._entries:
            raise root.error(
                "there are no frames; expected an atlas from Aseprite or TexturePacker as JSON, "
                "or from Sparrow or Starling as XML"
            )
        check_count(len(self._entries), "frames", root.where)
        regions = [region for page in pages for region in {each.region for each in page.entries}]
        check_pixels(sum(region.pixel_cost for region in regions), root.where)
        self._images = _images_of(root, pages, images)
        self._decoded: dict[int, Bytes] = {}

    def draft(self, threshold: int) -> Draft:
        masks = []
        decoded = 0  # Any number of pages can name one large image.
        for page, image in zip(self._pages, self._images, strict=True):
            alpha = load_alpha(image, self._key)
            decoded += mask_cost(alpha.shape[1], alpha.shape[0])
            check_pixels(decoded, self._root.where, "images")
            masks += cut(page.entries, alpha, threshold)
        frames = [
            FrameDraft(mask, entry.name, entry.duration, entry.pivot)
            for entry, mask in zip(self._entries, masks, strict=True)
        ]
        if self._root.is_xml:
            return Draft(frames)
        draft = Draft(frames, dict(_texturepacker.read_animations(self._roots, self._entries)))
        meta = self._root.optional_child("meta") or self._root
        is_timed = any("duration" in entry.node for entry in self._pages[0].entries)
        if is_timed or "frameTags" in meta or "slices" in meta:  # from Aseprite
            export = Export(meta, self._entries)
            export.add_slices(draft)
            export.add_tags(draft)
            if is_timed and not draft.clips:
                export.add_whole_animation(draft)
        return draft

    def picture(self, index: int) -> Bytes:
        page = self._page_of[index]
        if page not in self._decoded:
            self._decoded[page] = load_rgba(self._images[page], self._key)
        return cut_picture(self._entries[index], self._decoded[page])


def _images_of(
    root: Node, pages: Sequence[Page], given: Sequence[ImageSource] | None
) -> Sequence[ImageSource]:
    if given is None:
        pages_in = Counter(page.node.path for page in pages)
        return [_find_image(page, only_page=pages_in[page.node.path] == 1) for page in pages]
    if len(given) != len(pages):
        raise ValueError(
            f"image must be a list with one picture for each page of {root.where}, "
            f"which has {len(pages)}, not {len(given)}"
        )
    return given


def _find_image(page: Page, *, only_page: bool) -> Path:
    """A page's picture. Files get moved and renamed after export, so the name is often stale."""
    atlas = page.node.path
    guesses = [page.image]
    # The atlas's own stem can identify the image only if the file has a single page.
    stems = dict.fromkeys([atlas.stem, Path(atlas.stem).stem]) if only_page else ()
    guesses += [stem + suffix for stem in stems for suffix in IMAGE_SUFFIXES]
    for guess in guesses:
        if found := find(guess, atlas):
            return found
    if not page.image and not only_page:
        raise page.node.error("'image' is missing")
    return resolve(page.image or f"{atlas.stem}.png", page.node, "image")  # raises
