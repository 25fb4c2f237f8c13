# A shape's place in a world, and how the world follows a rectangle that can change.
#
# Such a rectangle tells no one, so each call looks at those on the layers that it asks about. That
# can run Python code, and so counts as converting an argument.

from cpython.object cimport PyObject
from libc.string cimport memcmp, memcpy


cdef struct Followed:
    void* membership
    # The 16 bytes of a pygame.Rect's or FRect's numbers, or NULL; and what they last were.
    const char* numbers
    char seen[16]


@cython.final
@cython.internal
@cython.no_gc
cdef class Layer:
    cdef native.Layer members
    cdef str name
    cdef vector[Followed] followed

    cdef int follow_rectangles(self) except -1:
        cdef size_t i = 0
        cdef Followed* each
        cdef Membership membership
        while i < self.followed.size():  # reading one can add or remove others
            each = &self.followed[i]
            i += 1
            if each.numbers == NULL or memcmp(each.numbers, each.seen, sizeof(each.seen)):
                membership = <Membership>each.membership
                membership.read_rectangle()
        return 0


@cython.final
@cython.internal
@cython.no_gc_clear  # the core points at `shape`; clearing the world's dict breaks any cycle
cdef class Membership:
    cdef native.Member member
    cdef native.SolidBox solid_box  # the pixels of a rectangle
    cdef object shape
    cdef Layer layer
    cdef size_t followed  # one more than its place in the layer's list, or zero
    cdef tuple items  # of a list, as they were last read

    def __dealloc__(self):
        self.leave()

    cdef int join(self, const native.Shape* solid, uint64_t order, bint one_way) except -1:
        cdef native.Sprite* sprite = NULL
        cdef Followed entry
        if isinstance(self.shape, Sprite):
            sprite = &(<Sprite>self.shape).inner
        elif not isinstance(self.shape, (Terrain, tuple)):
            entry.membership = <void*>self
            entry.numbers = NULL
            self.layer.followed.push_back(entry)
            self.followed = self.layer.followed.size()
        self.member.join(
            self.layer.members, native.Obstacle(solid, <void*>self.shape, order, one_way, sprite)
        )
        return 0

    cdef void leave(self) noexcept:
        self.member.leave()
        if not self.followed:
            return
        cdef vector[Followed]* entries = &self.layer.followed
        entries[0][self.followed - 1] = entries.back()
        (<Membership>entries.back().membership).followed = self.followed
        entries.pop_back()
        self.followed = 0

    cdef int read_rectangle(self) except -1:
        if self.items is not None and holds_same_items(<list>self.shape, self.items):
            return 0
        numbers = tuple(self.shape) if type(self.shape) is list else self.shape
        cdef bint in_place = is_pygame_rect(self.shape)
        cdef Box box = as_box(numbers, f"a rectangle on the layer {self.layer.name!r}")
        if not box == self.solid_box.box():
            self.solid_box.place(box)
        cdef Followed* entry
        if numbers is not self.shape:
            self.items = numbers if {int, float}.issuperset(map(type, numbers)) else None
        elif in_place and self.followed:
            entry = &self.layer.followed[self.followed - 1]
            entry.numbers = numbers_of(self.shape)
            memcpy(entry.seen, entry.numbers, sizeof(entry.seen))
        return 0


@cython.boundscheck(False)
cdef inline bint holds_same_items(list now, tuple before) noexcept:
    cdef int i
    if len(now) != 4:
        return False
    for i in range(4):
        if now[i] is not before[i]:
            return False
    return True


cdef bint is_pygame_rect(shape) except -1:
    """Whether it is one of pygame's two rects, or of a subclass that reads as they do."""
    for base in type(shape).__mro__:
        if (<PyTypeObject*>base).tp_name in (b"pygame.rect.Rect", b"pygame.rect.FRect"):
            return type(shape).__getitem__ is base.__getitem__
    return False


cdef inline char* numbers_of(rect) noexcept:
    """Where a pygame rect keeps its four numbers, by pygame's C API."""
    return <char*><PyObject*>rect + sizeof(PyObject)


cdef inline bint is_pygame_group(value) except -1:
    return type(value) is not tuple and type(value) is not list and hasattr(value, "_spritegroup")


cdef str layer_of_group(group, World world):
    """A `hitmask.pygame.WorldGroup` may stand for its layer."""
    if not is_pygame_group(group):
        raise wrong_type("a layer", "a name", group)
    if getattr(group, "world", None) is not world:
        raise wrong_type("a layer", "a name, or a WorldGroup of this world", group)
    return str(group.layer)


cdef int select(tuple layers, native.Selection* selection) except -1:
    for layer in layers:
        if not (<Layer>layer).followed.empty():
            (<Layer>layer).follow_rectangles()
        selection.add((<Layer>layer).members)
    return 0


cdef inline bint has_pixels(shape) noexcept:
    return isinstance(shape, (Sprite, Terrain))


cdef object key_of(shape):
    """A tuple is known by its value, and everything else by its identity."""
    if not isinstance(shape, tuple):
        return id(shape)
    return tuple([as_real(item, "shape") for item in as_items(shape, 4, "shape", "a rectangle")])


cdef int hold(const vector[native.Owner]& owners, list out) except -1:
    """Take a reference to each. Unlike making a list, appending to one runs no Python code."""
    for i in range(owners.size()):
        out.append(<object>owners[i])
    return 0


cdef list paired(const vector[native.Owner]& owners):
    """The collector is paused: it could run finalizers, and would visit each sprite many times."""
    cdef native.CollectorPause pause
    pause.start()
    cdef size_t i
    return [(<object>owners[i], <object>owners[i + 1]) for i in range(0, owners.size(), 2)]


cdef list as_shapes(value, str name):
    """One shape or several."""
    cdef native.SolidBox solid_box
    shapes = [value] if has_pixels(value) else as_list(value, name, "a shape or several")
    if shapes and not has_pixels(shapes[0]) and not PySequence_Check(shapes[0]):
        shapes = [value]  # they are the numbers of one rectangle
    for shape in shapes:
        as_shape(shape, &solid_box, name)
    return shapes
