// How a mask is laid on the screen: flipped, then scaled, then turned about its pivot.
#pragma once

#include "base/geometry.hpp"

namespace hitmask {

enum class Snap { kFloor, kTrunc, kRound };
enum class Cover { kCenter, kAny };
enum class PivotKind { kNone, kNamed, kPoint };

inline Coord snap_coord(double value, Snap snap) {
    if (snap == Snap::kFloor) return floor_coord(value);
    const auto whole = static_cast<Coord>(value);
    if (snap == Snap::kTrunc) return whole;
    const double rest = value - static_cast<double>(whole);  // exact, unlike value + 0.5
    return whole + (rest >= 0.5) - (rest <= -0.5);
}

inline Point snap_point(Vec point, Snap snap) {
    return {snap_coord(point.x, snap), snap_coord(point.y, snap)};
}

struct Pose {
    double angle = 0;  // degrees, counter-clockwise on screen
    Vec scale{1, 1};
    bool flip_x = false, flip_y = false;
    PivotKind pivot_kind = PivotKind::kNone;
    Vec pivot;  // in pixels for PivotKind::kPoint, and otherwise in shares of the frame's size
    Cover cover = Cover::kCenter;

    // In the pixels of a frame, before any flip.
    Vec pivot_in(Point size) const {
        if (pivot_kind == PivotKind::kPoint) return pivot;
        return {pivot.x * static_cast<double>(size.x), pivot.y * static_cast<double>(size.y)};
    }

    bool operator==(const Pose& other) const {
        return angle == other.angle && scale == other.scale && flip_x == other.flip_x &&
               flip_y == other.flip_y && pivot_kind == other.pivot_kind && pivot == other.pivot &&
               cover == other.cover;
    }
};

constexpr double kRadiansPerDegree = 3.14159265358979323846 / 180;

// (cos, sin) of an angle in degrees. The same bits on every platform, and exact at right angles.
// It is our own series, as C libraries differ, and is built with no fused multiply-add.
Vec cos_sin(double degrees);
// The same for many, side by side.
void cos_sin(const double* degrees, std::size_t count, Vec* out);

// A pose of a frame in real numbers. "Local" is in mask pixels, and "screen" is measured from the
// sprite's snapped position.
struct Affine {
    Affine(const Pose& pose, Coord width, Coord height)
        : Affine(pose, width, height, cos_sin(pose.angle)) {}
    // With the cosine and sine of its angle at hand.
    Affine(const Pose& pose, Coord width, Coord height, Vec cos_and_sin);

    Vec to_screen(Vec local) const {
        const Vec arm{(local.x - pivot.x) * stretch.x, (local.y - pivot.y) * stretch.y};
        return landing + Vec{arm.x * turn.x + arm.y * turn.y, arm.y * turn.x - arm.x * turn.y};
    }
    Vec to_local(Vec screen) const {
        const Vec arm = screen - landing;
        return pivot + Vec{(arm.x * turn.x - arm.y * turn.y) / stretch.x,
                           (arm.x * turn.y + arm.y * turn.x) / stretch.y};
    }

    // How far screen x, and screen y, move for one mask pixel right and one down.
    Vec x_slope() const { return {stretch.x * turn.x, stretch.y * turn.y}; }
    Vec y_slope() const { return {-stretch.x * turn.y, stretch.y * turn.x}; }
    // Half the size on screen of the box around a local box, from half of that one's.
    Vec radius_of(Vec half) const {
        const Vec dx = x_slope(), dy = y_slope();
        return {std::abs(dx.x) * half.x + std::abs(dx.y) * half.y,
                std::abs(dy.x) * half.x + std::abs(dy.y) * half.y};
    }

    // Whether mask pixels stay as they are, or are at most rearranged.
    bool upright() const {
        return (stretch.x == 1) & (stretch.y == 1) & (turn.x == 1) & (turn.y == 0);
    }
    bool rearranges() const {
        return turn.x * turn.y == 0 && std::abs(stretch.x) == 1 && std::abs(stretch.y) == 1;
    }

    Vec pivot;    // local
    Vec landing;  // where the pivot lies on screen
    Vec stretch;  // the scale, negative where flipped
    Vec turn;     // (cos, sin)
};

// Smaller scales all look the same: the widest mask shrinks to under a millionth of a pixel.
constexpr double kLeastScale = 0x1p-38;

inline Affine::Affine(const Pose& pose, Coord width, Coord height, Vec cos_and_sin)
    : turn(cos_and_sin) {
    pivot = pose.pivot_in({width, height});
    landing = pivot - to_vec(floor_point(pivot));
    if (pose.pivot_kind != PivotKind::kPoint) {
        // Flipping about the mirrored point lays the frame back where it was.
        if (pose.flip_x) pivot.x = static_cast<double>(width) - pivot.x;
        if (pose.flip_y) pivot.y = static_cast<double>(height) - pivot.y;
    }
    stretch = {std::max(pose.scale.x, kLeastScale) * (pose.flip_x ? -1 : 1),
               std::max(pose.scale.y, kLeastScale) * (pose.flip_y ? -1 : 1)};
}

}  // namespace hitmask
