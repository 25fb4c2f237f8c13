@cython.no_gc_clear
@cython.trashcan(True)
cdef class World:
    """World(*layers)\n--\n\n\
Holds a game's shapes on named layers, finds their collisions, and moves sprites among them.

    >>> world = World("ships", "shots")
    >>> ship, shot = Sprite(Mask.circle(16), (0, 0)), Sprite(Mask.rect(2, 2), (40, 7))
    >>> world.add(ship, "ships")
    >>> world.add(shot, "shots")
    >>> shot.x = 14
    >>> world.pairs("shots", "ships") == [(shot, ship)]
    True

    With no names, it has the one layer ``"default"``. An unknown layer is a ``ValueError``. In
    every call, ``against`` is a layer's name, several names, or ``None`` for all, and ``ignore`` is
    a shape or several to leave out. A shape that you ask about need not be in the world, and never
    hits itself.

    The world sees each change to its shapes without being told. Its lists come in the order of
    adding. ``in``, ``len`` and loops work, and you may add and remove shapes during a loop.
    ``copy.copy`` gives another world of the same shapes, and ``copy.deepcopy`` copies the shapes.

    ``walk``, ``glide``, ``bounce``, ``move`` and ``carry`` are the *movers*. See ``Move`` for the
    rules that they share.
    """

    cdef dict by_name  # of each Layer, a tuple that holds just it
    cdef tuple all_layers
    cdef dict memberships  # by key_of(shape), in the order of adding
    cdef uint64_t added
    cdef object __weakref__

    def __cinit__(self):
        self.memberships = {}
        reset_world(self, ())

    def __init__(self, *layers):
        reset_world(self, layers)

    @property
    def layers(self):
        """The names of its layers."""
        return tuple(self.by_name)

    def add(self, shape, layer="default", *, one_way=False):
        """Put a sprite, terrain or rectangle on a layer. The world keeps it until you remove it.

        You can jump up through a ``one_way`` shape, and land on top of it. Adding a shape again
        only updates ``one_way``. Adding it to another layer moves it there, as the last added. A
        shape may be in several worlds.

        The world follows a ``pygame.Rect`` or a list as it changes, so every call has to look at
        it. Add a wall that never moves as ``tuple(rect)``, which is quicker. Equal tuples count as
        one shape. Other shapes count separately, even if they are equal.
        """
        cdef bint is_one_way = as_flag(one_way, "one_way")
        if isinstance(shape, ActorBase):
            actor = as_sprite(shape, "shape")
            actor._hitmask_placed(self, (<Layer>named_layer(self, layer)[0]).name)
        place_shape(self, shape, shape, layer, is_one_way)

    def remove(self, shape):
        """Take a shape out. If it is not there, nothing happens."""
        cdef native.SolidBox solid_box
        if id(shape) not in self.memberships:
            as_shape(shape, &solid_box, "shape")
        elif isinstance(shape, ActorBase):
            shape._hitmask_placed(self, None)
        membership = self.memberships.pop(key_of(shape), None)
        if membership is not None:
            (<Membership>membership).leave()

    def __contains__(self, shape):
        try:
            return key_of(shape) in self.memberships
        except (TypeError, ValueError):
            return False

    def __len__(self):
        return len(self.memberships)

    def __iter__(self):
        return iter([(<Membership>membership).shape for membership in self.memberships.values()])

    def pairs(self, layer=None, other_layer=None):
        """List each colliding pair once: in the whole world, within one layer, or across two.

        Across two, the member of ``layer`` comes first. Otherwise the one added first does. A heap
        of sprites on one spot is slow, as each of them makes a pair with every other.
        """
        return pairs_on(self, layer, other_layer)

    def overlapping(self, shape, *, against=None):
        """The shapes that a shape collides with, never itself. It need not be in the world."""
        cdef native.SolidBox solid_box
        cdef native.Selection selection
        cdef const native.Shape* solid = as_shape(shape, &solid_box, "shape")
        _alive = choose_layers(self, against, &selection)
        leave_out(self, shape, &selection)
        cdef list found = []
        hold(selection.overlapping(deref(solid)), found)
        return found

    def at(self, point, *, against=None):
        """The shapes that are solid at a point, the last added first."""
        cdef native.SolidBox solid_box
        cdef native.Selection selection
        solid_box.place(Box.at(as_pixel(point, "point"), 1, 1))
        _alive = choose_layers(self, against, &selection)
        cdef list found = []
        hold(selection.overlapping(solid_box), found)
        found.reverse()
        return found

    def raycast(self, start, end, *, against=None, ignore=None):
        """The first ``Hit`` on the line from ``start`` to ``end``, or ``None``."""
        cdef Vec first = as_point(start, "start"), last = as_point(end, "end")
        cdef native.Selection selection
        _alive = choose_except(self, against, ignore, None, &selection)
        return from_hit(native.raycast(first, last, selection))

    def raycast_all(self, start, end, *, against=None, ignore=None):
        """A list of the first ``Hit`` on each shape that a ray meets, the nearest first."""
        cdef Vec first = as_point(start, "start"), last = as_point(end, "end")
        cdef native.Selection selection
        _alive = choose_except(self, against, ignore, None, &selection)
        cdef vector[native.Hit] found = native.raycast_all(first, last, selection)
        return from_hits(found)

    def raycasts(self, starts, ends, *, against=None, ignore=None):
        """Cast many rays at once, and give their ``Hits``. See ``Sprite.raycasts``."""
        return cast_rays(self, starts, ends, against, ignore)

    def sweep(self, sprite, delta, *, against=None, turn=0, ignore=None):
        """The first ``Hit`` if a sprite moved by ``delta``, or ``None``. See ``Sprite.sweep``."""
        cdef Sprite mover = as_sprite(sprite, "sprite")
        cdef Vec way = as_delta(delta, "delta")
        cdef double degrees = as_real(turn, "turn")
        cdef native.Selection selection
        _alive = choose_except(self, against, ignore, mover, &selection)
        return from_hit(native.sweep(mover.inner, way, degrees, selection))

    def walk(
        self, sprite, delta, *, against, dt=1, gravity=0, step=None, max_slope=50, nudge=None,
        push=(), sense=(), ignore=None,
    ):
        """Move a character that is seen from the side, and give the ``Move``.

        It follows the floor up and down slopes and stairs, at its full sideways speed. To jump,
        give it an upward speed while it has a floor. It has none on the way up, so a jump cannot
        end as it passes a ledge. See ``Move`` for the other arguments.

        Slopes are judged from the ground's pixels, to about 3 degrees. The edge of a ledge is
        floor, and so is the bottom of a steep pit. A level ledge must stick out 3 units from a wall
        to count.

        >>> world, hero = World(), Sprite(Mask.rect(8, 16), (0, 84))
        >>> world.add((-50, 100, 100, 10))
        >>> world.walk(hero, (0, -420), against=None, dt=0.25, gravity=1300).velocity
        (0.0, -95.0)

        Args:
            delta: Its velocity.
            gravity: How much faster it falls after each unit of time. A jump has the same height at
                any frame rate.
            step: The highest stair that it climbs, in pixels. There must be floor on top, and
                ``step`` adds nothing to a jump. The default is 2 units.
            max_slope: Ground up to this many degrees is floor. Anything steeper is wall, which the
                sprite slides down.
            nudge: If it rises and only just catches the corner of a ceiling, it is shifted past by
                up to this many pixels. The default is 2 units.
        """
        cdef Sprite mover = as_sprite(sprite, "sprite")
        cdef Vec way = as_delta(delta, "delta")
        return walk_in(
            self, mover, way, against, dt, gravity, step, max_slope, nudge, push, sense, ignore
        )

    def glide(
        self, sprite, delta, *, against, dt=1, turn=0, nudge=None, push=(), sense=(), ignore=None
    ):
        """Move a character or car that is seen from above, and give the ``Move``.

        At a wall of any angle, it slides on with the part of its velocity that lies along the wall.
        It stops if it meets a slanted wall within about 3 degrees of head-on, or 7 if the wall is
        short or rough. Hold down and right along a wall, and it turns into the first passage that
        is wide enough, within 4,096 pixels. A round body must head about 45 degrees or more towards
        the passage. See ``Move`` for the other arguments.

        >>> track, car = World(), Sprite(Mask.circle(12), (20, 60), pivot="center")
        >>> track.add(Sprite(Mask.polygon([(0, 100), (200, 0), (200, 100)])))
        >>> [round(speed) for speed in track.glide(car, (100, 0), against=None).velocity]
        [80, -40]

        Args:
            delta: Its velocity.
            turn: Degrees to turn in this call, whatever ``dt`` is. It first turns as far as there
                is room, and is pushed aside if that makes room.
            nudge: It slips past a corner, as of a doorway, that it catches by at most this many
                pixels. The default is 2 units.
        """
        cdef Sprite mover = as_sprite(sprite, "sprite")
        cdef Vec way = as_delta(delta, "delta")
        return glide_in(self, mover, way, against, dt, turn, nudge, push, sense, ignore)

    def bounce(
        self, sprite, velocity, *, against, dt=1, gravity=0, restitution=1, friction=0, sense=(),
        ignore=None,
    ):
        """Move a ball, with any number of bounces, and give the ``Move``.

        Pass the move's ``velocity`` to the next call. Its ``hits`` has each impact, which suits a
        sound. A ball that rests, rolls or falls from no higher than one unit makes none. What the
        ball hits counts as standing still. See ``Move`` for the other arguments.

        >>> court, ball = World(), Sprite(Mask.circle(8), (0, 80))
        >>> court.add((-50, 100, 100, 10))
        >>> court.bounce(ball, (2, 20), against=None, restitution=0.5).velocity
        (2.0, -10.0)

        Args:
            gravity: One number for downwards, or a pair for any direction. If you add gravity to
                the velocity yourself, the path depends on the frame rate.
            restitution: How much of its speed away from a surface it keeps, from 0 to 1. Below 1, a
                ball that rolls along a curve slowly loses speed too.
            friction: 0 is ice, and 1 holds a ball on a slope of 45 degrees. With the defaults, the
                ball never loses energy.
        """
        cdef Sprite mover = as_sprite(sprite, "sprite")
        cdef Vec way = as_delta(velocity, "velocity")
        return bounce_in(
            self, mover, way, against, dt, gravity, restitution, friction, sense, ignore
        )

    def carry(self, platform, delta, *, riders, against, turn=0):
        """Move a lift, door or press with its riders, and list those that it crushed.

        ``platform`` is on a layer of this world. It goes the whole of ``delta``, and turns about
        its pivot by ``turn`` degrees, whatever is in its way. The sprites on the layers ``riders``
        move only as far as ``against`` lets them, and climb what their last ``walk`` would:

        - One that stands on the platform, or on a rider that does, is taken along. On a turning
          platform it keeps its spot, and stays upright. It stands on the ``floor`` that ``walk``
          would give. One that last moved by ``glide`` is never taken along.
        - One that is in the way is pushed, with what stands on it. Riders that block each other
          through ``against`` are pushed as a row.
        - One that cannot give way is crushed: it stays where it is, and is in the list. So is all
          of a jammed row.

        In each frame, move the platforms first, and then the characters. Make each platform one
        sprite, or a rider on the seam is moved twice. A one-way platform pushes nothing, but lifts
        the feet that it meets. A fast wall needs this call too, as assigning a position is a leap.

        >>> shaft, lift = World("solid", "actors"), Sprite(Mask.rect(32, 4), (0, 100))
        >>> rider = Sprite(Mask.rect(8, 16), (10, 84))
        >>> shaft.add(lift, "solid")
        >>> shaft.add(rider, "actors")
        >>> shaft.carry(lift, (5, -60), riders="actors", against="solid"), rider.position
        ([], (15.0, 24.0))
        """
        cdef Sprite mover = as_sprite(platform, "platform")
        cdef Vec way = as_delta(delta, "delta")
        return carry_in(self, mover, way, riders, against, turn)

    def spread(self, layer, *, against):
        """Push apart the sprites of a layer whose bodies overlap, as ``Batch.spread`` would.

        Call it once a frame, and leave this layer out of ``against`` when you move them. They slide
        along ``against`` as they part. One that stands on the floor of its last ``walk`` is pushed
        only along that floor.
        """
        spread_in(self, layer, against)

    def move(self, sprite, delta, *, against, slide=True, step=0, stick=0, ignore=None):
        """Move a block that only has to stop, or slide along x or y, and give the ``Move``.

        It follows the path of a sweep by ``delta``, in pixels. It knows nothing of slopes.

        Args:
            slide: If true, it skips each blocked step and goes on with the rest. At a blocked
                corner it tries x, then y. If false, it stops.
            step: How far it may climb for each pixel sideways, if there is headroom. So 1 climbs
                45 degrees.
            stick: How far it follows its floor down after each pixel sideways, if it stands on one
                and ``delta`` is not upwards. At a deeper drop it goes straight on.
        """
        cdef Sprite mover = as_sprite(sprite, "sprite")
        cdef Vec way = as_delta(delta, "delta")
        return move_in(self, mover, way, against, slide, step, stick, ignore)

    def navigator(self, sprite, *, against, within):
        """Make a ``Navigator``, which finds a sprite's way round the layers ``against``.

        ``within`` is the rectangle of positions that routes may use. The sprite's picture may stick
        out of it.
        """
        cdef Navigator guide = Navigator.__new__(Navigator)
        guide.attach(self, as_sprite(sprite, "sprite"), Sprite.body(sprite), against, within)
        return guide

    def __repr__(self):
        return f"<{type(self).__name__} of {len(self.memberships)} on {', '.join(self.by_name)}>"

    def __reduce__(self):
        members = saved_members(self)
        arguments = type(self), VERSION, (tuple(self.by_name),)
        return pickling().reduced(self, restore_world, arguments, (members, self.added))

    def __copy__(self):
        return pickling().duplicate(self, None)

    def __deepcopy__(self, memo):
        return pickling().duplicate(self, memo)

    def _hitmask_restore(self, contents):
        restore_members(self, contents)
