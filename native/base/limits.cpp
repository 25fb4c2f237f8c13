#include "base/limits.hpp"

#include <cstdio>

namespace hitmask {
namespace {

template <class... Values>
[[noreturn]] void refuse(const char* format, Values... values) {
    char message[256];
    std::snprintf(message, sizeof message, format, values...);
    throw LimitError(message);
}

}  // namespace

void check_size(const char* what, double width, double height) {
    if (width <= kMaxSide && height <= kMaxSide && width * height <= kMaxPixels) return;
    refuse("%s would be %.12g by %.12g pixels; the limit is 65,536 a side and 2**30 in all", what,
           width, height);
}

void check_coordinates(const char* what, Vec point) {
    if (in_limits(point)) return;
    refuse("%s would be (%.12g, %.12g); coordinates must be within 2**30 of zero", what, point.x,
           point.y);
}

void check_result_count(const char* what, std::size_t count) {
    if (count > kMaxResults) refuse("more than 50 million %s, the limit of one result", what);
}

}  // namespace hitmask
