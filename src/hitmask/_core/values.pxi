# The core's values as Python's.

cdef object new_tuple = tuple.__new__  # makes a named tuple with no Python frame


cdef inline tuple from_point(Point point):
    return point.x, point.y


cdef inline tuple from_vec(Vec vec):
    return vec.x + 0.0, vec.y + 0.0  # the sum is never a negative zero


cdef object from_optional(optional[Point] point):
    return from_point(deref(point)) if point.has_value() else None


cdef object from_box(Box box):
    return new_tuple(Rect, (box.left, box.top, box.width(), box.height()))


cdef object from_bounds(Box box):
    return None if box.empty() else from_box(box)


cdef object from_pivot(const native.Pose& pose):
    if pose.pivot_kind == native.PivotKind.kPoint:
        return from_vec(pose.pivot)
    if pose.pivot_kind == native.PivotKind.kNone:
        return None
    return PIVOTS[<int>(2 * pose.pivot.x + 6 * pose.pivot.y)]


cdef list from_points(const vector[Point]& points):
    return [from_point(points[i]) for i in range(points.size())]


cdef Mask from_pixels(const native.MaskPtr& pixels):
    cdef Mask mask = Mask.__new__(Mask)
    mask.pixels = pixels
    return mask


cdef Mask from_bitmap(native.Bitmap& bitmap):
    """Takes the bitmap's memory."""
    return from_pixels(native.make_mask(move(bitmap)))


cdef tuple from_placed(const native.MaskAt& placed):
    return from_pixels(placed.mask), from_point(placed.position)


cdef list from_parts(const vector[native.MaskAt]& parts):
    return [from_placed(parts[i]) for i in range(parts.size())]
