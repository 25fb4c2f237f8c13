# What hitmask.pygame needs to be fast: pygame's sprites and masks, read in place.

from cpython.object cimport Py_TYPE, PyObject, PyObject_TypeCheck
from cpython.sequence cimport PySequence_ITEM
from native cimport translate


cdef extern from "Python.h":
    void* PyType_GetSlot(PyTypeObject*, int slot)
    const int Py_bf_getbuffer, Py_bf_releasebuffer


cdef extern from "pygame/buffers.hpp" namespace "hitmask::bridge":
    cppclass HeldBuffers:
        void reserve(size_t count) except +translate
        Py_buffer* add()


cdef extern from "pygame/collide.hpp" namespace "hitmask" nogil:
    cppclass Strips:
        const void* words
        int word_bits

    cppclass SpriteRef:
        const native.Sprite* sprite
        const native.Mask* mask
        Strips strips
        void clear()
        bint is_ours()
        void place(Point corner)
        void resize(Coord width, Coord height)
        void share_strips(const SpriteRef&)
        Box box()
        bint meets(const SpriteRef&)

    void prefetch_mask(const void* words)
    optional[Point] shared_pixel(const SpriteRef&, const SpriteRef&) except +translate
    vector[uint64_t] colliding_pairs(
        const vector[SpriteRef]&, const vector[SpriteRef]&
    ) except +translate
    vector[char] near_any(const vector[SpriteRef]&, const vector[SpriteRef]&) except +translate


cdef enum:
    CACHE_SLOTS = 509  # a prime, as addresses are aligned


