# The painting behind hitmask.pygame.draw.

from native cimport translate


cdef extern from "pygame/draw.hpp" namespace "hitmask" nogil:
    void paint_artwork(
        const native.Sprite&, const ColorImage& art, uint8_t opacity, const ColorImage&, Point corner
    ) except +translate


def draw_in_place(surface, image, sprite, offset, Coord left=0, Coord top=0):
    """`hitmask.pygame.draw`, if both surfaces have a byte for each channel and share no memory.

    Otherwise it only checks the arguments, and gives ``None``. A surface that is a copy of
    part of the screen says where, with `left` and `top`.
    """
    if not is_surface(surface):
        raise wrong_type("surface", "a pygame.Surface", surface)
    if not is_surface(image):
        raise wrong_type("image", "a pygame.Surface", image)
    cdef Point shift = as_pixel(offset, "offset")
    shift.x -= left
    shift.y -= top
    cdef const native.Sprite* posed = &as_sprite(sprite, "sprite").inner

    cdef native.CollectorPause pause
    pause.start()
    cdef HeldBuffer read, written
    cdef ColorImage art, target
    cdef bint plain = lock_surface(surface, "surface", &written, &target)
    if not lock_surface(image, "image", &read, &art):
        plain = False
        art.width, art.height = surfaces.get_size(image)
    cdef const native.Mask* mask = (<Sprite>sprite).art.get()
    if art.width != mask.width() or art.height != mask.height():
        raise ValueError(
            "image must be the unposed picture, of the mask's size "
            f"{mask.width(), mask.height()}, not {art.width, art.height}"
        )

    rect = surfaces.get_clip(surface)
    cdef Box clip = Box.at(Point(rect[0], rect[1]), rect[2], rect[3])
    cdef Box area = (posed.frame() + shift) & clip
    if area.empty():
        return surfaces.new_rect(clip.left, clip.top, 0, 0)
    if not plain or not crop(&target, area) or share_memory(art, target):
        return None
    paint_artwork(
        deref(posed), art, read_blend(image, &art), target,
        Point(area.left - shift.x, area.top - shift.y),
    )
    rect.update(area.left, area.top, area.width(), area.height())
    return rect


cdef int read_blend(image, ColorImage* art) except -1:
    """Gives the art its colour key, and returns its opacity."""
    read_color_key(image, art)
    opacity = surfaces.get_alpha(image)
    if opacity is not None:
        return opacity
    if not art.format.key_bits:  # blending is switched off
        art.format.has_alpha = False
    return 255


cdef inline bint share_memory(const ColorImage& a, const ColorImage& b) noexcept:
    return <size_t>a.rows.data < end_of(b) and <size_t>b.rows.data < end_of(a)


cdef inline size_t end_of(const ColorImage& surface) noexcept:
    return (
        <size_t>surface.rows.data
        + (surface.height - 1) * surface.rows.pitch
        + surface.width * kPixelBytes
    )
