@cython.final
@cython.internal
@cython.no_gc
cdef class Layer:
    cdef native.Layer members
    cdef str name


@cython.final
@cython.internal
@cython.no_gc_clear  # the core points at `shape`; clearing the world's dict breaks any cycle
cdef class Membership:
    """A shape's place in a world."""

    cdef native.Member member
    cdef native.SolidBox solid_box  # the pixels of a rectangle, as they were when it was added
    cdef object shape
    cdef Layer layer


@cython.no_gc_clear
@cython.trashcan(True)
cdef class World:
    """World(*layers)\n--\n\n\
Many shapes, each on one of the layers named. With none named, there is ``"default"``.

    A world sees assignments to its sprites and edits to its terrain without being told. `against`
    is a layer's name or several, and ``None`` is all of them. Lists come in the order of adding.
    ``in``, ``len`` and iteration work as on a list.

    >>> world = World("ships", "shots")
    >>> ship, shot = Sprite(Mask.circle(16), (0, 0)), Sprite(Mask.rect(2, 2), (40, 7))
    >>> world.add(ship, "ships")
    >>> world.add(shot, "shots")
    >>> shot.x = 14
    >>> world.pairs("shots", "ships") == [(shot, ship)]
    True
    """

    cdef dict by_name  # of each Layer, a tuple that holds just it
    cdef tuple all_layers
    cdef dict memberships  # by key_of(shape), in the order of adding
    cdef uint64_t added
    cdef object __weakref__

    def __cinit__(self):
        self.memberships = {}
        self.reset(())

    def __init__(self, *layers):
        self.reset(layers)

    @cython.final
    cdef int reset(self, tuple names) except -1:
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
        self.by_name, self.all_layers, self.memberships = by_name, tuple(all_layers), {}
        return 0

    @cython.final
    cdef tuple named(self, name):
        """A tuple of the one layer with this name."""
        if not isinstance(name, str):
            raise wrong_type("a layer", "a name", name)
        found = self.by_name.get(name if type(name) is str else str.__str__(name))
        if found is None:
            known = ", ".join(map(repr, self.by_name))
            raise ValueError(f"there is no layer {brief(name)} in this world, only {known}")
        return <tuple>found

    @cython.final
    cdef tuple choose(self, against, native.Selection* selection, str name="against"):
        """Add layers to a selection. The caller keeps the result, which keeps them alive."""
        if against is None:
            layers = self.all_layers
        elif isinstance(against, str):
            layers = self.named(against)
        else:
            names = as_list(against, name, "a layer's name, or several")
            layers = tuple([self.named(each)[0] for each in names])
        select(layers, selection)
        return layers

    @cython.final
    cdef object choose_except(self, against, ignore, mover, native.Selection* selection):
        """As `choose`, but without the mover and the shapes to `ignore`."""
        layers = self.choose(against, selection)
        if mover is not None:
            selection.ignore(<void*>mover)
        if ignore is None:
            return layers
        shapes = as_shapes(ignore, "ignore")
        for shape in shapes:
            self.leave_out(shape, selection)
        return layers, shapes

    @cython.final
    cdef int leave_out(self, shape, native.Selection* selection) except -1:
        if isinstance(shape, tuple):
            membership = self.memberships.get(key_of(shape))
            if membership is not None:
                selection.ignore(<void*>(<Membership>membership).shape)
        else:
            selection.ignore(<void*>shape)
        return 0

    @property
    def layers(self):
        """The names of its layers."""
        return tuple(self.by_name)

    def add(self, shape, layer="default", *, one_way=False):
        """Put a sprite, terrain or rectangle on a layer, or move it there.

        A rectangle is read now, so add it again after changing it; equal tuples are one shape. A
        `one_way` shape holds up what comes down on it, and lets all else through.
        """
        self.place(shape, shape, layer, as_flag(one_way, "one_way"))

    @cython.final
    cdef int place(self, shape, pixels, layer, bint one_way) except -1:
        cdef Membership membership = Membership.__new__(Membership), old
        cdef const native.Shape* solid = as_shape(pixels, &membership.solid_box, "shape")
        key = key_of(shape)
        membership.shape = shape
        membership.layer = <Layer>self.named(layer)[0]
        old = <Membership>self.memberships.get(key)
        if old is not None and old.layer is membership.layer:
            old.member.obstacle.one_way = one_way
            old.solid_box.place(membership.solid_box.box())
            return 0
        self.added += 1
        membership.member.join(
            membership.layer.members, native.Obstacle(solid, <void*>shape, self.added, one_way)
        )
        if old is not None:
            old.member.leave()
            del self.memberships[key]
        self.memberships[key] = membership
        return 0

    def remove(self, shape):
        """Take a shape out. If it is not there, nothing happens."""
        cdef native.SolidBox solid_box
        if id(shape) not in self.memberships:
            as_shape(shape, &solid_box, "shape")
        membership = self.memberships.pop(key_of(shape), None)
        if membership is not None:
            (<Membership>membership).member.leave()

    def __contains__(self, shape):
        try:
            return key_of(shape) in self.memberships
        except (TypeError, ValueError):
            return False

    def __len__(self):
        return len(self.memberships)

    def __iter__(self):
        return iter([(<Membership>membership).shape for membership in self.memberships.values()])

    def pairs(self, layer=None, other_layer=None):
        """Each colliding pair once: in the whole world, within one layer, or across two.

        Across two, the member of `layer` comes first. Otherwise the one added first does.
        """
        if layer is None and other_layer is not None:
            raise ValueError("other_layer needs a layer to be paired with")
        cdef native.Selection first, second
        own = self.all_layers if layer is None else self.named(layer)
        others = own if other_layer is None else self.named(other_layer)
        select(own, &first)
        select(others, &second)
        cdef native.Selection* across = &second
        if others is own:
            across = NULL
        cdef vector[native.Owner] owners = first.pairs(across)
        return paired(owners)

    def overlapping(self, shape, *, against=None):
        """The shapes that a shape collides with, never itself. It need not be in the world."""
        cdef native.SolidBox solid_box
        cdef native.Selection selection
        cdef const native.Shape* solid = as_shape(shape, &solid_box, "shape")
        _alive = self.choose(against, &selection)
        self.leave_out(shape, &selection)
        cdef list found = []
        hold(selection.overlapping(deref(solid)), found)
        return found

    def at(self, point, *, against=None):
        """The shapes that are solid at a point, the last added first."""
        cdef native.SolidBox solid_box
        cdef native.Selection selection
        solid_box.place(Box.at(as_pixel(point, "point"), 1, 1))
        _alive = self.choose(against, &selection)
        cdef list found = []
        hold(selection.overlapping(solid_box), found)
        found.reverse()
        return found

    def raycast(self, start, end, *, against=None, ignore=None):
        """The first `Hit` of a ray, or ``None``. It passes through `ignore`: a shape or several."""
        cdef Vec first = as_point(start, "start"), last = as_point(end, "end")
        cdef native.Selection selection
        _alive = self.choose_except(against, ignore, None, &selection)
        return from_hit(native.raycast(first, last, selection))

    def raycasts(self, starts, ends, *, against=None, ignore=None):
        """The `Hits` of many rays. The two arrays of points broadcast against each other."""
        return cast_rays(self, starts, ends, against, ignore)

    def sweep(self, sprite, delta, *, against=None, turn=0, ignore=None):
        """As `Sprite.sweep`, against the union of the other shapes."""
        cdef Sprite mover = as_sprite(sprite, "sprite")
        cdef Vec way = as_delta(delta, "delta")
        cdef double degrees = as_real(turn, "turn")
        cdef native.Selection selection
        _alive = self.choose_except(against, ignore, mover, &selection)
        return from_hit(native.sweep(mover.inner, way, degrees, selection))

    def walk(self, sprite, delta, *, against, step=2, max_slope=50, nudge=2, ignore=None):
        """Move a character that is seen from the side, and give the `Move`.

        Ground up to `max_slope` degrees is floor, which it follows up and down, with stairs of up
        to `step` pixels. It slides down anything steeper. When it rises and clips a ceiling by at
        most `nudge` columns, it is shifted past. See also `carry`, for platforms that move.
        """
        cdef Sprite mover = as_sprite(sprite, "sprite")
        cdef Vec way = as_delta(delta, "delta")
        cdef native.WalkOptions options = as_walk_options(step, max_slope, nudge)
        cdef native.Selection selection
        _alive = self.choose_except(against, ignore, mover, &selection)
        cdef Move result = Move.__new__(Move)
        result.made = native.plan_walk(mover.inner, way, options, selection)
        return result.apply_to(mover)

    def glide(self, sprite, delta, *, against, turn=0, ignore=None):
        """Move a character or car that is seen from above, and give the `Move`.

        Against a wall at any angle, it goes on with the part of `delta` that lies along the wall.
        It first turns by as much of `turn`, in degrees, as there is room for.
        """
        cdef Sprite mover = as_sprite(sprite, "sprite")
        cdef Vec way = as_delta(delta, "delta")
        cdef double degrees = as_real(turn, "turn")
        cdef native.Selection selection
        _alive = self.choose_except(against, ignore, mover, &selection)
        cdef Move result = Move.__new__(Move)
        result.made = native.plan_glide(mover.inner, way, degrees, selection)
        return result.apply_to(mover)

    def bounce(self, sprite, velocity, *, against, restitution=1, friction=0, ignore=None):
        """Move a ball by the whole of `velocity`, over any number of impacts, and give the `Move`.

        `restitution`, from 0 to 1, scales the speed away from a surface, and `friction` is
        Coulomb's coefficient. Use the move's `velocity` for the next frame.
        """
        cdef Sprite mover = as_sprite(sprite, "sprite")
        cdef Vec way = as_delta(velocity, "velocity")
        cdef native.Material material = as_material(restitution, friction)
        cdef native.Selection selection
        _alive = self.choose_except(against, ignore, mover, &selection)
        cdef Move result = Move.__new__(Move)
        result.made = native.plan_bounce(mover.inner, way, material, selection)
        return result.apply_to(mover)

    def carry(self, platform, delta, *, riders, against):
        """Move a lift, door or press by the whole of `delta`, and list the riders that it crushed.

        `platform` is a sprite of this world. Of the sprites on the layers `riders`, those that
        stand on it go along and those in its way are pushed, as far as `against` lets them.
        """
        cdef Sprite mover = as_sprite(platform, "platform")
        cdef Vec way = as_delta(delta, "delta")
        cdef native.Selection carried, solid
        _alive = self.choose(riders, &carried, "riders"), self.choose(against, &solid)
        cdef list crushed = []
        cdef Membership membership = self.memberships.get(id(mover))
        if membership is None:
            raise ValueError(f"platform must be a sprite of this world, not {brief(platform)}")
        hold(native.carry(membership.member.obstacle, way, carried, solid), crushed)
        return crushed

    def move(self, sprite, delta, *, against, slide=True, step=0, stick=0, ignore=None):
        """Move a sprite by as much of `delta` as is open, and give the `Move`.

        With `slide` it drops each blocked step and goes on; without, it stops. It climbs up to
        `step` pixels for each pixel sideways, and follows a drop of up to `stick`. A sprite that
        starts inside something is pushed out first, however far. See also `walk` and `glide`.
        """
        cdef Sprite mover = as_sprite(sprite, "sprite")
        cdef Vec way = as_delta(delta, "delta")
        cdef native.MoveOptions options = native.MoveOptions(
            as_flag(slide, "slide"), as_reach(step, "step"), as_reach(stick, "stick")
        )
        cdef native.Selection selection
        _alive = self.choose_except(against, ignore, mover, &selection)
        cdef Move result = Move.__new__(Move)
        result.made = native.plan_move(mover.inner, way, options, selection)
        return result.apply_to(mover)

    def __repr__(self):
        return f"<{type(self).__name__} of {len(self.memberships)} on {', '.join(self.by_name)}>"

    def __reduce__(self):
        cdef Membership membership
        members = []
        for membership in list(self.memberships.values()):
            # A rectangle may have changed since it was added.
            shape, one_way = membership.shape, membership.member.obstacle.one_way
            box = None if has_pixels(shape) else tuple(from_box(membership.solid_box.box()))
            members.append((shape, membership.layer.name, one_way, box))
        arguments = type(self), VERSION, (tuple(self.by_name),)
        return pickling().reduced(self, restore_world, arguments, members)

    def __copy__(self):
        return pickling().duplicate(self, None)

    def __deepcopy__(self, memo):
        return pickling().duplicate(self, memo)

    def _hitmask_restore(self, members):
        try:
            for shape, layer, one_way, box in members:
                self.place(shape, shape if has_pixels(shape) else box, layer, one_way)
        except (TypeError, ValueError) as error:
            raise damaged("World", error) from None


