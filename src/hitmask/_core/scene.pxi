# What the array calls share: the scene that they read with the GIL released, and their arrays.


@cython.final
@cython.internal
cdef class Scene:
    """Shapes as they were at a call, and the objects that stand for them."""

    cdef native_arrays.ScenePtr frozen
    cdef list owners  # None for a batch

    cdef object objects_at(self, places):
        """An array of the owners at some places, with ``None`` for -1. A batch keeps the places."""
        import numpy
        if self.owners is None:
            return places
        objects = numpy.fromiter([*self.owners, None], object, len(self.owners) + 1)
        return objects[places.ravel()].reshape(places.shape)

    cdef Scene deep_copy(self, memo):
        from copy import deepcopy
        if self.owners is None:
            return self
        cdef Scene twin = Scene.__new__(Scene)
        twin.frozen, twin.owners = self.frozen, [deepcopy(owner, memo) for owner in self.owners]
        return twin


cdef Scene freeze(other, against, ignore, const Reach& reach, bint bodies=False, str name="other"):
    """A shape, a batch, or some layers of a world. With `bodies`, as movers see them."""
    cdef Scene scene = Scene.__new__(Scene)
    cdef shared_ptr[native_arrays.Batch] batch
    if type(other) is Batch:
        refuse_layers(against, other, name)
        batch = (<Batch>other).sprites
        with nogil:
            scene.frozen.reset(new native_arrays.FrozenScene(batch))
        return scene
    scene.owners = []
    cdef native.Selection selection
    cdef native.SolidBox solid_box
    cdef native.SingleObstacle single
    cdef const native.Shape* shape
    cdef native.ObstacleSource* live = &selection
    if isinstance(other, World):
        _alive = choose_except(<World>other, against, ignore, None, &selection)
        if bodies:
            selection.see_bodies()
    else:
        if is_pygame_group(other) or (isinstance(other, list) and other and has_pixels(other[0])):
            raise TypeError(
                f"{name} must be one shape, not several: add them to a World, pass that, and "
                "choose its layers with against"
            )
        if not has_pixels(other) and not PySequence_Check(other):
            raise wrong_type(name, "a Sprite, a Terrain, a rectangle, a World or a Batch", other)
        shape = as_shape(other, &solid_box, name)
        refuse_layers(against, other, name)
        if bodies and isinstance(other, Sprite):
            shape = &(<Sprite>other).inner.body()
        single = native.SingleObstacle(deref(shape), <void*>other)
        live = &single
    scene.frozen.reset(new native_arrays.FrozenScene(deref(live), reach))
    hold(deref(scene.frozen).owners(), scene.owners)
    return scene


cdef int refuse_layers(against, other, str name="other") except -1:
    if against is not None:
        raise ValueError(f"against names layers, so {name} must be a World, not {brief(other)}")
    return 0


cdef PairArray pairs_in(Buffer memory, size_t count, const char* name) except *:
    """A pair for each of `count` rows, or one for all. It borrows the buffer's memory."""
    cdef bint one_for_all = memory.view.ndim == 1
    cdef void* values = start_of(memory, (one_for_all or count) * sizeof(Vec))
    return PairArray(name, <double*>values, one_for_all)


cdef Buffer pair_buffer(values, size_t count, str name):
    from hitmask._convert.arrays import batch_deltas
    return contiguous(batch_deltas(values, count, name))


cdef Buffer blank_array(tuple shape, str kind):
    """The memory of a new array, which `array_of` gives once it is filled."""
    import numpy
    return contiguous(numpy.empty(shape, kind))


cdef inline object array_of(Buffer memory):
    return <object>memory.view.obj
