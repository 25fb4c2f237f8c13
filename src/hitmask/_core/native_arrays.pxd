# The core's array calls as Cython sees them. The headers under native/batch/ explain each name.

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libcpp cimport bool
from libcpp.memory cimport shared_ptr
from libcpp.vector cimport vector
from native cimport MaskPtr, ObstacleSource, Owner, Pose, Snap, Vec, translate
from native_movers cimport Material, Motion


cdef extern from "batch/batch.hpp" namespace "hitmask" nogil:
    struct PairArray:
        const char* name
        const double* values
        bool one_for_all

    struct BatchColumns:
        size_t size
        const double* positions
        const int64_t* index
        const double* angles
        const double* scales
        const uint8_t* flips

    cppclass Column:
        const void* data()
        size_t size()

    cppclass Batch:
        Batch(vector[MaskPtr] masks, const Pose&, Snap, const BatchColumns&) except +translate
        size_t size()
        Snap snap()
        Column positions()
        Column index()
        Column angles()
        Column scales()
        Column flips()
        vector[uint64_t] pairs(const Batch* other) except +translate


cdef extern from "batch/shoves.hpp" namespace "hitmask" nogil:
    void find_shoves(const Batch&, Vec* shoves) except +translate


cdef extern from "batch/frozen_scene.hpp" namespace "hitmask" nogil:
    cppclass Reach:
        @staticmethod
        Reach in_place(const Batch&) except +translate

        @staticmethod
        Reach of_rays(PairArray starts, PairArray ends, size_t count) except +translate

        @staticmethod
        Reach of_sweeps(const Batch&, PairArray deltas, bool has_normals) except +translate

        @staticmethod
        Reach of_movers(const Batch&, PairArray velocities, Motion) except +translate

    cppclass FrozenScene:
        FrozenScene(const ObstacleSource&, const Reach&) except +translate
        FrozenScene(shared_ptr[Batch]) except +translate
        const vector[Owner]& owners()

    cppclass ScenePtr:
        const FrozenScene& operator*()
        void reset(FrozenScene*) except +translate


cdef extern from "batch/hits.hpp" namespace "hitmask" nogil:
    enum class HitColumn:
        kHit, kFraction, kDistance, kPosition, kPoint, kNormal, kStartedInside, kOther

    cppclass Hits:
        void write(HitColumn, void* out) except +translate

    cppclass HitsPtr:
        const Hits* get()

    HitsPtr cast_rays(ScenePtr, PairArray starts, PairArray ends, size_t count) except +translate
    HitsPtr sweep_batch(ScenePtr, shared_ptr[Batch], PairArray deltas) except +translate
    void sweep_fractions(const FrozenScene&, const Batch&, PairArray, double*) except +translate


cdef extern from "batch/moves.hpp" namespace "hitmask" nogil:
    struct FlightEnds:
        Vec* positions
        Vec* velocities

    void bounce_batch(
        const FrozenScene&, const Batch&, PairArray, Motion, Material, FlightEnds
    ) except +translate
    void glide_batch(const FrozenScene&, const Batch&, PairArray, FlightEnds) except +translate


cdef extern from "batch/contacts.hpp" namespace "hitmask" nogil:
    enum class ContactColumn:
        kIndex, kOther, kPoint, kNormal, kArea

    cppclass Contacts:
        Contacts(shared_ptr[Batch], shared_ptr[Batch] others) except +translate
        Contacts(shared_ptr[Batch], ScenePtr) except +translate
        size_t size()
        void write(ContactColumn, void* out) except +translate

    vector[uint32_t] rows_overlapping(const FrozenScene&, const Batch&) except +translate
