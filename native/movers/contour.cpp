#include "movers/contour.hpp"

#include <utility>

namespace hitmask {
namespace {

constexpr int kCorner = 3;  // a turn that goes on for this many cracks is a corner, and not a stair

Coord cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }

// A side of a free offset that has a blocked one beyond it, and a direction along that side.
struct Crack {
    Point at, into, heading;

    void follow(Surroundings& around) {
        if (around.blocked(at, heading)) {  // concave: turn away from the solid
            into = std::exchange(heading, -into);
        } else if (at = at + heading; !around.blocked(at, into)) {  // convex
            at = at + into;
            into = -std::exchange(heading, into);
        }
    }
};

}  // namespace

void Contour::Branch::trace(Surroundings& around, Point at, Point into, Point first) {
    along = first;
    Point sideways;
    for (Crack crack{at, into, first}; size < kReach; ++size) {
        crack.follow(around);
        const Point heading = crack.heading;
        if (heading == -first || heading == -sideways) return;
        if (heading != first) sideways = heading;
        cracks[size] = heading;
        beside[size] = crack.at - at;
    }
}

int Contour::Branch::run() const {
    return static_cast<int>(
        std::find_if(cracks, cracks + size, [&](Point crack) { return crack != along; }) - cracks);
}

std::optional<Point> Contour::Branch::corner() const {
    const int start = run();
    assert(start + kCorner <= kReach);
    for (int i = start + 1; i < std::min(start + kCorner, size); ++i) {
        if (cracks[i] != cracks[start]) return std::nullopt;
    }
    return cracks[start];
}

Contour::Contour(Surroundings& around, Point at, Point into) : at_(at), into_(into) {
    assert(std::abs(into.x) + std::abs(into.y) == 1 && around.blocked(at, into));
    const Point along{-into.y, into.x};
    ahead_.trace(around, at, into, along);
    behind_.trace(around, at, into, -along);
    is_face_ = find_face();
    normal_ = to_vec(-into);
    if (is_face_) return;
    int reach = std::min(ahead_.size, behind_.size);
    while (reach > 1 && !is_straight(reach)) --reach;
    const Vec tangent = fit(reach);
    normal_ = {-tangent.y, tangent.x};
}

// It looks for a stair: a turn that is undone before it counts as a corner.
bool Contour::is_plainly_slanted(Surroundings& around, Point at, Point into) {
    const Point along{-into.y, into.x};
    Crack crack{at, into, along};
    for (int run = 0; crack.heading == along; ++run) {
        if (run + kCorner > kReach) return false;
        crack.follow(around);
    }
    const Point turn = crack.heading;
    for (int i = 1; i < kCorner && crack.heading == turn; ++i) crack.follow(around);
    return crack.heading == along;
}

// A face is a run that at each end is either long, or turns a corner.
bool Contour::find_face() const {
    Point turns[2];
    for (const int i : {0, 1}) {
        const Branch& branch = i ? ahead_ : behind_;
        if (branch.run() + kCorner > kReach) continue;
        const std::optional<Point> turn = branch.corner();
        if (!turn) return false;
        turns[i] = *turn;
    }
    // A short run that rises at one end and falls at the other is a stair of a slope.
    return turns[0] == turns[1] || ahead_.run() + behind_.run() + 1 >= kCorner;
}

// Whether it keeps near its chord. A digital line strays by under 1, measured along a diagonal; the
// tolerance also admits art that is drawn at twice its size.
bool Contour::is_straight(int reach) const {
    constexpr double kTolerance = 1.3;
    Point chord = ahead_.along;
    for (int i = 0; i < reach; ++i) chord = chord + ahead_.cracks[i] - behind_.cracks[i];
    Coord furthest = 0;
    for (const Branch* branch : {&ahead_, &behind_}) {
        Point from_end;
        for (int i = reach - 1; i >= 0; --i) {
            from_end = from_end + branch->cracks[i];
            furthest = std::max(furthest, std::abs(cross(from_end, chord)));
        }
    }
    return static_cast<double>(furthest) <=
           kTolerance * static_cast<double>(std::abs(chord.x) + std::abs(chord.y));
}

// The least-squares slope of evenly spaced points is the sum of their differences, with weights
// that fall off as a parabola.
Vec Contour::fit(int reach) const {
    const double middle = (reach + 1) * (reach + 1);
    Vec sum = to_vec(ahead_.along) * middle;
    for (int i = 0; i < reach; ++i) {
        sum = sum + to_vec(ahead_.cracks[i] - behind_.cracks[i]) * (middle - (i + 1) * (i + 1));
    }
    return sum.unit();
}

bool Contour::leads_on(Vec along, Vec pull) const {
    const auto gain_on = [&](const Branch& branch) {
        double most = 0;
        for (int i = 0; i < branch.size; ++i)
            most = std::max(most, to_vec(branch.beside[i]).dot(pull));
        return most;
    };
    const bool forwards = is_ahead(along);
    const double gain = gain_on(forwards ? ahead_ : behind_);
    return gain > pull.length() / 2 && gain >= gain_on(forwards ? behind_ : ahead_);
}

bool Contour::leads_on_later(Surroundings& around, Vec along, Vec pull) const {
    constexpr int kFarReach = 64;
    const double stair = 1.5 * pull.length();  // a digital line's stairs are under 1.5 deep
    if (leads_on(along * -1, pull)) return false;
    Crack crack{at_, into_, (is_ahead(along) ? ahead_ : behind_).along};
    for (int i = 0; i < kFarReach; ++i) {
        crack.follow(around);
        const double gain = to_vec(crack.at - at_).dot(pull);
        if (std::abs(gain) > stair) return gain > 0;
    }
    return false;
}

}  // namespace hitmask
