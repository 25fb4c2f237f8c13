// The pixels that a sprite shares with something, and what follows from them.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "shape/shape.hpp"

namespace hitmask {

enum class Side { kTopmost, kBottommost, kLeftmost, kRightmost };

// Holds snapshots, and computes only what is asked for. Results are in world coordinates.
class Contact {
  public:
    // The two must overlap, and never change. The subject is a sprite or a solid box.
    Contact(ShapePtr subject, std::shared_ptr<const Region> other)
        : subject_(std::move(subject)), other_(std::move(other)) {}

    std::int64_t area() const { return shared().sums.count; }
    Box bounds() const;
    Vec centroid() const;
    // The shared pixel nearest to the centroid: of them all, or of those along one side.
    Point point() const;
    Point extreme(Side side) const;
    Vec normal() const;

    std::vector<Point> pixels() const;
    std::vector<Contact> patches() const;

  private:
    struct Shared {
        Shared(Bitmap bitmap, Point at);

        Bitmap pixels;
        Point corner;
        Moments sums{};  // from the corner
    };

    const Shared& shared() const;
    Point nearest_in(const Box& window) const;

    ShapePtr subject_;
    std::shared_ptr<const Region> other_;
    mutable std::optional<Shared> shared_;
};

}  // namespace hitmask
