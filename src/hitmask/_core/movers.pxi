# The movers of a world and of an actor, and their arguments as the core's values.


cdef Move walk_in(
    World world, Sprite mover, Vec velocity,
    against, dt, gravity, step, max_slope, nudge, push, sense, ignore,
):
    cdef Vec down = Vec(0, as_real(gravity, "gravity"))
    cdef movers.Motion motion = as_motion(velocity, dt, down)
    cdef native.Gait gait = as_gait(step, max_slope)
    cdef Coord shift = as_reach_or_default(nudge, "nudge")
    cdef movers.MoverLayers layers
    _alive = choose_except(world, against, ignore, mover, &layers.solid)
    _also_alive = choose_more(world, push, sense, &layers)
    cdef Move result = Move.__new__(Move)
    result.made = movers.walk(mover.inner, motion, gait, shift, layers.scene())
    return result.hold_shapes()


cdef Move glide_in(
    World world, Sprite mover, Vec velocity,
    against, dt, turn, nudge, push, sense, ignore,
):
    cdef movers.Motion motion = as_motion(velocity, dt, Vec(0, 0))
    cdef double degrees = as_real(turn, "turn")
    cdef Coord shift = as_reach_or_default(nudge, "nudge")
    cdef movers.MoverLayers layers
    _alive = choose_except(world, against, ignore, mover, &layers.solid)
    _also_alive = choose_more(world, push, sense, &layers)
    cdef Move result = Move.__new__(Move)
    result.made = movers.glide(mover.inner, motion, degrees, shift, layers.scene())
    return result.hold_shapes()


cdef Move bounce_in(
    World world, Sprite mover, Vec velocity,
    against, dt, gravity, restitution, friction, sense, ignore,
):
    cdef Vec pull = as_gravity(gravity)
    cdef movers.Motion motion = as_motion(velocity, dt, pull)
    cdef movers.Material material = as_material(restitution, friction)
    cdef movers.MoverLayers layers
    _alive = choose_except(world, against, ignore, mover, &layers.solid)
    _also_alive = choose_more(world, (), sense, &layers)
    cdef Move result = Move.__new__(Move)
    result.made = movers.bounce(mover.inner, motion, material, layers.scene())
    return result.hold_shapes()


cdef Move move_in(World world, Sprite mover, Vec way, against, slide, step, stick, ignore):
    cdef movers.MoveOptions options = movers.MoveOptions(
        as_flag(slide, "slide"), as_reach(step, "step"), as_reach(stick, "stick")
    )
    cdef native.Selection selection
    _alive = choose_except(world, against, ignore, mover, &selection)
    selection.see_bodies()
    cdef Move result = Move.__new__(Move)
    result.made = movers.move(mover.inner, way, options, selection)
    return result.hold_shapes()


cdef list carry_in(World world, Sprite mover, Vec way, riders, against, turn):
    cdef double degrees = as_real(turn, "turn")
    cdef native.Selection carried, solid
    _alive = choose_layers(world, riders, &carried, "riders"), choose_layers(world, against, &solid)
    carried.see_bodies()
    solid.see_bodies()
    cdef list crushed = []
    cdef Membership membership = world.memberships.get(id(mover))
    if membership is None:
        raise ValueError(f"platform must be on a layer of this world; {brief(mover)} is not")
    hold(movers.carry(membership.member.body(), way, degrees, carried, solid), crushed)
    return crushed


cdef int spread_in(World world, layer, against) except -1:
    cdef native.Selection unused, solid
    crowd = named_layer(world, layer)
    chosen = choose_layers(world, against, &unused)
    others = tuple([each for each in chosen if each is not crowd[0]])
    select(others, &solid)
    solid.see_bodies()
    movers.spread((<Layer>crowd[0]).members, solid)
    return 0


cdef inline Coord as_reach(value, str name) except -1:
    cdef Coord reach = as_whole(value, name)
    if not 0 <= reach <= native.kMaxSide:
        limit = limit_text(native.kMaxSide)
        raise LimitError(f"{name} must be at most {limit} pixels, not {as_length(reach, name)}")
    return reach


cdef inline Coord as_reach_or_default(value, str name) except -2:
    return native.kByBody if value is None else as_reach(value, name)


cdef inline native.Gait as_gait(step, max_slope) except *:
    cdef native.Gait gait
    gait.max_slope = as_real(max_slope, "max_slope")
    if not 0 <= gait.max_slope < 90:
        raise ValueError(f"max_slope must be from 0 to under 90 degrees, not {brief(max_slope)}")
    gait.step = as_reach_or_default(step, "step")
    return gait


cdef inline movers.Material as_material(restitution, friction) except *:
    cdef movers.Material material = movers.Material(
        as_real(restitution, "restitution"), as_real(friction, "friction")
    )
    if not 0 <= material.restitution <= 1:
        raise ValueError(f"restitution must be from 0 to 1, not {brief(restitution)}")
    if material.friction < 0:
        raise ValueError(f"friction must not be negative, not {brief(friction)}")
    return material


cdef inline movers.Motion as_motion(Vec velocity, dt, Vec gravity) except *:
    cdef movers.Motion motion
    motion.velocity = velocity
    motion.gravity = gravity
    motion.dt = as_real(dt, "dt")
    if motion.dt < 0:
        raise ValueError(f"dt must not be negative, not {brief(dt)}")
    return motion


cdef inline Vec as_gravity(value) except *:
    """A pair, or one number for downwards."""
    if is_sequence(value):
        return as_delta(value, "gravity")
    return Vec(0, as_real(value, "gravity"))


cdef inline bint names_layers(value, str name) except -1:
    """Whether `push` or `sense` is given. ``None`` could mean either no layer or all of them."""
    if value is None:
        raise wrong_type(name, "a layer's name, several, or () for none", value)
    return type(value) is not tuple or len(<tuple>value) > 0
