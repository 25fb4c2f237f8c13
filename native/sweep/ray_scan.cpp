#include "sweep/ray_scan.hpp"

#include <typeinfo>
#include <utility>

namespace hitmask {
namespace {

// Within a square of 64, a run's ends are stepped in fixed point. The margin covers all rounding.
constexpr int kScanBits = 24;
constexpr double kScanOne = 1 << kScanBits, kMargin = 0x1p-14;
constexpr int kRowsAtOnce = 4;

// For a path that crosses no row, or no column: it stays in the first from end to end.
constexpr Path::Crossings kNoCrossings{0x1p40, 0x1p41};

// A real number of steps, rounded down, and kept in a range.
Coord steps_within(double value, Coord least, Coord most) {
    return least + static_cast<Coord>(std::clamp(value - static_cast<double>(least), 0.0,
                                                 static_cast<double>(most - least)));
}

// The solid range of places in a word, both included. It is never empty.
Word run_of(Coord first, Coord last) {
    const auto place = [](Coord fixed) { return std::clamp<Coord>(fixed >> kScanBits, 0, 63); };
    return (kSolidWord << place(first)) & (kSolidWord >> (63 - place(last)));
}

}  // namespace

RayScan::RayScan(const Path& path, Point first)
    : first_(first),
      sign_(path.sign()),
      rows_(path.total_steps().y ? path.row_crossings() : kNoCrossings),
      columns_(path.total_steps().x ? path.column_crossings() : kNoCrossings) {}

Box RayScan::window() const {
    return Box::of(in_world(steps_.corner())) |
           Box::of(in_world({steps_.right - 1, steps_.bottom - 1}));
}

inline Box RayScan::in_steps(const Box& box) const {
    const Box from = box - first_;
    const bool right = sign_.x > 0, down = sign_.y > 0;
    return {right ? from.left : 1 - from.right, down ? from.top : 1 - from.bottom,
            right ? from.right : 1 - from.left, down ? from.bottom : 1 - from.top};
}

// The rows of a box in which the ray is in some columns.
inline RayScan::Range RayScan::rows_over(Range columns, const Box& within) const {
    const auto leaves = [&](Coord column) {
        return columns_.first + static_cast<double>(column) * columns_.per_line + 1;
    };
    return {steps_within(leaves(columns.begin - 1) - kMargin, within.top, within.bottom),
            steps_within(leaves(columns.end - 1) + kMargin + 1, within.top, within.bottom)};
}

// Cuts a box of the world on a grid of 64. In the ray's order, calls visit(square) with the columns
// of each cell, and the rows in which the ray passes them, in steps. Stops if that returns true.
template <class Visit>
bool RayScan::each_square(const Box& box, Point grid, Visit visit) const {
    const Box within = in_steps(box) & steps_;
    if (within.empty()) return false;
    const Point border = in_steps(Box::at(grid, kWordBits, kWordBits)).corner();
    const auto next_border = [](Coord from, Coord known) {
        return from + kWordBits - place_of(from - known);
    };
    for (Coord left = within.left, right; left < within.right; left = right) {
        right = std::min(next_border(left, border.x), within.right);
        const Range rows = rows_over({left, right}, within);
        for (Coord top = rows.begin, bottom; top < rows.end; top = bottom) {
            bottom = std::min(next_border(top, border.y), rows.end);
            if (visit(Box{left, top, right, bottom})) return true;
        }
    }
    return false;
}

// The square lies in the piece's box, and in one of its strips.
bool RayScan::scan_square(const Piece& piece, const Box& square) {
    const Point local = in_world(square.corner()) - piece.origin;
    const Coord width = square.width(), height = square.height(), place = place_of(local.x);
    const bool right = sign_.x > 0;
    const Word columns =
        right ? pixel_range(place, place + width) : pixel_range(place + 1 - width, place + 1);

    // Where the ray leaves a row, as a place in the word. A flat ray leaves far outside it.
    const auto leaves = [&](Coord row) {
        const double steps = rows_.first + static_cast<double>(row) * rows_.per_line + 1 -
                             static_cast<double>(square.left);
        return static_cast<Coord>(std::clamp(steps, -0x1p30, 0x1p30) * kScanOne) * sign_.x +
               ((place + !right) << kScanBits);
    };
    const Coord margin = static_cast<Coord>(kMargin * kScanOne);
    const auto run = [&](Coord from, Coord to) {
        return run_of(std::min(from, to) - margin, std::max(from, to) + margin) & columns;
    };
    const auto keep_first = [&](Word solid, Coord row) {
        keep({square.left + (right ? first_pixel(solid) - place : place - last_pixel(solid)),
              square.top + row});
        return true;
    };

    const Word* const words =
        piece.mask || piece.tile ? piece.view().strip(strip_of(local.x)) + local.y : nullptr;
    const Coord down = sign_.y;
    Coord row = 0, enters = leaves(square.top - 1);
    while (row < height) {
        if (words && height - row >= kRowsAtOnce) {
            const auto per_group =
                static_cast<Coord>(std::min(rows_.per_line, 0x1p20) * kRowsAtOnce * kScanOne) *
                sign_.x;
            for (; height - row >= kRowsAtOnce; row += kRowsAtOnce, enters += per_group) {
                Word any = 0;
                for (int i = 0; i < kRowsAtOnce; ++i) any |= words[(row + i) * down];
                if (any & run(enters, enters + per_group)) break;
            }
        }
        for (const Coord end = std::min(row + kRowsAtOnce, height); row < end; ++row) {
            const Coord next = leaves(square.top + row);
            Word solid = run(std::exchange(enters, next), next);
            if (words) solid &= words[row * down];
            if (piece.sampler)
                solid = piece.sampler->row({local.x - place, local.y + row * down}, solid);
            if (solid) return keep_first(solid, row);
        }
    }
    return false;
}

void RayScan::keep(Point steps) {
    if (found_ && found_->x + found_->y <= steps.x + steps.y) return;
    found_ = steps;
    steps_.right = std::min(steps_.right, steps.x + 2);
    steps_.bottom = std::min(steps_.bottom, steps.y + 2);
}

void RayScan::scan(const Shape& shape) {
    if (typeid(shape) == typeid(Terrain)) {
        // Tile by tile along the ray, where its pieces in the window would be many more.
        const auto& terrain = static_cast<const Terrain&>(shape);
        each_square(terrain.box(), terrain.grid_corner(), [&](const Box& square) {
            const Piece piece = terrain.piece_at(in_world(square.corner()));
            const Box solid = in_steps(piece.box) & square;
            return !solid.empty() && scan_square(piece, solid);
        });
        return;
    }
    shape.pieces(window(), [&](const Piece& piece) {
        each_square(piece.box, piece.origin,
                    [&](const Box& square) { return scan_square(piece, square); });
        return false;
    });
}

}  // namespace hitmask
