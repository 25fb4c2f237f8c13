# What a world holds: setting it up, adding to it, saving it and restoring it.


cdef int reset_world(World world, tuple names) except -1:
    cdef Layer layer
    by_name, all_layers = {}, []
    for name in names or ("default",):
        if not isinstance(name, str):
            raise wrong_type("each layer", "a name, as in World('walls', 'ships')", name)
        layer = Layer.__new__(Layer)
        layer.name = str.__str__(name)
        if layer.name in by_name:
            raise ValueError(f"the layer {layer.name!r} is named twice")
        by_name[layer.name] = (layer,)
        all_layers.append(layer)
    world.by_name, world.all_layers, world.memberships = by_name, tuple(all_layers), {}
    return 0


cdef int place_shape(World world, shape, pixels, layer, bint one_way) except -1:
    cdef Membership membership = Membership.__new__(Membership), old
    cdef const native.Shape* solid = as_shape(pixels, &membership.solid_box, "shape")
    key = key_of(shape)
    membership.shape = shape
    membership.layer = <Layer>named_layer(world, layer)[0]
    old = <Membership>world.memberships.get(key)
    if old is not None and old.layer is membership.layer:
        old.member.set_one_way(one_way)
        return 0
    world.added += 1
    membership.join(solid, world.added, one_way)
    if old is not None:
        old.leave()
        del world.memberships[key]
    world.memberships[key] = membership
    return 0


cdef list saved_members(World world):
    cdef Membership membership
    cdef native.Obstacle joined
    members = []
    for membership in list(world.memberships.values()):
        # A user's own rectangle may be loaded after the world, so its box is saved too.
        shape, joined = membership.shape, membership.member.obstacle()
        box = None if has_pixels(shape) else tuple(from_box(membership.solid_box.box()))
        members.append((shape, membership.layer.name, joined.one_way, box, joined.order))
    return members


cdef int restore_members(World world, contents) except -1:
    """A sprite knows its floor by serial number. Before version 3, none were saved."""
    try:
        members, added = contents if type(contents) is tuple else (contents, 0)
        for shape, layer, one_way, box, *serial in members:
            world.added = max(world.added + 1, as_serial(serial[0]) if serial else 0) - 1
            if not has_pixels(shape) and not PySequence_Check(shape):
                raise wrong_type("each member", "a shape", shape)
            place_shape(world, shape, shape if has_pixels(shape) else box, layer, one_way)
        world.added = max(world.added, as_serial(added))
    except (TypeError, ValueError) as error:
        raise damaged("World", error) from None
    return 0


def restore_world(cls, version, state):
    layers, = read_state("World", version, state, 1)
    try:
        world = blank_instance(World, cls)
        World.__init__(world, *layers)
    except (TypeError, ValueError) as error:
        raise damaged("World", error) from None
    return world
