# How many threads a call may use.


cdef int limit_threads(str setting) except -1:
    if not (setting.isascii() and setting.isdigit() and setting.strip("0")):
        raise ValueError(f"HITMASK_THREADS must be a whole number from 1, not {brief(setting)}")
    native.max_threads = min(int(setting), native.max_threads)
    return 0


def most_threads():
    """The number that a large call would use now, the caller's included."""
    return native.threads_for(native.max_threads, 1)
