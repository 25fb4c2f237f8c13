"""Real files, in the forms that decoders get wrong."""

import corpus
import old_pillow
import pytest

from hitmask._images import load_alpha, load_rgba


@pytest.mark.parametrize(("path", "expected"), corpus.cases("images"))
def test_real_image(path, expected):
    if path.name == "sdl_sample.xpm":
        old_pillow.skip("reads no XPM of more than 256 colours")
    figure = dict(expected)
    key = figure.pop("colorkey", None)
    assert corpus.figure(load_alpha(path, key) > 0) == figure
    assert corpus.figure(load_rgba(path, key)[..., 3] > 0) == figure


@corpus.needed
def test_real_files_that_are_awkward():
    folder = corpus.ROOT / "awkward"
    assert (load_alpha(folder / "no_end_mark.png") > 0).sum() == 16
    assert load_rgba(folder / "multiply.aseprite").tolist() == [[[255, 0, 0, 255]] * 4] * 4
