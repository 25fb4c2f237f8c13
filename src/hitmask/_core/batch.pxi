@cython.final
cdef class Batch:
    """Batch(masks, positions, index=None, *, angles=None, scales=None, pivot=None, \
snap='floor')\n--\n\n\
Many sprites as arrays: sprite ``i`` is ``masks[index[i]]`` at ``positions[i]``.

    One mask needs no index. `angles` and `scales` hold one for each sprite, or one for all. A batch
    copies its arrays and never changes, so make a new one each frame. Its queries release the GIL.

    >>> batch = Batch(Mask.circle(8), [(0, 0), (50, 50), (4, 4)])
    >>> batch.pairs().tolist()
    [[0, 2]]
    """

    cdef shared_ptr[native.Batch] sprites
    cdef tuple masks
    cdef object pivot, snap
    cdef object __weakref__

    def __cinit__(
        self, masks, positions, index=None, *, angles=None, scales=None, pivot=None, snap="floor"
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

        columns = batch_columns(positions, index, angles, scales, len(self.masks))
        positions, index, angles, scales = columns
        cdef Buffer points = contiguous(positions)
        cdef Buffer choices = None if index is None else contiguous(index)
        cdef Buffer degrees = None if angles is None else contiguous(angles)
        cdef Buffer factors = None if scales is None else contiguous(scales)
        cdef size_t size = points.view.len // sizeof(Vec)
        cdef const double* xy = <double*>start_of(points, size * sizeof(Vec))
        cdef const int64_t* which = <int64_t*>start_of(choices, size * sizeof(int64_t))
        cdef const double* turns = <double*>start_of(degrees, size * sizeof(double))
        cdef const double* zooms = <double*>start_of(factors, size * sizeof(double))
        with nogil:
            self.sprites.reset(
                new native.Batch(move(pixels), pose, rule, size, xy, which, turns, zooms)
            )

    def __len__(self):
        return self.sprites.get().size()

    def pairs(self, other=None):
        """The colliding pairs as a sorted ``(n, 2)`` array of indices.

        Within this batch the lower index comes first, and across two this batch's does.
        """
        import numpy
        if other is not None and type(other) is not Batch:
            raise wrong_type("other", "a hitmask.Batch or None", other)
        cdef const native.Batch* second = NULL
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

    def overlapping(self, shape):
        """The sorted indices of the sprites that collide with a sprite, terrain or rectangle."""
        import numpy
        cdef native.ShapePtr frozen = snapshot_of(shape)
        cdef vector[uint32_t] found
        with nogil:
            found = self.sprites.get().overlapping(deref(frozen))
        return numpy.frombuffer(bytes_of(found.data(), 4 * found.size()), "=u4").astype("int64")

    def sweep(self, shape, deltas):
        """For each sprite, the `Hit.fraction` of a sweep against a shape, or infinity for a miss.

        `deltas` holds a pair for each sprite, or one for all.
        """
        from hitmask._convert.arrays import batch_deltas
        cdef size_t size = len(self)
        cdef Buffer given = contiguous(batch_deltas(deltas, size, "deltas"))
        cdef native.PairArray ways = pairs_in(given, size, "deltas")
        cdef Buffer fractions = blank_array((size,), "float64")
        cdef native.ShapePtr frozen = snapshot_of(shape)
        with nogil:
            self.sprites.get().sweep(deref(frozen), ways, <double*>fractions.view.buf)
        return array_of(fractions)

    def hits(self, other, deltas, *, against=None):
        """The `Hits` of a sweep for each sprite, against a shape or a `World`.

        `deltas` holds a pair for each sprite, or one for all. See also `sweep`, for just fractions.
        """
        return sweep_batch(self, other, deltas, against)

    def bounce(
        self, other, velocities, *, against=None, dt=1, gravity=0, restitution=1, friction=0
    ):
        """The arrays ``(positions, velocities)``, as `World.bounce` would leave each new sprite.

        `other` is a shape or a `World`. The sprites do not meet each other.
        """
        from hitmask._convert.arrays import batch_deltas
        cdef size_t size = len(self)
        cdef movers.Motion motion = as_motion(Vec(0, 0), dt, as_gravity(gravity))
        cdef movers.Material material = as_material(restitution, friction)
        cdef Buffer given = contiguous(batch_deltas(velocities, size, "velocities"))
        cdef native.PairArray ways = pairs_in(given, size, "velocities")
        cdef Buffer ends = blank_array((size, 2), "float64")
        cdef Buffer speeds = blank_array((size, 2), "float64")
        cdef Scene scene = freeze(other, against, None, size, bodies=True)
        with nogil:
            native_arrays.bounce_batch(
                deref(scene.frozen),
                deref(self.sprites),
                ways,
                motion,
                material,
                <Vec*>ends.view.buf,
                <Vec*>speeds.view.buf,
            )
        return array_of(ends), array_of(speeds)

    def contacts(self, other=None, *, against=None):
        """The `Contacts` with a shape, a `World` or another batch, or else within this batch."""
        return find_contacts(self, other, against)

    def __repr__(self):
        return f"<Batch of {len(self)}>"

    def __reduce__(self):
        cdef const native.Batch* sprites = self.sprites.get()
        columns = (
            bytes_of(sprites.positions().data(), sprites.size() * sizeof(Vec)),
            bytes_of(sprites.index().data(), sprites.size() * sizeof(uint32_t)),
            bytes_of(sprites.angles().data(), sprites.angles().size() * sizeof(double)),
            bytes_of(sprites.scales().data(), sprites.scales().size() * sizeof(double)),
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


cdef native.ShapePtr snapshot_of(shape) except *:
    """A shape that other threads cannot change while the GIL is released."""
    cdef native.SolidBox solid_box
    return as_shape(shape, &solid_box, "shape").snapshot()


def restore_batch(version, state):
    from hitmask._convert.arrays import load_columns
    count = 6 if type(version) is int and version == 1 else 7  # version 1 has no scales
    masks, *columns, pivot, snap = read_state("Batch", version, state, count)
    try:
        positions, index, angles, scales = load_columns(*columns)
        return Batch(masks, positions, index, angles=angles, scales=scales, pivot=pivot, snap=snap)
    except (TypeError, ValueError) as error:
        raise damaged("Batch", error) from None
