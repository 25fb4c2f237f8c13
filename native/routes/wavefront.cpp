#include "routes/wavefront.hpp"

#include "base/span.hpp"

namespace hitmask {
namespace {

constexpr Board kLeftColumn = 0x0101010101010101, kRightColumn = kLeftColumn << 7;

// The cells of a board that touch some cells of the board on that side of it.
Board beside_left(Board left) { return (left & kRightColumn) >> 7; }
Board beside_right(Board right) { return (right & kLeftColumn) << 7; }
Board beside_above(Board above) { return above >> 56; }
Board beside_below(Board below) { return below << 56; }

Board spread_along_x(Board own) { return (own & ~kRightColumn) << 1 | (own & ~kLeftColumn) >> 1; }
Board spread_along_y(Board own) { return own << 8 | own >> 8; }

}  // namespace

Wavefront::Wavefront(const View& free)
    : frame_(free.box()),
      across_(boards_in(free.width) + 1),
      patches_(static_cast<std::size_t>(across_ * (boards_in(free.height) + 2) + 1)) {
    touched_.reserve(patches_.size());
    load(free, free.box());
}

void Wavefront::load(const View& free, const Box& box) {
    static_assert(kBlockRows >= kBoardSide, "the last board reads a strip's padding");
    goal_.reset();
    for (Coord y = box.top; y < box.bottom; y += kBoardSide) {
        for (Coord x = box.left; x < box.right; x += kBoardSide) {
            const Word* const rows = free.strip(strip_of(x)) + y;
            Board board = 0;
            for (int row = 0; row < kBoardSide; ++row)
                board |= (rows[row] >> place_of(x) & 0xFF) << kBoardSide * row;
            patches_[index_of({x, y})].free = board;
        }
    }
}

void Wavefront::start(Point goal) {
    if (goal_ == goal) return;
    goal_.reset();
    for (const std::uint32_t index : touched_)
        patches_[index] = {patches_[index].free, 0, {}, 0, 0};
    for (std::size_t i = 0; i < front_size_; ++i) patches_[front_[i]].due = 0;
    touched_.clear();
    front_size_ = now_ = 0;
    front_.resize(std::max<std::size_t>(front_.size(), 8));
    gains_.resize(std::max<std::size_t>(gains_.size(), 1));
    gains_[0] = {static_cast<std::uint32_t>(index_of(goal)), Board{1} << bit_of(goal)};
    settle(1);
    goal_ = goal;
}

void Wavefront::spread_to(Point cell) {
    const Board& reached = patches_[index_of(cell)].reached;
    while (front_size_ && !(reached >> bit_of(cell) & 1)) {
        interrupt_.poll(8 * static_cast<std::int64_t>(front_size_));
        step();
    }
}

// All gains are found before any is kept, so that the wave goes only one cell.
void Wavefront::step() {
    // A patch queues itself and its four neighbours at most. Nothing after this can throw.
    if (gains_.size() < front_size_) gains_.resize(2 * front_size_);
    if (front_.size() < 5 * front_size_) front_.resize(10 * front_size_);
    ++now_;
    const Board takes_x = now_ % 3 != 0 ? kSolidWord : 0, takes_y = now_ % 3 != 2 ? kSolidWord : 0;
    const Patch* const patches = patches_.data();
    Gain* const gains = gains_.data();
    const Coord across = across_;
    std::size_t count = 0;
    for (const std::uint32_t index : Span<const std::uint32_t>(front_.data(), front_size_)) {
        const Patch* const patch = patches + index;
        const Board open = patch->free & ~patch->reached;
        const Board by_x = spread_along_x(patch->reached) | beside_left(patch[-1].reached) |
                           beside_right(patch[1].reached);
        const Board by_y = spread_along_y(patch->reached) | beside_above(patch[-across].reached) |
                           beside_below(patch[across].reached);
        gains[count] = {index, ((by_x & takes_x) | (by_y & takes_y)) & open};
        count += ((by_x | by_y) & open) != 0;  // It stays queued while it waits for the other axis.
    }
    settle(count);
}

void Wavefront::settle(std::size_t count) {
    const Time now = now_;
    const Coord across = across_;
    Board in_plane[kPlanes];
    for (int plane = 0; plane < kPlanes; ++plane)
        in_plane[plane] = now >> plane & 1 ? kSolidWord : 0;
    Patch* const patches = patches_.data();
    const Span<const Gain> gains(gains_.data(), count);
    std::uint32_t* next = front_.data();
    // First the patches queue themselves, so that most neighbours are then found queued.
    for (const auto [index, cells] : gains) {
        Patch& patch = patches[index];
        if (!patch.reached && cells) {
            patch.first = now;
            touched_.push_back(index);
        }
        patch.reached |= cells;
        for (int plane = 0; plane < kPlanes; ++plane)
            patch.planes[plane] |= cells & in_plane[plane];
        patch.due = now + 1;
        *next = index;
        next += patch.reached != patch.free;
    }
    const auto queue = [&](Coord index, Board cells) {
        Patch& patch = patches[index];
        if (!((patch.due <= now) & ((cells & patch.free & ~patch.reached) != 0))) return;
        *next++ = static_cast<std::uint32_t>(index);
        patch.due = now + 1;
    };
    for (const auto [index, cells] : gains) {
        queue(index + Coord{1}, beside_left(cells));
        queue(index - Coord{1}, beside_right(cells));
        queue(index + across, beside_above(cells));
        queue(index - across, beside_below(cells));
    }
    front_size_ = static_cast<std::size_t>(next - front_.data());
}

bool are_connected(const View& free, Point a, Point b) {
    Wavefront wave(free);
    wave.start(b);
    wave.spread_to(a);
    return wave.time_at(a) != Wavefront::kNever;
}

}  // namespace hitmask
