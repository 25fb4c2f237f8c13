@cython.final
@cython.freelist(8)
@cython.trashcan(True)
cdef class Hit:
    """Where and when a sweep, a move or a ray was first blocked.

    >>> wall = Sprite(Mask.rect(1, 50), (200, 0))
    >>> hit = Sprite(Mask.rect(2, 2), (180, 10)).sweep(wall, (40, 0))
    >>> hit.position, hit.fraction, hit.normal
    ((198.0, 10.0), 0.45, (-1.0, 0.0))

    If several shapes block the same step, ``other`` is the first added of those that hold
    ``point``.

    Like every result, a hit never changes, and ``copy.copy`` gives the object itself.
    ``copy.deepcopy`` copies the shapes that were hit. A result keeps the pixels as they were, so an
    old one holds on to the memory of terrain that has since been edited.
    """

    cdef optional[native.Hit] found
    cdef object obstacle, known_point, known_normal

    def __init__(self, *args, **kwargs):
        raise TypeError("a Hit comes from a sweep, a raycast or a Move")

    cdef inline native.Hit* get(self) except NULL:
        if not self.found.has_value():
            self.__init__()
        return &deref(self.found)

    @property
    def other(self):
        """The shape that was hit. It is the very object that you passed or added."""
        return self.obstacle

    @property
    def point(self):
        """The pixel that was hit.

        For a ray, it is the solid pixel that the ray enters. For a sprite, it is the
        ``Contact.point`` that one more step would give.
        """
        if self.known_point is None:
            self.known_point = from_point(self.get().impact.point())
        return self.known_point

    @property
    def normal(self):
        """A vector of length 1 that points out of the surface, against the motion.

        It is an estimate from the surface within 10 pixels, or 10 units for a mover. If a sweep
        starts inside, or is stopped by its own turning, this is the ``Contact.normal``, which need
        not be against the motion.
        """
        if self.known_normal is None:
            self.known_normal = from_vec(self.get().impact.normal())
        return self.known_normal

    @property
    def position(self):
        """The last free position.

        For a sprite it is whole. For a ray it is where the ray enters, just within the last free
        pixel. If ``started_inside``, it is the start, with its fractions.
        """
        return from_vec(self.get().progress.position)

    @property
    def angle(self):
        """The last free angle. It is 0 for a ray."""
        return self.get().progress.angle

    @property
    def fraction(self):
        """How much of the way it went, from 0 to 1.

        After a sweep, ``sprite.position + fraction * delta`` is a free position too, and keeps the
        fractions of a pixel.
        """
        return self.get().progress.fraction

    @property
    def distance(self):
        """How far it went, in pixels."""
        return self.get().progress.distance

    @property
    def started_inside(self):
        """Whether the shapes overlapped before anything moved. ``fraction`` is then 0."""
        return self.get().progress.started_inside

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


cdef list from_hits(vector[native.Hit]& found):
    cdef native.CollectorPause pause
    pause.start()
    cdef size_t i
    return [wrap_hit(found[i], <object>found[i].other) for i in range(found.size())]


cdef object cast_ray(start, end, const native.Shape* shape, owner):
    cdef Vec first = as_point(start, "start"), last = as_point(end, "end")
    return from_hit(native.raycast(first, last, native.SingleObstacle(deref(shape), <void*>owner)))
