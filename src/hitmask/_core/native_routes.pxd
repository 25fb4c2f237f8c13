# The core's navigator as Cython sees it. native/routes/navigator.hpp explains each name.

from libcpp.optional cimport optional
from libcpp.vector cimport vector
from native cimport Box, Layer, MaskPtr, Point, Sprite, Vec, translate
from native_arrays cimport PairArray


cdef extern from "routes/navigator.hpp" namespace "hitmask" nogil:
    cppclass Navigator:
        Navigator(const Sprite& body, Box, const vector[Layer*]&, void* owner) except +translate
        MaskPtr free() except +translate
        optional[Point] nearest(Vec) except +translate
        vector[Point] route(Vec start, Vec goal) except +translate
        void directions(PairArray, size_t count, Vec goal, Vec* out) except +translate
