"""Image files: each format's transparency, and files that are wrong."""

import io
import random
import struct
import warnings

import numpy as np
import pytest
from PIL import EpsImagePlugin, Image, ImageFile

from hitmask import FormatError, LimitError, Mask
from hitmask._images import load_alpha, load_rgba

SHAPE = np.random.default_rng(1).random((9, 13)) < 0.5
RGBA = np.repeat(SHAPE[..., None], 4, axis=2).astype(np.uint8) * 255
KINDS = ["PNG", "GIF", "BMP", "TGA", "TIFF", "WEBP"]


def bmp(rows, bits, fields=(), *, compression=3, top_down=False):
    height, width = np.shape(rows)
    words = np.array(rows if top_down else rows[::-1], f"<u{bits // 8}")
    pixels = b"".join(row.tobytes().ljust((row.nbytes + 3) // 4 * 4, b"\0") for row in words)
    masks = struct.pack(f"<{len(fields)}I", *fields)
    header_size = 56 if len(fields) == 4 and compression == 3 else 40
    header = (54 + len(masks), header_size, width, -height if top_down else height, 1, bits)
    return struct.pack("<2s8xIIiiHHI20x", b"BM", *header, compression) + masks + pixels


@pytest.mark.parametrize("kind", KINDS)
def test_a_saved_shape_loads_back(saved, kind):
    data = saved(Image.fromarray(RGBA), kind, lossless=True)
    assert np.array_equal(load_alpha(data) > 0, SHAPE)
    assert np.array_equal(load_rgba(data)[SHAPE], RGBA[SHAPE])


def test_every_kind_of_source(saved, tmp_path):
    data = saved(Image.fromarray(RGBA), "PNG")
    path = tmp_path / "épée.dat"
    path.write_bytes(data)
    with path.open("rb") as file:
        for source in (path, str(path), file, file, bytearray(data), memoryview(data)):
            assert np.array_equal(load_alpha(source) > 0, SHAPE)
        assert not file.closed


@pytest.mark.parametrize(("depth", "key"), [(1, 0), (1, 1), (2, 1), (4, 15), (8, 7), (16, 0x8000)])
def test_png_gray_key_applies_to_the_raw_samples(png, depth, key):
    data = png([[key, key ^ 1]], depth, 0, tRNS=struct.pack(">H", key))
    assert load_alpha(data).tolist() == [[0, 255]]


def test_png_16_bit_key_needs_every_bit_to_match(png):
    row = [(0x1234, 2, 3), (0x1235, 2, 3), (0x1334, 2, 3), (0x1234, 2, 4)]
    data = png([row], 16, 2, tRNS=struct.pack(">3H", *row[0]))
    assert load_alpha(data).tolist() == [[0, 255, 255, 255]]


@pytest.mark.parametrize(("color_type", "color"), [(4, [0x4001]), (6, [0x4001] * 3)])
def test_png_faint_16_bit_alpha_is_not_lost(png, color_type, color):
    data = png([[[*color, alpha] for alpha in (0, 1, 255, 256, 0x8000, 0xFFFF)]], 16, color_type)
    assert load_rgba(data).tolist() == [[[64, 64, 64, alpha] for alpha in (0, 1, 1, 1, 128, 255)]]


def test_png_palette_alpha(png):
    data = png([[0, 1, 2]], 2, 3, PLTE=bytes(9), tRNS=bytes([0, 1]))
    assert load_alpha(data).tolist() == [[0, 1, 255]]


def test_png_with_a_broken_profile_still_loads(png):
    assert load_alpha(png([[0]], 8, 0, iCCP=b"x\0\x07junk")).tolist() == [[255]]


@pytest.mark.parametrize("top_down", [False, True])
@pytest.mark.parametrize(
    ("options", "rows", "alpha"),
    [
        ((32, (), 0), [[0x01000000], [0x00FFFFFF]], [[1], [0]]),
        ((32, (), 0), [[0], [0x00FFFFFF]], [[255], [255]]),
        ((16, (), 0), [[0], [0x8000]], [[255], [255]]),
        ((16, (0xF00, 0xF0, 0xF, 0xF000), 3), [[0x1000], [0x0FFF]], [[17], [0]]),
        ((32, (0xFF000000, 0xFF0, 0xFF0000), 3), [[0], [0xF]], [[255], [255]]),
        ((32, (0xFF000000, 0xFF00, 0xFF, 0xFF0000), 6), [[0x70000], [0xFF]], [[7], [0]]),
    ],
)
def test_bmp_alpha(options, rows, alpha, top_down):
    bits, fields, compression = options
    data = bmp(rows, bits, fields, compression=compression, top_down=top_down)
    assert load_alpha(data).tolist() == alpha


@pytest.mark.parametrize(("pixels", "solid"), [(RGBA, SHAPE), (RGBA * 0, SHAPE | True)])
def test_a_tga_that_declares_no_alpha_has_it_unless_it_is_all_zero(saved, pixels, solid):
    data = bytearray(saved(Image.fromarray(pixels), "TGA"))
    data[17] &= 0xF0
    assert np.array_equal(load_alpha(data) == 255, solid)


def test_16_bit_tga_is_opaque():
    data = struct.pack("<2xB9xHHBB2H", 2, 2, 1, 16, 1, 0x8000, 0x7FFF)
    assert load_alpha(data).tolist() == [[255, 255]]


@pytest.mark.parametrize("order", ["<", ">"])
def test_tiff_faint_16_bit_alpha_is_not_lost(order):
    pixels = np.repeat([0, 1, 0x8000], 4).astype(f"{order}u2").tobytes()
    # Width, height, bits a sample, RGB, where the pixels start, samples, their bytes, plain alpha.
    tags = {256: 3, 257: 1, 258: 16, 262: 2, 273: 8, 277: 4, 279: 24, 338: 2}
    data = (b"II" if order == "<" else b"MM") + struct.pack(f"{order}HI", 42, 32) + pixels
    data += struct.pack(f"{order}H", len(tags))
    data += b"".join(struct.pack(f"{order}HHIH2x", tag, 3, 1, value) for tag, value in tags.items())
    assert load_alpha(data + bytes(4)).tolist() == [[0, 1, 128]]


def test_xpm_none_is_clear():
    data = b'/* XPM */\nstatic char *a[] = {\n"2 1 2 1",\n"  c None",\n". c #000000",\n" ."};\n'
    assert load_alpha(data).tolist() == [[0, 255]]


def test_a_gif_frame_sits_on_the_whole_canvas(saved):
    data = bytearray(saved(Image.fromarray(RGBA), "GIF"))
    data[6:10] = struct.pack("<HH", 20, 10)
    start = data.index(b",\0\0\0\0")
    data[start + 1 : start + 5] = struct.pack("<HH", 2, 1)
    assert np.array_equal(load_alpha(data) > 0, np.pad(SHAPE, ((1, 0), (2, 5))))


@pytest.mark.parametrize(
    "data",
    [
        b"P1 3 1 1 0 0",
        b"P4 3 1 \x80",
        b"#define a_width 3\n#define a_height 1\nstatic char a_bits[] = { 0x01 };",
        b"/* a */ \r\n#define a_width 3 \r\n#define a_height 1 \r\nchar a_bits [] =\r\n{0x01};",
    ],
)
def test_the_ink_of_a_bitmap_is_its_shape(data):
    assert load_alpha(data).tolist() == [[255, 0, 0]]
    assert load_alpha(data, "corner").tolist() == [[0, 255, 255]]


def test_one_bit_images(saved):
    image = Image.fromarray(SHAPE)
    assert np.array_equal(load_alpha(image) > 0, SHAPE)
    assert load_alpha(saved(image, "PNG")).min() == 255
    assert np.array_equal(load_alpha(saved(image, "PNG"), "black") > 0, SHAPE)


@pytest.mark.parametrize("mode", ["RGBA", "RGBa", "LA", "La", "PA"])
def test_pillow_modes_with_alpha(mode):
    image = Image.new(mode, (2, 1))
    image.putpixel((1, 0), (0,) * (len(mode) - 1) + (9,))
    assert load_alpha(image).tolist() == [[0, 9]]


@pytest.mark.parametrize(
    "mode", ["L", "P", "RGB", "RGBX", "CMYK", "YCbCr", "HSV", "I", "I;16", "F"]
)
def test_pillow_modes_without_alpha(mode):
    assert load_alpha(Image.new(mode, (2, 1))).tolist() == [[255, 255]]


def test_a_pillow_image_is_read_as_it_now_is(saved):
    image = Image.open(io.BytesIO(saved(Image.fromarray(RGBA), "PNG")))
    load_alpha(image)
    assert np.array_equal(image, RGBA)
    image.putalpha(7)
    assert (load_alpha(image) == 7).all()


def test_a_pillow_image_is_the_same_decoded_or_not(saved):
    data = saved(Image.fromarray(RGBA), "BMP")  # whose alpha Pillow drops
    fresh, decoded = Image.open(io.BytesIO(data)), Image.open(io.BytesIO(data))
    decoded.load()
    assert np.array_equal(load_rgba(fresh), decoded.convert("RGBA"))
    assert np.array_equal(load_rgba(decoded), decoded.convert("RGBA"))


def test_a_closed_pillow_image(saved):
    with Image.open(io.BytesIO(saved(Image.fromarray(RGBA), "PNG"))) as image:
        pass
    with pytest.raises(ValueError, match="closed"):
        load_alpha(image)


@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP", "TIFF"])
def test_a_pillow_image_gives_its_current_frame(saved, kind):
    first, second = Image.fromarray(RGBA), Image.fromarray(~RGBA)
    options = {"append_images": [second], "disposal": 2 if kind == "GIF" else 0, "lossless": True}
    image = Image.open(io.BytesIO(saved(first, kind, save_all=True, **options)))
    for index, shape in [(0, SHAPE), (1, ~SHAPE), (0, SHAPE)]:
        image.seek(index)
        assert np.array_equal(load_alpha(image) > 0, shape)


def test_a_missing_file(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"gone\.png"):
        load_alpha(tmp_path / "gone.png")


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "empty"), (b"plain words\n" * 9, "not an image"), (b"%!PS-Adobe-3.0", "not an image")],
)
def test_what_is_no_image(tmp_path, data, cause):
    path = tmp_path / "bad.png"
    path.write_bytes(data)
    with pytest.raises(FormatError, match=rf"bad\.png is {cause}"):
        load_alpha(path)


