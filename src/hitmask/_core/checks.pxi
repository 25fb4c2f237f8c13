# The checks of arguments.pxi and the limits, for the Python modules. None of this is public.
# A `checked_` function returns the converted value, and a `check_` function only raises.

MAX_SIDE = native.kMaxSide
MAX_PIXELS = native.kMaxPixels
MAX_COORDINATE = native.kMaxCoordinate
MAX_RESULTS = native.kMaxResults


def checked_number(value, str name):
    """Any real number as a float, NaN and infinity too."""
    return as_number(value, name)


def checked_whole(value, str name):
    """A whole number as an int. It may be past the limit of a coordinate, as a colour can be."""
    cdef long number
    if native.is_small_int(value, &number):
        return number
    return int(require_whole(as_real(value, name), name))


def checked_whole_pair(value, str name):
    """Two whole numbers, or one for both. The pair may be an iterator, and an int of any size."""
    if PyNumber_Check(value) and not getattr(value, "ndim", 0):
        value = value, value
    pair = as_items(unpacked(value, 2), 2, name, "a whole number or a pair of them")
    return tuple([item if type(item) is int else checked_whole(item, name) for item in pair])


def checked_vector(value, str name):
    """A pair of finite numbers, as floats."""
    return from_vec(as_delta(value, name))


def checked_flag(value, str name):
    """True or False, which may be given as a number."""
    return as_flag(value, name)


def checked_threshold(value):
    """An alpha from 0 to 255, as an int."""
    return as_threshold(value)


def checked_size(width, height, str name):
    """The width and height of `name`, which must be small enough to be a mask."""
    size = as_length(width, "width"), as_length(height, "height")
    check_size(size[0], size[1], name)
    return size


def checked_pixel(point, str name):
    """The pixel that holds a point. The pair may also be an iterator."""
    return from_point(as_pixel(unpacked(point, 2), name))


def checked_rect(rect, str name):
    """A rectangle with each edge floored. Its numbers may also come from an iterator."""
    return from_box(as_box(unpacked(rect, 4), name))


def check_choice(value, tuple choices, str name):
    """Refuse all but one of these strings."""
    as_choice(value, choices, name)


cpdef check_size(width, height, str name):
    """Refuse what is too large for a mask."""
    cdef bytes what = name.encode("utf-8", "backslashreplace")  # a file's name may have surrogates
    native.check_size(what, as_number(width, name), as_number(height, name))


cdef object unpacked(value, Py_ssize_t count):
    """An ordered iterable of `count` items as a tuple. The rest is left for `as_items` to judge."""
    if type(value) is tuple or type(value) is list:
        return value
    if isinstance(value, (str, bytes, bytearray, Set, Mapping)):
        return value
    try:
        items = tuple(islice(value, count + 1))  # an iterator may have no end
    except (TypeError, ValueError, LookupError):
        return value
    return items if len(items) == count else value
