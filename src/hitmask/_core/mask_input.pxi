# What a mask is made from or tested with: arguments, alpha, and saved state.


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
