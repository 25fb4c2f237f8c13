# The core's movers as Cython sees them. The headers under native/movers/ explain each name.

from libcpp cimport bool
from libcpp.optional cimport optional
from libcpp.vector cimport vector
from native cimport (
    Coord, Gait, Hit, Layer, Obstacle, ObstacleSource, Owner, Selection, Sprite, Vec, translate
)


cdef extern from "movers/trip.hpp" namespace "hitmask" nogil:
    struct Motion:
        Vec velocity
        double dt
        Vec gravity

    cppclass Scene:
        const ObstacleSource* solid

    cppclass Move:
        Vec position, velocity
        vector[Hit] hits
        optional[Hit] floor, wall, ceiling
        vector[Owner] sensed
        bool stuck


cdef extern from "movers/move.hpp" namespace "hitmask" nogil:
    struct MoveOptions:
        bool slide
        Coord step, stick

    Move move(Sprite&, Vec delta, MoveOptions, const ObstacleSource&) except +translate


cdef extern from "movers/walk.hpp" namespace "hitmask" nogil:
    Move walk(Sprite&, Motion, Gait, Coord nudge, const Scene&) except +translate


cdef extern from "movers/glide.hpp" namespace "hitmask" nogil:
    Move glide(Sprite&, Motion, double turn, Coord nudge, const Scene&) except +translate


cdef extern from "movers/bounce.hpp" namespace "hitmask" nogil:
    struct Material:
        double restitution, friction

    Move bounce(Sprite&, Motion, Material, const Scene&) except +translate


cdef extern from "movers/carry.hpp" namespace "hitmask" nogil:
    vector[Owner] carry(
        const Obstacle&, Vec delta, double turn, const ObstacleSource& riders, const ObstacleSource&
    ) except +translate


cdef extern from "world/selection.hpp" namespace "hitmask" nogil:
    cppclass MoverLayers:
        Selection solid, pushed, sensed
        Scene scene() except +translate


cdef extern from "world/spread.hpp" namespace "hitmask" nogil:
    void spread(const Layer&, const ObstacleSource& solid) except +translate
