// The buffers of pygame's masks, held for as long as their words are read.
#pragma once

#include <Python.h>

#include <deque>

namespace hitmask::bridge {

class HeldBuffers {
  public:
    HeldBuffers() = default;
    HeldBuffers(const HeldBuffers&) = delete;
    HeldBuffers& operator=(const HeldBuffers&) = delete;
    ~HeldBuffers() {
        for (Py_buffer& view : views_) PyBuffer_Release(&view);
    }

    // A blank view to fill. It stays where it is, and is released with this object.
    Py_buffer* add() { return &views_.emplace_back(); }

  private:
    std::deque<Py_buffer> views_;
};

}  // namespace hitmask::bridge
