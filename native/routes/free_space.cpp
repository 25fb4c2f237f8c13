#include "routes/free_space.hpp"

namespace hitmask {
namespace {

Box tiles_over(const Box& cells) {
    return {strip_of(cells.left), strip_of(cells.top), strip_of(cells.right - 1) + 1,
            strip_of(cells.bottom - 1) + 1};
}

}  // namespace

FreeSpace::FreeSpace(const MaskAt& body, const Box& window, const std::vector<Layer*>& layers,
                     const void* ignored)
    : dilation_(body), window_(window), watch_(layers, dilation_.pixels_under(window), ignored) {
    for (Layer* layer : layers) obstacles_.add(*layer);
    obstacles_.ignore(ignored);
    obstacles_.see_bodies();
    const Box tiles = tiles_over(window - window.corner());
    stale_ = Bitmap(tiles.width(), tiles.height());
    stale_.invert();
}

void FreeSpace::mark_stale(const Box& pixels) {
    const Box positions = dilation_.positions_over(pixels) & window_;
    if (!positions.empty()) stale_.fill(tiles_over(positions - window_.corner()));
}

void FreeSpace::update(Visitor<Box> report) {
    watch_.look([&](const Box& pixels) { return mark_stale(pixels), false; });
    if (!stale_.view().any_in(stale_.box())) return;
    if (cells().box().empty()) cells_ = Bitmap(window_.width(), window_.height());
    InterruptCheck interrupt;
    for (const SmallBox& tiles : rectangles_of(stale_.view()))
        redo(tiles.wide(), report, interrupt);
    stale_ = Bitmap(stale_.width(), stale_.height());
}

void FreeSpace::redo(const Box& tiles, Visitor<Box> report, InterruptCheck& interrupt) {
    // A part of this many cells a side stays in the cache. A large body needs wide margins, though.
    constexpr Coord kPartSide = 1024;
    const Box& body = dilation_.body_box();
    if (std::max(tiles.width(), tiles.height()) * kTileSide >
        std::max({kPartSide, body.width(), body.height()})) {
        redo(tiles.halves().first, report, interrupt);
        return redo(tiles.halves().second, report, interrupt);
    }
    const Box part =
        Box::at(tiles.corner() * kTileSide, tiles.width() * kTileSide, tiles.height() * kTileSide) &
        cells().box();
    const SolidObstacles ground(obstacles_, OneWay::kTopEdges);
    Bitmap free = dilation_.blocked(ground, part + window_.corner(), interrupt);
    free.invert();
    Box changed;
    for (Coord strip = tiles.left; strip < tiles.right; ++strip) {
        const Word* const rows = free.strip(strip - tiles.left);
        if (std::equal(rows, rows + part.height(), cells().strip(strip) + part.top)) continue;
        if (shared_) cells_ = shared_->bitmap();
        shared_.reset();
        std::copy_n(rows, part.height(), cells_.strip(strip) + part.top);
        changed = changed | Box::at({strip * kWordBits, part.top}, kWordBits, part.height());
    }
    if (!changed.empty()) report(changed & part);
}

MaskPtr FreeSpace::mask() {
    if (!shared_) shared_ = make_mask(cells_);  // A move would lose them if this threw.
    cells_ = {};
    return shared_;
}

}  // namespace hitmask
