# The painting behind hitmask.pygame.draw.

from cpython.buffer cimport PyBUF_WRITABLE
from native cimport translate


cdef extern from "pygame/draw.hpp" namespace "hitmask" nogil:
    struct ColorImage:
        uint8_t* data
        Coord width, height
        Py_ssize_t step, pitch
        int color[3]
        int alpha

    void native_paint_artwork "hitmask::paint_artwork"(
        const native.Sprite&, ColorImage art, unsigned opacity, ColorImage target, Point corner
    ) except +translate


cdef ColorImage as_color_image(Buffer memory, order, str name) except *:
    cdef Py_buffer* view = &memory.view
    if view.ndim != 2 or view.itemsize != 4:
        raise TypeError(f"{name} must be a two-dimensional array of 32-bit pixels")
    red, green, blue, alpha = order
    cdef ColorImage image
    image.data = <uint8_t*>view.buf
    image.width, image.height = view.shape[0], view.shape[1]
    image.step, image.pitch = view.strides[0], view.strides[1]
    image.color = [as_byte_place(red), as_byte_place(green), as_byte_place(blue)]
    image.alpha = -1 if alpha is None else as_byte_place(alpha)
    return image


cdef int as_byte_place(int place) except -1:
    if not 0 <= place < 4:
        raise ValueError(f"a pixel has bytes 0 to 3, not {place}")
    return place


def paint_artwork(sprite, art, art_order, uint8_t opacity, target, target_order, corner):
    """Blend `art` over a sprite's footprint on `target`, whose top-left is at `corner`.

    Both are arrays of 32-bit pixels, indexed ``[x, y]``. An order says which byte of a pixel holds
    red, green, blue and alpha, with ``None`` for no alpha.
    """
    cdef Sprite posed = as_sprite(sprite, "sprite")
    x, y = corner
    cdef Point origin = Point(<int>x, <int>y)
    cdef Buffer read = Buffer.__new__(Buffer, art, PyBUF_STRIDES)
    cdef Buffer written = Buffer.__new__(Buffer, target, PyBUF_STRIDES | PyBUF_WRITABLE)
    cdef ColorImage source = as_color_image(read, art_order, "art")
    cdef ColorImage canvas = as_color_image(written, target_order, "target")
    if source.width != posed.art.get().width() or source.height != posed.art.get().height():
        raise ValueError("art must have the size of the sprite's mask")
    native_paint_artwork(posed.inner, source, opacity, canvas, origin)
