# The native half of hitmask.pygame.Pictures.


cdef extern from "pygame/pictures.hpp" namespace "hitmask" nogil:
    cppclass NativePictures "hitmask::Pictures":
        void add(const native.MaskPtr&, const ColorImage& art, uint8_t opacity) except +translate
        size_t first_stranger(const native_arrays.Batch&)
        void draw(const native_arrays.Batch&, const ColorImage&, Point corner) except +translate
        size_t bytes_used()


@cython.final
cdef class BatchPainter:
    """Each call holds the GIL throughout, which keeps its surface in place and its cache whole."""

    cdef NativePictures pictures
    cdef Py_ssize_t count

    def add(self, image, uint8_t threshold):
        """Copy a picture, and give its mask; or ``None`` unless it has a byte for each channel."""
        if not is_surface(image):
            raise wrong_type("each of images", "a pygame.Surface", image)
        cdef native.CollectorPause pause
        pause.start()
        cdef HeldBuffer held
        cdef ColorImage art
        if not lock_surface(image, "an image", &held, &art):
            return None
        native.check_size("an image", art.width, art.height)
        read_color_key(image, &art)
        cdef native.Bitmap pixels = solid_pixels(art, threshold)
        cdef Mask mask = from_bitmap(pixels)
        self.pictures.add(mask.pixels, art, read_blend(image, &art))
        self.count += 1
        return mask

    def draw(self, surface, batch, offset, Coord left=0, Coord top=0):
        """False, with only the arguments checked, where `draw_in_place` would give ``None``."""
        if not is_surface(surface):
            raise wrong_type("surface", "a pygame.Surface", surface)
        if type(batch) is not Batch:
            raise wrong_type("batch", "a hitmask.Batch", batch)
        cdef const native_arrays.Batch* sprites = (<Batch>batch).sprites.get()
        cdef Point shift = snap_offset(as_point(offset, "offset"), sprites.snap())
        self.check_masks(<Batch>batch)

        cdef native.CollectorPause pause
        pause.start()
        cdef HeldBuffer written
        cdef ColorImage target
        cdef bint plain = lock_surface(surface, "surface", &written, &target)
        cdef Box clip = read_rect(surfaces.get_clip(surface))
        if clip.empty():
            return True
        if not plain or not crop(&target, clip) or has_own_runs(surface):
            return False
        self.pictures.draw(
            deref(sprites), target, Point(clip.left + left - shift.x, clip.top + top - shift.y)
        )
        return True

    cdef int check_masks(self, Batch batch) except -1:
        cdef Py_ssize_t place = self.pictures.first_stranger(deref(batch.sprites))
        if place == len(batch.masks):
            return 0
        if place == self.count:
            fault = f"the batch has {len(batch.masks)} masks, but there are {place} pictures"
        else:
            fault = f"mask {place} of the batch is not that of picture {place}"
        raise ValueError(f"{fault}: make it with Batch(pictures.masks, positions, index)")

    def bytes_used(self):
        return self.pictures.bytes_used()
