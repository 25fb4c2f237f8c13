@cython.final
@cython.freelist(8)
@cython.trashcan(True)
cdef class Hit:
    """Where and when a sweep, a move or a ray was first blocked.

    >>> wall = Sprite(Mask.rect(1, 50), (200, 0))
    >>> hit = Sprite(Mask.rect(2, 2), (180, 10)).sweep(wall, (40, 0))
    >>> hit.position, hit.fraction, hit.normal
    ((198.0, 10.0), 0.45, (-1.0, 0.0))
    """

    cdef optional[native.Hit] found
    cdef object obstacle, known_point, known_normal

    def __init__(self, *args, **kwargs):
        raise TypeError("a Hit comes from sweep, raycast or World.move")

    cdef inline native.Hit* get(self) except NULL:
        if not self.found.has_value():
            self.__init__()
        return &deref(self.found)

    @property
    def other(self):
        """The shape that was hit: the very object that was passed or added."""
        return self.obstacle

    @property
    def point(self):
        """The contact point of the first blocked pose, or the pixel that a ray enters."""
        if self.known_point is None:
            self.known_point = from_point(self.get().point())
        return self.known_point

    @property
    def normal(self):
        """An estimated unit vector out of the surface that was hit."""
        if self.known_normal is None:
            self.known_normal = from_vec(self.get().normal())
        return self.known_normal

    @property
    def position(self):
        """The last free position, or the start if `started_inside`."""
        return from_vec(self.get().position)

    @property
    def angle(self):
        """The angle that goes with `position`. It is 0 for a ray."""
        return self.get().angle

    @property
    def fraction(self):
        """How far along the path that is, from 0 to 1."""
        return self.get().fraction

    @property
    def distance(self):
        """The same in pixels."""
        return self.get().distance

    @property
    def started_inside(self):
        """Whether the shapes overlapped before anything moved."""
        return self.get().started_inside

    def __repr__(self):
        when = "started inside" if self.started_inside else f"fraction {self.fraction:.4g}"
        return f"<Hit on {type(self.obstacle).__name__} at {self.point}, {when}>"

    def __copy__(self):
        return self

    def __deepcopy__(self, memo):
        from copy import deepcopy
        cdef optional[native.Hit] twin = deref(self.get())
        return wrap_hit(deref(twin), deepcopy(self.obstacle, memo))


cdef Hit wrap_hit(native.Hit& found, obstacle):
    """Takes the native hit's memory."""
    cdef Hit hit = Hit.__new__(Hit)
    hit.found = move(found)
    hit.obstacle = obstacle
    return hit


cdef object from_hit(optional[native.Hit]& found):
    if not found.has_value():
        return None
    obstacle = <object>deref(found).other
    return wrap_hit(deref(found), obstacle)


cdef object cast_ray(start, end, const native.Shape* shape, owner):
    cdef Vec first = as_point(start, "start"), last = as_point(end, "end")
    return from_hit(native.raycast(first, last, native.SingleObstacle(deref(shape), <void*>owner)))


@cython.final
@cython.freelist(8)
cdef class Move:
    """How a `World.move` ended."""

    cdef native.Move made
    cdef object first_obstacle  # most moves hit no more than one
    cdef list other_obstacles
    cdef tuple known_hits

    def __init__(self, *args, **kwargs):
        raise TypeError("a Move comes from World.move")

    cdef int hold_obstacles(self) except -1:
        cdef size_t i, count = self.made.hits.size()
        cdef bint collecting
        if count:
            self.first_obstacle = <object>self.made.hits[0].other
        if count > 1:
            collecting = PyGC_Disable()
            try:
                self.other_obstacles = [<object>self.made.hits[i].other for i in range(1, count)]
            finally:
                if collecting:
                    PyGC_Enable()
        return 0

    @property
    def position(self):
        """Where the sprite ended."""
        return from_vec(self.made.position)

    @property
    def hits(self):
        """What blocked it, in order: a `Hit` for each shape, once along each axis at most."""
        cdef optional[native.Hit] copied
        if self.known_hits is None:
            hits, obstacles = [], [self.first_obstacle, *(self.other_obstacles or ())]
            for i in range(self.made.hits.size()):
                copied = self.made.hits[i]
                hits.append(wrap_hit(deref(copied), obstacles[i]))
            self.known_hits = tuple(hits)
        return self.known_hits

    @property
    def on_floor(self):
        """Whether one pixel below the end is blocked."""
        return self.made.on_floor

    @property
    def on_wall(self):
        """Whether one pixel to the left or right of the end is blocked."""
        return self.made.on_wall

    @property
    def on_ceiling(self):
        """Whether one pixel above the end is blocked."""
        return self.made.on_ceiling

    def __repr__(self):
        flags = [name for name in ("on_floor", "on_wall", "on_ceiling") if getattr(self, name)]
        return ", ".join([f"<Move to {self.position}", *flags, f"hits: {self.made.hits.size()}>"])

    def __copy__(self):
        return self

    def __deepcopy__(self, memo):
        from copy import deepcopy
        cdef Move twin = Move.__new__(Move)
        twin.known_hits = deepcopy(self.hits, memo)
        twin.made = self.made
        return twin
