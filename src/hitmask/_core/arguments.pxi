# Python's arguments as the core's values. Each function names the argument in its errors.
# These are the only argument checks: the Python modules reach them through checks.pxi.

cdef tuple SNAPS = ("floor", "trunc", "round")  # in the order of native.Snap
cdef tuple COVERS = ("center", "any")
cdef tuple PIVOTS = (  # row by row
    "topleft", "midtop", "topright",
    "midleft", "center", "midright",
    "bottomleft", "midbottom", "bottomright",
)


cdef str brief(value):
    from hitmask._base.messages import brief
    return brief(value)


cpdef object wrong_type(str name, str wanted, value):
    from hitmask._base.conversions import conversion_hint
    return TypeError(f"{name} must be {wanted}, not {brief(value)}{conversion_hint(wanted, value)}")


cpdef str limit_text(uint64_t limit):
    return native.limit_text(limit).decode()


cdef object too_far(str name, value):
    limit = limit_text(native.kMaxCoordinate)
    return LimitError(f"{name} must be within {limit} of zero, not {brief(value)}")


cdef double other_number(value, str name) except? -1:
    try:
        return PyFloat_AsDouble(value)
    except TypeError:
        raise TypeError(f"{name} takes real numbers, not {brief(value)}") from None
    except OverflowError:
        raise LimitError(f"{name} is too large: {brief(value)}") from None


cdef inline double as_number(value, str name) except? -1:
    """Any real number, NaN and infinity too."""
    cdef long whole
    if type(value) is float:
        return PyFloat_AS_DOUBLE(value)
    if native.is_small_int(value, &whole):
        return whole
    return other_number(value, name)


cdef inline double as_real(value, str name) except? -1:
    cdef double number = as_number(value, name)
    if not isfinite(number):
        raise ValueError(f"{name} must be finite, not {number}")
    return number


cdef inline double as_coordinate(value, str name) except? -1:
    cdef double number = as_number(value, name)
    if not fabs(number) <= native.kMaxCoordinate:
        as_real(number, name)
        raise too_far(name, value)
    return number


cdef double require_whole(double number, str name) except? -1:
    if number != floor(number):
        raise ValueError(f"{name} must be whole, not {number}")
    return number


cdef Coord other_whole(value, str name) except? -1:
    return <Coord>require_whole(as_coordinate(value, name), name)


cdef inline Coord as_whole(value, str name) except? -1:
    cdef long number
    if native.is_small_int(value, &number):
        return number
    return other_whole(value, name)


cdef Coord as_length(value, str name) except -1:
    cdef Coord length = as_whole(value, name)
    if length < 0:
        raise ValueError(f"{name} must not be negative, not {length}")
    return length


cdef inline bint as_flag(value, str name) except -1:
    if type(value) is not bool and not PyNumber_Check(value):
        raise wrong_type(name, "True or False", value)
    return value


cdef int as_choice(value, tuple choices, str name) except -1:
    if isinstance(value, str) and value in choices:
        return choices.index(value)
    error = ValueError if isinstance(value, str) else TypeError
    raise error(f"{name} must be one of {', '.join(map(repr, choices))}, not {brief(value)}")


cdef tuple as_items(value, Py_ssize_t count, str name, str wanted):
    """A sequence of a given length as a tuple, which converting its items cannot change."""
    if PySequence_Check(value) and not isinstance(value, (str, bytes, bytearray)):
        try:
            if len(value) == count:
                if count == 2:
                    return value[0], value[1]
                return tuple([value[i] for i in range(count)])
        except (TypeError, LookupError):
            pass
    raise wrong_type(name, wanted, value)


cdef inline tuple as_pair(value, str name):
    if type(value) is tuple and len(<tuple>value) == 2:
        return <tuple>value
    return as_items(value, 2, name, "a pair (x, y)")


cdef list as_list(values, str name, str wanted):
    try:
        iterator = iter(values)
    except TypeError:
        raise wrong_type(name, wanted, values) from None
    return list(iterator)


@cython.boundscheck(False)
cdef inline Vec as_point(value, str name) except *:
    pair = as_pair(value, name)
    return Vec(as_coordinate(pair[0], name), as_coordinate(pair[1], name))


@cython.boundscheck(False)
cdef inline Vec as_delta(value, str name) except *:
    """A displacement. Where it leads is checked against the limit, and it is not."""
    pair = as_pair(value, name)
    return Vec(as_real(pair[0], name), as_real(pair[1], name))