cdef inline bint has_pixels(shape) noexcept:
    return isinstance(shape, (Sprite, Terrain))


cdef object key_of(shape):
    """A tuple is known by its value, and everything else by its identity."""
    if not isinstance(shape, tuple):
        return id(shape)
    return tuple([as_real(item, "shape") for item in as_items(shape, 4, "shape", "a rectangle")])


cdef int select(tuple layers, native.Selection* selection) except -1:
    for layer in layers:
        selection.add((<Layer>layer).members)
    return 0


cdef int hold(const vector[native.Owner]& owners, list out) except -1:
    """Take a reference to each. Unlike making a list, appending to one runs no Python code."""
    for i in range(owners.size()):
        out.append(<object>owners[i])
    return 0


cdef list paired(const vector[native.Owner]& owners):
    """The collector is paused: it could run finalizers, and would visit each sprite many times."""
    cdef native.CollectorPause pause
    pause.start()
    cdef size_t i
    return [(<object>owners[i], <object>owners[i + 1]) for i in range(0, owners.size(), 2)]


cdef list as_shapes(value, str name):
    """One shape or several."""
    cdef native.SolidBox solid_box
    shapes = [value] if has_pixels(value) else as_list(value, name, "a shape or several")
    if shapes and not has_pixels(shapes[0]) and not PySequence_Check(shapes[0]):
        shapes = [value]  # they are the numbers of one rectangle
    for shape in shapes:
        as_shape(shape, &solid_box, name)
    return shapes


def restore_world(cls, version, state):
    layers, = read_state("World", version, state, 1)
    try:
        world = blank_instance(World, cls)
        World.__init__(world, *layers)
    except (TypeError, ValueError) as error:
        raise damaged("World", error) from None
    return world
