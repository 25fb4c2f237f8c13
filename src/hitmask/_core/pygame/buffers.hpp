// The buffers of pygame's masks and surfaces, held for as long as their memory is used.
#pragma once

#include <Python.h>

#include <vector>

namespace hitmask::bridge {

struct HeldBuffer {
    HeldBuffer() = default;
    HeldBuffer(const HeldBuffer&) = delete;
    HeldBuffer& operator=(const HeldBuffer&) = delete;
    ~HeldBuffer() { PyBuffer_Release(&view); }

    Py_buffer view{};
};

class HeldBuffers {
  public:
    HeldBuffers() = default;
    HeldBuffers(const HeldBuffers&) = delete;
    HeldBuffers& operator=(const HeldBuffers&) = delete;
    ~HeldBuffers() {
        for (Py_buffer& view : views_) PyBuffer_Release(&view);
    }

    // Call this first: a view must not move once it is filled.
    void reserve(std::size_t count) { views_.reserve(count); }
    // A blank view to fill, which is released with this object.
    Py_buffer* add() {
        assert(views_.size() < views_.capacity());
        return &views_.emplace_back();
    }

  private:
    std::vector<Py_buffer> views_;
};

}  // namespace hitmask::bridge