def test_a_file_name_stays_text():
    file = io.BytesIO()
    file.name = "\x1b[2J.png"
    with pytest.raises(FormatError) as caught:
        load_alpha(file)
    assert str(caught.value).isprintable()


@pytest.mark.parametrize("kind", KINDS)
def test_a_cut_off_file_is_refused_or_whole(saved, kind):
    data = saved(Image.fromarray(RGBA), kind, lossless=True)
    whole = []
    for length in range(len(data)):
        try:
            with warnings.catch_warnings(action="ignore"):
                assert np.array_equal(load_alpha(data[:length]) > 0, SHAPE)
            whole.append(length)
        except FormatError:
            pass
    assert len(whole) <= 26  # the footer of a TGA holds no pixels


def test_a_cut_off_png_is_refused_even_if_pillow_would_allow_it(saved, monkeypatch):
    monkeypatch.setattr(ImageFile, "LOAD_TRUNCATED_IMAGES", True)
    with pytest.raises(FormatError, match="cut off"):
        load_alpha(saved(Image.fromarray(RGBA), "PNG")[:-30])


@pytest.mark.parametrize("depth", [1, 8, 16])
def test_a_png_with_too_few_rows_is_refused(png, depth):
    with pytest.raises(FormatError, match="cut off"):
        load_alpha(png([[1, 1], [1, 1]], depth, 0, size=(2, 3)))


