#include "routes/navigator.hpp"

#include "batch/rows.hpp"
#include "movers/cell.hpp"
#include "routes/jump_search.hpp"
#include "routes/string_pulling.hpp"

namespace hitmask {
namespace {

std::string size_text(const Box& box) {
    return std::to_string(box.width()) + " by " + std::to_string(box.height()) + " pixels";
}

MaskAt checked_body(const Sprite& body, const Box& window) {
    if (window.empty())
        throw std::invalid_argument("within must not be empty, but is " + size_text(window));
    if (std::max(window.width(), window.height()) > kMaxSide || window.area() > kMaxWindowCells) {
        throw LimitError("within is " + size_text(window) + "; the limit of a navigator is " +
                         limit_text(kMaxSide) + " a side and " + limit_text(kMaxWindowCells) +
                         " in all, as in 8,192 by 8,192");
    }
    if (std::max(body.box().width(), body.box().height()) > kMaxNavigatorBody) {
        throw LimitError("the sprite's body is " + size_text(body.box()) +
                         "; the limit of a navigator is " + limit_text(kMaxNavigatorBody) +
                         " a side");
    }
    MaskAt pixels{body.box().empty() ? empty_mask() : make_mask(body.render(body.box())),
                  body.box().corner() - body.anchor()};
    if (!pixels.mask->count())
        throw std::invalid_argument("the sprite's body is empty: it must have a solid pixel");
    return pixels;
}

}  // namespace

Navigator::Navigator(const Sprite& body, const Box& window, const std::vector<Layer*>& layers,
                     const void* owner)
    : corner_(window.corner()),
      space_(checked_body(body, window), window, layers, owner),
      body_(body) {}

void Navigator::update() {
    space_.update([&](const Box& changed) {
        if (transposed_) transpose(space_.cells(), changed, *transposed_);
        if (wave_) wave_->load(space_.cells(), changed);
        return false;
    });
}

std::optional<Point> Navigator::nearest_cell(Point cell) const {
    return space_.cells().nearest(cell, space_.cells().box());
}

MaskPtr Navigator::free() {
    update();
    return space_.mask();
}

std::optional<Point> Navigator::nearest(Vec point) {
    update();
    const std::optional<Point> cell = nearest_cell(cell_of(point));
    return cell ? std::optional(*cell + corner_) : std::nullopt;
}

std::vector<Point> Navigator::route(Vec start, Vec goal) {
    update();
    const View cells = space_.cells();
    const std::optional<Point> from = nearest_cell(cell_of(start));
    if (!from) return {};
    const Point to = *nearest_cell(cell_of(goal));
    if (!transposed_) transpose(cells, cells.box(), transposed_.emplace(cells.height, cells.width));
    std::vector<Point> way = shortest_way(cells, transposed_->view(), *from, to);
    pull_tight(cells, way);
    for (Point& cell : way) cell = cell + corner_;
    return way;
}

Spot Navigator::spot_of(Vec position, Point nearest) const {
    const Vec whole = to_vec(nearest + corner_),
              at = cell_of(position) == nearest ? position : whole;
    return {at, nearest, clamped(at - whole + cell_origin(at, body_.snap()), kInside)};
}

void Navigator::directions(PairArray positions, std::size_t count, Vec goal, Vec* out) {
    struct Asker {
        Vec position;
        Point nearest;
        bool is_in_a_tight_place = false;
    };
    std::vector<Asker> askers(count);
    for (std::size_t i = 0; i < count; ++i) askers[i].position = positions.point(i);
    std::fill_n(out, count, Vec{});
    update();
    const View cells = space_.cells();
    const std::optional<Point> to = nearest_cell(cell_of(goal));
    if (!to || !count) return;
    Wavefront& wave = wave_ ? *wave_ : wave_.emplace(cells);
    wave.start(*to);
    InterruptCheck interrupt;
    for (Asker& asker : askers) {
        const Point cell = cell_of(asker.position);
        asker.nearest = *nearest_cell(cell);
        wave.spread_to(asker.nearest);
        interrupt.poll(asker.nearest == cell ? 16 : 1 << 16);
    }
    for_rows<NoScratch>(count, 1024, [&](std::size_t i, NoScratch) {
        auto& [position, nearest, is_in_a_tight_place] = askers[i];
        if (wave.time_at(nearest) == Wavefront::kNever) return;
        if (!cells.box().contains(cell_of(position))) {
            out[i] = to_vec(nearest - cell_of(position)).unit();
        } else if (nearest != *to) {
            const auto heading = plain_heading(cells, wave, spot_of(position, nearest));
            out[i] = heading.value_or(Vec{});
            is_in_a_tight_place = !heading;
        }
    });
    for (std::size_t i = 0; i < count; ++i) {
        if (!askers[i].is_in_a_tight_place) continue;
        const Spot spot = spot_of(askers[i].position, askers[i].nearest);
        out[i] = tried_heading(cells, wave, spot, body_, space_.obstacles());
        interrupt.poll(1 << 16);
    }
}

}  // namespace hitmask
