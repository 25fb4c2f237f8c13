// Where one body fits in a window, and the ways between such positions. This is the way in.
#pragma once

#include "batch/pair_array.hpp"
#include "routes/free_space.hpp"
#include "routes/heading.hpp"

namespace hitmask {

// Each call first catches up with the layers, and may throw Interrupted. A point is snapped, and
// stands for the nearest free position.
class Navigator {
  public:
    // The layers must outlive it. `owner` is left out of them. Throws invalid_argument for an
    // empty body or window, and LimitError.
    Navigator(const Sprite& body, const Box& window, const std::vector<Layer*>& layers,
              const void* owner);

    MaskPtr free();
    std::optional<Point> nearest(Vec point);
    // Empty if there is no way.
    std::vector<Point> route(Vec start, Vec goal);
    // Throws invalid_argument and LimitError too.
    void directions(PairArray positions, std::size_t count, Vec goal, Vec* out);

  private:
    void update();
    Point cell_of(Vec point) const { return snap_point(point, body_.snap()) - corner_; }
    std::optional<Point> nearest_cell(Point cell) const;
    Spot spot_of(Vec position, Point nearest) const;

    const Point corner_;
    FreeSpace space_;
    Sprite body_;  // for trying headings
    // Each is made for the first call that needs it.
    std::optional<Bitmap> transposed_;
    std::optional<Wavefront> wave_;
};

}  // namespace hitmask