@pytest.mark.parametrize(("color_type", "samples"), [(0, 1), (2, 3), (3, 1), (4, 2), (6, 4)])
def test_a_pngs_last_row_is_never_taken_for_missing_nor_missed(png, color_type, samples):
    for level in range(256):
        for pixel in [level] * samples, [level] + [0] * (samples - 1):
            assert load_alpha(png([[pixel]] * 2, 8, color_type, PLTE=bytes(768))).shape == (2, 1)
            with pytest.raises(FormatError, match="rows end before they fill 1x3"):
                load_alpha(png([[pixel]] * 2, 8, color_type, PLTE=bytes(768), size=(1, 3)))


def test_an_interlaced_png_needs_its_last_pass(png):
    """One pixel wide and three high, its passes hold rows 0, 2 and 1."""
    header = struct.pack(">II5B", 1, 3, 8, 4, 0, 0, 1)
    passes = [[(0, 10)], [(0, 30)], [(0, 20)]]
    assert load_alpha(png(passes, 8, 4, IHDR=header)).tolist() == [[10], [20], [30]]
    with pytest.raises(FormatError, match="rows end"):
        load_alpha(png(passes[:2], 8, 4, IHDR=header))


@pytest.mark.parametrize(
    "fields", [(0, 1, 8, 0, 0, 0), (1, 1, 3, 0, 0, 0), (1, 1, 8, 5, 0, 0), (1, 1, 8, 0, 0, 1)]
)
def test_a_png_with_an_impossible_header(png, fields):
    with pytest.raises(FormatError, match="its header gives"):
        load_alpha(png([[0]], 8, 0, IHDR=struct.pack(">II4Bx", *fields)))


