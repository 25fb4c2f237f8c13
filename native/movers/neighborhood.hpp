// The surroundings of a sprite, drawn on one bitmap, so that a move's many tests are each one call
// of the kernel, however many tiles and shapes meet there.
#pragma once

#include "sweep/candidates.hpp"

namespace hitmask {

class NeighborhoodMask {
  public:
    // Draws the cache's window, unless it is too large, or holds a sampler or a one-way shape.
    void draw(const CandidateCache& candidates);
    void clear() { window_ = {}; }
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
        const Point local = pixel - window_.corner();
        return words_[strip_of(local.x) * stride_ + local.y] >> place_of(local.x) & 1;
    }

  private:
    static constexpr int kMaxStrips = 4, kMaxWords = 1280;

    Box window_;
    Point corner_;  // of `data_`, which starts at the first row that is not clear
    Coord stride_;
    MaskData data_;
    RowSpan spans_[kMaxStrips + 2];
    Word words_[kMaxWords];
};

}  // namespace hitmask
