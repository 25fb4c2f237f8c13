#include "shape/pose.hpp"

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

}  // namespace

Vec cos_sin(double degrees) {
    if (degrees == 0) return {1, 0};
    if (std::abs(degrees) > 1e9) degrees = std::fmod(degrees, 360);  // exact, but slow
    const Coord quarters = floor_coord(degrees * (1.0 / 90) + 0.5);
    const double rest = degrees - 90 * static_cast<double>(quarters);
    const Vec near = cos_sin_near_zero(rest * kRadiansPerDegree);
    const double wave[] = {near.x, -near.y, -near.x, near.y};  // the cosine in each quarter
    return {wave[quarters & 3], wave[(quarters + 3) & 3]};
}

}  // namespace hitmask
