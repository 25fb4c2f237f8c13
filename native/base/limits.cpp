#include "base/limits.hpp"

#include <cstdio>

#include "kernels/word.hpp"

namespace hitmask {
namespace {

std::string number(double value) {
    char text[32];
    std::snprintf(text, sizeof text, "%.12g", value);
    return text;
}

}  // namespace

std::string limit_text(std::uint64_t limit) {
    constexpr std::uint64_t kMillion = 1'000'000;
    if (limit >= kMillion && limit % kMillion == 0)
        return limit_text(limit / kMillion) + " million";
    if (limit >= kMillion && !(limit & (limit - 1)))
        return "2**" + std::to_string(last_pixel(limit));
    std::string digits = std::to_string(limit);
    for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
    return digits;
}

void check_size(const char* what, double width, double height) {
    if (width <= kMaxSide && height <= kMaxSide && width * height <= kMaxPixels) return;
    throw LimitError(what + (" would be " + number(width)) + " by " + number(height) +
                     " pixels; the limit is " + limit_text(kMaxSide) + " a side and " +
                     limit_text(kMaxPixels) + " in all");
}

void check_coordinates(const char* what, Vec point) {
    if (in_limits(point)) return;
    throw LimitError(what + (" would be (" + number(point.x)) + ", " + number(point.y) +
                     "); coordinates must be within " + limit_text(kMaxCoordinate) + " of zero");
}

void check_result_count(const char* what, std::size_t count) {
    if (count <= kMaxResults) return;
    throw LimitError("more than " + limit_text(kMaxResults) + " " + what +
                     ", the limit of one result");
}

}  // namespace hitmask