@pytest.mark.parametrize("notes", [b"", b"\0\0\0\3tEXta\0b\0\0\0\0"])
def test_a_png_may_lack_all_that_follows_its_pixels(saved, notes):
    data = saved(Image.fromarray(RGBA), "PNG")
    pixels, rest = data[:-12], notes + data[-12:]
    for tail in [rest[:length] for length in range(len(rest))] + [bytes(99), b"\r\n" * 9]:
        assert np.array_equal(load_rgba(pixels + tail), RGBA)
    with pytest.raises(FormatError, match=r"IDAT chunk .* is not whole"):
        load_rgba(pixels[:-1])


def test_a_png_that_lacks_a_whole_chunk_of_pixels_is_refused(saved):
    noise = np.random.default_rng(3).integers(0, 256, (200, 200, 4), np.uint8)
    data = saved(Image.fromarray(noise), "PNG")
    assert data.count(b"IDAT") > 1
    with pytest.raises(FormatError, match="cut off"):
        load_alpha(data[: data.rindex(b"IDAT") - 4])


@pytest.mark.parametrize("interlace", [False, True])
def test_a_gif_has_its_colours_with_or_without_its_trailer(saved, interlace):
    rng = np.random.default_rng(4)
    image = Image.fromarray(rng.integers(0, 256, (37, 21), np.uint8))
    image.putpalette(rng.bytes(768))
    data = saved(image, "GIF", interlace=interlace)
    for each in data, data[:-1]:
        assert np.array_equal(load_rgba(each), image.convert("RGBA"))


def test_a_gif_frame_of_no_size_paints_nothing():
    head, frame = b"GIF89a\2\0\1\0\0\0\0!\xf9\4\1\0\0\0\0", b"," + bytes(9) + b"\2\0;"
    assert load_alpha(head + frame).tolist() == [[0, 0]]
    with pytest.raises(FormatError, match="no picture"):
        load_alpha(b"GIF89a" + bytes(7) + frame)


@pytest.mark.parametrize("kind", [*KINDS, "JPEG"])
def test_bytes_after_the_picture_are_passed_over(saved, kind):
    data = saved(Image.fromarray(RGBA[..., :3]), kind)
    assert np.array_equal(load_rgba(data + b"\r\n" + bytes(99)), load_rgba(data))


@pytest.mark.parametrize("options", [{}, {"progressive": True}])
@pytest.mark.parametrize("mode", ["L", "RGB", "CMYK"])
def test_a_jpeg_of_any_kind(saved, mode, options):
    data = saved(Image.new("RGB", (9, 9), "white").convert(mode), "JPEG", **options)
    assert (load_rgba(data) == 255).all()


@pytest.mark.parametrize("kind", ["PNG", "GIF", "BMP", "TGA"])
def test_damage_gives_only_our_errors(saved, kind):
    data, rng, outcomes = saved(Image.fromarray(RGBA), kind), random.Random(2), set()
    for _ in range(150):
        damaged = bytearray(data)
        damaged[rng.randrange(len(data))] ^= 1 << rng.randrange(8)
        try:
            outcomes.add(load_alpha(damaged).ndim)
        except (FormatError, LimitError):
            outcomes.add("refused")
    assert outcomes <= {2, "refused"}


