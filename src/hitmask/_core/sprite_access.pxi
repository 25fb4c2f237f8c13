# Reading a sprite that may have no mask yet, and testing it against any shape.


cdef str no_mask_yet(Sprite sprite):
    base = "Actor" if isinstance(sprite, ActorBase) else "hitmask.Sprite"
    return f"this {type(sprite).__name__} has no mask: call {base}.__init__ in its __init__"


cdef inline Mask mask_to_read(Sprite sprite):
    if sprite.art is None:
        raise AttributeError(no_mask_yet(sprite))
    return sprite.art


# Kept out of Sprite.overlaps, so that a test of two sprites never constructs a SolidBox.
cdef bint overlaps_shape(Sprite sprite, other) except -1:
    cdef native.SolidBox solid_box
    cdef const native.Shape* shape = as_shape(other, &solid_box, "other")
    return native.overlaps(deref(sprite.ready()), deref(shape))
