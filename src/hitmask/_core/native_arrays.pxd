# The core's array calls as Cython sees them. The headers under native/world/ explain each name.

from libcpp cimport bool
from libcpp.memory cimport shared_ptr
from libcpp.vector cimport vector
from native cimport Batch, ObstacleSource, Owner, PairArray, Vec, translate
from native_movers cimport Material, Motion


cdef extern from "world/frozen_scene.hpp" namespace "hitmask" nogil:
    cppclass FrozenScene:
        FrozenScene(const ObstacleSource&, size_t queries) except +translate
        const vector[Owner]& owners()

    cppclass ScenePtr:
        const FrozenScene& operator*()
        void reset(FrozenScene*) except +translate


cdef extern from "world/hits.hpp" namespace "hitmask" nogil:
    enum class HitColumn:
        kHit, kFraction, kDistance, kPosition, kPoint, kNormal, kStartedInside, kOther

    cppclass Hits:
        void write(HitColumn, void* out) except +translate

    cppclass HitsPtr:
        const Hits* get()

    HitsPtr cast_rays(ScenePtr, PairArray starts, PairArray ends, size_t count) except +translate
    HitsPtr sweep_batch(ScenePtr, shared_ptr[Batch], PairArray deltas) except +translate


cdef extern from "world/batch_bounce.hpp" namespace "hitmask" nogil:
    void bounce_batch(
        const FrozenScene&, const Batch&, PairArray, Motion, Material, Vec* ends, Vec* velocities
    ) except +translate


cdef extern from "world/contacts.hpp" namespace "hitmask" nogil:
    enum class ContactColumn:
        kIndex, kOther, kPoint, kNormal, kArea

    cppclass Contacts:
        Contacts(shared_ptr[Batch], shared_ptr[Batch] others) except +translate
        Contacts(shared_ptr[Batch], ScenePtr) except +translate
        size_t size()
        void write(ContactColumn, void* out) except +translate
