@cython.final
@cython.no_gc_clear  # the core points at `layers`
cdef class Navigator:
    """Finds the way round walls for one kind of sprite. Get one from ``World.navigator``.

    >>> world = World()
    >>> world.add((40, 0, 20, 70))
    >>> guide = world.navigator(Sprite(Mask.rect(10, 10)), against=None, within=(0, 0, 100, 100))
    >>> guide.nearest((35, 5))
    (30, 5)
    >>> guide.route((0, 70), (90, 70))
    [(0, 70), (90, 70)]
    >>> guide.directions([(0, 70), (90, 0)], (90, 70)).tolist()
    [[1.0, 0.0], [0.0, 1.0]]

    It knows every position at which the sprite fits, to the pixel, and sees each later change to
    its layers. It is for a game seen from above, or for things that fly: it knows nothing of
    gravity or jumps.

    - It takes the sprite's body as it was at the start, with its scale and pivot. Make one for each
      kind of enemy, and share it. Give an enemy that animates or turns a ``body_mask``, or a later
      frame may not fit through a gap.
    - Leave the layer of a moving crowd out of ``against``, and part the crowd with ``spread``.
    - It ignores the sprite itself, and one-way shapes. ``glide`` does not ignore those, so keep
      them on a layer that a flying enemy does not move against.
    - A start or goal at which the body does not fit stands for its ``nearest``. Give chaser and
      goal ``pivot="center"``. With top-left corners, the nearest position can be on the far side of
      a thin wall.

    The first call takes time in proportion to the area of ``within`` and the body's height. Later
    ones look only near each change. It keeps a bit for each position, another after ``route``, and
    a byte after ``directions``. It also keeps its world and its sprite alive. ``copy.copy`` gives
    another on the same world, and ``copy.deepcopy`` copies the world too.
    """

    cdef unique_ptr[routes.Navigator] inner
    cdef World world
    cdef tuple layers
    cdef Sprite sprite, body  # the second as it was when this was made
    cdef Box window
    cdef object __weakref__

    def __init__(self, *args, **kwargs):
        raise TypeError("a Navigator comes from World.navigator")

    cdef int attach(self, World world, Sprite sprite, Sprite body, against, within) except -1:
        cdef Box window = as_box(within, "within")
        cdef native.Selection unused
        cdef vector[native.Layer*] members
        layers = tuple(dict.fromkeys(choose_layers(world, against, &unused)))
        for layer in layers:
            members.push_back(&(<Layer>layer).members)
        if self.inner:
            raise TypeError("a Navigator cannot be set up twice")
        self.inner.reset(new routes.Navigator(body.inner, window, members, <void*>sprite))
        self.world, self.layers, self.sprite, self.body = world, layers, sprite, body
        self.window = window
        return 0

    cdef routes.Navigator* ready(self) except NULL:
        """Call it after the last argument is converted, as it reads rectangles that can change."""
        cdef native.Selection unused
        if not self.inner:
            self.__init__()
        select(self.layers, &unused)
        return self.inner.get()

    @property
    def free(self):
        """A ``Mask`` of the rectangle ``within``, which is solid where the body fits.

        Its top-left pixel stands for the position at the top-left of ``within``.
        """
        return from_pixels(self.ready().free())

    def nearest(self, point):
        """The nearest whole position at which the body fits, or ``None`` if it fits nowhere.

        The point is first snapped, as the sprite's position is.

        It takes longer the deeper the point lies in a wall.
        """
        cdef Vec at = as_point(point, "point")
        return from_optional(self.ready().nearest(at))

    def route(self, start, goal):
        """A list of whole positions that lead from ``start`` to ``goal``, or ``None`` if none do.

        The body can go in a straight line from each to the next. The route is never longer than the
        shortest way by steps in eight directions that cut no corner. A long detour through a huge,
        ragged level can take seconds.
        """
        cdef Vec first = as_point(start, "start"), last = as_point(goal, "goal")
        cdef vector[Point] found = self.ready().route(first, last)
        return from_points(found) or None

    def directions(self, positions, goal):
        """Which way each of many chasers should go to reach ``goal``, as vectors of length 1.

        ``positions`` is one pair or an array of them, and the result is a NumPy array of that
        shape. Multiply it by a speed, and pass it to ``glide``. A vector is zero at the goal, and
        where there is no way. From outside ``within``, it points straight at the ``nearest``
        position, whatever is in between.

        A body that starts where it fits arrives, even through a gap of exactly its own width, at up
        to 4 pixels a frame. A faster one may overshoot a narrow turning. Rarely, a body of only a
        pixel or two sticks among walls one pixel thin. The way is close to the shortest, but need
        not be that of ``route``.

        The work for a goal is kept until the goal or the walls change, so a thousand chasers cost
        little more than one. In a large level, move the goal only a few times a second. For two
        goals, make two navigators.
        """
        from hitmask._convert.arrays import check_points, point_rows
        shape, rows = point_rows(positions, "positions")
        cdef size_t count = math.prod(shape[:-1])
        cdef Buffer points = contiguous(rows), found = blank_array(shape, "float64")
        cdef PairArray pairs = pairs_in(points, count, b"positions")
        cdef Vec to = as_point(goal, "goal")
        try:
            self.ready().directions(pairs, count, to, <Vec*>found.view.buf)
        except ValueError:
            check_points(positions, "positions")  # The core counts rows, and users have shapes.
            raise
        return array_of(found)

    def __repr__(self):
        if not self.inner:
            return "<Navigator>"
        names = ", ".join([(<Layer>layer).name for layer in self.layers]) or "nothing"
        return f"<Navigator within {tuple(from_box(self.window))} against {names}>"

    def __reduce__(self):
        self.ready()
        names = tuple([(<Layer>layer).name for layer in self.layers])
        contents = self.world, self.sprite, self.body, names, tuple(from_box(self.window))
        return pickling().reduced(self, restore_navigator, (VERSION, ()), contents)

    def __copy__(self):
        return pickling().duplicate(self, None)

    def __deepcopy__(self, memo):
        return pickling().duplicate(self, memo)

    def _hitmask_restore(self, contents):
        try:
            world, sprite, body, names, window = contents
            if not isinstance(world, World):
                raise wrong_type("its world", "a World", world)
            body = Sprite.body(as_sprite(body, "its body"))
            self.attach(world, as_sprite(sprite, "its sprite"), body, names, window)
        except (TypeError, ValueError) as error:
            raise damaged("Navigator", error) from None


def restore_navigator(version, state):
    read_state("Navigator", version, state, 0)
    return Navigator.__new__(Navigator)
