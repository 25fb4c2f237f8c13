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

// It gives up after `tests` offsets that will not do.
HITMASK_FLATTEN std::optional<Point> nearest_free(const Piece& subject, const Region& other,
                                                  const Box& offsets, const OffsetFilter* filter,
                                                  Coord tests) {
    std::priority_queue<OffsetBox, std::vector<OffsetBox>, std::greater<>> queue;
    const auto enqueue = [&](Box box) {
        if (filter && !box.empty())
            box = filter->candidates.bounds_in(box - offsets.corner()) + offsets.corner();
        if (!box.empty()) queue.emplace(box);
    };
    enqueue(offsets);
    InterruptCheck interrupt;
    while (!queue.empty() && tests > 0) {
        interrupt.poll(64 + subject.box.area() / kWordBits);
        const OffsetBox next = queue.top();
        const Box all = next.offsets;
        queue.pop();
        if (filter && !filter->candidates.contains(next.nearest - offsets.corner())) {
            const auto [first, second] = all.halves();
            enqueue(first);
            enqueue(second);
            continue;
        }
        const std::optional<Box> blocked = blocked_around(subject, other, next.nearest);
        if (!blocked && (!filter || filter->accepts(next.nearest))) return next.nearest;
        --tests;
        const Box cut = blocked.value_or(Box::of(next.nearest)) & all;
        enqueue({all.left, all.top, all.right, cut.top});
        enqueue({all.left, cut.bottom, all.right, all.bottom});
        enqueue({all.left, cut.top, cut.left, cut.bottom});
        enqueue({cut.right, cut.top, all.right, cut.bottom});
    }
    return std::nullopt;
}

}  // namespace

std::optional<Point> separation(const Piece& subject, const Region& other) {
    if (!other.overlaps(subject)) return std::nullopt;
    return nearest_free(subject, other, kEverywhere.grown(kWorldEdge + 1), nullptr, INT64_MAX);
}

std::optional<Point> separation_among(const Piece& subject, const Region& other, const Box& offsets,
                                      const OffsetFilter* filter) {
    constexpr Coord kWordsInAll = Coord{1} << 28, kWordsForAnyTest = 1 << 12;
    const Coord tests = kWordsInAll / (kWordsForAnyTest + subject.box.area() / kWordBits);
    return nearest_free(subject, other, offsets, filter, tests);
}

}  // namespace hitmask
