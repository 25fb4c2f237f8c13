#include "sweep/contour.hpp"

namespace hitmask {
namespace {

Coord cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }

}  // namespace

Coord Contour::Branch::run() const {
    Coord length = 0;
    while (length < size && headings[length] == along) ++length;
    return length;
}

std::optional<Point> Contour::Branch::corner(Coord length) const {
    const Coord start = run();
    for (Coord i = start + 1; i < std::min(start + length, size); ++i) {
        if (headings[i] != headings[start]) return std::nullopt;
    }
    return headings[start];
}

void Contour::find_normal() {
    is_face_ = find_face();
    normal_ = to_vec(-into_);
    if (is_face_) return;
    Coord cracks = std::min(ahead_.size, behind_.size);
    while (cracks > 1 && !is_straight(cracks)) --cracks;
    const Vec tangent = fit(cracks);
    normal_ = {-tangent.y, tangent.x};
}

// A face is a run that at each end is either long, or turns a corner.
bool Contour::find_face() const {
    const Coord length = lengths_.corner;
    Point turns[2];
    for (const int i : {0, 1}) {
        const Branch& branch = i ? ahead_ : behind_;
        if (branch.run() + length > lengths_.reach) continue;
        const std::optional<Point> turn = branch.corner(length);
        if (!turn) return false;
        turns[i] = *turn;
    }
    // A short run that rises at one end and falls at the other is a stair of a slope.
    return turns[0] == turns[1] || ahead_.run() + behind_.run() + 1 >= length;
}

// Whether it keeps near its chord. A digital line strays by under 1, measured along a diagonal; the
// tolerance also admits art whose pixels are two units large.
bool Contour::is_straight(Coord cracks) const {
    constexpr double kTolerance = 1.3;
    Point chord = ahead_.along;
    for (Coord i = 0; i < cracks; ++i) chord = chord + ahead_.headings[i] - behind_.headings[i];
    Coord furthest = 0;
    for (const Branch* branch : {&ahead_, &behind_}) {
        Point from_end;
        for (Coord i = cracks - 1; i >= 0; --i) {
            from_end = from_end + branch->headings[i];
            furthest = std::max(furthest, std::abs(cross(from_end, chord)));
        }
    }
    return static_cast<double>(furthest) <=
           kTolerance * lengths_.unit.pixels() *
               static_cast<double>(std::abs(chord.x) + std::abs(chord.y));
}

// The least-squares slope of evenly spaced points is the sum of their differences, with weights
// that fall off as a parabola.
Vec Contour::fit(Coord cracks) const {
    const Coord middle = (cracks + 1) * (cracks + 1);
    Point sum = ahead_.along * middle;
    for (Coord i = 0; i < cracks; ++i)
        sum = sum + (ahead_.headings[i] - behind_.headings[i]) * (middle - (i + 1) * (i + 1));
    return to_vec(sum).unit();
}

bool Contour::slopes_downhill(Vec along, Vec pull) const {
    const auto gain_on = [&](const Branch& branch) {
        double most = 0;
        for (Coord i = 0; i < branch.size; ++i)
            most = std::max(most, to_vec(branch.beside[i]).dot(pull));
        return most;
    };
    const bool forwards = is_ahead(along);
    const double gain = gain_on(forwards ? ahead_ : behind_);
    return gain > unit_in_pixels() * pull.length() / 2 &&
           gain >= gain_on(forwards ? behind_ : ahead_);
}

}  // namespace hitmask
