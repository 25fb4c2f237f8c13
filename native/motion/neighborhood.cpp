#include "motion/neighborhood.hpp"

namespace hitmask {

void NeighborhoodMask::draw(const CandidateCache& candidates, const Piece& subject) {
    drawn_ = false;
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
    drawn_ = true;
}

}  // namespace hitmask
