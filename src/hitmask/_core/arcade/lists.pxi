# Finding the sprites of arcade's lists that hit a sprite, a point or a rectangle.

cdef enum:
    SHORT_LIST = 24  # looking at this many sprites costs no more than asking an index


@cython.final
cdef class ArcadeCollider:
    """Pixel tests on lists of arcade's sprites. It is given ``SpriteList`` and ``SpatialHash``."""

    cdef ArcadeReader reader
    cdef object list_type, hash_type

    def __cinit__(self, ArcadeReader reader not None, list_type, hash_type):
        self.reader, self.list_type, self.hash_type = reader, list_type, hash_type

    def hits(self, sprite, sprite_lists, method, threshold, bint first_only):
        """The others in some lists that share a pixel with a sprite."""
        check_method(method)
        cdef int level = as_threshold(threshold)
        cdef Quad quad
        self.reader.read(sprite, "sprite", &quad)
        if quad.has_left_world():
            return []
        require_valid(quad)
        cdef Box window = quad.box()
        cdef list near, found = []
        if type(sprite_lists) is not tuple:
            sprite_lists = iterator_of(sprite_lists, "sprite_lists", "a list of SpriteLists")
        for sprite_list in sprite_lists:
            near = self.near(window, sprite_list)
            if near:
                self.keep_hits(sprite, quad, near, level, first_only, found)
            if first_only and found:
                break
        return found

    def at_point(self, point, sprite_list, threshold):
        """Those that are solid at the pixel that holds a point, whose y runs up."""
        cdef Point pixel = as_pixel(unpacked(point, 2), "point")
        return self.solid_in(Box.at(Point(pixel.x, -1 - pixel.y), 1, 1), sprite_list, threshold)

    def in_rect(self, left, right, bottom, top, sprite_list, threshold):
        """Those with a solid pixel wholly or partly between these edges, whose y runs up."""
        cdef Point low = as_pixel((left, -top), "rect"), high = as_pixel((-right, bottom), "rect")
        cdef Coord width = -high.x - low.x, height = -high.y - low.y
        if width < 0 or height < 0:
            edges = brief((left, right, bottom, top))
            raise ValueError(f"rect must not have a negative size, as LRBT{edges} has")
        return self.solid_in(Box.at(low, width, height), sprite_list, threshold)

    def index(self, sprite_list):
        """Indexes a hashed list now, and not in the middle of play."""
        self.kept_index(sprite_list, self.items(sprite_list, "sprite_list"), True)

    def near_rect(self, double x, double y, double width, double height, sprite_lists):
        """Those of some lists whose boxes meet a rectangle around a centre, whose y runs up."""
        cdef Quad area
        area.center.x, area.center.y, area.size.x, area.size.y = x, y, width, height
        cdef list found = []
        for sprite_list in sprite_lists:
            found += self.near(area.box(), sprite_list)
        return found

    def touching(self, Sprite shape not None, sprite_lists, leave_out):
        """Those of some lists that share a pixel with one of our sprites."""
        cdef list found = []
        for sprite_list in sprite_lists:
            self.keep_touching(shape.ready(), sprite_list, 0, found)
        return [sprite for sprite in found if sprite is not leave_out]

    def blocks_ray(self, start, end, sprite_list):
        """Whether a ray meets a solid pixel. The y of its ends runs up."""
        cdef Vec first = as_point(start, "observer"), last = as_point(end, "target")
        cdef Vec our_first = flipped(first), our_last = flipped(last)
        cdef Point a = native.floor_point(our_first), b = native.floor_point(our_last)
        cdef Box window = Box.at(
            Point(min(a.x, b.x), min(a.y, b.y)), abs(a.x - b.x) + 1, abs(a.y - b.y) + 1
        )
        # The corner rule needs the sprites together: two that meet at a corner close it.
        cdef World walls = World()
        iterator_of(sprite_list, "walls", "a SpriteList or a list")
        cdef Quad quad
        for sprite in self.near(window, sprite_list):
            self.reader.read(sprite, "each of walls", &quad)
            if not quad.is_far_from_line(first, last):
                walls.add(self.reader.posed(sprite, "each of walls", 0))
        return walls.raycast(from_vec(our_first), from_vec(our_last)) is not None

    def pairs(self, sprite_list_a, sprite_list_b, method, threshold):
        """Each of one list with each of another that it hits, or each pair of one list once."""
        check_method(method)
        cdef int level = as_threshold(threshold)
        cdef bint same = sprite_list_a is sprite_list_b
        cdef list first = self.items(sprite_list_a, "sprite_list_a")
        cdef list second = first if same else self.items(sprite_list_b, "sprite_list_b")
        cdef SpriteIndex index = self.kept_index(sprite_list_b, second)
        if index is None and min(len(first), len(second)) > SHORT_LIST:
            index = self.new_index(second)
        cdef list near, hits = [], found = []
        cdef set done = set()
        cdef Quad quad
        for sprite in first:
            self.reader.read(sprite, "each of sprite_list_a", &quad)
            if quad.has_left_world():
                continue
            require_valid(quad)
            if index is None:
                near = self.scan(quad.box(), second, "each of sprite_list_b")
            else:
                near = index.near(quad.box(), second)
            if same:
                done.add(id(sprite))
                near = [other for other in near if id(other) not in done]
            if near:
                self.keep_hits(sprite, quad, near, level, False, hits)
                found.extend([(sprite, other) for other in hits])
                native.check_result_count("pairs", len(found))
                hits.clear()
        return found

    cdef int keep_hits(
        self, sprite, const Quad& quad, list near, int threshold, bint first_only, list found
    ) except -1:
        cdef native.Sprite subject, posed
        if len(near) == 1 and near[0] is sprite:
            return 0
        shown = self.reader.shown(sprite, quad, threshold)
        quad.pose(subject, shown.masks)
        for other in near:
            if other is sprite:
                continue
            if not self.reader.pose_if_near(other, subject.box(), threshold, &posed):
                continue
            if native.sprites_overlap(subject, posed):
                found.append(other)
                if first_only:
                    break
        return 0

    cdef list solid_in(self, const Box& window, sprite_list, threshold):
        cdef native.SolidBox solid_box
        cdef list found = []
        solid_box.place(window)
        self.keep_touching(&solid_box, sprite_list, as_threshold(threshold), found)
        return found

    cdef int keep_touching(
        self, const native.Shape* shape, sprite_list, int threshold, list found
    ) except -1:
        cdef Box window = shape.box()
        cdef native.Sprite posed
        for sprite in self.near(window, sprite_list):
            if not self.reader.pose_if_near(sprite, window, threshold, &posed):
                continue
            if native.overlaps(posed, deref(shape)):
                found.append(sprite)
        return 0

    cdef list near(self, const Box& window, sprite_list):
        """The broad phase: those whose boxes meet a window, in order."""
        cdef list sprites = self.items(sprite_list, "sprite_list")
        cdef SpriteIndex index = self.kept_index(sprite_list, sprites)
        if index is None:
            return self.scan(window, sprites, "each of sprite_list")
        return index.near(window, sprites)

    cdef list scan(self, const Box& window, list sprites, str name):
        cdef list found = []
        cdef Quad quad
        cdef Py_ssize_t place = self.reader.slots.skip_far(sprites, 0, window)
        while place < len(sprites):
            sprite = sprites[place]
            self.reader.read(sprite, name, &quad)
            if quad.may_meet(window):
                found.append(sprite)
            place = self.reader.slots.skip_far(sprites, place + 1, window)
        return found

    cdef list items(self, sprite_list, str name):
        """The sprites of any iterable. It is the caller's own list where that can be."""
        if type(sprite_list) is list:
            return <list>sprite_list
        if self.iterates_plainly(type(sprite_list)):
            items = sprite_list.sprite_list
            if type(items) is list:
                return <list>items
        return list(iterator_of(sprite_list, name, "a SpriteList or a list"))

    cdef inline bint iterates_plainly(self, kind) except -1:
        if kind is self.list_type:
            return True
        return getattr(kind, "__iter__", None) is self.list_type.__iter__

    cdef SpriteIndex kept_index(self, sprite_list, list sprites, bint at_once=False):
        """The index of a long list that has a spatial hash, up to date, or else ``None``."""
        if len(sprites) <= SHORT_LIST or not self.iterates_plainly(type(sprite_list)):
            return None
        grid = sprite_list.spatial_hash
        if type(grid) is not self.hash_type:
            return None
        cdef dict stamps = grid.buckets_for_sprite
        if len(stamps) != len(sprites):
            return None
        # It is stored on the hash to be freed with the list, to which its stamps refer indirectly.
        cdef SpriteIndex index = getattr(grid, "_hitmask_index", None)
        if index is None or len(index.stamps) > 2 * len(sprites):  # mostly removed sprites
            index = grid._hitmask_index = SpriteIndex.__new__(SpriteIndex)
        return index if index.follow(stamps, self.reader, at_once) else None

    cdef SpriteIndex new_index(self, list sprites):
        cdef SpriteIndex index = SpriteIndex.__new__(SpriteIndex)
        cdef Quad quad
        cdef size_t place = 0
        for sprite in sprites:
            self.reader.read(sprite, "each of sprite_list_b", &quad)
            index.boxes.set(<PyObject*>sprite, quad.box(), place)
            place += 1
        # A plain list may hold a sprite twice, and an index would find it once.
        return index if index.boxes.size() == place else None


def arcade_sprites_in_motion(sprite_list):
    """Those with a velocity. Games often give a whole level as their moving platforms."""
    return [sprite for sprite in sprite_list if has_velocity(sprite)]


cdef inline bint has_velocity(sprite) except -1:
    velocity = getattr(sprite, "_velocity", None)
    return velocity is not None and (velocity[0] or velocity[1])


cdef inline Vec flipped(Vec point) noexcept:
    """A point of arcade's as ours, in the same pixel even if it lies on the border of two."""
    return Vec(point.x, -point.y - 2.0**-20)


cdef object iterator_of(values, str name, str wanted):
    if not hasattr(type(values), "__iter__") and not PySequence_Check(values):
        raise wrong_type(name, wanted, values)
    return iter(values)


cdef inline int check_method(method) except -1:
    cdef long number
    if native.is_small_int(method, &number) and 0 <= number < 4:
        return 0
    if method not in (0, 1, 2, 3):  # arcade 4 has an IntEnum
        raise ValueError(f"method must be 0, 1, 2 or 3, not {brief(method)}")
    return 0