@pytest.mark.parametrize("size", [(65_537, 1), (1, 65_537), (32_768, 32_769), (2**31 - 1,) * 2])
def test_too_large_is_refused_before_decoding(png, size):
    with pytest.raises(LimitError, match=f"be {size[0]} by {size[1]} pixels"):
        load_alpha(png([[0]], 8, 0, size=size))


def test_the_widest_image_loads(png):
    assert load_alpha(png([[0] * 65_536], 1, 0)).shape == (1, 65_536)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", ["PNG", "GIF", "BMP", "JPEG"])
def test_pillows_own_limit_plays_no_part(saved, monkeypatch, kind):
    data = saved(Image.fromarray(RGBA[..., :3]), kind, disposal=2)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 10)
    assert load_alpha(data).shape == SHAPE.shape
    assert Image.MAX_IMAGE_PIXELS == 10


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("limit", [10, 100], ids=["Pillow's error", "Pillow's warning"])
@pytest.mark.parametrize("kind", ["TGA", "TIFF", "WEBP"])
def test_past_pillows_limit_another_format_gives_the_cure(saved, monkeypatch, kind, limit):
    data = saved(Image.fromarray(RGBA), kind)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", limit)
    with pytest.raises(LimitError, match=r"MAX_IMAGE_PIXELS.*save it as PNG"):
        load_alpha(data)


@pytest.mark.parametrize("is_wrapped", [False, True], ids=["EPS", "EPS in IPTC"])
def test_postscript_never_reaches_ghostscript(saved, monkeypatch, is_wrapped):
    data, calls = saved(Image.new("L", (2, 2)), "EPS"), []
    if is_wrapped:
        # One layer of grey, its width and height, "compressed", and the picture.
        fields = {(3, 60): b"\1\0", (3, 20): b"\2", (3, 30): b"\2", (3, 120): b"\5", (8, 10): data}
        data = b"".join(struct.pack(">3BH", 28, *tag, len(v)) + v for tag, v in fields.items())
    monkeypatch.setattr(EpsImagePlugin, "Ghostscript", lambda *given, **_: calls.append(given))
    with pytest.raises(FormatError, match="not an image"):
        load_alpha(data)
    assert not calls


@pytest.mark.parametrize("source", [None, 3, [[1]], io.StringIO("x")])
def test_a_wrong_type(source):
    with pytest.raises(TypeError, match="source"):
        load_alpha(source)


@pytest.mark.parametrize("key", ["corner", (128, 0, 0)])
def test_a_key_is_compared_with_the_top_of_a_10_bit_channel(key):
    data = bmp([[512, 513 | 1 << 10, 515, 516]], 32, (0x3FF, 0xFFC00, 0x3FF00000))
    assert load_alpha(data, key).tolist() == [[0, 0, 0, 255]]


def test_bmp_channels_may_not_share_bits():
    with pytest.raises(FormatError, match="share a bit"):
        load_alpha(bmp([[1]], 16, (0xFF, 0x1F0, 0)))


@pytest.mark.parametrize("size", [(1, 1), (1, 9), (9, 1), (37, 23)])
def test_the_alpha_of_a_png_under_every_filter_is_pillows(png, size):
    rng, (width, height) = np.random.default_rng(0), size
    for _ in range(30):
        rows = rng.choice(rng.integers(0, 256, rng.choice([2, 300])), (height, 1 + 4 * width))
        rows[:, 0] = rng.integers(0, 5, height)
        data = png([[[0] * 4]], 8, 6, size=size, rows=rows.astype(np.uint8).tobytes())
        expected = np.asarray(Image.open(io.BytesIO(data)))
        assert np.array_equal(load_alpha(data), expected[..., 3])
        assert np.array_equal(load_rgba(data), expected)


def test_a_png_with_an_unknown_filter_is_refused(png):
    with pytest.raises(FormatError, match="filter"):
        Mask.from_image(png([[[0] * 4]], 8, 6, rows=b"\5" + bytes(4)))
