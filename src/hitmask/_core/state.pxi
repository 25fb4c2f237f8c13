# What pickling and copying share. Users keep pickles, so every version must stay readable, and the
# restore functions must keep their names.
#
# A pickle calls a restore function with a version and the native state, which holds no object of
# the user's. hitmask._pickling adds those afterwards.

cdef int VERSION = 4  # 2 added a batch's scales, 3 a sprite's body and last move, 4 a batch's flips


cdef tuple read_state(str kind, version, state, Py_ssize_t count):
    if type(version) is not int or not 1 <= version <= VERSION:
        raise FormatError(
            f"the saved {kind} has format version {brief(version)}, and this release of hitmask "
            f"reads versions 1 to {VERSION}; a newer release may open it"
        )
    if type(state) is not tuple or len(state) != count:
        raise FormatError(f"the saved {kind} is damaged: it must have {count} fields")
    return state


cdef object damaged(str kind, error):
    return FormatError(f"the saved {kind} is damaged: {error}")


cdef object pickling():
    import hitmask._pickling
    return hitmask._pickling


cdef object blank_instance(base, cls):
    """An instance of a subclass, made with neither its `__new__` nor its `__init__`."""
    return getattr(base, "__new__")(cls)  # Cython's own shortcut would not check the class
