@cython.trashcan(True)
cdef class Sprite:
    """Sprite(mask, position=(0, 0), *, angle=0, scale=1, flip_x=False, flip_y=False, pivot=None, \
snap='floor', cover='center', body_mask=None, data=None)\n--\n\n\
A mask with a position and a pose: flipped, then scaled, then turned about its pivot.

    >>> bar = Sprite(Mask.rect(6, 2), (10, 10), angle=-90)
    >>> bar.bounds
    Rect(x=8, y=10, width=2, height=6)
    >>> bar.overlaps((0, 0, 9, 11))
    True

    You can assign every argument later, as an attribute. In the methods, ``other`` is a ``Sprite``,
    a ``Terrain`` or a rectangle.

    A sprite shares its mask, and keeps at most one footprint, until its pose or mask changes.
    ``copy.copy`` gives a sprite with the same mask and ``data``, in no world. Copies and pickles
    remember its last move, such as where its feet were.

    A copy or pickle of your own subclass keeps its class and attributes, and ``__init__`` is not
    called again. ``__getstate__`` and ``__setstate__`` deal only with those attributes, so you can
    leave out a picture and lose nothing else. The same holds for ``Terrain`` and ``World``.
    """

    cdef Mask art  # None until __init__ has run
    cdef native.Sprite inner
    cdef object body_art  # what `body_mask` reads
    cdef object payload
    cdef object __weakref__

    def __init__(
        self, mask, position=(0, 0), *, angle=0, scale=1, flip_x=False, flip_y=False, pivot=None,
        snap="floor", cover="center", body_mask=None, data=None,
    ):
        cdef Mask art = as_mask(mask, "mask")
        cdef Vec point = as_point(position, "position")
        cdef native.Snap rule = <native.Snap>as_choice(snap, SNAPS, "snap")
        cdef native.Pose pose
        pose.angle = as_real(angle, "angle")
        pose.scale = as_scale(scale)
        pose.flip_x = as_flag(flip_x, "flip_x")
        pose.flip_y = as_flag(flip_y, "flip_y")
        pose.cover = <native.Cover>as_choice(cover, COVERS, "cover")
        read_pivot(pivot, &pose)
        self.inner.set_mask_and_pose(art.pixels, pose)
        self.inner.place(point, rule)
        self.inner.forget()
        self.art = art
        if body_mask is not None or self.body_art is not None:
            set_body(self, body_mask, size_of(art))
        self.payload = data

    @cython.final
    cdef inline native.Sprite* ready(self) except NULL:
        if self.art is None:
            getattr(self, "mask", None)  # A map's object that lacks its art raises the cause.
            raise TypeError(no_mask_yet(self))
        return &self.inner

    @property
    def mask(self):
        """The ``Mask``. Assign another for each frame of an animation."""
        return mask_to_read(self)

    @mask.setter
    def mask(self, value):
        cdef Mask art = as_mask(value, "mask")
        self.inner.set_mask_and_pose(art.pixels, self.inner.pose())
        self.art = art

    @property
    def body_mask(self):
        """A steady shape to move by, so that a swinging sword or foot does not catch on a ledge.

        The *body* is the shape by which a sprite moves, blocks other movers and rides. With
        ``None`` it is the sprite's own pixels. Every other query, and ``sense``, sees ``mask``.

        A body mask takes the sprite's position and scale, but never flips or turns. A ``Mask`` is
        placed by ``pivot``, as a picture of its size would be. A rectangle, such as
        ``image.get_rect().inflate(-20, -8)``, is that part of the present picture before any flip,
        and stays there when ``mask`` changes.
        """
        return self.body_art

    @body_mask.setter
    def body_mask(self, value):
        self.ready()
        set_body(self, value, size_of(self.art))

    def body(self):
        """A new ``Sprite`` on the pixels of its body, for any query."""
        return body_of(self)

    @property
    def position(self):
        """Where the pivot is, as ``(x, y)``. It keeps its fractions."""
        return from_vec(self.inner.position())

    @position.setter
    def position(self, value):
        cdef Vec point = as_point(value, "position")
        self.inner.place(point, self.inner.snap())

    @property
    def x(self):
        """The first half of ``position``."""
        return self.inner.position().x

    @x.setter
    def x(self, value):
        cdef double x = as_coordinate(value, "x")
        self.inner.place(Vec(x, self.inner.position().y), self.inner.snap())

    @property
    def y(self):
        """The second half of ``position``."""
        return self.inner.position().y

    @y.setter
    def y(self, value):
        cdef double y = as_coordinate(value, "y")
        self.inner.place(Vec(self.inner.position().x, y), self.inner.snap())

    @property
    def snap(self):
        """How ``position`` becomes a pixel.

        ``"floor"`` takes the pixel that holds it, ``"trunc"`` goes towards zero as pygame draws,
        and ``"round"`` takes the nearest, with halves away from zero as in C.
        """
        return SNAPS[<int>self.inner.snap()]

    @snap.setter
    def snap(self, value):
        cdef native.Snap rule = <native.Snap>as_choice(value, SNAPS, "snap")
        self.inner.place(self.inner.position(), rule)

    @property
    def angle(self):
        """In degrees, counter-clockwise on screen."""
        return self.inner.pose().angle

    @angle.setter
    def angle(self, value):
        cdef double angle = as_real(value, "angle")
        cdef native.Pose pose = self.inner.pose()
        pose.angle = angle
        self.inner.set_pose(pose)

    @property
    def scale(self):
        """One positive number, or a pair where the mask's two axes differ.

        ``sprite.scale *= 1.1`` works while it is one number.
        """
        cdef Vec scale = self.inner.pose().scale
        return scale.x if scale.x == scale.y else from_vec(scale)

    @scale.setter
    def scale(self, value):
        cdef Vec scale = as_scale(value)
        cdef native.Pose pose = self.inner.pose()
        pose.scale = scale
        self.inner.set_pose(pose)

    @property
    def flip_x(self):
        """Whether left and right are swapped."""
        return self.inner.pose().flip_x

    @flip_x.setter
    def flip_x(self, value):
        cdef bint flip = as_flag(value, "flip_x")
        cdef native.Pose pose = self.inner.pose()
        pose.flip_x = flip
        self.inner.set_pose(pose)

    @property
    def flip_y(self):
        """Whether top and bottom are swapped."""
        return self.inner.pose().flip_y

    @flip_y.setter
    def flip_y(self, value):
        cdef bint flip = as_flag(value, "flip_y")
        cdef native.Pose pose = self.inner.pose()
        pose.flip_y = flip
        self.inner.set_pose(pose)

    @property
    def pivot(self):
        """The point of the mask that stays put under flips, scale and turns.

        It is a pair, ``None`` for the top-left, or any name that a ``pygame.Rect`` has for a point,
        such as ``"center"`` or ``"midbottom"``. Unless it is a pair, a flip stays inside the frame.
        """
        return from_pivot(self.inner.pose())

    @pivot.setter
    def pivot(self, value):
        cdef native.Pose given
        read_pivot(value, &given)
        cdef native.Pose pose = self.inner.pose()
        pose.pivot_kind = given.pivot_kind
        pose.pivot = given.pivot
        self.inner.set_pose(pose)

    @property
    def cover(self):
        """Which screen pixels a turned or scaled sprite occupies.

        ``"center"`` takes those whose centres it covers. ``"any"`` takes all that it enters, so
        thin lines stay whole. A centre on a border counts for the mask pixel with the larger
        coordinate. At scale 1, flips and quarter turns only rearrange whole pixels.
        """
        return COVERS[<int>self.inner.pose().cover]

    @cover.setter
    def cover(self, value):
        cdef native.Cover cover = <native.Cover>as_choice(value, COVERS, "cover")
        cdef native.Pose pose = self.inner.pose()
        pose.cover = cover
        self.inner.set_pose(pose)

    @property
    def data(self):
        """Any object of yours. hitmask only keeps it."""
        return self.payload

    @data.setter
    def data(self, value):
        self.payload = value

    @property
    def bounds(self):
        """The tight ``Rect`` around the footprint, or ``None`` if that is empty."""
        return from_bounds(self.ready().bounds())

    @property
    def box(self):
        """The ``Rect`` around the whole posed frame, clear pixels too."""
        return from_box(self.ready().frame())

    def footprint(self):
        """The screen pixels that it occupies, as ``(mask, position)``. They fill ``box``.

        The mask is the same wherever the sprite stands. It follows exact geometry, except within
        1/64 of a pixel of a border. The time grows with the area.
        """
        return from_placed(self.ready().footprint())

    def contains(self, point):
        """Whether it occupies the pixel that holds a point."""
        cdef Point pixel = as_pixel(point, "point")
        return self.ready().contains(pixel)

    def to_local(self, point):
        """The point of the mask that lies at a point of the world."""
        cdef Vec world = as_point(point, "point")
        return from_vec(self.ready().to_local(world))

    def to_world(self, point):
        """Where a point of the mask lies in the world."""
        cdef Vec local = as_point(point, "point")
        return from_vec(self.ready().to_world(local))

    def overlaps(self, other):
        """Whether the two share a pixel. It stops at the first."""
        if isinstance(other, Sprite):
            return native.sprites_overlap(deref(self.ready()), deref((<Sprite>other).ready()))
        return overlaps_shape(self, other)

    def contact(self, other):
        """The shared pixels as a ``Contact``, or ``None``."""
        cdef native.SolidBox solid_box
        cdef const native.Shape* shape = as_shape(other, &solid_box, "other")
        if not native.overlaps(deref(self.ready()), deref(shape)):
            return None
        cdef Contact contact = Contact.__new__(Contact)
        native.find_contact(contact.found, self.inner, deref(shape))
        return contact

    def separation(self, other):
        """The shortest whole ``(dx, dy)`` that frees this sprite, or ``None`` if it is free.

        It counts from the snapped position. Ties go to the smaller dy, then the smaller dx. It is
        slow for a deep overlap of huge or ragged shapes.
        """
        cdef native.SolidBox solid_box
        cdef const native.Shape* shape = as_shape(other, &solid_box, "other")
        if not native.overlaps(deref(self.ready()), deref(shape)):
            return None
        return from_optional(native.separation(self.inner.rasterized_piece(), deref(shape)))

    def distance(self, other, *, limit=math.inf):
        """The distance between the centres of the two nearest solid pixels.

        It is 0 for an overlap, and 1 for neighbours. It is infinity past ``limit``, or if a shape
        is empty. It is slowest for long edges that run side by side.
        """
        cdef double furthest = as_number(limit, "limit")
        if not furthest >= 0:
            raise ValueError(f"limit must be zero or more, not {furthest}")
        cdef native.SolidBox solid_box
        cdef const native.Shape* shape = as_shape(other, &solid_box, "other")
        return native.distance(deref(self.ready()), deref(shape), furthest)

    def sweep(self, other, delta, *, turn=0):
        """Ask what it would hit if it moved by ``delta``. This gives a ``Hit`` or ``None``.

        Nothing moves. The path goes pixel by pixel, along the line from the snapped position to the
        snapped end. Where the line goes exactly through a corner, it passes only if the far pixel
        and one of the two side pixels are free. So nothing gets through a diagonal wall, however
        thin. Empty space is skipped, so a long sweep is slow only while something lies inside the
        sprite's box.

        With ``turn``, in degrees, it also turns on the way, in steps that swing no point by more
        than a pixel. Near an obstacle each step is cut into 64, which takes longer. Even a line one
        pixel thick then hits over 99 in 100 of the single pixels that it passes, and with
        ``cover="any"`` all of them.
        """
        cdef Vec way = as_delta(delta, "delta")
        cdef double degrees = as_real(turn, "turn")
        cdef native.SolidBox solid_box
        cdef const native.Shape* shape = as_shape(other, &solid_box, "other")
        cdef native.SingleObstacle source = native.SingleObstacle(deref(shape), <void*>other)
        return from_hit(native.sweep(deref(self.ready()), way, degrees, source))

    def raycast(self, start, end):
        """The ``Hit`` where the line from ``start`` to ``end`` first enters it, or ``None``.

        The ray visits each pixel from the one that holds ``start`` to the one that holds ``end``,
        and passes corners as ``sweep`` does. Its ends keep their fractions, to 2**-28 of a pixel.
        """
        return cast_ray(start, end, self.ready(), self)

    def raycasts(self, starts, ends):
        """Cast many rays at once, and give their ``Hits``.

        ``starts`` and ``ends`` are arrays of points that broadcast, as in NumPy. So one start can
        serve many ends, and the shapes ``(n, 1, 2)`` and ``(n, k, 2)`` make a fan of ``k`` rays
        from each of ``n`` points, with results of shape ``(n, k)``.
        """
        return cast_rays(self, starts, ends, None, None)

    def __repr__(self):
        if self.art is None:
            return f"<{type(self).__name__} with no mask>"
        size = f"{self.art.width}x{self.art.height}"
        turned = f", angle {self.inner.pose().angle:g}" if self.inner.pose().angle else ""
        return f"<{type(self).__name__} {size} at {from_vec(self.inner.position())}{turned}>"

    def __reduce__(self):
        state = saved_sprite(self)
        return pickling().reduced(self, restore_sprite, (type(self), VERSION, state), self.payload)

    def __copy__(self):
        return pickling().duplicate(self, None)

    def __deepcopy__(self, memo):
        return pickling().duplicate(self, memo)

    def _hitmask_restore(self, data):
        self.payload = data
