@cython.final
cdef class Hits:
    """The first hits of many rays or sweeps, as NumPy arrays with a row for each.

    >>> wall = Sprite(Mask.rect(1, 50), (200, 0))
    >>> hits = wall.raycasts((180, 10), [(220, 10), (140, 10)])
    >>> hits.hit.tolist(), hits.distance.tolist()
    ([True, False], [20.0, inf])

    A row holds what a ``Hit`` would, and ``len`` counts the rows along the first axis. Each array
    is worked out when you first read it, from the shapes as they were at the call, so one that you
    never read costs nothing. Reading it again gives the same array, and writing to that changes no
    other.

    It keeps about 50 bytes a row, its batches, and the shapes that its rows could reach.
    """

    cdef native_arrays.HitsPtr found
    cdef Scene scene
    cdef tuple shape
    cdef dict columns

    def __init__(self, *args, **kwargs):
        raise TypeError("a Hits comes from raycasts or Batch.hits")

    cdef int check(self) except -1:
        if self.columns is None:
            self.__init__()
        return 0

    cdef object column(self, HitColumn which, str kind, tuple width=()):
        self.check()
        if <int>which in self.columns:
            return self.columns[<int>which]
        cdef Buffer memory = blank_array(self.shape + width, kind)
        with nogil:
            self.found.get().write(which, memory.view.buf)
        values = array_of(memory)
        if which == HitColumn.kOther:
            values = self.scene.objects_at(values)
        return self.columns.setdefault(<int>which, values)

    @property
    def hit(self):
        """Whether each row hit anything."""
        return self.column(HitColumn.kHit, "bool")

    @property
    def fraction(self):
        """How far along its path each was stopped, from 0 to 1, or infinity for a miss."""
        return self.column(HitColumn.kFraction, "float64")

    @property
    def distance(self):
        """How far each went in pixels, or infinity for a miss."""
        return self.column(HitColumn.kDistance, "float64")

    @property
    def position(self):
        """The last free position, the start if ``started_inside``, or the end for a miss."""
        return self.column(HitColumn.kPosition, "float64", (2,))

    @property
    def point(self):
        """Each ``Hit.point``, or zeros for a miss."""
        return self.column(HitColumn.kPoint, "int64", (2,))

    @property
    def normal(self):
        """Each ``Hit.normal``, or zeros for a miss. It is slow for a row that starts buried."""
        return self.column(HitColumn.kNormal, "float64", (2,))

    @property
    def started_inside(self):
        """Whether each overlapped something before it moved."""
        return self.column(HitColumn.kStartedInside, "bool")

    @property
    def other(self):
        """The objects that were hit, with ``None`` for a miss.

        Against a batch it holds indices, with -1 for a miss. As an index, -1 would pick the last
        sprite, so use ``hits.other[hits.hit]``.
        """
        return self.column(HitColumn.kOther, "int64")

    def __len__(self):
        self.check()
        if not self.shape:
            raise TypeError("the Hits of one start and one end has no length")
        return self.shape[0]

    def __bool__(self):
        raise TypeError("a Hits is neither true nor false; use hits.hit.any()")

    def __repr__(self):
        return f"<Hits of shape {self.shape}>"

    def __copy__(self):
        return self

    def __deepcopy__(self, memo):
        cdef Hits twin = Hits.__new__(Hits)
        self.check()
        twin.found, twin.shape, twin.scene = self.found, self.shape, self.scene.deep_copy(memo)
        twin.columns = {}
        return twin


cdef Hits cast_rays(other, starts, ends, against, ignore):
    from hitmask._convert.arrays import check_points, ray_ends
    cdef Hits hits = Hits.__new__(Hits)
    hits.shape, all_starts, all_ends = ray_ends(starts, ends)
    cdef size_t count = math.prod(hits.shape)
    cdef Buffer first = contiguous(all_starts), last = contiguous(all_ends)
    cdef PairArray froms = pairs_in(first, count, "starts")
    cdef PairArray tos = pairs_in(last, count, "ends")
    cdef Scene scene
    try:
        scene = freeze(other, against, ignore, Reach.of_rays(froms, tos, count))
        with nogil:
            hits.found = native_arrays.cast_rays(scene.frozen, froms, tos, count)
    except ValueError:
        # The core counts the rows after broadcasting. These name them as the user would.
        check_points(starts, "starts")
        check_points(ends, "ends")
        raise
    hits.scene, hits.columns = scene, {}
    return hits


cdef Hits sweep_batch(Batch batch, other, deltas, against):
    cdef Hits hits = Hits.__new__(Hits)
    cdef size_t count = len(batch)
    cdef Buffer given = pair_buffer(deltas, count, "deltas")
    cdef PairArray ways = pairs_in(given, count, "deltas")
    cdef Reach reach = Reach.of_sweeps(deref(batch.sprites), ways, True)
    cdef Scene scene = freeze(other, against, None, reach)
    with nogil:
        hits.found = native_arrays.sweep_batch(scene.frozen, batch.sprites, ways)
    hits.shape, hits.scene, hits.columns = (count,), scene, {}
    return hits
