# pygame's surfaces of 32-bit pixels, read in place through the buffer protocol.
#
# A surface's pixels can move even while it is locked, as when the window is resized. So from
# locking until the last read no Python code may run: the methods called are pygame's own and never
# a subclass's, and the garbage collector is paused.

from cpython.buffer cimport PyBUF_WRITABLE
from cpython.object cimport PyObject_TypeCheck
from native cimport translate

cdef object modules
from sys import modules


cdef extern from "pygame/surface.hpp" namespace "hitmask" nogil:
    const int kPixelBytes

    struct ColorRows:
        uint8_t* data
        Py_ssize_t pitch

    cppclass PixelFormat:
        bint has_alpha
        uint32_t key_bits

    cppclass ColorImage:
        ColorRows rows
        Coord width, height
        PixelFormat format

    bint read_format(const uint32_t* fields, PixelFormat&)
    void set_color_key(PixelFormat&, uint8_t red, uint8_t green, uint8_t blue)
    native.Bitmap solid_pixels(const ColorImage&, uint8_t threshold) except +translate


cdef extern from "pygame/buffers.hpp" namespace "hitmask::bridge":
    cppclass HeldBuffer:
        Py_buffer view


@cython.final
@cython.internal
cdef class SurfaceMethods:
    cdef type surface_type
    cdef object error
    cdef object get_abs_offset, get_abs_parent, get_alpha, get_clip, get_colorkey, get_flags
    cdef object get_masks, get_size, get_view
    cdef int64_t rle_flag

    def __cinit__(self, pygame):
        self.surface_type, self.error = pygame.Surface, pygame.error
        own = pygame.Surface
        self.get_abs_offset, self.get_abs_parent = own.get_abs_offset, own.get_abs_parent
        self.get_alpha, self.get_clip = own.get_alpha, own.get_clip
        self.get_colorkey, self.get_masks = own.get_colorkey, own.get_masks
        self.get_size, self.get_view = own.get_size, own.get_view
        self.get_flags, self.rle_flag = own.get_flags, pygame.RLEACCEL


cdef SurfaceMethods surfaces = None


cdef bint is_surface(value) except -1:
    """Sets `surfaces` on first use. Whoever holds a surface has imported pygame."""
    global surfaces
    if surfaces is None:
        pygame = modules.get("pygame")
        if pygame is None or not isinstance(value, pygame.Surface):
            return False
        surfaces = SurfaceMethods(pygame)
    return PyObject_TypeCheck(value, <PyTypeObject*>surfaces.surface_type)


cdef object closed_surface(str name):
    return surfaces.error(
        f"{name} has no pixels: its display was closed or made smaller, or it was never "
        "initialised. Use the surface that pygame.display.set_mode last gave, or make it again"
    )


cdef bint lock_surface(surface, str name, HeldBuffer* held, ColorImage* out) except -1:
    """Locks a surface and describes it, with no colour key. False for any other format.

    A subsurface is reached through its parent, since its own pointer does not follow a resize.
    """
    try:
        parent = surfaces.get_abs_parent(surface)
        red, green, blue, alpha = <tuple?>surfaces.get_masks(parent)
    except surfaces.error:
        raise closed_surface(name) from None
    cdef uint32_t[4] fields = [  # pygame's are signed, and pygame-ce's are not
        <int64_t>red, <int64_t>green, <int64_t>blue, <int64_t>alpha
    ]
    if not read_format(fields, out.format):
        return False
    cdef Py_buffer* view = &held.view
    PyObject_GetBuffer(surfaces.get_view(parent), view, PyBUF_STRIDES | PyBUF_WRITABLE)
    if view.ndim != 2 or view.itemsize != kPixelBytes or view.strides[0] != kPixelBytes:
        return False
    out.rows = ColorRows(<uint8_t*>view.buf, view.strides[1])
    out.width, out.height = view.shape[0], view.shape[1]
    cdef Point corner, size
    if parent is not surface:
        corner = as_offset(surfaces.get_abs_offset(surface), name)
        size = as_offset(surfaces.get_size(surface), name)
        if not crop(out, Box.at(corner, size.x, size.y)):
            raise closed_surface(name)
    return True


cdef bint crop(ColorImage* surface, Box part) noexcept:
    """False, with no change, if the part is not all within the surface."""
    if part.left < 0 or part.top < 0 or part.right > surface.width or part.bottom > surface.height:
        return False
    if not part.empty():
        surface.rows.data += part.top * surface.rows.pitch + part.left * kPixelBytes
    surface.width, surface.height = part.width(), part.height()
    return True


cdef int read_color_key(surface, ColorImage* out) except -1:
    key = surfaces.get_colorkey(surface)
    if key is not None:
        set_color_key(out.format, key[0], key[1], key[2])
    return 0


# A game reads the same few frames again and again. A direct-mapped cache, by the address of the
# pixels, lets its sprites share one mask for each. It is used only if every bit still agrees.
cdef enum:
    MASK_SLOTS = 1021  # a prime, as addresses are aligned
    LONGEST_SHARED = 128  # pixels along a side, so that the cache stays under 4 MB

cdef list recent_masks = [None] * MASK_SLOTS


cdef Mask surface_mask(surface, uint8_t threshold, str name):
    """The solid pixels of a surface of any format."""
    mask = mask_in_place(surface, threshold, name)
    if mask is not None:
        return mask
    from hitmask._surfaces import copy_in_32_bits
    size = as_offset(surfaces.get_size(surface), name)
    native.check_size("the surface", size.x, size.y)
    if is_surface(copy := copy_in_32_bits(surface)):
        return mask_in_place(copy, threshold, name)
    from hitmask._images import load_mask
    return load_mask(surface, threshold)


cdef Mask mask_in_place(surface, uint8_t threshold, str name):
    """None unless the surface has a byte for each channel."""
    cdef native.CollectorPause pause
    pause.start()
    cdef HeldBuffer held
    cdef ColorImage image
    if not lock_surface(surface, name, &held, &image):
        return None
    native.check_size("the surface", image.width, image.height)
    read_color_key(surface, &image)
    cdef native.Bitmap pixels = solid_pixels(image, threshold)
    if max(image.width, image.height) > LONGEST_SHARED:
        return from_bitmap(pixels)
    cdef Py_ssize_t slot = <size_t>image.rows.data % MASK_SLOTS
    cdef Mask mask = <Mask>recent_masks[slot]
    if mask is None or not mask.get().has_pixels(pixels):
        mask = recent_masks[slot] = from_bitmap(pixels)
    return mask
