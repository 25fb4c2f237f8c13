// The configuration space of one body in a window, as a bit for each position, kept up with a
// world. A cell is a position counted from the window's top-left.
#pragma once

#include "routes/dilation.hpp"
#include "routes/watch.hpp"
#include "sweep/step.hpp"
#include "world/selection.hpp"

namespace hitmask {

class FreeSpace {
  public:
    // `body` is as for Dilation. The layers must outlive it. It allocates no cells yet.
    FreeSpace(const MaskAt& body, const Box& window, const std::vector<Layer*>& layers,
              const void* ignored);

    // Works out again each tile that a change in the layers can reach, and reports boxes of whole
    // tiles around the cells that came out different. If this throws, the next call goes on with
    // it.
    void update(Visitor<Box> report);

    // Solid where the body fits. Both need an update() first.
    View cells() const { return shared_ ? shared_->view() : cells_.view(); }
    MaskPtr mask();
    const ObstacleSource& obstacles() const { return obstacles_; }

  private:
    void mark_stale(const Box& pixels);
    void redo(const Box& tiles, Visitor<Box> report, InterruptCheck& interrupt);

    const Dilation dilation_;
    const Box window_;
    Watch watch_;
    Selection obstacles_;

    Bitmap cells_;
    MaskPtr shared_;  // holds the cells in place of `cells_`, from mask() until the next change
    Bitmap stale_;    // a bit for each tile
};

// Whether a sweep from a free cell reaches a neighbouring one.
inline bool is_clear_move(const View& free, Point from, Point move) {
    if (!move.x || !move.y) return free.contains(from + move);  // which is most, and quick
    return !blocked_step(from, move, [&](const Step& step) { return !free.contains(step.to); });
}

}  // namespace hitmask
