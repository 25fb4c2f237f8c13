@cython.final
cdef class Mask:
    """Which pixels of a picture are solid. It has no position, and never changes.

    >>> dot, ring = Mask.rect(2, 2), Mask.from_text(["####", "#  #", "#  #", "####"])
    >>> ring.overlaps(dot, (1, 1)), ring.overlaps(dot, (2, 1))
    (False, True)

    Make each mask once, and share it between sprites. It takes one bit a pixel, with each row
    rounded up to 64. Masks compare and hash by their pixels, and a notebook shows one as a picture.

    For two masks of one size, ``a & b`` has the pixels in both, ``a | b`` those in either,
    ``a ^ b`` those in just one, and ``a - b`` those in ``a`` alone. ``~a`` swaps solid and clear.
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
        """Make a mask of a picture: solid where alpha is above ``threshold``, but for ``colorkey``.

        >>> Mask.from_image("examples/sword.png").size
        (50, 17)

        ``source`` is one of these:

        - A path, a binary file or bytes: an Aseprite file, or any format that Pillow reads except
          EPS and IPTC. The extension does not matter. An open file is read from its start, and
          stays open.
        - A pygame ``Surface`` of any format. Its alpha and its own colour key both count, but
          ``set_alpha`` does not.
        - A Pillow image, at its current frame. Pillow loses the transparency of a few PNG and BMP
          files, so give the path if you have one.
        - A NumPy array of shape ``(height, width, 3 or 4)``. Integers run from 0 to 255, but
          ``uint16`` to 65,535. Floats run from 0 to 1.

        The default ``threshold`` of 0 keeps soft edges and faint shadows. pygame's is 127. Alpha of
        more than 8 bits is reduced to 8, and only 0 becomes 0.

        ``colorkey`` names a background to leave out:

        - A colour, such as ``(255, 0, 255)``, a ``pygame.Color``, ``"#ff00ff"`` or ``"magenta"``.
          It must match exactly, at 8 bits a channel or as few as the image has. Its alpha is
          ignored.
        - A number from 0 to 255: that palette index alone, or that level of a grey image.
        - ``"corner"``: the colour of the top-left pixel, unless that pixel is already clear.

        Some formats have rules of their own:

        - PNG: its transparent colour counts at every bit depth. An APNG gives its default image.
        - GIF: the first frame, on the whole canvas. Around it the canvas is clear, or has the
          background colour if no frame has transparency. For all frames, use ``sheets.load``.
        - Aseprite: the visible layers of the first frame. An index as the key means its colour.
        - BMP: the fourth byte of a 32-bit pixel is alpha, unless the file's bit fields leave it
          out, or it is 0 everywhere.
        - TGA: 16-bit colour is opaque. The fourth byte of a 32-bit pixel is alpha, unless the file
          declares no alpha bits and it is 0 everywhere.
        - JPEG: the EXIF rotation is ignored, as game engines ignore it.
        - XPM: the colour ``None`` is clear. Colours must be in hexadecimal, and more than 256 need
          Pillow 11.3.
        - XBM and PBM: the ink is solid. In a Pillow image of mode ``"1"`` that was made in memory,
          white is. For these, a ``colorkey`` names the background instead. A 1-bit PNG or BMP is
          opaque, so give it ``colorkey="black"`` or ``"white"``.

        Raises:
            FileNotFoundError: There is no such file.
            FormatError: The file is empty, cut off, damaged, a folder, or not an image. A PNG or
                GIF that lacks only its end mark loads. For a folder it is an ``IsADirectoryError``.
            LimitError: It is larger than a mask can be, or past the limits in ``hitmask.sheets``
                for Aseprite. Formats other than PNG, GIF, BMP, JPEG and Aseprite also have
                Pillow's ``MAX_IMAGE_PIXELS``, which by default warns above 89 million pixels and
                refuses above 179 million. Save such a picture as PNG.
            ValueError: The colour is unknown, an index is given for an image with no palette, or an
                array has the wrong shape or range.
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
        """Make a mask of text art: solid at every character that is not in ``blank``.

        >>> Mask.from_text([" #", "###"])
        <Mask 3x2, 4 solid>

        ``text`` is a list of lines, an open file, a string of lines, or with ``width`` one flat
        string that is read row by row. Art reads the same after an editor has saved it:

        - A short line is padded with spaces, to ``width`` or else to the longest line. That is a
          ``ValueError`` if ``blank`` has no space, and so is a line longer than ``width``.
        - Empty lines at the end are dropped, as are those with only spaces and too few for a row.
          To keep a margin, draw it with another character, and name that in ``blank``.
        - A line break at the start of a string is dropped, as after triple quotes. A byte-order
          mark and Windows line breaks are ignored.
        - A string that fits only as a flat one is flat, and its line breaks are pixels. So is one
          that fits both ways, if ``blank`` has a line break.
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
        """A mask from bytes as ``to_bits`` gives them: eight pixels to each, and rows padded."""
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
        """Join a list of ``(mask, offset)`` into one mask that is just large enough.

        An offset must be whole, and not negative.
        """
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
        """The tight ``Rect`` around the solid pixels, or ``None`` if there are none."""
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
        """A Pillow image in RGBA: opaque white where solid, and transparent elsewhere.

        Saved in a format with alpha, it loads back as the same mask, unless it is an empty BMP.
        """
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
        """The part inside a rectangle. Where that sticks out it is clear, so this can pad too."""
        cdef Box window = as_window(rect, "rect")
        return from_bitmap(native.crop(self.get().view(), window))

    def grown(self, n):
        """A fatter mask, with every pixel that is within ``n`` of a solid one.

        It is larger by ``n`` on every side, so with ``pivot="center"`` a sprite stays where it was.
        The time grows with ``n`` times the area.
        """
        cdef Coord radius = as_length(n, "n")
        return from_bitmap(native.grown(self.get().view(), radius))

    def shrunk(self, n):
        """A thinner mask of the same size, which makes a forgiving hit area.

        It keeps the pixels that have nothing clear within ``n``. It takes as long as ``grown``.
        """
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
        """Whether the two share a solid pixel, with ``other``'s top-left at a whole ``offset``."""
        cdef Point at
        cdef const native.Mask* theirs = other_at(other, offset, &at)
        return self.get().overlaps(deref(theirs), at)

    def overlap_area(self, other, offset):
        """The number of solid pixels that the two share, with ``other`` at ``offset``."""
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
