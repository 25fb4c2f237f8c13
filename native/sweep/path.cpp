#include "sweep/path.hpp"

#include "base/limits.hpp"

namespace hitmask {
namespace {

constexpr int kFractionBits = 28;
constexpr Coord kPixel = Coord{1} << kFractionBits;
constexpr Coord kHalf = kPixel / 2;
static_assert(4 * kMaxCoordinate <= (Coord{1} << 62) / kPixel, "the longest path fits in 64 bits");

Coord whole(Coord fixed) { return fixed >> kFractionBits; }
Coord part(Coord fixed) { return fixed & (kPixel - 1); }

// From the start to the first border on its way.
Coord to_border(Coord start, Coord end) {
    if (start == end) return kHalf;  // never crossed, so any distance but zero will do
    return start < end ? kPixel - part(start) : part(start);
}

}  // namespace

Path Path::between_centers(Point delta) {
    return {{kHalf, kHalf}, {delta.x * kPixel + kHalf, delta.y * kPixel + kHalf}};
}

Path Path::between_points(Vec start, Vec end) {
    return {floor_point(start * kPixel), floor_point(end * kPixel)};
}

Path Path::from_within(Vec within, Vec delta) {
    assert(std::abs(within.x) < 0.5 && std::abs(within.y) < 0.5);
    const Point sign{delta.x < 0 ? -1 : 1, delta.y < 0 ? -1 : 1};
    const Vec flip = to_vec(sign), start{0.5 + flip.x * within.x, 0.5 + flip.y * within.y};
    Path path = between_points(start, start + Vec{std::abs(delta.x), std::abs(delta.y)});
    path.sign_ = sign;
    return path;
}

// The borders are crossed at the times gap.x / run.x and gap.y / run.y, so x comes later by
// gap.x * run.y - gap.y * run.x, in proportion. That is too wide for 64 bits, but each step adds a
// multiple of kPixel to it, so it is enough to keep the quotient and know if there is a remainder.
Path::Path(Point start, Point end)
    : sign_{end.x < start.x ? -1 : 1, end.y < start.y ? -1 : 1},
      total_{std::abs(whole(end.x) - whole(start.x)), std::abs(whole(end.y) - whole(start.y))},
      run_{std::abs(end.x - start.x), std::abs(end.y - start.y)} {
    const Point gap{to_border(start.x, end.x), to_border(start.y, end.y)};
    const Coord low = gap.x * part(run_.y) - gap.y * part(run_.x);
    lead_ = first_lead_ = gap.x * whole(run_.y) - gap.y * whole(run_.x) - whole(-low);
    has_corners_ = part(low) == 0;
}

// The products overflow, but near the line their difference is small, and so comes out right.
Coord Path::lead_at(Point steps) const {
    const auto wrapping = [](Coord value) { return static_cast<std::uint64_t>(value); };
    return static_cast<Coord>(wrapping(first_lead_) + wrapping(steps.x) * wrapping(run_.y) -
                              wrapping(steps.y) * wrapping(run_.x));
}

Path Path::at(Coord steps) const {
    assert(steps >= 0);
    Path place = *this;
    if (steps >= length()) {
        place.done_ = total_;
        return place;
    }
    // Of the ways to share the steps between the axes, one has -run.x < lead <= run.y. Estimate it.
    const Vec run = to_vec(run_);
    Coord x = floor_coord(
        (static_cast<double>(steps) * run.x - static_cast<double>(first_lead_) + run.y) /
        (run.x + run.y));
    while (lead_at({x, steps - x}) > run_.y) --x;
    while (lead_at({x, steps - x}) <= -run_.x) ++x;
    x = std::clamp(x, std::max<Coord>(steps - total_.y, 0), std::min(steps, total_.x));

    place.done_ = {x, steps - x};
    const bool in_corner =
        has_corners_ && x > 0 && place.done_.y < total_.y && lead_at(place.done_) == run_.y;
    place.done_.x -= in_corner;
    place.lead_ = lead_at(place.done_);
    return place;
}

std::optional<Point> Path::step_into(Point steps) const {
    const Coord lead = lead_at(steps), lead_at_diagonal = lead - run_.y + run_.x;
    if (lead <= -run_.x || lead >= run_.y || lead_at_diagonal == 0) return std::nullopt;
    return lead_at_diagonal > 0 ? Point{sign_.x, 0} : Point{0, sign_.y};
}

double Path::fraction() const {
    const Vec all = to_vec(total_);
    return length() ? to_vec(done_).dot(all) / all.dot(all) : 0;
}

}  // namespace hitmask
