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
        cdef native.CollectorPause _pause
        cdef size_t i, count = self.made.hits.size()
        if count:
            self.first_obstacle = <object>self.made.hits[0].other
        if count > 1:
            self.other_obstacles = [<object>self.made.hits[i].other for i in range(1, count)]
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
