// A borrowed array, as C++20's std::span.
#pragma once

#include <cassert>
#include <cstddef>
#include <type_traits>
#include <vector>

namespace hitmask {

template <class Value>
class Span {
  public:
    Span() = default;
    Span(Value* data, std::size_t size) : data_(data), size_(size) {}
    Span(const std::vector<std::remove_const_t<Value>>& all) : Span(all.data(), all.size()) {}
    template <class Other>
    Span(const Span<Other>& other) : Span(other.data(), other.size()) {}

    Value* data() const { return data_; }
    std::size_t size() const { return size_; }
    Value* begin() const { return data_; }
    Value* end() const { return data_ + size_; }
    Value& operator[](std::size_t index) const {
        assert(index < size_);
        return data_[index];
    }

  private:
    Value* data_ = nullptr;
    std::size_t size_ = 0;
};

}  // namespace hitmask
