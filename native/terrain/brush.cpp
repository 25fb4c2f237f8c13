#include "terrain/brush.hpp"

namespace hitmask {
namespace {

Coord floor_divide(Coord value, Coord by) { return value / by - (value % by < 0); }

}  // namespace

Brush::Coverage ShapeBrush::coverage(const Box& square) const {
    Coverage found = Coverage::kNone;
    shape_->pieces(square, [&](const Piece& piece) {
        found = piece.is_solid() && piece.box.contains(square) ? Coverage::kAll : Coverage::kSome;
        return true;
    });
    return found;
}

GridBrush::GridBrush(std::vector<MaskAt> tiles, const std::uint32_t* cells, Point size,
                     Point origin, Point cell_size)
    : tiles_(std::move(tiles)), cells_(cells), size_(size), origin_(origin), cell_size_(cell_size) {
    if (cell_size.x < 1 || cell_size.y < 1) throw std::invalid_argument("cells must have a size");
    if (size.x == 0 || size.y == 0) return;
    if (*std::max_element(cells, cells + size.x * size.y) > tiles_.size()) {
        throw std::invalid_argument("a cell names a tile that was not given");
    }
    for (const auto& [mask, at] : tiles_) tile_reach_ = tile_reach_ | (mask->bounds() + at);
    if (tile_reach_.empty()) return;
    const Vec last_cell{static_cast<double>(size.x - 1) * static_cast<double>(cell_size.x),
                        static_cast<double>(size.y - 1) * static_cast<double>(cell_size.y)};
    const Box first = tile_reach_ + origin;
    check_coordinates("the grid's top-left", to_vec(first.corner()));
    check_coordinates("the grid's bottom-right", last_cell + to_vec({first.right, first.bottom}));
    box_ = first | (first + floor_point(last_cell));
}

bool GridBrush::pieces(const Box& window, Visitor<Piece> visit) const {
    const Box from_grid = window - origin_;
    const Box range = Box{floor_divide(from_grid.left - tile_reach_.right, cell_size_.x) + 1,
                          floor_divide(from_grid.top - tile_reach_.bottom, cell_size_.y) + 1,
                          floor_divide(from_grid.right - 1 - tile_reach_.left, cell_size_.x) + 1,
                          floor_divide(from_grid.bottom - 1 - tile_reach_.top, cell_size_.y) + 1} &
                      Box::at({}, size_.x, size_.y);
    for (Coord row = range.top; row < range.bottom; ++row) {
        for (Coord column = range.left; column < range.right; ++column) {
            const std::uint32_t cell = cells_[row * size_.x + column];
            if (cell == 0 || cell > tiles_.size()) continue;  // another thread may write to it
            const auto& [mask, at] = tiles_[cell - 1];
            const Point corner = origin_ + Point{column * cell_size_.x, row * cell_size_.y};
            const Piece piece = Piece::of(*mask, corner + at);
            if (piece.box.meets(window) && visit(piece)) return true;
        }
    }
    return false;
}

Brush::Coverage GridBrush::coverage(const Box& square) const {
    return pieces(square, [](const Piece&) { return true; }) ? Coverage::kSome : Coverage::kNone;
}

}  // namespace hitmask
