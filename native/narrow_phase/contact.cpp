#include "narrow_phase/contact.hpp"

#include <functional>
#include <limits>
#include <tuple>

#include "mask/components.hpp"
#include "narrow_phase/normal.hpp"

namespace hitmask {

Contact::Shared::Shared(Bitmap bitmap, Point at) : pixels(std::move(bitmap)), corner(at) {
    const View view = pixels.view();
    for (Coord index = 0; index < view.strips(); ++index) {
        const Moments strip =
            kernel->moments(view.strip(index), static_cast<std::size_t>(view.height));
        sums.count += strip.count;
        sums.x += strip.x + strip.count * index * kWordBits;
        sums.y += strip.y;
    }
    assert(sums.count > 0);
}

const Contact::Shared& Contact::shared() const {
    if (shared_) return *shared_;
    if (subject_->single_mask() && other_->single_mask()) {
        const Piece a = Piece::of(*subject_->single_mask(), subject_->origin());
        const Piece b = Piece::of(*other_->single_mask(), other_->origin());
        const Box window = a.box & b.box;
        return shared_.emplace(
            intersect(a.view(), window - a.origin, b.view(), window.corner() - b.origin),
            window.corner());
    }
    Box window;
    other_->pieces(subject_->box(), [&](const Piece& piece) {
        window = window | (piece.box & subject_->box());
        return false;
    });
    Bitmap both = subject_->render(window);
    both.combine(other_->render(window), std::bit_and<>());
    return shared_.emplace(std::move(both), window.corner());
}

Box Contact::bounds() const {
    const Shared& s = shared();
    return s.pixels.view().bounds_in(s.pixels.box()) + s.corner;
}

Vec Contact::centroid() const {
    const Shared& s = shared();
    const auto count = static_cast<double>(s.sums.count);
    const Vec mean{static_cast<double>(s.sums.x) / count, static_cast<double>(s.sums.y) / count};
    return mean + (to_vec(s.corner) + Vec{0.5, 0.5});
}

// Exact, so that ties are ties. With n pixels, the centroid is `whole + rest / n`. The squared
// distance to it from `whole + d` is (n |d|^2 - 2 d . rest) / n, plus a term that all share.
Point Contact::nearest_in(const Box& window) const {
    const Shared& s = shared();
    const View view = s.pixels.view();
    const Coord n = s.sums.count;
    const Point whole{s.sums.x / n, s.sums.y / n}, rest{s.sums.x % n, s.sums.y % n};
    const auto cost = [n](Coord d, Coord part) { return n * d * d - 2 * d * part; };

    Point best;
    Coord least = std::numeric_limits<Coord>::max();
    const auto consider = [&](Coord x, Coord y) {
        if (x < window.left || x >= window.right) return;
        const Coord own = cost(x - whole.x, rest.x) + cost(y - whole.y, rest.y);
        if (std::tuple(own, y, x) >= std::tuple(least, best.y, best.x)) return;
        least = own;
        best = {x, y};
    };
    // Rows are tried outwards, until even a pixel straight above or below would be too far.
    const Coord x = std::clamp(whole.x, window.left, window.right - 1);
    const Coord y = std::clamp(whole.y, window.top, window.bottom - 1);
    const auto try_row = [&](Coord row) {
        if (row < window.top || row >= window.bottom) return false;
        if (cost(row - whole.y, rest.y) - n > least) return false;
        consider(view.previous({x, row}, true), row);
        consider(view.next({x + 1, row}, true), row);
        return true;
    };
    for (Coord away = 0;; ++away) {
        const bool above = try_row(y - away), below = try_row(y + 1 + away);
        if (!above && !below) return best + s.corner;
    }
}

Point Contact::point() const {
    // Mostly the pixel that holds the centroid is shared. On a border, that is the earlier one.
    const Shared& s = shared();
    const auto holder = [&](Coord sum) {
        return (2 * sum + s.sums.count - 1) / (2 * s.sums.count);
    };
    const Point middle{holder(s.sums.x), holder(s.sums.y)};
    return s.pixels.view().contains(middle) ? middle + s.corner : nearest_in(s.pixels.box());
}

Point Contact::extreme(Side side) const {
    Box edge = bounds() - shared().corner;
    if (side == Side::kTopmost) edge.bottom = edge.top + 1;
    if (side == Side::kBottommost) edge.top = edge.bottom - 1;
    if (side == Side::kLeftmost) edge.right = edge.left + 1;
    if (side == Side::kRightmost) edge.left = edge.right - 1;
    return nearest_in(edge);
}

Vec Contact::normal() const { return overlap_normal(*subject_, *other_, bounds(), *other_); }

std::vector<Point> Contact::pixels() const {
    const Shared& s = shared();
    check_result_count("shared pixels", static_cast<std::size_t>(area()));
    std::vector<Point> found;
    found.reserve(static_cast<std::size_t>(area()));
    for (Coord y = 0; y < s.pixels.height(); ++y) {
        s.pixels.view().runs(y, [&](Coord begin, Coord end) {
            for (Coord x = begin; x < end; ++x) found.push_back(s.corner + Point{x, y});
        });
    }
    return found;
}

std::vector<Contact> Contact::patches() const {
    std::vector<Contact> found;
    for (const auto& [mask, at] : components(shared().pixels.view())) {
        found.emplace_back(subject_, other_).shared_.emplace(mask->bitmap(), shared().corner + at);
    }
    return found;
}

}  // namespace hitmask
