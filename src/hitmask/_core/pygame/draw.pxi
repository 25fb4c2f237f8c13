# The painting behind hitmask.pygame.draw, and the culling behind draw_all.

from cpython.sequence cimport PySequence_ITEM, PySequence_SetItem
from native cimport translate


cdef extern from "pygame/draw.hpp" namespace "hitmask" nogil:
    void paint_artwork(
        const native.Sprite&, const ColorImage& art, uint8_t opacity, const ColorImage& target,
        Point corner,
    ) except +translate


def draw_in_place(surface, image, sprite, offset, Coord left=0, Coord top=0):
    """`hitmask.pygame.draw`, if both surfaces have a byte for each channel and share no memory.

    Otherwise, or if `has_own_runs`, it only checks the arguments, and gives ``None``. A surface
    that is a copy of part of the screen says where, with `left` and `top`.
    """
    if not is_surface(surface):
        raise wrong_type("surface", "a pygame.Surface", surface)
    if not is_surface(image):
        raise wrong_type("image", "a pygame.Surface", image)
    cdef Vec moved = as_point(offset, "offset")
    cdef const native.Sprite* posed = &as_sprite(sprite, "sprite").inner
    cdef Point shift = snap_offset(moved, posed.snap())
    shift.x -= left
    shift.y -= top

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
    cdef Box clip = read_rect(rect)
    cdef Box area = (posed.frame() + shift) & clip
    if area.empty():
        return set_rect(rect, Box.at(Point(clip.left, clip.top), 0, 0))
    if not plain or not crop(&target, area) or share_memory(art, target) or has_own_runs(surface):
        return None
    paint_artwork(
        deref(posed), art, read_blend(image, &art), target,
        Point(area.left - shift.x, area.top - shift.y),
    )
    return set_rect(rect, area)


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


def snapped_offset(offset, snap="floor"):
    """The whole pixels by which `draw` moves a sprite that has this `snap`."""
    cdef Vec moved = as_point(offset, "offset")
    return from_point(snap_offset(moved, <native.Snap>as_choice(snap, SNAPS, "snap")))


cdef inline Point snap_offset(Vec offset, native.Snap snap) noexcept:
    """The camera is snapped as a position is, so a sprite that it follows stands still."""
    cdef Point camera = native.snap_point(Vec(-offset.x, -offset.y), snap)
    return Point(-camera.x, -camera.y)


cdef Box read_rect(rect) except *:
    cdef Point corner = Point(PySequence_ITEM(rect, 0), PySequence_ITEM(rect, 1))
    return Box.at(corner, PySequence_ITEM(rect, 2), PySequence_ITEM(rect, 3))


cdef object set_rect(rect, Box box):
    """Reuses a ``pygame.Rect``, which is quicker than making one."""
    PySequence_SetItem(rect, 0, box.left)
    PySequence_SetItem(rect, 1, box.top)
    PySequence_SetItem(rect, 2, box.width())
    PySequence_SetItem(rect, 3, box.height())
    return rect


cdef int read_blend(image, ColorImage* art) except -1:
    """Gives the art its colour key, and returns its opacity."""
    read_color_key(image, art)
    opacity = surfaces.get_alpha(image)
    if opacity is not None:
        return opacity
    art.format.has_alpha = False  # set_alpha(None) switches blending off
    return 255


cdef bint has_own_runs(surface) except -1:
    """Whether it is a run-length encoded subsurface, which locking its parent does not renew."""
    if not <int64_t>surfaces.get_flags(surface) & surfaces.rle_flag:
        return False
    return surfaces.get_abs_parent(surface) is not surface


cdef inline bint share_memory(const ColorImage& a, const ColorImage& b) noexcept:
    return <size_t>a.rows.data < end_of(b) and <size_t>b.rows.data < end_of(a)


cdef inline size_t end_of(const ColorImage& surface) noexcept:
    return (
        <size_t>surface.rows.data
        + (surface.height - 1) * surface.rows.pitch
        + surface.width * kPixelBytes
    )
