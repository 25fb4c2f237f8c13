#include "shape/pose.hpp"

#include "kernels/word.hpp"

namespace hitmask {
namespace {

// Taylor series, good to the last place or so within 45 degrees of zero. Estrin's scheme pairs
// the terms, so that the CPU can work on several at once.
Vec cos_sin_near_zero(double x) {
    const double x2 = x * x, x4 = x2 * x2, x8 = x4 * x4;
    const double cos_tail =
        ((-1.0 / 2 + x2 * (1.0 / 24)) + x4 * (-1.0 / 720 + x2 * (1.0 / 40320))) +
        x8 * ((-1.0 / 3628800 + x2 * (1.0 / 479001600)) +
              x4 * (-1.0 / 87178291200 + x2 * (1.0 / 20922789888000)));
    const double sin_tail =
        ((-1.0 / 6 + x2 * (1.0 / 120)) + x4 * (-1.0 / 5040 + x2 * (1.0 / 362880))) +
        x8 * ((-1.0 / 39916800 + x2 * (1.0 / 6227020800)) + x4 * (-1.0 / 1307674368000));
    return {1 + x2 * cos_tail, x + x * x2 * sin_tail};
}

constexpr double kModest = 1e9;  // degrees. Reducing more is exact, but slow.

// It has no branch, and whole numbers of 32 bits, so that a loop over it can use vectors.
Vec cos_sin_of_modest(double degrees) {
    const double shifted = degrees * (1.0 / 90) + 0.5;
    const auto whole = static_cast<double>(static_cast<std::int32_t>(shifted));
    const double quarters = whole + (shifted < whole ? -1.0 : 0.0);
    const Vec near = cos_sin_near_zero((degrees - 90 * quarters) * kRadiansPerDegree);
    const auto turns = static_cast<std::int32_t>(quarters);
    // The cosine and sine of those quarters are each 0, 1 or -1, so this is exact.
    const double cos = (1 - (turns & 2)) & ((turns & 1) - 1),
                 sin = (1 - (turns & 2)) & -(turns & 1);
    return {near.x * cos - near.y * sin, near.y * cos + near.x * sin};
}

}  // namespace

Vec cos_sin(double degrees) {
    if (degrees == 0) return {1, 0};
    return cos_sin_of_modest(std::abs(degrees) > kModest ? std::fmod(degrees, 360) : degrees);
}

HITMASK_FLATTEN void cos_sin(const double* degrees, std::size_t count, Vec* out) {
    if (std::all_of(degrees, degrees + count,
                    [](double each) { return std::abs(each) <= kModest; })) {
        for (std::size_t i = 0; i < count; ++i) out[i] = cos_sin_of_modest(degrees[i]);
    } else {
        for (std::size_t i = 0; i < count; ++i) out[i] = cos_sin(degrees[i]);
    }
}

}  // namespace hitmask
