// What Cython cannot say itself, such as which C++ exception is which of Python's.
#pragma once

#include <Python.h>

#include <csignal>
#include <new>
#include <optional>

#include "base/interrupt.hpp"
#include "base/limits.hpp"
#include "narrow_phase/contact.hpp"

namespace hitmask::bridge {

// Borrowed from the module, which lives as long as the interpreter.
inline PyObject *limit_error, *format_error, *get_signal, *default_int_handler;

// Sets the Python exception for the C++ one that is being handled.
inline void translate() {
    try {
        throw;
    } catch (const LimitError& error) {
        PyErr_SetString(limit_error, error.what());
    } catch (const FormatError& error) {
        PyErr_SetString(format_error, error.what());
    } catch (const std::invalid_argument& error) {
        PyErr_SetString(PyExc_ValueError, error.what());
    } catch (const std::bad_alloc&) {
        PyErr_NoMemory();
    } catch (const Interrupted&) {
        PyErr_SetNone(PyExc_KeyboardInterrupt);
    } catch (const std::exception& error) {
        PyErr_SetString(PyExc_SystemError, error.what());
    }
}

// Whether Ctrl-C is pending. A user's own handler could change what the loop is reading, so then
// the signal is left pending until the call ends.
inline bool keyboard_interrupt() {
    assert(!worker_cancelled);
    const PyGILState_STATE state = PyGILState_Ensure();
    bool stop = false;
    if (PyOS_InterruptOccurred()) {
        PyObject* const handler = PyObject_CallFunction(get_signal, "i", SIGINT);
        stop = handler == default_int_handler;
        Py_XDECREF(handler);
        PyErr_Clear();
        if (!stop) PyErr_SetInterrupt();
    }
    PyGILState_Release(state);
    return stop;
}

inline void connect(PyObject* limit, PyObject* format, PyObject* getter, PyObject* handler) {
    limit_error = limit;
    format_error = format;
    get_signal = getter;
    default_int_handler = handler;
    interrupt_requested = keyboard_interrupt;
    prepare_to_throw();
}

// Keeps the garbage collector, and so any finalizer, from running between start() and the end of
// the Cython function that declares it. A constructor could not start it: Cython drops unused
// variables.
class CollectorPause {
  public:
    CollectorPause() = default;
    CollectorPause(const CollectorPause&) = delete;
    CollectorPause& operator=(const CollectorPause&) = delete;
    ~CollectorPause() {
        if (was_enabled_) PyGC_Enable();
    }

    void start() { was_enabled_ |= PyGC_Disable(); }

  private:
    bool was_enabled_ = false;
};

// Reads an int that is within 2^30 of zero with no call, as Python keeps those in one digit.
inline bool is_small_int(PyObject* value, long* number) {
    static_assert(PyLong_SHIFT <= 30);
    if (!PyLong_CheckExact(value)) return false;
    const auto* whole = reinterpret_cast<PyLongObject*>(value);
#if PY_VERSION_HEX >= 0x030C0000
    if (!PyUnstable_Long_IsCompact(whole)) return false;
    *number = static_cast<long>(PyUnstable_Long_CompactValue(whole));
#else
    if (std::abs(Py_SIZE(value)) > 1) return false;
    *number = static_cast<long>(Py_SIZE(value)) * static_cast<long>(whole->ob_digit[0]);
#endif
    return true;
}

inline bool is_small_pair(PyObject* value, Point* pair) {
    long x, y;
    const bool found = PyTuple_CheckExact(value) && PyTuple_GET_SIZE(value) == 2 &&
                       is_small_int(PyTuple_GET_ITEM(value, 0), &x) &&
                       is_small_int(PyTuple_GET_ITEM(value, 1), &y);
    if (found) *pair = {x, y};
    return found;
}

// Cython can only build a value that has a default constructor.
inline void find_contact(std::optional<Contact>& out, const Shape& subject, const Shape& other) {
    out.emplace(subject.snapshot(), other.snapshot());
}

}  // namespace hitmask::bridge
