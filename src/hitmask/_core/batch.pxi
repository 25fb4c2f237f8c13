@cython.final
cdef class Batch:
    """Batch(masks, positions, index=None, *, angles=None, scales=None, flip_x=False, \
flip_y=False, pivot=None, snap='floor')\n--\n\n\
Thousands of sprites as NumPy arrays, with no object for each.

    >>> batch = Batch(Mask.circle(8), [(0, 0), (50, 50), (4, 4)])
    >>> batch.pairs().tolist()
    [[0, 2]]

    Sprite ``i`` is ``masks[index[i]]`` at ``positions[i]``. One mask needs no index. To animate,
    put all the frames in ``masks`` and change ``index``. ``angles``, ``scales`` and the flips hold
    a value for each sprite, or one for all. They, ``pivot`` and ``snap`` mean what they do on a
    ``Sprite``.

    A batch copies its arrays and never changes, so make a new one after each move. It takes about
    45 bytes a sprite, or 125 with angles, scales or flips.

    In the methods, ``other`` or ``shape`` is a sprite, a terrain, a rectangle, another batch, or a
    ``World``, whose layers ``against`` chooses. It counts as standing still. ``deltas`` and
    ``velocities`` hold a pair for each sprite, or one for all. Each row of a result is exactly what
    the call on one sprite gives. In ``overlapping``, a sweep or a move against its own batch, a
    sprite never meets itself. The time grows with the rows, and with the shapes of a world that
    they can reach, or all the sprites of another batch.
    """

    cdef shared_ptr[native_arrays.Batch] sprites
    cdef tuple masks
    cdef object pivot, snap
    cdef object __weakref__

    def __cinit__(
        self, masks, positions, index=None, *, angles=None, scales=None, flip_x=False, flip_y=False,
        pivot=None, snap="floor",
    ):
        from hitmask._convert.arrays import batch_columns
        cdef vector[native.MaskPtr] pixels
        cdef native.Pose pose
        cdef native.Snap rule = <native.Snap>as_choice(snap, SNAPS, "snap")
        read_pivot(pivot, &pose)
        self.pivot, self.snap = from_pivot(pose), SNAPS[<int>rule]
        if isinstance(masks, (Mask, str)):  # a path is refused whole
            masks = [masks]
        self.masks = tuple(as_list(masks, "masks", "a hitmask.Mask, or a list of them"))
        for mask in self.masks:
            pixels.push_back(as_mask(mask, "each of masks").pixels)

        columns = batch_columns(positions, index, angles, scales, flip_x, flip_y, len(self.masks))
        held = [None if column is None else contiguous(column) for column in columns]
        cdef size_t size = (<Buffer>held[0]).view.len // sizeof(Vec)
        cdef native_arrays.BatchColumns given
        given.size = size
        given.positions = <double*>start_of(held[0], size * sizeof(Vec))
        given.index = <int64_t*>start_of(held[1], size * sizeof(int64_t))
        given.angles = <double*>start_of(held[2], size * sizeof(double))
        given.scales = <double*>start_of(held[3], size * sizeof(double))
        given.flips = <uint8_t*>start_of(held[4], size)
        with nogil:
            self.sprites.reset(new native_arrays.Batch(move(pixels), pose, rule, given))

    def __len__(self):
        return self.sprites.get().size()

    def pairs(self, other=None):
        """The colliding pairs as a sorted ``(n, 2)`` array of indices.

        Within this batch the lower index comes first, and across two this batch's does.

        This is the quickest way to learn who overlaps whom.
        """
        import numpy
        if other is not None and type(other) is not Batch:
            raise wrong_type("other", "a hitmask.Batch or None", other)
        cdef const native_arrays.Batch* second = NULL
        if other is not None:
            second = (<Batch>other).sprites.get()
        cdef vector[uint64_t] found
        with nogil:
            found = self.sprites.get().pairs(second)
        result = numpy.empty((found.size(), 2), numpy.int64)
        memory = contiguous(result)
        cdef int64_t* out = <int64_t*>memory.view.buf
        cdef size_t i
        for i in range(found.size()):
            out[2 * i] = native.first_of(found[i])
            out[2 * i + 1] = native.second_of(found[i])
        return result

    def overlapping(self, shape, *, against=None):
        """The sorted indices of the sprites that collide with ``shape``."""
        import numpy
        cdef Reach reach = Reach.in_place(deref(self.sprites))
        cdef Scene scene = freeze(shape, against, None, reach, bodies=False, name="shape")
        cdef vector[uint32_t] found
        with nogil:
            found = native_arrays.rows_overlapping(deref(scene.frozen), deref(self.sprites))
        return numpy.frombuffer(bytes_of(found.data(), 4 * found.size()), "=u4").astype("int64")

    def sweep(self, shape, deltas, *, against=None):
        """Only the fractions of ``hits``: 0 for one that starts inside, infinity for a miss."""
        cdef size_t size = len(self)
        cdef Buffer given = pair_buffer(deltas, size, "deltas")
        cdef PairArray ways = pairs_in(given, size, "deltas")
        cdef Buffer fractions = blank_array((size,), "float64")
        cdef Reach reach = Reach.of_sweeps(deref(self.sprites), ways, False)
        cdef Scene scene = freeze(shape, against, None, reach, bodies=False, name="shape")
        with nogil:
            native_arrays.sweep_fractions(
                deref(scene.frozen), deref(self.sprites), ways, <double*>fractions.view.buf
            )
        return array_of(fractions)

    def hits(self, other, deltas, *, against=None):
        """Find the first thing in the path of each sprite, however fast it goes, as ``Hits``."""
        return sweep_batch(self, other, deltas, against)

    def spread(self):
        """For each sprite, a push away from those that it overlaps. Add it to the sprite's delta.

        >>> Batch(Mask.rect(8, 8), [(0, 0), (4, 0), (50, 0)]).spread().round().tolist()
        [[-2.0, 0.0], [2.0, 0.0], [0.0, 0.0]]

        A push is about half the depth of the overlap, softened so that a crowd does not shake, and
        never more than the sprite's size. Sprites on one spot part too. It is not multiplied by
        ``dt``, so a crowd parts more firmly at a higher frame rate.

        Thousands who all press towards one spot are still squeezed together, and the game slows
        down. To avoid that, let those with many neighbours wait.
        ``np.bincount(batch.pairs().ravel(), minlength=len(batch))`` counts the neighbours.
        """
        cdef Buffer shoves = blank_array((len(self), 2), "float64")
        with nogil:
            native_arrays.find_shoves(deref(self.sprites), <Vec*>shoves.view.buf)
        return array_of(shoves)

    def glide(self, other, deltas, *, against=None):
        """Slide every sprite as ``World.glide`` would, and give ``(positions, velocities)``.

        The sprites do not meet each other: add ``spread()`` to ``deltas`` to part them.

        A batch has no ``body_mask``, and remembers no move. If a new frame or flip pokes into a
        wall, this pushes the sprite out. So change the pose, then glide, and then draw that same
        pose. For a steadier crowd, glide a batch of one small ``Mask.circle``, and draw another
        batch at the same positions.
        """
        return self.fly(other, against, deltas, "deltas", as_motion(Vec(0, 0), 1, Vec(0, 0)), NULL)

    def bounce(
        self, other, velocities, *, against=None, dt=1, gravity=0, restitution=1, friction=0
    ):
        """Bounce every sprite as ``World.bounce`` would, and give ``(positions, velocities)``.

        The sprites do not meet each other.
        """
        cdef movers.Motion motion = as_motion(Vec(0, 0), dt, as_gravity(gravity))
        cdef movers.Material material = as_material(restitution, friction)
        return self.fly(other, against, velocities, "velocities", motion, &material)

    cdef tuple fly(
        self, other, against, velocities, const char* name, movers.Motion motion,
        const movers.Material* material,
    ):
        """With no material they glide."""
        cdef size_t size = len(self)
        cdef Buffer given = pair_buffer(velocities, size, name.decode())
        cdef PairArray ways = pairs_in(given, size, name)
        cdef Buffer positions = blank_array((size, 2), "float64")
        cdef Buffer speeds = blank_array((size, 2), "float64")
        cdef native_arrays.FlightEnds ends
        ends.positions, ends.velocities = <Vec*>positions.view.buf, <Vec*>speeds.view.buf
        cdef Reach reach = Reach.of_movers(deref(self.sprites), ways, motion)
        cdef Scene scene = freeze(other, against, None, reach, bodies=True)
        with nogil:
            if material == NULL:
                native_arrays.glide_batch(deref(scene.frozen), deref(self.sprites), ways, ends)
            else:
                native_arrays.bounce_batch(
                    deref(scene.frozen), deref(self.sprites), ways, motion, material[0], ends
                )
        return array_of(positions), array_of(speeds)

    def contacts(self, other=None, *, against=None):
        """The ``Contacts`` with ``other``, or without it those within this batch."""
        return find_contacts(self, other, against)

    def __repr__(self):
        return f"<Batch of {len(self)}>"

    def __reduce__(self):
        cdef const native_arrays.Batch* sprites = self.sprites.get()
        columns = (
            bytes_of(sprites.positions().data(), sprites.size() * sizeof(Vec)),
            bytes_of(sprites.index().data(), sprites.size() * sizeof(uint32_t)),
            bytes_of(sprites.angles().data(), sprites.angles().size() * sizeof(double)),
            bytes_of(sprites.scales().data(), sprites.scales().size() * sizeof(double)),
            bytes_of(sprites.flips().data(), sprites.flips().size()),
        )
        from hitmask._convert.arrays import save_columns
        state = (self.masks, *save_columns(*columns), self.pivot, self.snap)
        return restore_batch, (VERSION, state)

    def __copy__(self):
        return self

    def __deepcopy__(self, memo):
        return self


cdef void* start_of(Buffer memory, size_t length) except? NULL:
    """Another thread can reshape an array after its shape was checked, so count the bytes."""
    if memory is None:
        return NULL
    if <size_t>memory.view.len != length:
        raise ValueError("an array changed its size during the call")
    return memory.view.buf


cdef bytes bytes_of(const void* start, size_t length):
    return PyBytes_FromStringAndSize(<const char*>start, length)


def restore_batch(version, state):
    from hitmask._convert.arrays import load_columns
    # Version 1 has no scales, and those before 4 no flips.
    count = 8 if type(version) is not int else {1: 6, 2: 7, 3: 7}.get(version, 8)
    masks, *columns, pivot, snap = read_state("Batch", version, state, count)
    try:
        return Batch(masks, **load_columns(*columns), pivot=pivot, snap=snap)
    except (TypeError, ValueError) as error:
        raise damaged("Batch", error) from None
