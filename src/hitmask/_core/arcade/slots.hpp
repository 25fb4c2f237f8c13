// Reads an arcade sprite straight from its __slots__, which is several times as quick as getattr.
// No Python code runs here.
#pragma once

#include <Python.h>
#include <structmember.h>

#include "arcade/quad.hpp"
#include "base/span.hpp"
#include "bridge.hpp"

namespace hitmask::bridge {

// The addresses of a list's items. Valid until Python code runs.
inline Span<const void* const> items_of(PyObject* list) {
    return {reinterpret_cast<const void* const*>(PySequence_Fast_ITEMS(list)),
            static_cast<std::size_t>(PyList_GET_SIZE(list))};
}

inline const MaskPtr& mask_of(const Sprite& sprite) { return sprite.mask(); }

class SpriteSlots {
  public:
    // Takes the names of the position, width, height and angle. Unless all four are slots of the
    // type, `read` always declines. The type is borrowed.
    void find(PyObject* sprite_type, PyObject* names) {
        if (!PyType_Check(sprite_type)) return;
        auto* const type = reinterpret_cast<PyTypeObject*>(sprite_type);
        if (!type->tp_dict) return;  // as for a built-in type, from Python 3.12 on
        assert(PyTuple_GET_SIZE(names) == kFields);
        for (int field = 0; field < kFields; ++field) {
            PyObject* const found = PyDict_GetItem(type->tp_dict, PyTuple_GET_ITEM(names, field));
            if (!found || Py_TYPE(found) != &PyMemberDescr_Type || PyDescr_TYPE(found) != type)
                return;
            const PyMemberDef* const member =
                reinterpret_cast<PyMemberDescrObject*>(found)->d_member;
            if (member->type != T_OBJECT_EX) return;
            offsets_[field] = member->offset;
        }
        type_ = type;
    }

    // Declines what is no sprite, or holds anything but plain numbers. A subclass that redefines a
    // field leaves its slot empty, and so is declined too.
    bool read(PyObject* sprite, Quad* quad) const {
        return is_sprite(sprite) && read_extent(sprite, quad) &&
               read_number(slot(sprite, kAngle), &quad->angle);
    }

    // The place of the first item from `start` that is declined or may be near a window, or else a
    // place past the end.
    Py_ssize_t skip_far(PyObject* list, Py_ssize_t start, const Box& window) const {
        const Quad area = Quad::of(window);
        const PyTypeObject* checked = nullptr;
        for (; start < PyList_GET_SIZE(list); ++start) {
            PyObject* const sprite = PyList_GET_ITEM(list, start);
            if (Py_TYPE(sprite) != checked && !is_sprite(sprite)) break;
            checked = Py_TYPE(sprite);
            prefetch_after(list, start, checked);
            Quad quad;
            if (!read_extent(sprite, &quad) || !quad.is_far_from(area)) break;
        }
        return start;
    }

  private:
    enum Field { kPosition, kWidth, kHeight, kAngle, kFields };

    static constexpr int kBody = sizeof(PyObject);  // where a number or a tuple's length starts
    static constexpr Py_ssize_t kLead = 8;          // sprites between the stages of prefetching

    bool is_sprite(PyObject* value) const { return type_ && PyObject_TypeCheck(value, type_); }

    PyObject* slot(PyObject* sprite, Field field) const {
        return *reinterpret_cast<PyObject**>(reinterpret_cast<char*>(sprite) + offsets_[field]);
    }

    // A number lies up to three pointers from the list. Each is fetched a stage before it is read.
    // `checked` is a type of sprite.
    void prefetch_after(PyObject* list, Py_ssize_t place, const PyTypeObject* checked) const {
        if (place + 3 * kLead >= PyList_GET_SIZE(list)) return;
        prefetch(PyList_GET_ITEM(list, place + 3 * kLead), 0);
        prefetch(PyList_GET_ITEM(list, place + 3 * kLead), static_cast<int>(offsets_[kWidth]));
        PyObject* const later = PyList_GET_ITEM(list, place + 2 * kLead);
        PyObject* const soon = PyList_GET_ITEM(list, place + kLead);
        if (Py_TYPE(later) != checked || Py_TYPE(soon) != checked) return;
        for (const Field field : {kPosition, kWidth, kHeight}) prefetch(slot(later, field), kBody);
        PyObject* const pair = slot(soon, kPosition);
        if (!pair || !PyTuple_Check(pair) || PyTuple_GET_SIZE(pair) != 2) return;
        prefetch(PyTuple_GET_ITEM(pair, 0), kBody);
        prefetch(PyTuple_GET_ITEM(pair, 1), kBody);
    }

    bool read_extent(PyObject* sprite, Quad* quad) const {
        PyObject* const pair = slot(sprite, kPosition);
        return pair && PyTuple_Check(pair) && PyTuple_GET_SIZE(pair) == 2 &&
               read_number(PyTuple_GET_ITEM(pair, 0), &quad->center.x) &&
               read_number(PyTuple_GET_ITEM(pair, 1), &quad->center.y) &&
               read_number(slot(sprite, kWidth), &quad->size.x) &&
               read_number(slot(sprite, kHeight), &quad->size.y);
    }

    static bool read_number(PyObject* value, double* number) {
        if (!value) return false;
        long whole;
        if (!PyFloat_CheckExact(value) && is_small_int(value, &whole)) {
            *number = static_cast<double>(whole);
            return true;
        }
        if (!PyFloat_Check(value)) return false;  // NumPy's float64 passes
        *number = PyFloat_AS_DOUBLE(value);
        return true;
    }

    PyTypeObject* type_ = nullptr;
    Py_ssize_t offsets_[kFields] = {};
};

}  // namespace hitmask::bridge