@cython.boundscheck(False)
cdef inline Point as_offset(value, str name) except *:
    pair = as_pair(value, name)
    return Point(as_whole(pair[0], name), as_whole(pair[1], name))


cdef Point as_pixel(value, str name) except *:
    return native.floor_point(as_point(value, name))


cdef Box as_box(value, str name, str wanted="a rectangle (x, y, width, height)") except *:
    """The pixels from the one that holds a rectangle's top-left, up to that of its far corner."""
    x, y, width, height = as_items(value, 4, name, wanted)
    cdef Vec low = Vec(as_coordinate(x, name), as_coordinate(y, name))
    cdef Vec size = Vec(as_real(width, name), as_real(height, name))
    if size.x < 0 or size.y < 0:
        raise ValueError(f"{name} must not have a negative size, as {brief(value)} has")
    cdef Vec high = Vec(low.x + size.x, low.y + size.y)
    if max(high.x, high.y) > native.kMaxCoordinate:
        raise too_far(f"the edges of {name}", value)
    cdef Point first = native.floor_point(low), past = native.floor_point(high)
    return Box.at(first, past.x - first.x, past.y - first.y)


cdef Box as_window(value, str name) except *:
    """A rectangle that is small enough to be a mask."""
    cdef Box box = as_box(value, name)
    native.check_size("the mask", box.width(), box.height())
    return box


cdef inline bint is_sequence(value) except -1:
    """NumPy's single numbers pass for sequences, and are none."""
    return PySequence_Check(value) and getattr(value, "ndim", 1) != 0


cdef Vec as_scale(value) except *:
    cdef Vec scale
    if is_sequence(value):
        scale = as_delta(value, "scale")
    else:
        scale.x = scale.y = as_real(value, "scale")
    if scale.x <= 0 or scale.y <= 0:
        raise ValueError(
            f"scale must be above zero, not {brief(value)}; flip_x and flip_y mirror a sprite"
        )
    return scale


cdef int read_pivot(value, native.Pose* pose) except -1:
    cdef int place
    if value is None:
        pose.pivot = Vec(0, 0)
        pose.pivot_kind = native.PivotKind.kNone
    elif not isinstance(value, str):
        pose.pivot = as_point(value, "pivot")
        pose.pivot_kind = native.PivotKind.kPoint
    elif value in PIVOTS:
        place = PIVOTS.index(value)
        pose.pivot = Vec(place % 3 / 2.0, place // 3 / 2.0)
        pose.pivot_kind = native.PivotKind.kNamed
    else:
        names = ", ".join(PIVOTS)
        raise ValueError(f"pivot must be a pair, None or one of {names}, not {brief(value)}")
    return 0


cdef inline Mask as_mask(value, str name):
    if type(value) is not Mask:
        raise wrong_type(name, "a hitmask.Mask", value)
    return <Mask>value


cdef Sprite as_sprite(value, str name):
    if not isinstance(value, Sprite):
        raise wrong_type(name, "a hitmask.Sprite", value)
    (<Sprite>value).ready()
    return <Sprite>value


cdef const native.Shape* as_shape(value, native.SolidBox* solid_box, str name) except NULL:
    """The pixels of a sprite or terrain, or `solid_box` laid over a rectangle."""
    if isinstance(value, Sprite):
        return (<Sprite>value).ready()
    if isinstance(value, Terrain):
        return &(<Terrain>value).pixels
    solid_box.place(as_box(value, name, "a Sprite, a Terrain or a rectangle (x, y, width, height)"))
    return solid_box


cdef int read_placed(parts, str name, vector[native.MaskAt]* out) except -1:
    cdef native.MaskAt placed
    for part in as_list(parts, name, "a list of (mask, offset)"):
        mask, offset = as_items(part, 2, f"each of {name}", "(mask, offset)")
        placed.mask = as_mask(mask, f"each mask of {name}").pixels
        placed.position = as_offset(offset, "offset")
        out.push_back(placed)
    return 0


@cython.final
@cython.internal
cdef class Buffer:
    """The bytes of an array, which stay where they are for as long as this object lives."""

    cdef Py_buffer view

    def __cinit__(self, source, int flags):
        PyObject_GetBuffer(source, &self.view, flags)

    def __dealloc__(self):
        PyBuffer_Release(&self.view)


cdef Buffer contiguous(array):
    return Buffer.__new__(Buffer, array, PyBUF_C_CONTIGUOUS)