@cython.final
cdef class Collider:
    """Pixel tests on pygame's sprites. The core does not import pygame, so it is given its parts.

    A sprite's *source* is what holds its pixels: a `Sprite`, a mask of either library, or an image.
    An image becomes a mask only once its box is known to meet another.

    pygame's `Mask.__init__` frees the mask's words, even while its buffer is held. So from `lend`
    until the answer no Python code may run, and the garbage collector is paused.
    """

    cdef type mask_type, surface_type
    cdef object mask_size, from_surface
    cdef object drawn_by_zero  # the top-left and surface of a Pygame Zero actor, or None

    def __cinit__(
        self, type mask_type not None, type surface_type not None, from_surface, drawn_by_zero
    ):
        self.mask_type, self.surface_type = mask_type, surface_type
        self.mask_size = getattr(mask_type, "get_size")  # not a subclass's, which may be wrong
        self.from_surface, self.drawn_by_zero = from_surface, drawn_by_zero

    def shared_pixel(self, left, right):
        """The shared pixel that pygame would report, or ``None``."""
        cdef SpriteRef own, other
        mine, theirs = self.read(left, &own), self.read(right, &other)
        if self.is_image(mine) or self.is_image(theirs):
            self.measure(mine, &own)
            self.measure(theirs, &other)
            if not own.meets(other):
                return None
            mine, theirs = self.solid(mine), self.solid(theirs)
        return from_optional(self.test(mine, &own, theirs, &other))

    def source(self, sprite):
        """What holds a sprite's pixels, once it and the sprite's place have been checked."""
        cdef SpriteRef ref
        return self.read(sprite, &ref)

    def next_hit(self, sprite, tuple others not None, size_t start):
        """The first index from `start` of one that collides with `sprite`, or ``None``."""
        cdef SpriteRef own, other
        cdef size_t index, count = len(others)
        if start >= count:
            return None
        mine = self.read(sprite, &own)
        self.measure(mine, &own)
        for index in range(start, count):
            theirs = self.read(others[index], &other)
            self.measure(theirs, &other)
            if own.meets(other):
                mine, theirs = self.solid(mine), self.solid(theirs)
                if self.test(mine, &own, theirs, &other).has_value():
                    return index
        return None

    def hits(self, tuple first not None, tuple second not None, keys):
        """For each of `first` that collides, its list of `second`, all in order.

        It is a dict, and `keys` has a key for each of `first`.
        """
        if not first or not second:
            return {}
        cdef SpriteRefs own = SpriteRefs.__new__(SpriteRefs, self, first)
        cdef SpriteRefs other = SpriteRefs.__new__(SpriteRefs, self, second)
        cdef vector[char] wanted
        if own.has_images or other.has_images:
            own.measure()
            other.measure()
            wanted = near_any(own.refs, other.refs)
            made = {}
            own.replace_images(wanted.data(), made)
            other.replace_images(wanted.data() + len(first), made)
        return hits_by_sprite(own.pairs_with(other), keys, second)

    cdef inline bint is_foreign(self, source) noexcept:
        return PyObject_TypeCheck(source, <PyTypeObject*>self.mask_type)

    cdef inline bint is_image(self, source) noexcept:
        if type(source) is Mask or type(source) is self.mask_type:
            return False
        return PyObject_TypeCheck(source, <PyTypeObject*>self.surface_type)

    cdef object solid(self, source):
        return self.from_surface(source) if self.is_image(source) else source

    cdef object read(self, sprite, SpriteRef* ref):
        """Places a ref, and gives the sprite's source."""
        ref.clear()
        if isinstance(sprite, Sprite):
            ref.sprite = (<Sprite>sprite).ready()
            return sprite
        rect = getattr(sprite, "rect", None)
        if not PySequence_Check(rect):
            return self.read_zero_actor(sprite, ref, "rect", rect)
        ref.place(top_left(rect))
        source = getattr(sprite, "mask", None)
        if type(source) is Mask:
            ref.mask = (<Mask>source).get()
            ref.resize(ref.mask.width(), ref.mask.height())
        elif source is None:
            source = getattr(sprite, "image", None)
            if not self.is_image(source):
                return self.read_zero_actor(sprite, ref, "image", source)
        elif not self.is_foreign(source):
            return self.read_zero_actor(sprite, ref, "mask", source)
        return source

    cdef object read_zero_actor(self, sprite, SpriteRef* ref, str part, value):
        """The same for Pygame Zero. Any other sprite gets the error that its `part` is `value`."""
        drawn = self.drawn_by_zero(sprite)
        if drawn is None:
            raise wrong_part(sprite, part, value)
        corner, image = drawn
        if not self.is_image(image):
            raise wrong_type("an Actor's picture", "a pygame.Surface", image)
        ref.place(top_left(corner))
        return image

    cdef inline int measure(self, source, SpriteRef* ref) except -1:
        if ref.is_ours():
            return 0
        cdef int width, height
        width, height = self.mask_size(source) if self.is_foreign(source) else source.get_size()
        ref.resize(width, height)
        return 0

    cdef int lend(self, source, SpriteRef* ref, HeldBuffers& held) except -1:
        """Gives a ref the size and the words of a pygame mask, if that is its source."""
        if ref.is_ours():
            return 0
        if type(source) is not self.mask_type and not has_buffer_of(source, self.mask_type):
            raise wrong_type("a mask", "a pygame.Mask with pygame's own buffer", source)
        self.measure(source, ref)
        cdef Box frame = ref.box()
        if frame.empty():
            return 0  # the buffer of such a mask claims words that it does not have
        cdef Py_buffer* view = held.add()
        PyObject_GetBuffer(source, view, PyBUF_STRIDES)
        cdef bint known = (
            view.ndim == 2
            and view.itemsize in (4, 8)
            and view.shape[0] * view.itemsize * 8 >= frame.width()
            and view.shape[1] == frame.height()
            and view.strides[0] == frame.height() * view.itemsize
            and view.strides[1] == view.itemsize
        )
        ref.strips.words, ref.strips.word_bits = view.buf, view.itemsize * 8
        prefetch_mask(view.buf)
        if not known:
            raise TypeError("this pygame keeps its masks in a layout that hitmask cannot read")
        return 0

    cdef optional[Point] test(self, mine, SpriteRef* own, theirs, SpriteRef* other) except *:
        cdef native.CollectorPause pause
        pause.start()
        cdef HeldBuffers held
        held.reserve(2)
        self.lend(mine, own, held)
        self.lend(theirs, other, held)
        return shared_pixel(deref(own), deref(other))


