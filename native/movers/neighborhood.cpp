#include "movers/neighborhood.hpp"

namespace hitmask {

void NeighborhoodMask::draw(const CandidateCache& candidates) {
    clear();
    const Box window = candidates.window();
    const Coord strips = strip_of(window.width() + kWordBits - 1), height = window.height();
    stride_ = height + kBlockRows;
    if (window.empty() || strips > kMaxStrips || strips * stride_ > kMaxWords) return;
    std::fill_n(words_, strips * stride_, 0);
    Coord tops[kMaxStrips] = {height, height, height, height};
    for (const auto& candidate : candidates) {
        const Piece& piece = candidate.piece;
        if (piece.sampler || !candidates.is_solid(*candidate.obstacle)) return;
        const Box box = (piece.box & window) - window.corner();
        if (box.empty()) continue;
        each_strip(box, [&](Coord strip, Word columns) {
            Word* const rows = words_ + strip * stride_;
            tops[strip] = std::min(tops[strip], box.top);
            if (piece.is_solid()) {
                for (Coord y = box.top; y < box.bottom; ++y) rows[y] |= columns;
                return false;
            }
            const Point from = window.corner() + Point{strip * kWordBits, 0} - piece.origin;
            const ShiftedStrip shifted = piece.view().shifted(from.x);
            for (Coord y = box.top; y < box.bottom; ++y) rows[y] |= shifted[from.y + y];
            return false;
        });
    }
    // Mostly there is ground below and air above, which need not be read.
    Coord top = height;
    for (Coord strip = 0; strip < strips; ++strip) {
        while (tops[strip] < height && !words_[strip * stride_ + tops[strip]]) ++tops[strip];
        top = std::min(top, tops[strip]);
    }
    const auto narrow = [](Coord value) { return static_cast<std::int32_t>(value); };
    const std::int32_t rows = narrow(height - top), right = narrow(strips * kWordBits - 1);
    spans_[0] = spans_[strips + 1] = kNoRows;
    for (Coord strip = 0; strip < strips; ++strip)
        spans_[strip + 1] = {narrow(tops[strip] - top), rows};
    const Octagon everything{{0, 0, 0, -rows}, {right, rows - 1, right + rows, right}};
    // A lone strip's stride is its height, by which the kernel knows a small mask.
    const std::int32_t stride = strips == 1 ? rows + kBlockRows : narrow(stride_);
    data_ = {everything, words_ + top, spans_ + 1, stride, narrow(strips)};
    corner_ = window.corner() + Point{0, top};
    window_ = window;
}

Box NeighborhoodMask::rows_met(const Piece& piece) const {
    assert(piece.mask && window_.contains(piece.box));
    Box met;
    each_strip(piece.box - window_.corner(), [&](Coord strip, Word) {
        const ShiftedStrip own =
            piece.view().shifted(window_.left + strip * kWordBits - piece.origin.x);
        const auto meets_in = [&](Coord y) {
            return words_[strip * stride_ + y - window_.top] & own[y - piece.origin.y];
        };
        Box box = piece.box;
        box.top = std::max(box.top, corner_.y);
        while (box.top < box.bottom && !meets_in(box.bottom - 1)) --box.bottom;
        while (box.top < box.bottom && !meets_in(box.top)) ++box.top;
        met = met | box;
        return false;
    });
    return met;
}

}  // namespace hitmask
