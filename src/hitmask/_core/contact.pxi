@cython.final
@cython.freelist(8)
cdef class Contact:
    """The pixels that a sprite shares with a shape, in world coordinates.

    >>> block = Mask.rect(32, 32)
    >>> contact = Sprite(block).contact(Sprite(block, (24, 24)))
    >>> contact.area, contact.centroid, contact.point
    (64, (28.0, 28.0), (27, 27))

    It works out only what you read, from the shapes as they were at the call. Where two pixels are
    equally near, the one with the smaller y wins, and then the smaller x.
    """

    cdef optional[native.Contact] found

    def __init__(self, *args, **kwargs):
        raise TypeError("a Contact comes from Sprite.contact")

    cdef inline native.Contact* get(self) except NULL:
        if not self.found.has_value():
            self.__init__()
        return &deref(self.found)

    @property
    def area(self):
        """The number of shared pixels."""
        return self.get().area()

    @property
    def bounds(self):
        """The tight ``Rect`` around the shared pixels."""
        return from_box(self.get().bounds())

    @property
    def centroid(self):
        """The mean of the shared pixels' centres. It may lie in empty air."""
        return from_vec(self.get().centroid())

    @property
    def point(self):
        """The shared pixel nearest to the centroid, which is a good place for a spark."""
        return from_point(self.get().point())

    @property
    def topmost(self):
        """The shared pixel of the top row that is nearest to the centroid."""
        return from_point(self.get().extreme(native.Side.kTopmost))

    @property
    def bottommost(self):
        """The shared pixel of the bottom row that is nearest to the centroid."""
        return from_point(self.get().extreme(native.Side.kBottommost))

    @property
    def leftmost(self):
        """The shared pixel of the left column that is nearest to the centroid."""
        return from_point(self.get().extreme(native.Side.kLeftmost))

    @property
    def rightmost(self):
        """The shared pixel of the right column that is nearest to the centroid."""
        return from_point(self.get().extreme(native.Side.kRightmost))

    @property
    def extremes(self):
        """The topmost, bottommost, leftmost and rightmost, without repeats."""
        return tuple(dict.fromkeys([self.topmost, self.bottommost, self.leftmost, self.rightmost]))

    @property
    def normal(self):
        """A vector of length 1 from the other shape towards the sprite.

        It is the direction in which the overlap shrinks fastest, and is never zero or NaN. It is an
        estimate: within 10 degrees for a disc of 16 pixels on a straight slope. If one shape is
        buried in the other, it takes as long as ``Sprite.separation``.
        """
        return from_vec(self.get().normal())

    def pixels(self):
        """Every shared pixel, in reading order."""
        return from_points(self.get().pixels())

    def patches(self):
        """A ``Contact`` for each connected part, in reading order."""
        cdef vector[native.Contact] parts = self.get().patches()
        return [from_contact(parts[i]) for i in range(parts.size())]

    def __repr__(self):
        return f"<Contact at {self.point}, area {self.area}>"

    def __copy__(self):
        return self

    def __deepcopy__(self, memo):
        return self


cdef Contact from_contact(native.Contact& found):
    """Takes the native contact's memory."""
    cdef Contact contact = Contact.__new__(Contact)
    contact.found = move(found)
    return contact
