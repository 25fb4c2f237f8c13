@cython.final
@cython.freelist(8)
cdef class Move:
    """How a `World.walk`, `glide`, `bounce` or `move` ended.

    >>> world, hero = World(), Sprite(Mask.rect(8, 16), (0, 80))
    >>> world.add((-50, 100, 100, 10))
    >>> move = world.walk(hero, (2, 9), against=None)
    >>> move.position, move.velocity, move.floor.other, move.wall
    ((2.0, 84.0), (2.0, 0.0), (-50, 100, 100, 10), None)
    """

    cdef native.Move made
    cdef object first_obstacle  # most moves hit no more than one
    cdef list other_obstacles
    cdef tuple known_hits
    cdef object under, beside, above  # each is None, or an obstacle, or once it is read its Hit

    def __init__(self, *args, **kwargs):
        raise TypeError("a Move comes from World.walk, glide, bounce or move")

    cdef Move apply_to(self, Sprite sprite):
        """Takes references to the obstacles, and puts the sprite where the move ends."""
        cdef native.CollectorPause pause
        cdef size_t i, count = self.made.hits.size()
        if count:
            self.first_obstacle = <object>self.made.hits[0].other
        if count > 1:
            pause.start()
            self.other_obstacles = [<object>self.made.hits[i].other for i in range(1, count)]
        self.under = obstacle_of(self.made.floor)
        self.beside = obstacle_of(self.made.wall)
        self.above = obstacle_of(self.made.ceiling)
        cdef native.Pose pose
        if sprite.inner.pose().angle != self.made.angle:
            pose = sprite.inner.pose()
            pose.angle = self.made.angle
            sprite.inner.set_pose(pose)
        sprite.inner.place(self.made.position, sprite.inner.snap())
        return self

    @property
    def position(self):
        """Where the sprite ended."""
        return from_vec(self.made.position)

    @property
    def velocity(self):
        """The delta as the surfaces have left it, ready for the next frame."""
        return from_vec(self.made.velocity)

    @property
    def hits(self):
        """What blocked it, in order: a `Hit` for each shape, once along each axis at most.

        From `World.bounce` there is one for each impact.
        """
        cdef optional[native.Hit] copied
        if self.known_hits is None:
            hits, obstacles = [], [self.first_obstacle, *(self.other_obstacles or ())]
            for i in range(self.made.hits.size()):
                copied = self.made.hits[i]
                hits.append(wrap_hit(deref(copied), obstacles[i]))
            self.known_hits = tuple(hits)
        return self.known_hits

    @property
    def floor(self):
        """A `Hit` on what it stands on at the end, or ``None``. Of several, the first added."""
        self.under = touch_hit(self.made.floor, self.under)
        return self.under

    @property
    def wall(self):
        """Likewise for what it touches to the left or right."""
        self.beside = touch_hit(self.made.wall, self.beside)
        return self.beside

    @property
    def ceiling(self):
        """Likewise for what it touches above."""
        self.above = touch_hit(self.made.ceiling, self.above)
        return self.above

    @property
    def on_floor(self):
        """Whether there is a `floor`."""
        return self.made.floor.has_value()

    @property
    def on_wall(self):
        """Whether there is a `wall`."""
        return self.made.wall.has_value()

    @property
    def on_ceiling(self):
        """Whether there is a `ceiling`."""
        return self.made.ceiling.has_value()

    @property
    def stuck(self):
        """Whether it started inside something and could not get out, so that it has not moved."""
        return self.made.stuck

    def __repr__(self):
        names = "on_floor", "on_wall", "on_ceiling", "stuck"
        flags = [name for name in names if getattr(self, name)]
        return ", ".join([f"<Move to {self.position}", *flags, f"hits: {self.made.hits.size()}>"])

    def __copy__(self):
        return self

    def __deepcopy__(self, memo):
        from copy import deepcopy
        cdef Move twin = Move.__new__(Move)
        twin.made = self.made
        held = self.hits, self.under, self.beside, self.above
        twin.known_hits, twin.under, twin.beside, twin.above = deepcopy(held, memo)
        return twin


cdef inline object obstacle_of(optional[native.Hit]& touch):
    return <object>deref(touch).other if touch.has_value() else None


cdef object touch_hit(optional[native.Hit]& touch, held):
    """The `Hit` for a floor, wall or ceiling, from what the move holds for it."""
    if held is None or type(held) is Hit:
        return held
    cdef optional[native.Hit] copied = touch
    return wrap_hit(deref(copied), held)


cdef inline Coord as_reach(value, str name) except -1:
    cdef Coord reach = as_whole(value, name)
    if not 0 <= reach <= native.kMaxSide:
        limit = limit_text(native.kMaxSide)
        raise LimitError(f"{name} must be at most {limit} pixels, not {as_length(reach, name)}")
    return reach


cdef inline native.WalkOptions as_walk_options(step, max_slope, nudge) except *:
    cdef double degrees = as_real(max_slope, "max_slope")
    if not 0 <= degrees < 90:
        raise ValueError(f"max_slope must be from 0 to under 90 degrees, not {brief(max_slope)}")
    return native.WalkOptions(as_reach(step, "step"), degrees, as_reach(nudge, "nudge"))


cdef inline native.Material as_material(restitution, friction) except *:
    cdef native.Material material = native.Material(
        as_real(restitution, "restitution"), as_real(friction, "friction")
    )
    if not 0 <= material.restitution <= 1:
        raise ValueError(f"restitution must be from 0 to 1, not {brief(restitution)}")
    if material.friction < 0:
        raise ValueError(f"friction must not be negative, not {brief(friction)}")
    return material
