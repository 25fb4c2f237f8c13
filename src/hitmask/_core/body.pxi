# What a sprite keeps for the movers: its body mask, and the memory of its last move.

cdef tuple MOVERS = ("walk", "glide", "bounce", "move")  # in the order of native.Mover


cdef inline Point size_of(Mask mask) noexcept:
    return Point(mask.get().width(), mask.get().height())


cdef object read_body_mask(value, Point frame_size, native.BodyMask* body):
    """Gives what the property is to read. A rectangle is a part of a frame of that size."""
    if value is None:
        return None
    cdef Box box
    if type(value) is Mask:
        body.mask = (<Mask>value).pixels
        body.frame_size = size_of(<Mask>value)
        kept = value
    else:
        box = as_box(value, "body_mask", "a hitmask.Mask, a rectangle or None")
        native.check_size("body_mask", box.width(), box.height())
        body.mask = native.make_mask(native.rectangle(box.width(), box.height()))
        body.frame_size, body.corner = frame_size, Point(box.left, box.top)
        kept = from_box(box)
    if not deref(body.mask).count():
        raise ValueError(f"body_mask must have a solid pixel, which {brief(value)} has not")
    return kept


cdef object saved_memory(const native.LastMove* last):
    if last == NULL:
        return None
    cdef native.LastMove memory = deref(last)  # allocating could run code that moves the sprite
    step = None if memory.gait.step == native.kByBody else memory.gait.step
    return (
        MOVERS[<int>memory.mover],
        from_point(memory.anchor),
        from_point(memory.middle),
        memory.feet,
        memory.floor,
        from_point(memory.support),
        memory.slope,
        step,
        memory.gait.max_slope,
        from_vec(memory.velocity),
        from_vec(memory.pull),
    )


cdef native.LastMove as_memory(saved) except *:
    mover, anchor, middle, feet, floor, support, slope, step, max_slope, velocity, pull = as_items(
        saved, 11, "its last move", "eleven fields"
    )
    cdef native.LastMove memory
    memory.mover = <native.Mover>as_choice(mover, MOVERS, "its last mover")
    memory.anchor, memory.middle = as_saved_pixel(anchor), as_saved_pixel(middle)
    memory.feet = as_saved_pixel((0, feet)).y
    memory.floor = as_serial(floor)
    memory.support = as_saved_pixel(support)
    memory.slope = fabs(as_real(slope, "its floor's slope"))
    memory.gait = as_gait(step, max_slope)
    memory.velocity = as_delta(velocity, "its last velocity")
    memory.pull = as_delta(pull, "its last acceleration")
    return memory


cdef Point as_saved_pixel(value) except *:
    """A body can reach further than a position may, and its memory moves with it."""
    cdef Vec point = as_delta(value, "a pixel of its last move")
    if max(fabs(point.x), fabs(point.y)) > 2.0**52:
        raise too_far("a pixel of its last move", value)
    return native.floor_point(point)


cdef uint64_t as_serial(value) except? 0:
    """The number that a world gives a shape when it is added."""
    if type(value) is not int or not 0 <= value < 2**62:
        raise ValueError(f"a shape's serial number cannot be {brief(value)}")
    return value
