// Makes the errors of a constructor name its class. For a missing or unknown argument, Cython says
// "__cinit__() takes ..." before any code of ours runs. So the type's slots are wrapped, which
// costs a call that succeeds one more indirect call.
#pragma once

#include <Python.h>

#include <cstring>
#include <string_view>
#include <utility>

namespace hitmask::bridge {

// If the pending error is of that kind, replaces it with one that names the class.
inline void rename_error(const PyTypeObject* type) {
    if (PyErr_Occurred() != PyExc_TypeError) return;
    PyObject *kind, *error, *traceback;
    PyErr_Fetch(&kind, &error, &traceback);
    PyObject* const message = PyObject_Str(error);
    const char* const text = message ? PyUnicode_AsUTF8(message) : nullptr;
    const char* const rest = text ? std::strchr(text, '(') : nullptr;
    const std::string_view method(text, rest ? rest - text : 0);
    PyErr_Restore(kind, error, traceback);
    if (method == "__init__" || method == "__cinit__") {
        PyErr_Format(PyExc_TypeError, "%s%s", std::strrchr(type->tp_name, '.') + 1, rest);
    }
    Py_XDECREF(message);
}

// A slot's function has no room for state, so each class has its own copy of these.
template <int Copy>
struct NamedConstructor {
    static inline PyTypeObject* type;
    static inline newfunc plain_new;
    static inline initproc plain_init;
    static inline vectorcallfunc plain_call;

    static PyObject* checked(PyObject* made) {
        if (!made) rename_error(type);
        return made;
    }
    static PyObject* make(PyTypeObject* subtype, PyObject* args, PyObject* keywords) {
        return checked(plain_new(subtype, args, keywords));
    }
    static PyObject* call(PyObject* subtype, PyObject* const* args, size_t count, PyObject* names) {
        return checked(plain_call(subtype, args, count, names));
    }
    static int init(PyObject* self, PyObject* args, PyObject* keywords) {
        const int status = plain_init(self, args, keywords);
        if (status < 0) rename_error(type);
        return status;
    }
};

template <int Copy>
void wrap_constructor(PyTypeObject* type) {
    using Named = NamedConstructor<Copy>;
    Named::type = type;
    if (type->tp_vectorcall) Named::plain_call = std::exchange(type->tp_vectorcall, Named::call);
    // A class takes its arguments in `__init__` if it has one, and otherwise in `__cinit__`.
    PyObject* const method = PyDict_GetItemString(type->tp_dict, "__init__");
    if (method && Py_IS_TYPE(method, &PyWrapperDescr_Type)) {
        Named::plain_init = std::exchange(type->tp_init, Named::init);
        // Subclasses and `super().__init__` find the function here.
        reinterpret_cast<PyWrapperDescrObject*>(method)->d_wrapped =
            reinterpret_cast<void*>(Named::init);
    } else {
        Named::plain_new = std::exchange(type->tp_new, Named::make);
    }
}

// Call it once, before the classes have subclasses.
template <class... Rest>
void name_constructors(PyTypeObject* first, Rest... rest) {
    wrap_constructor<sizeof...(rest)>(first);
    if constexpr (sizeof...(rest) > 0) name_constructors(rest...);
}

}  // namespace hitmask::bridge
