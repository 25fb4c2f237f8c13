#include "movers/body.hpp"

namespace hitmask {
namespace {

// The shortest distance between the places where something changes.
class ShortestRun {
  public:
    void changes_at(Coord place) {
        if (last_ && place > *last_) shortest_ = std::min(shortest_, place - *last_);
        last_ = place;
    }
    Coord length() const { return shortest_; }

  private:
    std::optional<Coord> last_;
    Coord shortest_ = kMaxSide;
};

Coord shortest_run_of_rows(const Mask& mask) {
    const View pixels = mask.view();
    const Box& bounds = mask.bounds();
    ShortestRun run;
    run.changes_at(bounds.top);
    for (Coord y = bounds.top + 1; y < bounds.bottom && run.length() > 1; ++y) {
        Word changes = 0;
        for (Coord i = 0; i < pixels.strips(); ++i)
            changes |= pixels.strip(i)[y] ^ pixels.strip(i)[y - 1];
        if (changes) run.changes_at(y);
    }
    run.changes_at(bounds.bottom);
    return run.length();
}

Coord shortest_run_of_columns(const Mask& mask) {
    const View pixels = mask.view();
    const Box& bounds = mask.bounds();
    ShortestRun run;
    for (Coord i = 0; i < pixels.strips() && run.length() > 1; ++i) {
        const Word *const rows = pixels.strip(i), *const before = pixels.strip(i - 1);
        Word changes = 0;
        for (Coord y = bounds.top; y < bounds.bottom; ++y)
            changes |= rows[y] ^ (rows[y] << 1 | before[y] >> (kWordBits - 1));
        for (; changes; changes = without_first_pixel(changes))
            run.changes_at(i * kWordBits + first_pixel(changes));
    }
    run.changes_at(bounds.right);
    return run.length();
}

}  // namespace

Unit unit_of(const Sprite& body) {
    const Box& bounds = body.mask()->bounds();
    const Vec size = to_vec({bounds.width(), bounds.height()}), scale = body.pose().scale;
    return Unit(Vec{size.x * scale.x, size.y * scale.y});
}

Unit contour_unit_of(const Sprite& body) {
    const Mask& mask = *body.mask();
    const Vec scale = body.pose().scale;
    Unit unit = unit_of(body);
    if (mask.count() == mask.bounds().area()) return unit;  // a box, whose runs are its sides
    if (unit.pixels() > 1)
        unit = unit.at_most(static_cast<double>(shortest_run_of_rows(mask)) * scale.y);
    if (unit.pixels() > 1)
        unit = unit.at_most(static_cast<double>(shortest_run_of_columns(mask)) * scale.x);
    return unit;
}

}  // namespace hitmask
