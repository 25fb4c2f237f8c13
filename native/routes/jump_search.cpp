#include "routes/jump_search.hpp"

#include <array>
#include <deque>
#include <memory>
#include <queue>
#include <tuple>

#include "base/interrupt.hpp"
#include "routes/wavefront.hpp"

namespace hitmask {
namespace {

Point swapped(Point cell) { return {cell.y, cell.x}; }

// The two costs are a convergent of the square root of 2. Whole numbers tie exactly.
constexpr Coord kStraight = 470'832, kDiagonal = 665'857;

std::uint64_t octile_length(Point way) {
    const Coord x = std::abs(way.x), y = std::abs(way.y);
    return static_cast<std::uint64_t>(kStraight * std::max(x, y) +
                                      (kDiagonal - kStraight) * std::min(x, y));
}

// The next jump point along a row: the goal, or a cell past which a wall at either side has ended.
// Gives its x, or -1 if a blocked cell comes first.
//
//     # # # . . .
//     o > > J . .
template <int kSign>
Coord scan_row(const View& free, Point from, Point goal, Coord& words_read) {
    // The row past the last is padding, but there is none before the first.
    const Coord up = from.y ? -1 : 1;
    const Coord goal_strip = from.y == goal.y ? strip_of(goal.x) : -1;
    const int place = place_of(from.x);
    Word ahead = kSign > 0 ? kSolidWord << place << 1 : (Word{1} << place) - 1;
    Word carry_above = 0, carry_below = 0;
    for (Coord strip = strip_of(from.x); kSign > 0 ? strip < free.strips() : strip >= 0;
         strip += kSign, ahead = kSolidWord) {
        const Word* const row = free.words + strip * free.stride + from.y;
        const auto openings = [](Word side, Word& carry) {
            const Word behind = (kSign > 0 ? side << 1 : side >> 1) | carry;
            carry = kSign > 0 ? side >> 63 : side << 63;
            return side & ~behind;
        };
        Word stops = ~*row | openings(row[up], carry_above) | openings(row[1], carry_below);
        stops = (stops | Word{strip == goal_strip} << place_of(goal.x)) & ahead;
        ++words_read;
        if (!stops) continue;
        const int stop = kSign > 0 ? first_pixel(stops) : last_pixel(stops);
        return *row >> stop & 1 ? strip * kWordBits + stop : -1;
    }
    return -1;
}

// A set of cells that takes memory only for the tiles that it uses.
class CellSet {
  public:
    explicit CellSet(const View& frame)
        : across_(frame.strips()),
          tiles_(static_cast<std::size_t>(across_ * (strip_of(frame.height) + 1))) {}

    bool contains(Point cell) const {
        const auto& tile = tiles_[index_of(cell)];
        return tile && tile[row_of(cell)] >> place_of(cell.x) & 1;
    }
    void insert(Point cell) {
        auto& tile = tiles_[index_of(cell)];
        if (!tile) tile = std::make_unique<Word[]>(kWordBits);
        tile[row_of(cell)] |= Word{1} << place_of(cell.x);
    }

  private:
    std::size_t index_of(Point cell) const {
        return static_cast<std::size_t>(strip_of(cell.y) * across_ + strip_of(cell.x));
    }
    static std::size_t row_of(Point cell) { return static_cast<std::size_t>(place_of(cell.y)); }

    Coord across_;
    std::vector<std::unique_ptr<Word[]>> tiles_;
};

class JumpSearch {
  public:
    JumpSearch(const View& free, const View& transposed, Point goal)
        : free_(free), transposed_(transposed), goal_(goal), is_closed_(free) {}

    std::vector<Point> run(Point start) {
        // To learn that there is no way, it must try all. Once it has spent what a flood would, a
        // flood is asked.
        const Coord cost_of_flood = free_.box().area() / 4;
        bool is_known_to_connect = false;
        InterruptCheck interrupt;
        for (open(start, 0); !open_.empty();) {
            const Candidate best = open_.top();
            open_.pop();
            const Point cell = best.node.cell();
            if (is_closed_.contains(cell)) continue;
            is_closed_.insert(cell);
            closed_.push_back(best.node);
            if (cell == goal_) return way_back();
            const Coord work_before = work_;
            expand(best);
            interrupt.poll(4 * (work_ - work_before));
            if (work_ < cost_of_flood || std::exchange(is_known_to_connect, true)) continue;
            if (!are_connected(free_, start, goal_)) break;
        }
        return {};
    }

  private:
    // It is reached from its parent by diagonal steps and then straight ones.
    struct Link {
        std::uint16_t x, y;
        std::uint32_t parent;  // in `closed_`

        Point cell() const { return {x, y}; }
    };
    static_assert(kMaxSide <= 1 << 16);
    struct Candidate {
        std::uint64_t rank;  // the length of the best way through it; of equal ones, what is left
        Link node;

        // A total order, so that every library's heap gives the same way.
        bool operator<(const Candidate& other) const {
            if (rank != other.rank) return rank > other.rank;
            return std::tie(node.x, node.y, node.parent) >
                   std::tie(other.node.x, other.node.y, other.node.parent);
        }
    };
    // What is left is kept in about pixels, in the low bits. No way has more steps than cells.
    static constexpr int kTieBits = 17;
    static_assert(kMaxSide * kDiagonal / kStraight < 1 << kTieBits);
    static_assert((kMaxWindowCells + kMaxSide) * kDiagonal < Coord{1} << (64 - kTieBits));

