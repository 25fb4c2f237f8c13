#include "shape/pose.hpp"

namespace hitmask {
namespace {

// Smaller scales all look the same: the widest mask shrinks to under a millionth of a pixel.
constexpr double kLeastScale = 0x1p-38;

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

Affine::Affine(const Pose& pose, Coord width, Coord height) : turn(cos_sin(pose.angle)) {
    const Vec size = to_vec({width, height});
    if (pose.pivot_kind == PivotKind::kNone) {
        // Flipping about the far edge lays the frame back where it was.
        pivot = {pose.flip_x ? size.x : 0, pose.flip_y ? size.y : 0};
    } else {
        pivot = pose.pivot_kind == PivotKind::kCenter ? size * 0.5 : pose.pivot;
        landing = pivot - to_vec(floor_point(pivot));
    }
    stretch = {std::max(pose.scale.x, kLeastScale) * (pose.flip_x ? -1 : 1),
               std::max(pose.scale.y, kLeastScale) * (pose.flip_y ? -1 : 1)};
}

}  // namespace hitmask
