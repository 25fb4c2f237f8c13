#include "narrow_phase/normal.hpp"

#include "narrow_phase/separation.hpp"

namespace hitmask {
namespace {

constexpr Coord kNormalRadius = 4;  // how far from the subject it looks at the other region

// Calls visit(offset) for a disc of offsets. The extra `radius` rounds it off.
template <class Visit>
void each_offset(Coord radius, Visit visit) {
    for (Coord y = -radius; y <= radius; ++y) {
        for (Coord x = -radius; x <= radius; ++x) {
            if (x * x + y * y <= radius * radius + radius) visit(Point{x, y});
        }
    }
}

// Minus the gradient of the shared area, by weighted finite differences. Zero where the subject is
// buried.
Point overlap_gradient(const Shape& subject, const Region& other, const Box& shared) {
    // Only what is near the shared pixels counts. The window must stay within a mask's limit.
    Box window = shared.grown(kNormalRadius);
    window.right = std::min(window.right, window.left + kMaxSide);
    window.bottom = std::min(window.bottom, window.top + kMaxSide);
    const Mask own(subject.render(window)), theirs(other.render(window));
    Point away;
    each_offset(kNormalRadius, [&](Point shift) {
        // Nearer shifts weigh more, which smooths over the stairs of a slope.
        const Coord weight =
            kNormalRadius * (kNormalRadius + 1) + 1 - shift.x * shift.x - shift.y * shift.y;
        const Coord area = weight * theirs.overlap_area(own, shift);
        away = away - Point{shift.x * area, shift.y * area};
    });
    return away;
}

}  // namespace

Vec overlap_normal(const Shape& subject, const Region& other, const Box& shared,
                   const Region& solids) {
    Point away = overlap_gradient(subject, other, shared);
    if (away == Point{}) away = separation(subject.rasterized_piece(), solids).value();
    return to_vec(away).unit();
}

}  // namespace hitmask
