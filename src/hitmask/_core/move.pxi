@cython.final
@cython.freelist(8)
cdef class Move:
    """How a call of ``World.walk``, ``glide``, ``bounce`` or ``move`` ended.

    >>> world, hero = World(), Sprite(Mask.rect(8, 16), (0, 80))
    >>> world.add((-50, 100, 100, 10))
    >>> move = world.walk(hero, (2, 9), against=None)
    >>> move.position, move.velocity, move.floor.other, move.wall
    ((2.0, 84.0), (2.0, 0.0), (-50, 100, 100, 10), None)

    These *movers* give the sprite its new position. They go pixel by pixel, so nothing passes
    through a thin wall, and a very long way along a surface takes time. They never pass speed from
    one body to another.

    **Arguments that several movers have**

    - ``against``: the layers that block the sprite.
    - ``dt``: how long this frame is, such as ``clock.tick() / 1000``. Leave it out, and speeds are
      in pixels a frame.
    - ``push``: layers whose sprites it pushes, in whole rows and with whatever stands on them. It
      stops where they jam, and can stand on them. What it pushes is its ``wall`` too. ``walk``
      pushes only sideways, and a rectangle on such a layer just blocks.
    - ``sense``: layers that it notices on the way, however fast it goes. They do not block it. See
      ``sensed``.
    - ``ignore``: a shape, or several, to leave out.

    **Where it ends.** A sprite that starts free ends free, and one at rest or pressed into a corner
    stays on one pixel. Fractions of a pixel along a surface are kept. Against a level or upright
    face, it stops on a whole position. A mirrored scene gives the mirrored path, but for a pixel of
    snapping and for ties in the way out.

    **Animation.** You may assign a new mask, scale or angle at any time. A sprite that ended a
    ``walk`` on a floor keeps its feet on it. If the new frame pokes into a wall, or a block higher
    than ``step``, it backs away along the floor. It follows a floor that has risen or sunk by up to
    a quarter of its height, or by ``step`` if that is more. For a faster lift, use ``World.carry``.
    Assigning another ``y`` makes it forget its floor. Assigning ``x`` does not, and nor does being
    carried, pushed or spread.

    **Starting inside something.** The sprite is first pushed out by the shortest straight way, of
    at most its width sideways and its height up or down. The middle of its body never enters a
    solid shape on that way, so it is never pushed through a wall, nor down through a one-way
    platform. The middle counts from where the last move left it, unless you have put the sprite
    elsewhere since. If there is no way out, it is ``stuck``.

    **One-way shapes.** Only their top edges block, which are the solid pixels with a clear one
    above, and they stop only the lowest row of a body. So one ``Terrain`` can hold all the planks
    of a level. Feet that grow down through an edge land on it. A sprite rises with its own
    platform, but is never lifted off its floor onto another. ``World.sweep`` follows these rules
    too. To rays and all other queries, a one-way shape is solid.

    **The unit.** Art that is scaled by 3 has stairs of 3 pixels on every slope. So the movers judge
    slopes and corners in a *unit* that grows with the body. It is 1 pixel for a body of up to 8 by
    16, and 3 for one of 24 by 48. A scene that is scaled up thus keeps its floors, walls and
    stairs, if the body was at least 8 by 16. One that was 8 by 8 still walks slopes of 45 degrees.

    Exactly, the unit is the longer side divided by 16 or the shorter side divided by 8, whichever
    is less, and from 1 to 64. For ``walk`` it is at most a ``step`` that you give. For ``glide``
    and ``bounce`` it is at most the body's shortest run of equal rows or columns, so a smooth ball
    of any size feels single pixels.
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
        """The velocity for the next frame, with any ``gravity`` added.

        A wall sets x to 0, and a floor or ceiling sets y to 0. After ``glide`` it is the part along
        the wall, and after ``bounce`` it has bounced. With ``dt=0`` it is unchanged.
        """
        return from_vec(self.made.velocity)

    @property
    def hits(self):
        """A ``Hit`` for each shape that blocked it on the way, in order.

        A shape comes at most once for each axis, but from ``bounce`` once for each impact. A slow
        sprite is not blocked in every frame, so read ``floor`` and ``wall`` to learn what it
        touches.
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
        """Each shape on the layers ``sense`` that its mask overlapped, once, in the order met."""
        return self.noticed or ()

    @property
    def floor(self):
        """A ``Hit`` on what it stands on at the end, or ``None``. Its ``normal`` gives the slope.

        Of several shapes, it is the one added first. For ``walk``, only ground within ``max_slope``
        counts. For the other movers, whatever is just below is floor.
        """
        self.under = touch_hit(self.made.floor, self.under)
        return self.under

    @property
    def wall(self):
        """A ``Hit`` on what it touches to the left or right at the end, or ``None``."""
        self.beside = touch_hit(self.made.wall, self.beside)
        return self.beside

    @property
    def ceiling(self):
        """A ``Hit`` on what it touches above at the end, or ``None``."""
        self.above = touch_hit(self.made.ceiling, self.above)
        return self.above

    @property
    def on_floor(self):
        """Whether there is a ``floor``."""
        return self.made.floor.has_value()

    @property
    def on_wall(self):
        """Whether there is a ``wall``."""
        return self.made.wall.has_value()

    @property
    def on_ceiling(self):
        """Whether there is a ``ceiling``."""
        return self.made.ceiling.has_value()

    @property
    def stuck(self):
        """Whether it started inside something and had no way out, as under a press.

        It can still be steered free. It takes the steps that bury no more of it, and that lead into
        no new shape but the next tile of a low ceiling. ``walk`` takes only sideways steps, and
        keeps its ``floor``. ``bounce`` keeps its velocity, with no gravity.

        So a sprite that is wholly buried goes on through the rock. To stop that, check ``stuck``,
        or free it with ``Sprite.separation``, which has no limit. A mover looks at most 1,024
        pixels along each axis for a way out, and gives up after 65,536 tries, or fewer for a huge
        body. A stuck sprite takes at most 1,024 steps in a call.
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
    """The ``Hit`` for a floor, wall or ceiling, from what the move holds for it."""
    if held is None or type(held) is Hit:
        return held
    cdef optional[native.Hit] copied = touch
    return wrap_hit(deref(copied), held)
