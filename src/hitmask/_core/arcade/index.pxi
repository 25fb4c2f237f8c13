# An index of a list of arcade's sprites, which follows the list through its spatial hash.

from cpython.object cimport PyObject
from native cimport translate


cdef extern from "arcade/list_index.hpp" namespace "hitmask" nogil:
    cppclass Addresses "hitmask::Span<const void* const>":
        pass

    cppclass ListIndex:
        size_t size()
        size_t entry_of(const void* item)
        size_t set(const void* item, const Box&, size_t place) except +translate
        const vector[size_t]& search(const Box& window, Addresses) except +translate


cdef extern from "arcade/slots.hpp" namespace "hitmask::bridge":
    Addresses items_of(list items)


cdef enum:
    MAX_SCANS = 8  # before every sprite is indexed again, which costs more than this many


@cython.final
@cython.internal
cdef class SpriteIndex:
    """The boxes around the pictures of a list's sprites.

    arcade's spatial hash holds hit boxes, so it cannot find a pixel outside one. But it shows what
    has changed. It has a dict from each sprite to a list of its cells, which is called its *stamp*
    here. A sprite that is added, moved, turned, resized or given a texture goes to the end of that
    dict, with a new stamp. So the changes are the items after the last stamp that is known.
    """

    cdef ListIndex boxes
    cdef list stamps  # for each entry. They are held so that no new stamp can have their address.
    cdef object oldest_stamp
    cdef int scans  # searches without the index, since `oldest_stamp` last changed

    def __cinit__(self):
        self.stamps = []

    def __reduce__(self):
        return type(None), ()  # addresses mean nothing to a copy, so it starts with no index

    cdef bint follow(self, dict stamps, ArcadeReader reader, bint at_once) except -1:
        """Catches up with the changes, unless a scan is likely to be cheaper. Says if it did."""
        cdef list changes = []
        for change in reversed(stamps.items()):
            if self.knows(change):
                break
            if not changes and not at_once and self.should_scan(next(iter(stamps.items()))):
                return False
            changes += <tuple>change  # flat, so that no tuple is kept for each
        # The oldest goes first, so that after an error the rest are still at the end.
        cdef Quad quad
        cdef size_t entry, place
        while changes:
            place = len(stamps) - len(changes) // 2
            stamp, sprite = changes.pop(), changes.pop()
            reader.read(sprite, "each of sprite_list", &quad)
            entry = self.boxes.set(<PyObject*>sprite, quad.box(), place)
            while <size_t>len(self.stamps) <= entry:
                self.stamps.append(None)
            self.stamps[entry] = stamp
        return True

    cdef bint knows(self, tuple change) except -1:
        cdef size_t entry = self.boxes.entry_of(<PyObject*>change[0])
        return entry < <size_t>len(self.stamps) and self.stamps[entry] is change[1]

    cdef bint should_scan(self, tuple oldest) except -1:
        """If even the oldest stamp is new, every sprite has changed and may soon change again.

        Indexing them all then pays only if many searches come before that next change.
        """
        if self.knows(oldest):
            return False
        if oldest[1] is not self.oldest_stamp:
            self.oldest_stamp, self.scans = oldest[1], 0
        self.scans += 1
        return self.scans <= MAX_SCANS

    cdef list near(self, const Box& window, list sprites):
        cdef list found = []
        cdef const vector[size_t]* places = &self.boxes.search(window, items_of(sprites))
        for i in range(places.size()):
            found.append(sprites[deref(places)[i]])
        return found
