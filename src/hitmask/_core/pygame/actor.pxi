# What a hitmask.pygame.Actor does in every frame. That class has the docstrings.

from native cimport translate


cdef extern from "pygame/rect_mirror.hpp" namespace "hitmask" nogil:
    cppclass RectMirror:
        void start(native.Sprite&, void* numbers, bint fractional)
        void stop()
        bint move_sprite() except +translate


cdef extern from "pygame/draw.hpp" namespace "hitmask" nogil:
    void paint_whole_artwork(
        const native.Sprite&, const ColorImage& art, const ColorImage& target
    ) except +translate


cdef class ActorBase(Sprite):
    """A sprite whose mask is read from a pygame surface. Its one subclass is `Actor`.

    That supplies `_hitmask_pose_picture`, which makes the posed surface, and `_hitmask_placed`, by
    which a world tells of `World.add` and `World.remove`. The prefix keeps clear of users' names.
    """

    cdef object unposed  # the picture
    cdef int threshold
    cdef Mask read_mask  # the picture's own, which `mask` is unless another was assigned
    cdef object posed  # None until it is asked for
    cdef native.Pose posed_as
    cdef object posed_opacity  # the picture's, as it was last passed on
    cdef object vector  # the velocity
    cdef World home
    cdef Move latest

    def _hitmask_dress(self, image, threshold, position, dict options):
        cdef int level = as_threshold(threshold)
        cdef Mask mask = picture_mask(image, level)
        cdef native.Pose early = self.inner.pose()
        if self.art is None:  # a subclass may have set these first
            pose = {"angle": early.angle, "scale": from_vec(early.scale)}
            options = {**pose, "flip_x": early.flip_x, "flip_y": early.flip_y, **options}
        Sprite.__init__(self, mask, position, **options)
        self.read_mask, self.threshold = mask, level
        self.unposed, self.posed = image, None
        if self.vector is None:  # a subclass may have set it first
            self.velocity = 0, 0

    @property
    def image(self):
        return self.shown()

    @image.setter
    def image(self, value):
        if value is self.posed and value is not None:
            return
        if self.unposed is not None and type(value) is not surfaces.surface_type:
            # An image that it showed before stands for the picture that it was posed from.
            source = getattr(value, "_hitmask_source", None)
            if source is not None and source[0]() is self:
                value = source[1]
        self.prefetch()
        cdef Mask mask = picture_mask(value, self.threshold)
        if self.art is not None:
            if value is not self.unposed or not mask == self.read_mask:
                self.inner.set_mask_and_pose(mask.pixels, self.inner.pose())
                self.art = self.read_mask = mask
        self.unposed, self.posed = value, None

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

    @property
    def picture(self):
        return self.unposed

    @property
    def velocity(self):
        """Its own ``Vector2``, which its movers read and write. Assign any pair."""
        return self.vector

    @velocity.setter
    def velocity(self, value):
        cdef Vec given
        if value is None or value is not self.vector:  # it is the same one after +=
            given = read_velocity(value)
            self.vector = vector_type()(given.x, given.y)

    @property
    def world(self):
        return self.home

    @world.setter
    def world(self, value):
        if value is not None and not isinstance(value, World):
            raise wrong_type("an Actor's world", "a hitmask.World or None", value)
        self.home = <World>value

    @property
    def last_move(self):
        if self.latest is None:
            still = <Move>Move.__new__(Move)
            still.made.position = self.inner.position()
            return still
        return self.latest

    def _hitmask_read_again(self):
        """Follows what has been done to the picture since it was assigned."""
        if self.art is not None and self.art is self.read_mask:
            if picture_mask(self.unposed, self.threshold) != self.read_mask:
                ActorBase.image.__set__(self, self.unposed)

    def _hitmask_forget_move(self):
        self.latest = None

    def _hitmask_walk(self, against, dt, gravity, step, max_slope, nudge, push, sense, ignore):
        return self.keep(walk_in(
            self.own_world(), self, read_velocity(self.vector),
            against, dt, gravity, step, max_slope, nudge, push, sense, ignore,
        ))

    def _hitmask_glide(self, against, dt, turn, nudge, push, sense, ignore):
        return self.keep(glide_in(
            self.own_world(), self, read_velocity(self.vector),
            against, dt, turn, nudge, push, sense, ignore,
        ))

    def _hitmask_bounce(self, against, dt, gravity, restitution, friction, sense, ignore):
        return self.keep(bounce_in(
            self.own_world(), self, read_velocity(self.vector),
            against, dt, gravity, restitution, friction, sense, ignore,
        ))

    @cython.final
    cdef inline void prefetch(self) noexcept:
        """A new frame is mostly followed by a move, whose data can load while the mask is read."""
        self.inner.prefetch_state()
        native.prefetch_bytes(<void*>self.vector, 1)
        if self.latest is not None:
            native.prefetch_bytes(<void*>self.latest, sizeof(movers.Move))

    @cython.final
    cdef World own_world(self):
        self.ready()
        if self.home is None:
            raise ValueError(
                f"this {type(self).__name__} has no world to move in: pass world=... when you "
                "make it, or add it to a WorldGroup"
            )
        return self.home

    @cython.final
    cdef Move keep(self, Move made):
        PySequence_SetItem(self.vector, 0, made.made.velocity.x + 0.0)
        PySequence_SetItem(self.vector, 1, made.made.velocity.y + 0.0)
        self.latest = made
        return made

    @cython.final
    cdef object shown(self):
        if self.unposed is None:
            raise AttributeError(no_mask_yet(self))
        if self.art is None or self.inner.is_upright():
            self.posed = None
            return self.unposed
        if self.posed is None or not self.posed_as == self.inner.pose():
            self.posed = self._hitmask_pose_picture()
            self.posed_as, self.posed_opacity = self.inner.pose(), 255
        posed, opacity = self.posed, surfaces.get_alpha(self.unposed)
        if opacity != self.posed_opacity:
            self.posed_opacity = opacity
            posed.set_alpha(255 if opacity is None else opacity)
        return posed

    def _hitmask_paint_picture(self, surface, picture):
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

    def __reduce__(self):
        contents = self.payload, self.unposed, self.threshold, self.vector, self.home, self.latest
        arguments = type(self), VERSION, saved_sprite(self)
        return pickling().reduced(self, restore_sprite, arguments, contents)

    def _hitmask_restore(self, contents):
        self.payload, picture, threshold, self.velocity, self.world, self.latest = contents
        self.threshold = as_threshold(threshold)
        self.read_mask, self.unposed = picture_mask(picture, self.threshold), picture