@cython.final
@cython.internal
cdef class SpriteRefs:
    """One side of `Collider.hits`."""

    cdef Collider collider
    cdef vector[SpriteRef] refs
    cdef list sources
    cdef bint has_images

    def __cinit__(self, Collider collider not None, tuple sprites not None):
        self.collider = collider
        self.refs.resize(len(sprites))
        self.sources = []
        cdef SpriteRef* ref = self.refs.data()
        for sprite in sprites:
            source = collider.read(sprite, ref)
            self.has_images |= collider.is_image(source)
            self.sources.append(source)
            ref += 1

    cdef int measure(self) except -1:
        for i in range(self.refs.size()):
            self.collider.measure(self.sources[i], &self.refs[i])
        return 0

    cdef int replace_images(self, const char* wanted, dict made) except -1:
        """Makes a mask of each image that is wanted, once, and leaves the others empty."""
        for i in range(self.refs.size()):
            image = self.sources[i]
            if not self.collider.is_image(image):
                continue
            if not wanted[i]:
                self.refs[i].mask = native.empty_mask().get()
                continue
            if id(image) not in made:
                made[id(image)] = self.collider.from_surface(image), image
            self.sources[i] = made[id(image)][0]
        return 0

    cdef vector[uint64_t] pairs_with(self, SpriteRefs other) except *:
        cdef native.CollectorPause pause
        pause.start()
        cdef HeldBuffers held
        held.reserve(self.refs.size() + other.refs.size())
        self.lend(held)
        other.lend(held)
        return colliding_pairs(self.refs, other.refs)

    cdef int lend(self, HeldBuffers& held) except -1:
        # Sprites often share a few masks, and asking pygame for each again adds a quarter to the
        # call. A direct-mapped cache holds, for a mask's address, the last sprite that had it.
        cdef vector[size_t] slots = vector[size_t](CACHE_SLOTS)
        cdef size_t i, earlier, slot
        for i in range(self.refs.size()):
            if self.refs[i].is_ours():
                continue
            source = self.sources[i]
            slot = <size_t><PyObject*>source % CACHE_SLOTS
            earlier, slots[slot] = slots[slot], i
            if earlier != i and self.sources[earlier] is source:
                self.refs[i].share_strips(self.refs[earlier])
            else:
                self.collider.lend(source, &self.refs[i], held)
        return 0


cdef bint has_buffer_of(instance, type base) noexcept:
    """Whether a subclass leaves its buffer to the base, and so to no Python code."""
    cdef PyTypeObject* own = Py_TYPE(instance)
    cdef int slot
    for slot in (Py_bf_getbuffer, Py_bf_releasebuffer):
        if PyType_GetSlot(own, slot) != PyType_GetSlot(<PyTypeObject*>base, slot):
            return False
    return True


cdef Point top_left(rect) except *:
    """Where pygame draws a sprite."""
    x, y = PySequence_ITEM(rect, 0), PySequence_ITEM(rect, 1)
    return Point(truncated(x), truncated(y))


cdef inline Coord truncated(value) except? -1:
    """It may be far outside the world: a sprite that is left to fall passes 2^30 in minutes."""
    cdef double number = as_real(value, "rect"), farthest = 2.0**60
    return <Coord>min(max(number, -farthest), farthest)


cdef object wrong_part(sprite, str part, value):
    name = f"{type(sprite).__name__}.{part}"
    if part == "rect":
        return wrong_type(name, "a pygame.Rect or FRect", value)
    wanted = "a hitmask.Mask or a pygame.Mask" if part == "mask" else (
        "a pygame.Surface if there is no mask"
    )
    return TypeError(
        f"{wrong_type(name, wanted, value)}. To test rects and not pixels, "
        "pass collided=pygame.sprite.collide_rect"
    )


cdef dict hits_by_sprite(const vector[uint64_t]& pairs, keys, tuple second):
    cdef dict found = {}
    cdef list hits = None
    for i in range(pairs.size()):
        if i and native.first_of(pairs[i]) == native.first_of(pairs[i - 1]):
            hits.append(second[native.second_of(pairs[i])])
        else:
            hits = [second[native.second_of(pairs[i])]]
            found[keys[native.first_of(pairs[i])]] = hits
    return found
