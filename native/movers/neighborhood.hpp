// The surroundings of a small sprite, drawn on one strip, so that a move's many tests are each one
// call of the kernel, however many tiles and shapes meet there.
#pragma once

#include "sweep/candidates.hpp"

namespace hitmask {

class NeighborhoodMask {
  public:
    // Draws the cache's window, unless it is too large, or holds a sampler or a one-way shape.
    void draw(const CandidateCache& candidates, const Piece& subject);
    bool is_drawn() const { return !window_.empty(); }
    // Empty unless it is drawn.
    const Box& window() const { return window_; }

    // The mask's solid pixels must lie in the window that was drawn.
    bool meets(const Mask& mask, Point at) const {
        const Point offset = at - corner_;
        if (offset.y + mask.bounds().bottom <= 0) return false;
        return kernel->overlaps(data_, mask.data(), static_cast<int>(offset.x),
                                static_cast<int>(offset.y));
    }

    // The piece's box, cut down to the rows from the first that meets something to the last.
    Box rows_met(const Piece& piece) const;

    // The pixel must lie in that window too.
    bool contains(Point pixel) const {
        return rows_[pixel.y - window_.top] >> (pixel.x - window_.left) & 1;
    }

  private:
    static constexpr int kMaxRows = 96;

    Box window_;
    Point corner_;  // of `data_`, which starts at the first row that is not clear
    MaskData data_;
    RowSpan spans_[3];
    Word rows_[kMaxRows + kBlockRows];
};

}  // namespace hitmask
