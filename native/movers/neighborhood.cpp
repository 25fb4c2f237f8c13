#include "movers/neighborhood.hpp"

namespace hitmask {

void NeighborhoodMask::draw(const CandidateCache& candidates, const Piece& subject) {
    window_ = {};
    const Box window = candidates.window();
    if (!subject.mask || window.width() > kWordBits || window.height() > kMaxRows) return;
    corner_ = window.corner();
    const auto height = static_cast<std::int32_t>(window.height());
    std::fill_n(rows_, height + kBlockRows, 0);
    std::int32_t top = height;
    for (const auto& [piece, obstacle] : candidates) {
        if (piece.sampler || !candidates.is_solid(*obstacle)) return;
        const Box box = (piece.box & window) - corner_;
        if (box.empty()) continue;
        top = std::min(top, static_cast<std::int32_t>(box.top));
        if (piece.is_solid()) {
            const Word columns = pixel_range(box.left, box.right);
            for (Coord y = box.top; y < box.bottom; ++y) rows_[y] |= columns;
        } else {
            const Point from = corner_ - piece.origin;
            const ShiftedStrip shifted = piece.view().shifted(from.x);
            for (Coord y = box.top; y < box.bottom; ++y) rows_[y] |= shifted[from.y + y];
        }
    }
    // Mostly there is ground below and air above, which need not be read.
    while (top < height && !rows_[top]) ++top;
    corner_.y += top;
    const std::int32_t rows = height - top;
    spans_[0] = spans_[2] = kNoRows;
    spans_[1] = {0, rows};
    const Octagon everything{{0, 0, 0, -rows}, {63, rows - 1, 63 + rows, 63}};
    data_ = {everything, rows_ + top, spans_ + 1, rows + kBlockRows, 1};
    window_ = window;
}

Box NeighborhoodMask::rows_met(const Piece& piece) const {
    assert(piece.mask && window_.contains(piece.box));
    const ShiftedStrip strip = piece.view().shifted(window_.left - piece.origin.x);
    const auto meets_in = [&](Coord y) {
        return rows_[y - window_.top] & strip[y - piece.origin.y];
    };
    Box box = piece.box;
    box.top = std::max(box.top, corner_.y);
    while (box.top < box.bottom && !meets_in(box.bottom - 1)) --box.bottom;
    while (box.top < box.bottom && !meets_in(box.top)) ++box.top;
    return box;
}

}  // namespace hitmask
