cdef class Terrain:
    """Terrain()\n--\n\n\
A large shape that you can dig and build, such as the ground. A new one is empty.

    >>> ground = Terrain()
    >>> ground.fill((0, 100, 1_000_000, 500)).count
    500000000
    >>> ground.carve(Sprite(Mask.circle(20), (300, 100), pivot="center"))
    Change(count=158, bounds=Rect(x=290, y=100, width=20, height=10))

    It lies in world coordinates, and has no position or pose. Only its edges take memory: what is
    wholly solid or clear takes almost none.
    """

    cdef native.Terrain pixels
    cdef object __weakref__

    def __init__(self):
        self.pixels.load(string_view())

    @classmethod
    def from_mask(cls, mask, position=(0, 0)):
        """Terrain that is solid where a mask is, with its top-left at ``position``."""
        stamp = Sprite(mask, position)
        terrain = cls()
        Terrain.fill(terrain, stamp)
        return terrain

    @property
    def bounds(self):
        """The tight ``Rect`` around the solid pixels, or ``None`` if there are none."""
        return from_bounds(self.pixels.box())

    @property
    def count(self):
        """The number of solid pixels."""
        return self.pixels.count()

    def fill(self, shape):
        """Make the pixels of a sprite, terrain or rectangle solid, and give the ``Change``.

        A rectangle of any size is quick. The time for a sprite grows with its area, and for a
        terrain with the length of its edges. The same holds for ``carve``.
        """
        return self.edit(shape, True)

    def carve(self, shape):
        """Make the pixels of a sprite, terrain or rectangle clear, and give the ``Change``."""
        return self.edit(shape, False)

    @cython.final
    cdef object edit(self, shape, bint solid):
        cdef native.SolidBox solid_box
        cdef const native.Shape* brush = as_shape(shape, &solid_box, "shape")
        cdef native.Change change = self.pixels.edit(deref(brush), solid)
        return new_tuple(Change, (change.count, from_bounds(change.bounds)))

    def region(self, rect):
        """The pixels inside a rectangle, as a ``Mask``.

        The time grows with its area.
        """
        cdef Box window = as_window(rect, "rect")
        return from_bitmap(self.pixels.render(window))

    def islands(self, rect):
        """Find what an edit has cut loose: the connected parts that lie wholly in a rectangle.

        Each is a ``(mask, position)``. The terrain in the rectangle must fit in a mask, and the
        time grows with its area.

        >>> ground = Terrain.from_mask(Mask.rect(4, 100))
        >>> _ = ground.carve((0, 20, 4, 5))
        >>> ground.islands((-10, -10, 50, 50))
        [(<Mask 4x20, 80 solid>, (0, 0))]
        """
        cdef Box window = as_box(rect, "rect")
        return from_parts(self.pixels.islands(window))

    def contains(self, point):
        """Whether the pixel that holds a point is solid."""
        cdef Point pixel = as_pixel(point, "point")
        return self.pixels.contains(pixel)

    def raycast(self, start, end):
        """The ``Hit`` where a ray first enters the terrain, or ``None``. See ``Sprite.raycast``."""
        return cast_ray(start, end, &self.pixels, self)

    def raycasts(self, starts, ends):
        """Cast many rays at once, and give their ``Hits``. See ``Sprite.raycasts``."""
        return cast_rays(self, starts, ends, None, None)

    def copy(self):
        """An independent copy. The two share whatever neither has edited, so it is cheap."""
        from copy import copy
        return copy(self)

    def __repr__(self):
        return f"<{type(self).__name__}, {self.pixels.count()} solid>"

    def __reduce__(self):
        cdef SavedPixels saved = SavedPixels.__new__(SavedPixels)
        saved.pixels.assign(self.pixels)
        return restore_terrain, (type(self), VERSION, (saved,)), self.__getstate__()


@cython.final
@cython.internal
cdef class SavedPixels:
    """Terrain on its way to a copy, where it stays shared, or to a pickle, where it is bytes."""

    cdef native.Terrain pixels

    def __deepcopy__(self, memo):
        return self

    def __reduce__(self):
        return bytes, (<bytes>self.pixels.save(),)


def restore_terrain(cls, version, state):
    saved, = read_state("Terrain", version, state, 1)
    cdef Terrain terrain
    try:
        terrain = blank_instance(Terrain, cls)
    except TypeError as error:
        raise damaged("Terrain", error) from None
    if type(saved) is SavedPixels:
        terrain.pixels.assign((<SavedPixels>saved).pixels)
    elif type(saved) is bytes:
        terrain.pixels.load(string_view(<const char*>saved, len(saved)))
    else:
        raise damaged("Terrain", "its pixels must be bytes")
    return terrain


def fill_grid(Terrain terrain not None, tiles, cells, origin, cell_size):
    """Fill terrain from a grid of cells, each 0, or k for the ``(mask, offset)`` tiles[k - 1]."""
    import numpy
    cdef vector[native.MaskAt] placed
    read_placed(tiles, "tiles", &placed)
    cdef Point corner = as_offset(origin, "origin"), cell = as_offset(cell_size, "cell_size")
    memory = contiguous(numpy.array(cells, numpy.uint32, order="C"))
    if memory.view.ndim != 2:
        raise wrong_type("cells", "a two-dimensional array", cells)
    cdef Point size = Point(memory.view.shape[1], memory.view.shape[0])
    terrain.pixels.fill_grid(placed, <uint32_t*>memory.view.buf, size, corner, cell)