    HITMASK_NOINLINE void open(Point cell, std::uint64_t length) {
        if (is_closed_.contains(cell)) return;
        const std::uint64_t left = octile_length(goal_ - cell);
        open_.push({(length + left) << kTieBits | left / kStraight,
                    {static_cast<std::uint16_t>(cell.x), static_cast<std::uint16_t>(cell.y),
                     static_cast<std::uint32_t>(closed_.size() - 1)}});
        work_ += 32;
    }
    void reach(Point cell) { open(cell, length_ + octile_length(cell - from_)); }

    void expand(const Candidate& candidate) {
        from_ = candidate.node.cell();
        length_ = (candidate.rank >> kTieBits) - octile_length(goal_ - from_);
        if (closed_.size() == 1) {
            for (const Point way : {Point{1, 0}, Point{0, 1}, Point{-1, 0}, Point{0, -1}}) {
                jump_straight(from_, way);
                jump_diagonally(way + Point{-way.y, way.x});
            }
            return;
        }
        const Point way = signs_of(from_ - bend_before(candidate.node));
        if (way.x && way.y) {
            jump_straight(from_, {way.x, 0});
            jump_straight(from_, {0, way.y});
            return jump_diagonally(way);
        }
        jump_straight(from_, way);
        for (const Point side : {swapped(way), -swapped(way)}) {
            if (!free_.contains(from_ + side) || free_.contains(from_ + side - way)) continue;
            jump_straight(from_, side);
            jump_diagonally(way + side);
        }
    }

    void jump_straight(Point from, Point way) {
        if (way.x) {
            const Coord x = way.x > 0 ? scan_row<1>(free_, from, goal_, work_)
                                      : scan_row<-1>(free_, from, goal_, work_);
            if (x >= 0) reach({x, from.y});
        } else {
            const Coord y = way.y > 0
                                ? scan_row<1>(transposed_, swapped(from), swapped(goal_), work_)
                                : scan_row<-1>(transposed_, swapped(from), swapped(goal_), work_);
            if (y >= 0) reach({from.x, y});
        }
    }

    // It halts at fixed columns, and goes on only if A* comes back to it. Otherwise each would
    // scan a whole quarter of an open field.
    HITMASK_FLATTEN void jump_diagonally(Point way) {
        constexpr Coord kHaltEvery = 16;
        const Point across{way.x, 0}, down{0, way.y};
        for (Point at = from_; free_.contains(at + across) && free_.contains(at + down) &&
                               free_.contains(at + way);) {
            at = at + way;
            if (at.x % kHaltEvery == 0 || at == goal_) return reach(at);
            jump_straight(at, across);
            jump_straight(at, down);
        }
    }

    // Where the last straight stretch to a node starts.
    Point bend_before(const Link& node) const {
        const Point parent = closed_[node.parent].cell(), way = node.cell() - parent;
        const Point bend = parent + signs_of(way) * std::min(std::abs(way.x), std::abs(way.y));
        return bend == node.cell() ? parent : bend;
    }

    std::vector<Point> way_back() const {
        std::vector<Point> cells{goal_};
        const auto add = [&](Point cell) {
            const std::size_t count = cells.size();
            if (cell == cells.back()) return;
            if (count > 1 &&
                signs_of(cell - cells.back()) == signs_of(cells.back() - cells[count - 2]))
                cells.pop_back();
            cells.push_back(cell);
        };
        for (std::size_t index = closed_.size() - 1; index; index = closed_[index].parent) {
            add(bend_before(closed_[index]));
            add(closed_[closed_[index].parent].cell());
        }
        std::reverse(cells.begin(), cells.end());
        return cells;
    }

    const View free_, transposed_;
    const Point goal_;
    std::priority_queue<Candidate> open_;  // may hold a cell more than once
    std::deque<Link> closed_;
    CellSet is_closed_;
    Point from_;                // the node that is being expanded
    std::uint64_t length_ = 0;  // of the way to it
    Coord work_ = 0;            // in words read
};

// Swaps the quarters above and below the diagonal, then those of each quarter, and so on.
void transpose_tile(std::array<Word, kWordBits>& rows) {
    Word low = 0xFFFFFFFF;
    for (std::size_t side = kWordBits / 2; side; side /= 2, low ^= low << side) {
        for (std::size_t top = 0; top < rows.size(); top += 2 * side) {
            for (std::size_t y = top; y < top + side; ++y) {
                const Word differ = (rows[y] >> side ^ rows[y + side]) & low;
                rows[y] ^= differ << side;
                rows[y + side] ^= differ;
            }
        }
    }
}

}  // namespace

void transpose(const View& source, const Box& box, Bitmap& target) {
    assert(place_of(box.left) == 0 && place_of(box.top) == 0);
    for (Coord x = box.left; x < box.right; x += kWordBits) {
        for (Coord y = box.top; y < box.bottom; y += kWordBits) {
            std::array<Word, kWordBits> rows{};
            std::copy_n(source.strip(strip_of(x)) + y,
                        std::min<Coord>(kWordBits, source.height - y), rows.begin());
            transpose_tile(rows);
            std::copy_n(rows.begin(), std::min<Coord>(kWordBits, source.width - x),
                        target.strip(strip_of(y)) + x);
        }
    }
}

std::vector<Point> shortest_way(const View& free, const View& transposed, Point start, Point goal) {
    assert(free.contains(start) && free.contains(goal));
    return JumpSearch(free, transposed, goal).run(start);
}

}  // namespace hitmask
