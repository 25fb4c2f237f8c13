@cython.final
cdef class Contacts:
    """The collisions of a batch, as NumPy arrays with a row for each pair.

    >>> contacts = Batch(Mask.rect(4, 4), [(0, 0), (50, 0), (3, 2)]).contacts()
    >>> contacts.index.tolist(), contacts.other.tolist(), contacts.area.tolist()
    ([0], [2], [2])

    A row holds what a ``Contact`` would, and ``len`` counts the rows. They are in order of
    ``index``, and then of ``other``: for a world, the order of adding. Within one batch, each pair
    comes once, with the lower number as ``index``. As in ``Hits``, an array is worked out when you
    first read it.
    """

    cdef shared_ptr[native_arrays.Contacts] found
    cdef Scene scene  # None if the other side is a batch
    cdef dict columns

    def __init__(self, *args, **kwargs):
        raise TypeError("a Contacts comes from Batch.contacts")

    cdef object column(self, ContactColumn which, str kind, tuple width=()):
        cdef size_t count = len(self)
        if <int>which in self.columns:
            return self.columns[<int>which]
        cdef Buffer memory = blank_array((count, *width), kind)
        with nogil:
            self.found.get().write(which, memory.view.buf)
        values = array_of(memory)
        if which == ContactColumn.kOther and self.scene is not None:
            values = self.scene.objects_at(values)
        return self.columns.setdefault(<int>which, values)

    @property
    def index(self):
        """Which of the batch's sprites collides."""
        return self.column(ContactColumn.kIndex, "int64")

    @property
    def other(self):
        """What it collides with. These are indices for a batch, and otherwise the objects."""
        return self.column(ContactColumn.kOther, "int64")

    @property
    def point(self):
        """The shared pixel of each pair that is nearest to their centroid."""
        return self.column(ContactColumn.kPoint, "int64", (2,))

    @property
    def normal(self):
        """Estimated unit vectors from ``other`` towards the sprite at ``index``."""
        return self.column(ContactColumn.kNormal, "float64", (2,))

    @property
    def area(self):
        """The number of pixels that each pair shares."""
        return self.column(ContactColumn.kArea, "int64")

    def __len__(self):
        if self.columns is None:
            self.__init__()
        return self.found.get().size()

    def __repr__(self):
        return f"<Contacts of {len(self)}>"

    def __copy__(self):
        return self

    def __deepcopy__(self, memo):
        if self.scene is None:
            return self
        cdef Contacts twin = Contacts.__new__(Contacts)
        twin.found, twin.scene = self.found, self.scene.deep_copy(memo)
        twin.columns = {}
        return twin


cdef Contacts find_contacts(Batch batch, other, against):
    cdef Contacts contacts = Contacts.__new__(Contacts)
    cdef shared_ptr[native_arrays.Batch] others
    cdef Scene scene
    if other is None or type(other) is Batch:
        refuse_layers(against, other)
        if other is not None:
            others = (<Batch>other).sprites
        with nogil:
            contacts.found.reset(new native_arrays.Contacts(batch.sprites, others))
    else:
        contacts.scene = scene = freeze(other, against, None, Reach.in_place(deref(batch.sprites)))
        with nogil:
            contacts.found.reset(new native_arrays.Contacts(batch.sprites, scene.frozen))
    contacts.columns = {}
    return contacts