cdef object pygame_vector = None


cdef inline object vector_type():
    global pygame_vector
    if pygame_vector is None:
        pygame_vector = modules["pygame"].Vector2
    return pygame_vector


cdef inline Vec read_velocity(value) except *:
    if type(value) is not pygame_vector:
        return as_delta(value, "velocity")
    x, y = PySequence_ITEM(value, 0), PySequence_ITEM(value, 1)
    return Vec(as_real(x, "velocity"), as_real(y, "velocity"))


cdef Mask picture_mask(image, int threshold):
    if not is_surface(image):
        raise wrong_type("image", "a pygame.Surface", image)
    return surface_mask(image, threshold, "image")


cdef int check_actors_body(body, Point size) except -1:
    """A game's hitbox is a rect of the world, and would put the body far from the picture."""
    if isinstance(body, Rect) and not body.intersects((0, 0, size.x, size.y)):
        raise ValueError(
            f"body_mask is a part of the picture, and {tuple(body)} lies outside it: start from "
            "image.get_rect(), and not from the actor's rect"
        )
    return 0


cdef bint is_pygame_mask(value) except -1:
    masks = modules.get("pygame.mask")
    return masks is not None and isinstance(value, masks.Mask)


@cython.final
@cython.no_gc  # so that nothing frees the rect while it is being written to
cdef class RectFollower:
    """Keeps a pygame rect where a sprite's picture lies. It does not keep the sprite alive."""

    cdef RectMirror mirror
    cdef readonly object rect
    cdef object __weakref__

    def __cinit__(self, Sprite sprite not None, rect):
        if not is_pygame_rect(rect):
            raise wrong_type("rect", "a pygame.Rect or FRect", rect)
        cdef bint fractional = type(rect[0]) is float
        self.rect = rect
        self.mirror.start(deref(sprite.ready()), numbers_of(rect), fractional)

    def __dealloc__(self):
        self.mirror.stop()

    def move_sprite(self):
        """Call this after changing the rect. If it raises, the rect is as it was."""
        if not self.mirror.move_sprite():
            raise ValueError(
                f"an Actor's rect has the size of its image, {self.rect[2]:.0f} by "
                f"{self.rect[3]:.0f}, and cannot be resized: assign image or scale first. "
                "For a smaller shape to move by, assign body_mask"
            )

    def __reduce__(self):
        return type(None), ()  # a copy of an actor makes its own
