# cython: language_level=3, binding=False, auto_pickle=False, annotation_typing=False
# cython: embedsignature=True, embedsignature.format=clinic, autotestdict=False
"""The native types. This layer checks arguments and wraps results; native/ holds the algorithms.

One rule keeps it safe. Converting an argument, or allocating an object that the garbage collector
tracks, can run any Python code. So a call converts all its arguments first, then asks the core,
and takes a reference to every object in the answer before it allocates anything.
"""

cimport cython
cimport native
cimport native_arrays
cimport native_movers as movers
cimport native_routes as routes
from cpython.buffer cimport (
    PyBUF_C_CONTIGUOUS, PyBUF_STRIDES, PyBuffer_Release, PyObject_CheckBuffer, PyObject_GetBuffer
)
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.float cimport PyFloat_AS_DOUBLE, PyFloat_AsDouble
from cpython.number cimport PyNumber_Check
from cpython.object cimport PyTypeObject
from cpython.sequence cimport PySequence_Check
from cython.operator cimport dereference as deref
from libc.math cimport fabs, floor, isfinite
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libcpp.memory cimport shared_ptr, unique_ptr
from libcpp.optional cimport optional
from libcpp.string_view cimport string_view
from libcpp.utility cimport move
from libcpp.vector cimport vector
from native cimport Box, Coord, Point, Vec
from native_arrays cimport ContactColumn, HitColumn, PairArray, Reach

cdef object math, Change, FormatError, LimitError, Rect, environ, getsignal, default_int_handler
cdef object Mapping, Set, islice
import math
from _signal import default_int_handler, getsignal
from collections.abc import Mapping, Set
from itertools import islice
from os import environ

from hitmask._base.errors import FormatError, LimitError
from hitmask._base.rect import Change, Rect

include "arguments.pxi"
include "values.pxi"
include "checks.pxi"
include "state.pxi"
include "kernels.pxi"
include "threads.pxi"
include "mask.pxi"
include "mask_input.pxi"
include "contact.pxi"
include "hit.pxi"
include "move.pxi"
include "body.pxi"
include "sprite.pxi"
include "sprite_access.pxi"
include "sprite_state.pxi"
include "terrain.pxi"
include "membership.pxi"
include "world.pxi"
include "world_state.pxi"
include "choosing.pxi"
include "movers.pxi"
include "scene.pxi"
include "hits.pxi"
include "contacts.pxi"
include "batch.pxi"
include "navigator.pxi"
include "pygame/surface.pxi"
include "pygame/collide.pxi"
include "pygame/draw.pxi"
include "pygame/pictures.pxi"
include "pygame/actor.pxi"
include "arcade/sprites.pxi"
include "arcade/index.pxi"
include "arcade/lists.pxi"

# Messages and pickles name the types as users import them.
(<PyTypeObject*>Mask).tp_name = "hitmask.Mask"
(<PyTypeObject*>Contact).tp_name = "hitmask.Contact"
(<PyTypeObject*>Hit).tp_name = "hitmask.Hit"
(<PyTypeObject*>Move).tp_name = "hitmask.Move"
(<PyTypeObject*>Sprite).tp_name = "hitmask.Sprite"
(<PyTypeObject*>Terrain).tp_name = "hitmask.Terrain"
(<PyTypeObject*>World).tp_name = "hitmask.World"
(<PyTypeObject*>Navigator).tp_name = "hitmask.Navigator"
(<PyTypeObject*>Batch).tp_name = "hitmask.Batch"
(<PyTypeObject*>Hits).tp_name = "hitmask.Hits"
(<PyTypeObject*>Contacts).tp_name = "hitmask.Contacts"

native.connect(LimitError, FormatError, getsignal, default_int_handler)
native.empty_mask()  # made now, so that making a blank sprite or mask cannot fail
use_kernel(environ.get("HITMASK_KERNEL") or kernels[0])
if environ.get("HITMASK_THREADS"):
    limit_threads(environ["HITMASK_THREADS"].strip())
