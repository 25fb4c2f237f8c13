# arcade's sprites and textures as ours.

from cpython.object cimport PyObject
from native cimport translate


cdef extern from "arcade/quad.hpp" namespace "hitmask" nogil:
    cppclass TextureMasks:
        native.MaskPtr upright, half_turned

    cppclass Quad:
        Vec center, size
        double angle
        bint is_valid()
        bint has_left_world()
        bint is_far_from(const Quad&)
        bint is_far_from_line(Vec start, Vec end)
        Box box()
        bint may_meet(const Box& window)
        Quad trimmed(const TextureMasks&)
        void pose(native.Sprite&, const TextureMasks&) except +translate


cdef extern from "arcade/slots.hpp" namespace "hitmask::bridge":
    const native.MaskPtr& mask_of(const native.Sprite&)

    cppclass SpriteSlots:
        void find(object sprite_type, tuple names)
        bint read(object sprite, Quad*)
        Py_ssize_t skip_far(list sprites, Py_ssize_t start, const Box& window)


@cython.final
@cython.internal
cdef class ShownMasks:
    """The masks for one way of showing an image."""

    cdef TextureMasks masks
    cdef object corners
    cdef bint across, down
    cdef int threshold

    def __cinit__(self, Mask mask not None):
        cdef Mask half_turned = Sprite(mask, angle=180).footprint()[0]
        self.masks.upright, self.masks.half_turned = mask.pixels, half_turned.pixels


@cython.final
cdef class ArcadeReader:
    """Reads arcade's sprites by their private fields, which are what arcade draws.

    `make_mask(image, corners, across, down, threshold)` is called once for each case, and
    `finalize` is ``weakref.finalize``, to forget an image's masks when it is freed.
    """

    cdef object sprite_type
    cdef SpriteSlots slots
    cdef object make_mask, finalize
    cdef dict by_image  # lists of ShownMasks by an image's id, because images have no hash

    def __cinit__(self, sprite_type, make_mask, finalize):
        self.sprite_type = sprite_type
        self.slots.find(sprite_type, ("_position", "_width", "_height", "_angle"))
        self.make_mask, self.finalize = make_mask, finalize
        self.by_image = {}

    def forget(self, image):
        """Drops the masks of an image that has been painted on."""
        if <size_t><PyObject*>image in self.by_image:
            self.by_image[<size_t><PyObject*>image] = []

    def look(self, sprite):
        """All that decides its pixels: a token for its texture, x, y, width, height and angle."""
        cdef Quad quad
        self.read(sprite, "each of sprite_list", &quad)
        shown = self.shown(sprite, quad, 0)
        return shown, quad.center.x, quad.center.y, quad.size.x, quad.size.y, quad.angle

    def posed(self, sprite, str name, threshold):
        """A `Sprite` on the pixels that arcade draws. Its own position and pose mean nothing."""
        cdef Quad quad
        cdef Sprite made = Sprite.__new__(Sprite)
        self.read(sprite, name, &quad)
        shown = self.shown(sprite, quad, as_threshold(threshold))
        quad.pose(made.inner, shown.masks)
        made.art = from_pixels(mask_of(made.inner))
        return made

    def center(self, sprite):
        """The middle of a sprite, with y running down."""
        cdef Quad quad
        self.read(sprite, "sprite", &quad)
        return from_vec(Vec(quad.center.x, -quad.center.y))

    def overlap(self, sprite1, sprite2, threshold):
        """Whether two sprites share a pixel."""
        cdef int level = as_threshold(threshold)
        cdef Quad first, second
        self.read(sprite1, "sprite1", &first)
        self.read(sprite2, "sprite2", &second)
        if first.is_far_from(second) or not second.may_meet(first.box()):
            return False
        mine, theirs = self.shown(sprite1, first, level), self.shown(sprite2, second, level)
        if not second.trimmed(theirs.masks).may_meet(first.trimmed(mine.masks).box()):
            return False
        return quads_overlap(first, mine.masks, second, theirs.masks)

    cdef bint pose_if_near(
        self, sprite, const Box& window, int threshold, native.Sprite* out
    ) except -1:
        """Poses one of a list, unless its solid pixels are clear of a window."""
        cdef Quad quad
        self.read(sprite, "each of sprite_list", &quad)
        shown = self.shown(sprite, quad, threshold)
        if not quad.trimmed(shown.masks).may_meet(window):
            return False
        quad.pose(deref(out), shown.masks)
        return True

    cdef inline int read(self, sprite, str name, Quad* quad) except -1:
        if not self.slots.read(sprite, quad):
            self.read_attributes(sprite, name, quad)
        return 0

    cdef int read_attributes(self, sprite, str name, Quad* quad) except -1:
        if not isinstance(sprite, self.sprite_type):
            hint = "; check_for_collision_with_list takes a list" if name == "sprite2" else ""
            raise TypeError(f"{name} must be an arcade sprite, not {brief(sprite)}{hint}")
        x, y = as_pair(sprite._position, "a sprite's position")
        quad.center.x = as_number(x, "a sprite's position")
        quad.center.y = as_number(y, "a sprite's position")
        quad.size.x = as_number(sprite._width, "a sprite's width")
        quad.size.y = as_number(sprite._height, "a sprite's height")
        quad.angle = as_number(getattr(sprite, "_angle", 0), "a sprite's angle")
        return 0

    cdef ShownMasks shown(self, sprite, const Quad& quad, int threshold):
        """The cached masks of a sprite's texture, mirrored as its quad is. Refuses a bad quad."""
        require_valid(quad)
        texture = sprite._texture
        image, corners = texture.image, texture._vertex_order
        address = <size_t><PyObject*>image
        cdef list known = self.by_image.get(address)
        if known is None:
            self.finalize(image, self.by_image.pop, address, None)
            known = self.by_image[address] = []
        cdef bint across = quad.size.x < 0, down = quad.size.y < 0
        cdef ShownMasks each
        for each in known:
            if each.across == across and each.down == down and each.threshold == threshold:
                if each.corners is corners or each.corners == corners:
                    return each
        mask = self.make_mask(image, corners, across, down, threshold)
        each = ShownMasks.__new__(ShownMasks, mask)
        each.corners, each.across, each.down, each.threshold = corners, across, down, threshold
        known.append(each)
        return each


# Kept out of ArcadeReader.overlap, so that a miss constructs no sprites.
cdef bint quads_overlap(
    const Quad& first, const TextureMasks& mine, const Quad& second, const TextureMasks& theirs
) except -1:
    cdef native.Sprite one, other
    first.pose(one, mine)
    second.pose(other, theirs)
    return native.sprites_overlap(one, other)


cdef inline int require_valid(const Quad& quad) except -1:
    if not quad.is_valid():
        as_point((quad.center.x, quad.center.y), "a sprite's position")
        as_real(quad.size.x, "a sprite's width")
        as_real(quad.size.y, "a sprite's height")
        as_real(quad.angle, "a sprite's angle")
    return 0
