// Depth-first branch and bound on pairs of boxes, with no stored hierarchy. It halves the larger
// box, shrinks each half to its solid pixels, and drops the pairs that are already further apart
// than the best pair of pixels.
#include "narrow_phase/distance.hpp"

#include <limits>

#include "base/interrupt.hpp"

namespace hitmask {
namespace {

std::uint64_t gap_squared(const Box& a, const Box& b) {
    const Box between = a & b;  // inside out where they are apart
    return Point{std::max<Coord>(1 - between.width(), 0), std::max<Coord>(1 - between.height(), 0)}
        .length_squared();
}

Coord longer_side(const Box& box) { return std::max(box.width(), box.height()); }

// A box around the region's pixels in a window. It is tight wherever that is cheap to know.
Box trim(const Region& region, const Box& window) {
    if (longer_side(window) > 1024) return region.may_touch(window) ? window : Box{};
    Box bounds;
    region.pieces(window, [&](const Piece& piece) {
        bounds = bounds | piece.bounds_in(window);
        return false;
    });
    return bounds;
}

struct NearestPair {
    void visit(const Region& a, const Box& in_a, const Region& b, const Box& in_b) {
        if (in_a.empty() || in_b.empty() || gap_squared(in_a, in_b) >= least) return;
        if (longer_side(in_a) < longer_side(in_b)) return visit(b, in_b, a, in_a);
        if (longer_side(in_a) == 1) {
            least = gap_squared(in_a, in_b);
            return;
        }
        interrupt.poll(64 + std::min(longer_side(in_a), kMaxSide));
        auto [near, far] = in_a.halves();
        near = trim(a, near);
        far = trim(a, far);
        if (gap_squared(far, in_b) < gap_squared(near, in_b)) std::swap(near, far);
        visit(a, near, b, in_b);
        visit(a, far, b, in_b);
    }

    std::uint64_t least;
    InterruptCheck interrupt;
};

}  // namespace

double distance(const Shape& a, const Shape& b, double limit) {
    if (overlaps(a, b)) return 0;
    constexpr double kInfinity = std::numeric_limits<double>::infinity();
    // Just past the limit, or past the world's diagonal.
    const double past = std::min(limit + 1, 2.9 * kWorldEdge);
    const auto bound = static_cast<std::uint64_t>(past * past) + 1;
    if (gap_squared(a.box(), b.box()) >= bound) return kInfinity;
    NearestPair search{bound, {}};
    search.visit(a, trim(a, a.box()), b, trim(b, b.box()));
    const double found = std::sqrt(static_cast<double>(search.least));
    return search.least < bound && found <= limit ? found : kInfinity;
}

}  // namespace hitmask
