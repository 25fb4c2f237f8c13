# What hitmask.pygame.Actor and draw_all do for every sprite in every frame.

from native cimport translate


cdef extern from "pygame/rect_mirror.hpp" namespace "hitmask" nogil:
    cppclass RectMirror:
        void start(native.Sprite&, void* numbers, bint fractional)
        void stop()
        bint is_running()
        Vec offset()


cdef extern from "pygame/draw.hpp" namespace "hitmask" nogil:
    void paint_whole_artwork(
        const native.Sprite&, const ColorImage& art, const ColorImage& target
    ) except +translate


cdef class ActorBase(Sprite):
    """A sprite whose mask is read from a pygame surface. Its one subclass is `Actor`.

    That supplies `_pose_picture`, which makes the posed surface, and `_placed`, by which a world
    tells of `World.add` and `World.remove`.
    """

    cdef readonly object _picture
    cdef readonly int _threshold
    cdef Mask read_mask  # the picture's own, which `mask` is unless another was assigned
    cdef object posed  # None until it is asked for
    cdef native.Pose posed_as
    cdef object posed_opacity  # the picture's, as it was last passed on

    def _dress(self, image, threshold, position, dict options):
        cdef int level = as_threshold(threshold)
        cdef Mask mask = picture_mask(image, level)
        Sprite.__init__(self, mask, position, **options)
        self.read_mask, self._threshold = mask, level
        self._picture, self.posed = image, None

    @property
    def image(self):
        return self.shown()

    @image.setter
    def image(self, value):
        if value is self.posed and value is not None:
            return
        cdef Mask mask = picture_mask(value, self._threshold)
        if self.art is not None:
            if value is not self._picture or self.read_mask is None or mask != self.read_mask:
                self.inner.set_mask_and_pose(mask.pixels, self.inner.pose())
                self.art = self.read_mask = mask
        self._picture, self.posed = value, None

    @property
    def mask(self):
        return mask_to_read(self)

    @mask.setter
    def mask(self, value):
        if is_pygame_mask(value):
            raise TypeError(
                "an Actor reads its mask from its image, so this line can go: it cannot take a "
                "pygame.Mask. After painting on the picture, assign that to image again"
            )
        cdef Mask mask = as_mask(value, "mask")
        self.ready()
        if mask.size != self.art.size:
            raise ValueError(
                f"an Actor's mask must have the size of its picture, {self.art.size}, not "
                f"{mask.size}. For a smaller shape to move by, assign body_mask"
            )
        self.inner.set_mask_and_pose(mask.pixels, self.inner.pose())
        self.art = mask

    @cython.final
    cdef object shown(self):
        if self._picture is None:
            raise AttributeError(no_mask_yet(self))
        if self.inner.is_upright():
            self.posed = None
            return self._picture
        if self.posed is None or not self.posed_as == self.inner.pose():
            self.posed = self._pose_picture()
            self.posed_as, self.posed_opacity = self.inner.pose(), 255
        posed, opacity = self.posed, surfaces.get_alpha(self._picture)
        if opacity != self.posed_opacity:
            self.posed_opacity = opacity
            posed.set_alpha(255 if opacity is None else opacity)
        return posed

    def _paint_picture(self, surface, picture):
        """Paints the whole picture in its pose, on a new surface of the size of `box`.

        It gives False, and paints nothing, unless the picture has a byte for each channel.
        """
        if not is_surface(surface) or not is_surface(picture):
            raise wrong_type("picture", "a pygame.Surface", picture)
        cdef const native.Sprite* posed = self.ready()
        cdef native.CollectorPause pause
        pause.start()
        cdef HeldBuffer read, written
        cdef ColorImage art, target
        if not lock_surface(picture, "image", &read, &art):
            return False
        if not lock_surface(surface, "surface", &written, &target) or share_memory(art, target):
            return False
        cdef Point size = size_of(self.art)
        if art.width != size.x or art.height != size.y:
            raise ValueError("the picture has changed its size: assign it to image again")
        read_blend(picture, &art)
        paint_whole_artwork(deref(posed), art, target)
        return True

    def _no_move(self):
        """A `Move` that went nowhere, and touches nothing."""
        cdef Move still = Move.__new__(Move)
        still.made.position = self.inner.position()
        return still

    def _restore_picture(self, picture, threshold):
        """For a copy, which has its mask already."""
        self._threshold = as_threshold(threshold)
        self.read_mask = picture_mask(picture, self._threshold)
        self._picture = picture


cdef Mask picture_mask(image, int threshold):
    if not is_surface(image):
        raise wrong_type("image", "a pygame.Surface", image)
    return surface_mask(image, threshold, "image")


cdef bint is_pygame_mask(value) except -1:
    masks = modules.get("pygame.mask")
    return masks is not None and isinstance(value, masks.Mask)


@cython.final
@cython.no_gc  # so that nothing frees the rect while it is being written to
cdef class RectFollower:
    """Keeps a ``pygame.Rect`` or ``FRect`` where a sprite's picture lies. It holds only the rect."""

    cdef RectMirror mirror
    cdef readonly object rect

    def __cinit__(self, Sprite sprite not None, rect):
        if not is_pygame_rect(rect):
            raise wrong_type("rect", "a pygame.Rect or FRect", rect)
        cdef bint fractional = type(rect[0]) is float
        self.rect = rect
        self.mirror.start(deref(sprite.ready()), numbers_of(rect), fractional)

    def __dealloc__(self):
        self.mirror.stop()

    @property
    def offset(self):
        """The rect's top-left, less the sprite's position."""
        if not self.mirror.is_running():
            raise ReferenceError("the sprite has gone")
        return from_vec(self.mirror.offset())


def blits_in_view(surface, sprites, offset):
    """The ``(image, (x, y))`` of each actor or pygame sprite that reaches into the clip area."""
    if not is_surface(surface):
        raise wrong_type("surface", "a pygame.Surface", surface)
    cdef Vec moved = as_point(offset, "offset")
    cdef Box box, clip = read_rect(surfaces.get_clip(surface))
    cdef Point size
    cdef const native.Sprite* posed
    cdef list blits = []
    for sprite in as_list(sprites, "sprites", "a Group or a list"):
        if isinstance(sprite, ActorBase):
            posed = (<ActorBase>sprite).ready()
            box = posed.frame() + snap_offset(moved, posed.snap())
            if (box & clip).empty():
                continue
            image = sprite.image  # which a subclass may override
        else:
            rect, image = getattr(sprite, "rect", None), getattr(sprite, "image", None)
            if not PySequence_Check(rect) or not is_surface(image):
                raise cannot_draw(sprite, image)
            size = as_offset(surfaces.get_size(image), "image")
            box = Box.at(top_left(rect), size.x, size.y) + snap_offset(moved, native.Snap.kFloor)
            if (box & clip).empty():
                continue
        blits.append((image, (box.left, box.top)))
    return blits


cdef object cannot_draw(sprite, image):
    name = type(sprite).__name__
    if isinstance(sprite, Sprite):
        return TypeError(f"draw_all takes no {name}: make it an Actor, or paint it with draw")
    if not hasattr(sprite, "image"):
        return wrong_type("each of sprites", "an Actor, or have an image and a rect", sprite)
    if not is_surface(image):
        return wrong_type(f"{name}.image", "a pygame.Surface", image)
    return wrong_type(f"{name}.rect", "a pygame.Rect or FRect", getattr(sprite, "rect", None))
