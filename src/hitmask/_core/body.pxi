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
