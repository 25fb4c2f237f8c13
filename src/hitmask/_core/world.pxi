@cython.no_gc_clear
@cython.trashcan(True)
cdef class World:
    """World(*layers)\n--\n\n\
Many shapes, each on one of the layers named. With none named, there is ``"default"``.

    A world sees changes to its sprites, terrain and rectangles without being told. `against` is a
    layer's name or several, and ``None`` is all of them. Lists come in the order of adding. ``in``,
    ``len`` and iteration work as on a list.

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
            name = layer_of_group(name, self)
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
        elif isinstance(against, str) or is_pygame_group(against):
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
    cdef object choose_more(self, push, sense, movers.MoverLayers* layers):
        """As `choose`, for a mover's `push` and `sense`."""
        pushed = sensed = None
        if names_layers(push, "push"):
            pushed = self.choose(push, &layers.pushed, "push")
            select(<tuple>pushed, &layers.solid)
        if names_layers(sense, "sense"):
            sensed = self.choose(sense, &layers.sensed, "sense")
        return sensed if pushed is None else (pushed, sensed)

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

        You can jump up through a `one_way` shape, and land on top of it. A rectangle that can
        change, such as a ``pygame.Rect`` or a list, is looked at in every call. Tuples are quicker,
        and equal ones are one shape.
        """
        cdef bint is_one_way = as_flag(one_way, "one_way")
        if isinstance(shape, ActorBase):
            as_sprite(shape, "shape")._hitmask_placed(self, (<Layer>self.named(layer)[0]).name)
        self.place(shape, shape, layer, is_one_way)

    @cython.final
    cdef int place(self, shape, pixels, layer, bint one_way) except -1:
        cdef Membership membership = Membership.__new__(Membership), old
        cdef const native.Shape* solid = as_shape(pixels, &membership.solid_box, "shape")
        key = key_of(shape)
        membership.shape = shape
        membership.layer = <Layer>self.named(layer)[0]
        old = <Membership>self.memberships.get(key)
        if old is not None and old.layer is membership.layer:
            old.member.set_one_way(one_way)
            return 0
        self.added += 1
        membership.join(solid, self.added, one_way)
        if old is not None:
            old.leave()
            del self.memberships[key]
        self.memberships[key] = membership
        return 0

    def remove(self, shape):
        """Take a shape out. If it is not there, nothing happens."""
        cdef native.SolidBox solid_box
        if id(shape) not in self.memberships:
            as_shape(shape, &solid_box, "shape")
        elif isinstance(shape, ActorBase):
            shape._hitmask_placed(self, None)
        membership = self.memberships.pop(key_of(shape), None)
        if membership is not None:
            (<Membership>membership).leave()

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

    def raycast_all(self, start, end, *, against=None, ignore=None):
        """A list of the first `Hit` on each shape that a ray meets, the nearest first."""
        cdef Vec first = as_point(start, "start"), last = as_point(end, "end")
        cdef native.Selection selection
        _alive = self.choose_except(against, ignore, None, &selection)
        cdef vector[native.Hit] found = native.raycast_all(first, last, selection)
        return from_hits(found)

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

    def walk(
        self, sprite, delta, *, against, dt=1, gravity=0, step=None, max_slope=50, nudge=None,
        push=(), sense=(), ignore=None,
    ):
        """Move a character that is seen from the side, and give the `Move`.

        `delta` is its velocity, which it keeps for the time `dt` while `gravity` pulls it down.
        Ground up to `max_slope` degrees is floor, which it follows up and down, with stairs of up
        to `step` pixels. It slides down anything steeper. When it rises and clips a ceiling by at
        most `nudge` columns, it is shifted past. By default `step` and `nudge` grow with its body:
        they are 2 for one of 8 by 16, and 6 for one of 24 by 48.

        It shoves the sprites on the layers `push`, and lists what it touches on the layers `sense`
        in `Move.sensed`. See also `carry`, for platforms that move.
        """
        cdef Sprite mover = as_sprite(sprite, "sprite")
        cdef Vec way = as_delta(delta, "delta")
        return walk_in(
            self, mover, way, against, dt, gravity, step, max_slope, nudge, push, sense, ignore
        )

    def glide(
        self, sprite, delta, *, against, dt=1, turn=0, nudge=None, push=(), sense=(), ignore=None
    ):
        """Move a character or car that is seen from above, and give the `Move`.

        Against a wall at any angle, it goes on with the part of `delta` that lies along the wall.
        It turns into a gap that it leans towards, and slips past a corner that it clips by at most
        `nudge` pixels. It first turns by as much of `turn`, in degrees for the whole call, as there
        is room for. `dt`, `push` and `sense` are as for `walk`.
        """
        cdef Sprite mover = as_sprite(sprite, "sprite")
        cdef Vec way = as_delta(delta, "delta")
        return glide_in(self, mover, way, against, dt, turn, nudge, push, sense, ignore)

    def bounce(
        self, sprite, velocity, *, against, dt=1, gravity=0, restitution=1, friction=0, sense=(),
        ignore=None,
    ):
        """Move a ball for the time `dt`, over any number of impacts, and give the `Move`.

        `gravity` is a number for downwards, or a pair. `restitution`, from 0 to 1, scales the speed
        away from a surface, and `friction` is Coulomb's coefficient. Use the move's `velocity` for
        the next frame. `sense` is as for `walk`.
        """
        cdef Sprite mover = as_sprite(sprite, "sprite")
        cdef Vec way = as_delta(velocity, "velocity")
        return bounce_in(
            self, mover, way, against, dt, gravity, restitution, friction, sense, ignore
        )

    def carry(self, platform, delta, *, riders, against, turn=0):
        """Move a lift, door or press by the whole of `delta`, and list the riders that it crushed.

        `platform` is a sprite of this world, and turns about its pivot by `turn` degrees. Of the
        sprites on the layers `riders`, those that stand on it go along and those in its way are
        pushed, as far as `against` lets them.
        """
        cdef Sprite mover = as_sprite(platform, "platform")
        cdef Vec way = as_delta(delta, "delta")
        cdef double degrees = as_real(turn, "turn")
        cdef native.Selection carried, solid
        _alive = self.choose(riders, &carried, "riders"), self.choose(against, &solid)
        carried.see_bodies()
        solid.see_bodies()
        cdef list crushed = []
        cdef Membership membership = self.memberships.get(id(mover))
        if membership is None:
            raise ValueError(f"platform must be a sprite of this world, not {brief(platform)}")
        hold(movers.carry(membership.member.body(), way, degrees, carried, solid), crushed)
        return crushed

    def spread(self, layer, *, against):
        """Shove apart the sprites of a layer whose bodies overlap, as `Batch.spread` would.

        They slide along `against` as they part, and a walker stays on its floor. Call it once a
        frame, and leave the layer out of their own movers' `against`.
        """
        cdef native.Selection unused, solid
        crowd = self.named(layer)
        others = tuple([each for each in self.choose(against, &unused) if each is not crowd[0]])
        select(others, &solid)
        solid.see_bodies()
        movers.spread((<Layer>crowd[0]).members, solid)

    def move(self, sprite, delta, *, against, slide=True, step=0, stick=0, ignore=None):
        """Move a sprite along the axes by as much of `delta` as is open, and give the `Move`.

        With `slide` it drops each blocked step and goes on; without, it stops. It climbs up to
        `step` pixels for each pixel sideways, and follows a drop of up to `stick`. See also `walk`
        and `glide`, which know about slopes.
        """
        cdef Sprite mover = as_sprite(sprite, "sprite")
        cdef Vec way = as_delta(delta, "delta")
        cdef movers.MoveOptions options = movers.MoveOptions(
            as_flag(slide, "slide"), as_reach(step, "step"), as_reach(stick, "stick")
        )
        cdef native.Selection selection
        _alive = self.choose_except(against, ignore, mover, &selection)
        selection.see_bodies()
        cdef Move result = Move.__new__(Move)
        result.made = movers.move(mover.inner, way, options, selection)
        return result.hold_shapes()

    def navigator(self, sprite, *, against, within):
        """A `Navigator`, which knows where a sprite fits and finds the way there.

        `within` is the rectangle of positions. It takes the sprite's body as it is now. One-way
        shapes, and the sprite itself, do not block it.
        """
        cdef Navigator guide = Navigator.__new__(Navigator)
        guide.attach(self, as_sprite(sprite, "sprite"), Sprite.body(sprite), against, within)
        return guide

    def __repr__(self):
        return f"<{type(self).__name__} of {len(self.memberships)} on {', '.join(self.by_name)}>"

    def __reduce__(self):
        cdef Membership membership
        cdef native.Obstacle joined
        members = []
        for membership in list(self.memberships.values()):
            # A user's own rectangle may be loaded after the world, so its box is saved too.
            shape, joined = membership.shape, membership.member.obstacle()
            box = None if has_pixels(shape) else tuple(from_box(membership.solid_box.box()))
            members.append((shape, membership.layer.name, joined.one_way, box, joined.order))
        arguments = type(self), VERSION, (tuple(self.by_name),)
        return pickling().reduced(self, restore_world, arguments, (members, self.added))

    def __copy__(self):
        return pickling().duplicate(self, None)

    def __deepcopy__(self, memo):
        return pickling().duplicate(self, memo)

    def _hitmask_restore(self, contents):
        """A sprite knows its floor by serial number. Before version 3, none were saved."""
        try:
            members, added = contents if type(contents) is tuple else (contents, 0)
            for shape, layer, one_way, box, *serial in members:
                self.added = max(self.added + 1, as_serial(serial[0]) if serial else 0) - 1
                if not has_pixels(shape) and not PySequence_Check(shape):
                    raise wrong_type("each member", "a shape", shape)
                self.place(shape, shape if has_pixels(shape) else box, layer, one_way)
            self.added = max(self.added, as_serial(added))
        except (TypeError, ValueError) as error:
            raise damaged("World", error) from None


def restore_world(cls, version, state):
    layers, = read_state("World", version, state, 1)
    try:
        world = blank_instance(World, cls)
        World.__init__(world, *layers)
    except (TypeError, ValueError) as error:
        raise damaged("World", error) from None
    return world
