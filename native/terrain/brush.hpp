// What an edit of terrain paints with.
#pragma once

#include <vector>

#include "shape/shape.hpp"
#include "terrain/quadtree.hpp"

namespace hitmask {

class Brush {
  public:
    enum class Coverage { kNone, kSome, kAll };

    virtual ~Brush() = default;
    // No pixel lies outside this box.
    virtual Box box() const = 0;
    // kSome is always a safe answer.
    virtual Coverage coverage(const Box& square) const = 0;
    // Adds its pixels to a bitmap whose top-left is at `corner`.
    virtual void paint(Bitmap& target, Point corner) const = 0;
    // Whether it is solid throughout its box.
    virtual bool is_rectangle() const { return false; }
};

class ShapeBrush final : public Brush {
  public:
    explicit ShapeBrush(const Shape& shape) : shape_(shape.snapshot()) {}

    Box box() const override { return shape_->box(); }
    Coverage coverage(const Box& square) const override;
    void paint(Bitmap& target, Point corner) const override { shape_->paint(target, corner); }
    bool is_rectangle() const override { return dynamic_cast<const SolidBox*>(shape_.get()); }

  private:
    ShapePtr shape_;  // a snapshot, as terrain may be edited with itself
};

// A grid of cells, each of which is 0, or k to draw tiles[k - 1] from the cell's top-left.
class GridBrush final : public Brush, private Region {
  public:
    // `cells` is borrowed, and holds size.y rows of size.x. Throws LimitError and invalid_argument.
    GridBrush(std::vector<MaskAt> tiles, const std::uint32_t* cells, Point size, Point origin,
              Point cell_size);

    Box box() const override { return box_; }
    Coverage coverage(const Box& square) const override;
    void paint(Bitmap& target, Point corner) const override { Region::paint(target, corner); }

  private:
    bool pieces(const Box& window, Visitor<Piece> visit) const override;

    std::vector<MaskAt> tiles_;
    const std::uint32_t* cells_;
    Point size_, origin_, cell_size_;
    Box tile_reach_;  // around every tile's pixels, from its cell's top-left
    Box box_;
};

}  // namespace hitmask
