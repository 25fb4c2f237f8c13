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

    cdef movers.Move made
    cdef object first_obstacle  # most moves hit no more than one
    cdef list other_obstacles
    cdef tuple known_hits, noticed
    cdef object under, beside, above  # each is None, or an obstacle, or once it is read its Hit

    def __init__(self, *args, **kwargs):
        raise TypeError("a Move comes from World.walk, glide, bounce or move")

    cdef Move hold_shapes(self):
        """Takes references to the shapes that the core has named."""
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
        if not self.made.sensed.empty():
            pause.start()
            shapes = []
            hold(self.made.sensed, shapes)
            self.noticed = tuple(shapes)
        return self

    @property
    def position(self):
        """Where the sprite ended."""
        return from_vec(self.made.position)

    @property
    def velocity(self):
        """The velocity for the next frame, with any `gravity` added.

        A wall sets x to 0, and a floor or ceiling sets y to 0. After `World.glide` it is the part
        along the wall, and after `World.bounce` it has bounced.
        """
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
    def sensed(self):
        """The shapes on the layers of `sense` that its mask overlapped, in the order met."""
        return self.noticed or ()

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
        """Whether it started inside something and had no way out.

        It then takes only the steps that bury no more of it, so it can still be steered free.
        """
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
        twin.noticed = deepcopy(self.noticed, memo)
        return twin


cdef inline object obstacle_of(optional[native.Hit]& touch):
    return <object>deref(touch).other if touch.has_value() else None


cdef object touch_hit(optional[native.Hit]& touch, held):
    """The `Hit` for a floor, wall or ceiling, from what the move holds for it."""
    if held is None or type(held) is Hit:
        return held
    cdef optional[native.Hit] copied = touch
    return wrap_hit(deref(copied), held)
