// Best-first branch and bound over boxes of offsets, as pixel shapes are not convex. One shared
// pixel rules out a whole box: every offset at which one shape's solid row through that pixel still
// crosses the other's column.
#include "narrow_phase/separation.hpp"

#include <functional>
#include <queue>
#include <tuple>

#include "base/interrupt.hpp"

namespace hitmask {
namespace {

// Offsets not yet ruled out.
struct OffsetBox {
    explicit OffsetBox(const Box& box)
        : offsets(box),
          nearest{std::clamp<Coord>(0, box.left, box.right - 1),
                  std::clamp<Coord>(0, box.top, box.bottom - 1)},
          length_squared(nearest.length_squared()) {}

    bool operator>(const OffsetBox& other) const {
        return std::tie(length_squared, nearest.y, nearest.x) >
               std::tie(other.length_squared, other.nearest.y, other.nearest.x);
    }

    Box offsets;
    Point nearest;
    std::uint64_t length_squared;
};

// The Minkowski difference of two solid boxes: the offsets at which they meet.
Box meeting_offsets(const Box& own, const Box& theirs) {
    return {theirs.left - own.right + 1, theirs.top - own.bottom + 1, theirs.right - own.left,
            theirs.bottom - own.top};
}

// A box of blocked offsets that holds this one, or none if it is free.
std::optional<Box> blocked_around(const Piece& subject, const Region& other, Point offset) {
    const Piece moved = subject + offset;
    std::optional<Box> blocked;
    other.pieces(moved.box, [&](const Piece& piece) {
        const std::optional<Point> pixel = shared_pixel(moved, piece);
        if (!pixel) return false;
        const Box own_row = moved.row_around(*pixel), their_row = piece.row_around(*pixel);
        const Point middle{(own_row & their_row).middle().x, pixel->y};
        const Box first = meeting_offsets(own_row, piece.column_around(middle));
        const Box second = meeting_offsets(moved.column_around(middle), their_row);
        blocked = (first.area() > second.area() ? first : second) + offset;
        return true;
    });
    return blocked;
}

}  // namespace

std::optional<Point> separation(const Piece& subject, const Region& other) {
    const std::optional<Point> offset = separation_within(subject, other, UINT64_MAX);
    return offset == Point{} ? std::nullopt : offset;
}

std::optional<Point> separation_within(const Piece& subject, const Region& other,
                                       std::uint64_t limit) {
    if (!other.overlaps(subject)) return Point{};
    std::priority_queue<OffsetBox, std::vector<OffsetBox>, std::greater<>> queue;
    queue.emplace(kEverywhere.grown(kWorldEdge + 1));
    for (InterruptCheck interrupt;; interrupt.poll(64 + subject.box.area() / kWordBits)) {
        const OffsetBox next = queue.top();
        if (next.length_squared > limit) return std::nullopt;
        queue.pop();
        const std::optional<Box> blocked = blocked_around(subject, other, next.nearest);
        if (!blocked) return next.nearest;
        const Box all = next.offsets, cut = *blocked & all;
        for (const Box& rest : {Box{all.left, all.top, all.right, cut.top},
                                Box{all.left, cut.bottom, all.right, all.bottom},
                                Box{all.left, cut.top, cut.left, cut.bottom},
                                Box{cut.right, cut.top, all.right, cut.bottom}}) {
            if (!rest.empty()) queue.emplace(rest);
        }
    }
}

}  // namespace hitmask
