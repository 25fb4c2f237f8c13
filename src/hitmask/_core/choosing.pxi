# The layers and shapes of a world that one call looks at.


cdef tuple named_layer(World world, name):
    """A tuple of the one layer with this name."""
    if not isinstance(name, str):
        name = layer_of_group(name, world)
    found = world.by_name.get(name if type(name) is str else str.__str__(name))
    if found is None:
        known = ", ".join(map(repr, world.by_name))
        raise ValueError(f"there is no layer {brief(name)} in this world, only {known}")
    return <tuple>found


cdef tuple choose_layers(World world, against, native.Selection* selection, str name="against"):
    """Add layers to a selection. The caller keeps the result, which keeps them alive."""
    if against is None:
        layers = world.all_layers
    elif isinstance(against, str) or is_pygame_group(against):
        layers = named_layer(world, against)
    else:
        names = as_list(against, name, "a layer's name, or several")
        layers = tuple([named_layer(world, each)[0] for each in names])
    select(layers, selection)
    return layers


cdef object choose_except(World world, against, ignore, mover, native.Selection* selection):
    """As `choose_layers`, but without the mover and the shapes to `ignore`."""
    layers = choose_layers(world, against, selection)
    if mover is not None:
        selection.ignore(<void*>mover)
    if ignore is None:
        return layers
    shapes = as_shapes(ignore, "ignore")
    for shape in shapes:
        leave_out(world, shape, selection)
    return layers, shapes


cdef object choose_more(World world, push, sense, movers.MoverLayers* layers):
    """As `choose_layers`, for a mover's `push` and `sense`."""
    pushed = sensed = None
    if names_layers(push, "push"):
        pushed = choose_layers(world, push, &layers.pushed, "push")
        select(<tuple>pushed, &layers.solid)
    if names_layers(sense, "sense"):
        sensed = choose_layers(world, sense, &layers.sensed, "sense")
    return sensed if pushed is None else (pushed, sensed)


cdef int leave_out(World world, shape, native.Selection* selection) except -1:
    if isinstance(shape, tuple):
        membership = world.memberships.get(key_of(shape))
        if membership is not None:
            selection.ignore(<void*>(<Membership>membership).shape)
    else:
        selection.ignore(<void*>shape)
    return 0


cdef list pairs_on(World world, layer, other_layer):
    if layer is None and other_layer is not None:
        raise ValueError("other_layer needs a layer to be paired with")
    cdef native.Selection first, second
    own = world.all_layers if layer is None else named_layer(world, layer)
    others = own if other_layer is None else named_layer(world, other_layer)
    select(own, &first)
    select(others, &second)
    cdef native.Selection* across = &second
    if others is own:
        across = NULL
    cdef vector[native.Owner] owners = first.pairs(across)
    return paired(owners)
