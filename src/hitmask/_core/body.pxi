# A sprite's body mask.


cdef inline Point size_of(Mask mask) noexcept:
    return Point(mask.get().width(), mask.get().height())


cdef object read_body_mask(value, Point frame_size, native.BodyMask* body):
    """Gives what the property is to read. A rectangle is a part of a frame of that size."""
    if value is None:
        return None
    cdef Box box
    if type(value) is Mask:
        body.mask = (<Mask>value).pixels
        body.frame_size = size_of(<Mask>value)
        kept = value
    else:
        box = as_box(value, "body_mask", "a hitmask.Mask, a rectangle or None")
        native.check_size("body_mask", box.width(), box.height())
        body.mask = native.make_mask(native.rectangle(box.width(), box.height()))
        body.frame_size, body.corner = frame_size, Point(box.left, box.top)
        kept = from_box(box)
    if not deref(body.mask).count():
        raise ValueError(f"body_mask must have a solid pixel, which {brief(value)} has not")
    return kept


cdef int set_body(Sprite sprite, value, Point frame_size) except -1:
    cdef native.BodyMask body
    kept = read_body_mask(value, frame_size, &body)
    if isinstance(sprite, ActorBase):
        check_actors_body(kept, frame_size)
    sprite.inner.set_body(body)
    sprite.body_art = kept
    return 0


cdef Sprite body_of(Sprite sprite):
    cdef Sprite twin = Sprite.__new__(Sprite)
    cdef Mask art = Mask.__new__(Mask)
    cdef const native.Sprite* body = &sprite.ready().body()
    art.pixels = body.mask()
    twin.inner.set_mask_and_pose(art.pixels, body.pose())
    twin.inner.place(body.position(), body.snap())
    twin.art = art
    return twin
