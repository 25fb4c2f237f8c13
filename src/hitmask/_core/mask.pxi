@cython.final
cdef class Mask:
    """Which pixels of a picture are solid. It has no position, and never changes.

    Masks compare and hash by their pixels. Those of one size combine with ``&``, ``|``, ``^`` and
    ``-``, and ``~`` swaps solid and clear.

    >>> dot, ring = Mask.rect(2, 2), Mask.from_text(["####", "#  #", "#  #", "####"])
    >>> ring.overlaps(dot, (1, 1)), ring.overlaps(dot, (2, 1))
    (False, True)
    """

    cdef native.MaskPtr pixels
    cdef object __weakref__

    def __cinit__(self):
        self.pixels = native.empty_mask()

    def __init__(self, *args, **kwargs):
        raise TypeError("make a Mask with Mask.from_image, from_array, from_text, rect or circle")

    cdef inline const native.Mask* get(self) noexcept:
        return self.pixels.get()

    @staticmethod
    def from_image(source, *, threshold=0, colorkey=None):
        """The pixels of an image whose alpha is above `threshold`, less those of `colorkey`.

        `source` is a path, an open file, a file's bytes, a Pillow image, a pygame ``Surface`` or
        an RGB or RGBA array. `colorkey` is a colour, a palette index, or ``"corner"`` for the
        colour at the top-left.
        """
        cdef int level = as_threshold(threshold)
        if colorkey is None and is_surface(source):
            return surface_mask(source, level, "source")
        from hitmask._images import load_mask
        return load_mask(source, level, colorkey)

    @staticmethod
    def from_array(array):
        """Solid wherever a two-dimensional array, indexed ``[y, x]``, is not zero."""
        from hitmask._convert.arrays import solid_pixels
        return mask_from_alpha(solid_pixels(array), 0)

    @staticmethod
    def from_text(text, *, width=None, blank=" "):
        """Solid at every character that is not in `blank`.

        `text` is a list of lines, an open file, a string of lines, or with `width` one flat string.
        A short line is padded with spaces, and empty lines at the end are dropped.
        """
        from hitmask._convert.text import read_text
        cdef bytes solid
        cdef Coord columns, rows
        solid, columns, rows = read_text(text, width, blank)
        native.check_size("the mask", columns, rows)
        if len(solid) != columns * rows:
            raise ValueError("text must not change its length as it is read")
        return from_bitmap(native.from_bytes(native.ByteImage(solid, columns, rows, 1, columns), 0))

    @staticmethod
    def from_bits(data, width, height):
        """A mask from bytes as `to_bits` gives them: eight pixels to each, and rows padded."""
        cdef Point size = as_size(width, height)
        if not PyObject_CheckBuffer(data):
            raise wrong_type("data", "bytes", data)
        cdef bytes bits = data if type(data) is bytes else memoryview(data).tobytes()
        if len(bits) != packed_size(size.x, size.y):
            raise ValueError(
                f"data must hold {packed_size(size.x, size.y)} bytes for a mask of "
                f"{size.x}x{size.y}, not {len(bits)}"
            )
        return from_bitmap(native.from_bits(bits, size.x, size.y))

    @staticmethod
    def rect(width, height):
        """A mask that is solid throughout."""
        cdef Point size = as_size(width, height)
        return from_bitmap(native.rectangle(size.x, size.y))

    @staticmethod
    def circle(diameter):
        """A disc: the pixels whose centres lie in the circle."""
        cdef Coord side = as_length(diameter, "diameter")
        native.check_size("the mask", side, side)
        return from_bitmap(native.circle(side))

    @staticmethod
    def polygon(points):
        """The pixels whose centres lie inside a polygon, by the even-odd rule.

        The mask reaches from (0, 0) to the furthest vertex, so none may be negative.
        """
        cdef vector[Vec] vertices
        for point in as_list(points, "points", "a list of pairs (x, y)"):
            vertices.push_back(as_point(point, "each of points"))
            if min(vertices.back().x, vertices.back().y) < 0:
                raise ValueError(f"points must not be negative, as {brief(point)} is")
        if vertices.size() < 3:
            raise ValueError(f"a polygon needs at least 3 points, not {vertices.size()}")
        return from_bitmap(native.polygon(vertices))

    @staticmethod
    def union(parts):
        """One mask from several ``(mask, offset)``. No offset may be negative."""
        cdef vector[native.MaskAt] placed
        read_placed(parts, "parts", &placed)
        for i in range(placed.size()):
            if min(placed[i].position.x, placed[i].position.y) < 0:
                offset = from_point(placed[i].position)
                raise ValueError(f"offsets must not be negative, as {offset} in parts[{i}] is")
        return from_bitmap(native.unite(placed))

    @property
    def width(self):
        """The number of columns."""
        return self.get().width()

    @property
    def height(self):
        """The number of rows."""
        return self.get().height()

    @property
    def size(self):
        """``(width, height)``."""
        return self.get().width(), self.get().height()

    @property
    def count(self):
        """The number of solid pixels."""
        return self.get().count()

    @property
    def bounds(self):
        """The tight `Rect` around the solid pixels, or ``None`` if there are none."""
        return from_bounds(self.get().bounds())

    def contains(self, point):
        """Whether the pixel that holds a point is solid. Outside the mask it is not."""
        cdef Point pixel = as_pixel(point, "point")
        return self.get().view().contains(pixel)

    def to_array(self):
        """A new NumPy array of booleans, indexed ``[y, x]``."""
        import numpy
        array = numpy.empty((self.height, self.width), bool)
        memory = contiguous(array)
        native.to_bytes(self.get().view(), <uint8_t*>memory.view.buf)
        return array

    def to_image(self):
        """A Pillow image in RGBA: opaque white where solid, and transparent elsewhere."""
        from PIL import Image
        alpha = Image.frombytes("1", self.size, self.to_bits()).convert("L")
        return Image.merge("RGBA", [alpha] * 4)

    def to_text(self, *, solid="#", blank=" "):
        """One line for each row, and one character for each pixel."""
        from hitmask._convert.text import write_text
        return write_text(self.to_bits(), self.width, self.height, solid, blank)

    def to_bits(self):
        """Eight pixels to a byte, the leftmost in the top bit, each row padded to a whole byte."""
        bits = PyBytes_FromStringAndSize(NULL, packed_size(self.get().width(), self.get().height()))
        native.to_bits(self.get().view(), <uint8_t*>PyBytes_AS_STRING(bits))
        return bits

    def crop(self, rect):
        """The part inside a rectangle. Where that sticks out, the result is clear."""
        cdef Box window = as_window(rect, "rect")
        return from_bitmap(native.crop(self.get().view(), window))

    def grown(self, n):
        """Everything within `n` pixels of a solid one, on a mask larger by `n` on every side."""
        cdef Coord radius = as_length(n, "n")
        return from_bitmap(native.grown(self.get().view(), radius))

    def shrunk(self, n):
        """The pixels that have nothing clear within `n` of them, on a mask of the same size."""
        cdef Coord radius = as_length(n, "n")
        return from_bitmap(native.shrunk(self.get().view(), radius))

    def components(self):
        """Each connected part as a cropped ``(mask, position)``, in reading order."""
        return from_parts(native.components(self.get().view()))

    def outlines(self):
        """The corners of each border, along pixel edges.

        They run clockwise on screen around a part, and the other way around a hole.
        """
        cdef vector[vector[Point]] polygons = native.outlines(self.get().view())
        return [from_points(polygons[i]) for i in range(polygons.size())]

    def overlaps(self, other, offset):
        """Whether the two share a solid pixel, with `other`'s top-left at `offset`."""
        cdef Point at
        cdef const native.Mask* theirs = other_at(other, offset, &at)
        return self.get().overlaps(deref(theirs), at)

    def overlap_area(self, other, offset):
        """The number of solid pixels that they share."""
        cdef Point at
        cdef const native.Mask* theirs = other_at(other, offset, &at)
        return self.get().overlap_area(deref(theirs), at)

    def first_overlap(self, other, offset):
        """The first shared pixel in reading order, or ``None``."""
        cdef Point at
        cdef const native.Mask* theirs = other_at(other, offset, &at)
        return from_optional(self.get().first_overlap(deref(theirs), at))

    def overlap_mask(self, other, offset):
        """The shared pixels, as a mask of this one's size."""
        cdef Point at
        cdef const native.Mask* theirs = other_at(other, offset, &at)
        return from_bitmap(self.get().overlap_bitmap(deref(theirs), at))

    def __and__(self, other):
        return self.combined(other, native.Logic.kAnd)

    def __or__(self, other):
        return self.combined(other, native.Logic.kOr)

    def __xor__(self, other):
        return self.combined(other, native.Logic.kXor)

    def __sub__(self, other):
        return self.combined(other, native.Logic.kAndNot)

    def __invert__(self):
        return from_bitmap(native.invert(deref(self.pixels)))

    cdef object combined(self, other, native.Logic logic):
        if type(other) is not Mask:
            return NotImplemented
        if self.size != other.size:
            raise ValueError(
                f"masks must be of one size to combine, not {self.size} and {other.size}; "
                "Mask.union and overlap_mask take any sizes"
            )
        cdef const native.Mask* theirs = (<Mask>other).get()
        return from_bitmap(native.combine(deref(self.pixels), deref(theirs), logic))

    def __eq__(self, other):
        if type(other) is not Mask:
            return NotImplemented
        return self is other or deref(self.pixels) == deref((<Mask>other).pixels)

    def __hash__(self):
        return <Py_hash_t>(self.get().hash() >> 1)

    def __repr__(self):
        return f"<Mask {self.width}x{self.height}, {self.count} solid>"

    def _repr_png_(self):
        from hitmask._convert.notebook import png_of
        return png_of(self)

    def __sizeof__(self):
        return object.__sizeof__(self) + self.get().bytes_used()

    def __reduce__(self):
        return restore_mask, (VERSION, (self.to_bits(), self.width, self.height))

    def __copy__(self):
        return self

    def __deepcopy__(self, memo):
        return self


