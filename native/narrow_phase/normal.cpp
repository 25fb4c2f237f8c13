#include "narrow_phase/normal.hpp"

#include <optional>

#include "narrow_phase/separation.hpp"

namespace hitmask {
namespace {

// Calls visit(offset) for a disc of offsets. The extra `radius` rounds it off.
template <class Visit>
void each_offset(Coord radius, Visit visit) {
    for (Coord y = -radius; y <= radius; ++y) {
        for (Coord x = -radius; x <= radius; ++x) {
            if (x * x + y * y <= radius * radius + radius) visit(Point{x, y});
        }
    }
}

// A flood fill of configuration space: the small offsets at which the subject is free, and which it
// can reach from a given one. The far side of a thin wall is free too, but says nothing about the
// side that was hit.
class FreeOffsets {
  public:
    FreeOffsets(const Piece& subject, const Region& other, Point start) {
        std::vector<Point> todo{start};
        Bitmap seen(kSide, kSide);
        while (!todo.empty()) {
            const Point offset = todo.back(), cell = offset + kMiddle;
            todo.pop_back();
            if (!seen.box().contains(cell) || seen.view().contains(cell)) continue;
            seen.set(cell);
            if (other.overlaps(subject + offset)) continue;
            free_.set(cell);
            for (const Point step : {Point{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
                todo.push_back(offset + step);
            }
        }
    }

    // The direction of the free side within a radius, if it has one. With `straight`, only if the
    // border is near enough a straight line: a corner would tilt the answer for a flat face.
    std::optional<Vec> direction(Coord radius, bool straight) const {
        Point sum;
        each_offset(radius, [&](Point offset) {
            if (is_free(offset)) sum = sum + offset;
        });
        if (sum == Point{}) return std::nullopt;
        const Vec normal = to_vec(sum).unit();
        double first_free = kSide, last_blocked = -kSide;
        each_offset(radius, [&](Point offset) {
            const double along = normal.dot(to_vec(offset));
            if (is_free(offset)) {
                first_free = std::min(first_free, along);
            } else {
                last_blocked = std::max(last_blocked, along);
            }
        });
        if (straight && last_blocked - first_free > kRoughness) return std::nullopt;
        return normal;
    }

    // Whether the side `back` of the blocked pixel is the face of a box, however near a corner.
    bool is_face(Point back) const {
        if (!is_free(back)) return false;
        int length = 0;
        const End first = follow({back.y, back.x}, back, length);
        const End second = follow({-back.y, -back.x}, back, length);
        if (first == End::kRough || second == End::kRough) return false;
        // A short face that rises at one end and falls at the other is a stair of a slope.
        return first == second || length >= 3;
    }

  private:
    enum class End { kGoesOn, kFalls, kRises, kRough };

    // Goes along a flat face, adding to its length, and says how it ends.
    End follow(Point along, Point back, int& length) const {
        for (Point at = along; is_near(at); at = at + along, ++length) {
            if (!is_free(at) && is_free(at + back)) continue;
            const bool falls = is_free(at);
            for (int steps = 0; steps < 2; ++steps) {
                at = falls ? at - back : at + back;
                if (is_free(at) != falls) return End::kRough;
            }
            return falls ? End::kFalls : is_free(at + back) ? End::kRough : End::kRises;
        }
        return End::kGoesOn;
    }

    static bool is_near(Point at) {
        return std::max(std::abs(at.x), std::abs(at.y)) <= kNormalRadius;
    }

    static constexpr Coord kSide = 2 * kNormalRadius + 1;
    static constexpr Point kMiddle{kNormalRadius, kNormalRadius};
    static constexpr double kRoughness = 0.6;  // pixels

    bool is_free(Point offset) const { return free_.view().contains(offset + kMiddle); }

    Bitmap free_{kSide, kSide};
};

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
    constexpr Point kOffOneWay{0, -1};  // for a subject that is in no solid shape
    Point away = overlap_gradient(subject, other, shared);
    if (away == Point{}) away = separation(subject.rasterized_piece(), solids).value_or(kOffOneWay);
    return to_vec(away).unit();
}

Vec impact_normal(const Shape& subject, const Region& other, Point back, Vec heading) {
    assert(back != Point{});
    const FreeOffsets offsets(subject.rasterized_piece(), other, back);
    const bool side = back.x && offsets.is_face({back.x, 0});
    const bool level = back.y && offsets.is_face({0, back.y});
    if (side || level) return to_vec({side * back.x, level * back.y}).unit();
    for (Coord radius = kNormalRadius; radius > 0; --radius) {
        const std::optional<Vec> normal = offsets.direction(radius, radius > 1);
        if (normal && normal->dot(to_vec(back)) > 0 && normal->dot(heading) < 0) return *normal;
    }
    return to_vec(back).unit();
}

}  // namespace hitmask
