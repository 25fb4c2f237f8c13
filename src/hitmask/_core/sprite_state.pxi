# A sprite's saved form, with the memory of its last move.

cdef tuple MOVERS = ("walk", "glide", "bounce", "move")  # in the order of native.Mover


cdef tuple saved_sprite(Sprite sprite):
    cdef native.Pose pose = sprite.ready().pose()
    return (
        sprite.art,
        from_vec(sprite.inner.position()),
        pose.angle,
        from_vec(pose.scale),
        pose.flip_x,
        pose.flip_y,
        from_pivot(pose),
        SNAPS[<int>sprite.inner.snap()],
        COVERS[<int>pose.cover],
        sprite.body_art,
        from_point(sprite.inner.body_mask().frame_size),
        saved_memory(sprite.inner.last_move()),
    )


def restore_sprite(cls, version, state):
    is_old = type(version) is int and version < 3
    fields = read_state("Sprite", version, state, 9 if is_old else 12)
    body_mask, frame_size, memory = fields[9:] or (None, (0, 0), None)
    names = "angle", "scale", "flip_x", "flip_y", "pivot", "snap", "cover"
    cdef Sprite sprite
    try:
        sprite = blank_instance(ActorBase if issubclass(cls, ActorBase) else Sprite, cls)
        Sprite.__init__(sprite, *fields[:2], **dict(zip(names, fields[2:])))
        set_body(sprite, body_mask, as_offset(frame_size, "the frame's size"))
        if memory is not None:
            sprite.inner.remember(as_memory(memory))
    except (TypeError, ValueError) as error:
        raise damaged("Sprite", error) from None
    return sprite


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
