// A large, sparse, editable shape. quadtree.hpp describes its storage.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "shape/shape.hpp"
#include "terrain/brush.hpp"
#include "terrain/quadtree.hpp"

namespace hitmask {

// The pixels that an edit changed.
struct Change {
    std::uint64_t count = 0;
    Box bounds;
};

// Its box() is tight. A call that throws changes nothing.
class Terrain final : public Shape {
  public:
    std::uint64_t count() const { return root_ ? root_->count : 0; }

    // Makes the shape's pixels solid, or clear.
    Change edit(const Shape& shape, bool solid) { return edit(ShapeBrush(shape), solid); }
    // Takes the arguments of a GridBrush.
    Change fill_grid(const std::vector<MaskAt>& tiles, const std::uint32_t* cells, Point size,
                     Point origin, Point cell_size) {
        return edit(GridBrush(tiles, cells, size, origin, cell_size), true);
    }
    void assign(const Terrain& other) { replace(other.root_, other.square_); }

    // The connected parts that lie wholly inside a window.
    std::vector<MaskAt> islands(const Box& window) const;

    // Visits boxes around the pixels of a window in which another differs. It is quick if one was
    // copied from the other, as they then share the nodes that no edit has touched.
    void differences(const Terrain& other, const Box& window, Visitor<Box> visit) const {
        visit_differences({root_.get(), square_}, {other.root_.get(), other.square_}, window,
                          visit);
    }

    // See serialize.cpp for the format. load() throws FormatError.
    std::string save() const;
    void load(std::string_view state);

    // The piece that holds a pixel of its box, and the top-left of the grid that its tiles lie on.
    Piece piece_at(Point pixel) const { return leaf_at(root_.get(), square_, pixel); }
    Point grid_corner() const { return square_.corner; }

    bool pieces(const Box& window, Visitor<Piece> visit) const override {
        return visit_pieces(root_.get(), square_, window, visit);
    }
    ShapePtr snapshot() const override {
        if (!snapshot_) snapshot_ = std::make_shared<Terrain>(*this);
        return snapshot_;
    }
    // A snapshot that threads may share. Its own snapshots are borrowed from it.
    ShapePtr frozen() const {
        const auto copy = std::make_shared<Terrain>(*this);
        copy->snapshot_ = borrowed(*copy);
        return copy;
    }

  private:
    Change edit(const Brush& brush, bool solid);
    void replace(NodePtr root, Square square);

    NodePtr root_;
    Square square_;
    mutable ShapePtr snapshot_;  // shared by every result since the last edit
};

}  // namespace hitmask
