#include "arcade/quad.hpp"

namespace hitmask {
namespace {

// OpenGL's fill rule gives a sprite the pixels whose centres are on its left or bottom edge. Moving
// it left and down by this part of a pixel does the same, and outweighs the rounding errors below.
constexpr double kFillRuleBias = 0x1p-14;

// arcade's angle as ours, from 0 to 360.
double counter_clockwise(double angle) {
    const double turn = std::abs(angle) < 360 ? -angle : std::fmod(-angle, 360);
    return turn < 0 ? turn + 360 : turn;
}

// The fixed point of the affine map that has this scale and angle, and takes `local` to `world`.
//
// arcade draws at fractional positions. Ours snap to pixels, but a pivot keeps its fraction, so
// with the fixed point as pivot the pose is the same. It solves p = world + M(p - local), whose
// determinant is above 1 for an angle from 90 to 270 degrees, and may be 0 at others.
Vec fixed_point(Vec local, Vec world, Vec scale, double angle) {
    const Vec turn = cos_sin(angle);
    const double a = scale.x * turn.x, b = scale.y * turn.y;
    const double c = -scale.x * turn.y, d = scale.y * turn.x;
    const double u = a * local.x + b * local.y - world.x, v = c * local.x + d * local.y - world.y;
    const double determinant = (a - 1) * (d - 1) - b * c;
    return {(u * (d - 1) - b * v) / determinant, ((a - 1) * v - c * u) / determinant};
}

// The pixel that holds a box's left or top, or the nearest in the world. NaN gives the lowest.
Coord low_edge(double edge) {
    return edge > -kWorldEdge ? floor_coord(std::min(edge, kWorldEdge - 1.0)) : -kWorldEdge;
}

void place(Sprite& sprite, Vec position, Snap snap) {
    check_coordinates("a sprite's position", position);
    sprite.place(position, snap);
}

}  // namespace

Box Quad::box() const {
    Vec half{std::abs(size.x) / 2, std::abs(size.y) / 2};
    if (angle != 0) {
        const Vec turn = std::isfinite(angle) ? cos_sin(angle) : Vec{1, 1};
        const double cos = std::abs(turn.x), sin = std::abs(turn.y);
        half = {half.x * cos + half.y * sin, half.x * sin + half.y * cos};
    }
    // A pixel counts by its centre, which leaves half a pixel for the bias and for rounding.
    return {low_edge(center.x - half.x), low_edge(-center.y - half.y),
            -low_edge(-center.x - half.x), -low_edge(center.y - half.y)};
}

Quad Quad::trimmed(const TextureMasks& masks) const {
    assert(is_valid());
    const Mask& mask = *masks.upright;
    if (!mask.count()) return {center, {}};
    const Box solid = mask.bounds();
    const Vec texels = to_vec({mask.width(), mask.height()});
    const Vec scale{std::abs(size.x) / texels.x, std::abs(size.y) / texels.y};
    const Vec extent = to_vec({solid.width(), solid.height()});
    const Vec off_center = to_vec(solid.corner()) + (extent - texels) * 0.5;
    const Vec arm{off_center.x * scale.x, -off_center.y * scale.y}, turn = cos_sin(angle);
    return {center + Vec{arm.x * turn.x + arm.y * turn.y, arm.y * turn.x - arm.x * turn.y},
            {extent.x * scale.x, extent.y * scale.y},
            angle};
}

void Quad::pose(Sprite& sprite, const TextureMasks& masks) const {
    assert(is_valid());
    if (size.x == 0 || size.y == 0 || !masks.upright->count())
        return sprite.set_mask_and_pose(empty_mask(), {});

    const Vec texels = to_vec({masks.upright->width(), masks.upright->height()});
    const Vec middle = texels * 0.5, world{center.x - kFillRuleBias, kFillRuleBias - center.y};
    Pose posed;
    posed.angle = counter_clockwise(angle);
    posed.scale = {std::abs(size.x) / texels.x, std::abs(size.y) / texels.y};
    if (posed == Pose{}) {
        sprite.set_mask_and_pose(masks.upright, posed);
        return place(sprite, world - middle, Snap::kRound);
    }

    // `fixed_point` needs 90 to 270 degrees. At other angles, turn both mask and angle by 180.
    const bool half_turn = posed.angle < 90 || posed.angle > 270;
    if (half_turn) posed.angle += 180;
    const Vec whole = to_vec(floor_point(world));
    posed.pivot_kind = PivotKind::kPoint;
    posed.pivot = fixed_point(middle, world - whole, posed.scale, posed.angle);
    if (!in_limits(posed.pivot)) {  // only a huge scale overflows, and this names the cause
        check_size("the footprint", std::abs(size.x), std::abs(size.y));
        check_coordinates("the pivot", posed.pivot);
    }
    sprite.set_mask_and_pose(half_turn ? masks.half_turned : masks.upright, posed);
    place(sprite, whole + to_vec(floor_point(posed.pivot)), Snap::kFloor);
}

}  // namespace hitmask