cdef inline const native.Mask* other_at(other, offset, Point* at) except NULL:
    """The two arguments of a test. The usual kinds are read with no call."""
    if type(other) is not Mask or not native.is_small_pair(offset, at):
        read_other_at(other, offset, at)
    return (<Mask>other).pixels.get()


cdef int read_other_at(other, offset, Point* at) except -1:
    as_mask(other, "other")
    at[0] = as_offset(offset, "offset")
    return 0


cdef Point as_size(width, height) except *:
    cdef Point size = Point(as_length(width, "width"), as_length(height, "height"))
    native.check_size("the mask", size.x, size.y)
    return size


cdef int as_threshold(value) except -1:
    cdef double level = as_real(value, "threshold")
    if not 0 <= level <= 255 or level != <int>level:
        raise ValueError(f"threshold must be a whole alpha from 0 to 255, not {brief(value)}")
    return <int>level


cdef Coord packed_size(Coord width, Coord height) noexcept:
    return (width + 7) // 8 * height


def mask_from_alpha(alpha, threshold):
    """Solid where a two-dimensional array of bytes, with any strides, is above the threshold."""
    cdef int level = as_threshold(threshold)
    cdef Buffer memory = Buffer.__new__(Buffer, alpha, PyBUF_STRIDES)
    cdef Py_buffer* view = &memory.view
    if view.ndim != 2 or view.itemsize != 1:
        raise wrong_type("alpha", "a two-dimensional array of bytes", alpha)
    cdef native.ByteImage image = native.ByteImage(
        <uint8_t*>view.buf, view.shape[1], view.shape[0], view.strides[1], view.strides[0]
    )
    native.check_size("the mask", image.width, image.height)
    return from_bitmap(native.from_bytes(image, level))


def png_alpha(bytes rows not None, Coord width, Coord height):
    """A byte of alpha for each pixel, from the inflated rows of an 8-bit RGBA PNG."""
    native.check_size("the image", width, height)
    if min(width, height) < 1 or len(rows) != height * (1 + 4 * width):
        raise ValueError(f"its rows end before they fill {width}x{height}")
    alpha = PyBytes_FromStringAndSize(NULL, width * height)
    cdef const uint8_t* filtered = <uint8_t*>PyBytes_AS_STRING(rows)
    if not native.unfilter_alpha(filtered, width, height, <uint8_t*>PyBytes_AS_STRING(alpha)):
        raise ValueError("a row has a filter that PNG does not have")
    return alpha


def restore_mask(version, state):
    bits, width, height = read_state("Mask", version, state, 3)
    try:
        return Mask.from_bits(bits, width, height)
    except (TypeError, ValueError) as error:
        raise damaged("Mask", error) from None
