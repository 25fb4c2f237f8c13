#include "shape/piece.hpp"

#include "base/interrupt.hpp"

namespace hitmask {
namespace {

// Reads a window within both boxes, from its middle row, where blobs are likeliest to meet.
// `costly` is read only under the solid pixels of `cheap`.
std::optional<Point> scan(const Piece& cheap, const Piece& costly, const Box& window) {
    for (Coord x = window.left; x < window.right; x += kWordBits) {
        const Word columns = pixel_range(0, window.right - x);
        const RowReader first(cheap, x), second(costly, x);
        Coord y = window.middle().y;
        for (Coord rows = window.height(); rows; --rows) {
            if (const Word shared = second(y, first(y, columns))) {
                return Point{x + first_pixel(shared), y};
            }
            if (++y == window.bottom) y = window.top;
        }
    }
    return std::nullopt;
}

std::optional<Point> shared_sample(const Piece& a, const Piece& b, const Box& window) {
    const WindowPixel found = kernel->shared_sample(sampled_pair(a, b, window));
    return found.x < 0 ? std::nullopt : std::optional(window.corner() + Point{found.x, found.y});
}

std::optional<Point> shared_in_boards(const Piece& other, const Piece& sampled, const Box& window) {
    if (other.sampler) return shared_sample(other, sampled, window);
    const int width = static_cast<int>(window.width()), height = static_cast<int>(window.height());
    const SampledAt from = sampled_at(sampled, window.corner());
    const int across = boards_in(width), count = across * boards_in(height);
    Board boards[kMostBoards];
    std::fill_n(boards, count, 0);
    const RowReader read(other, window.left);
    for (int y = 0; y < height; ++y) {
        const Word row = read(window.top + y, pixel_range(0, width));
        Board* const band = boards + y / kBoardSide * across;
        for (int i = 0; i < across; ++i)
            band[i] |= (row >> i * kBoardSide & 0xFF) << y % kBoardSide * kBoardSide;
    }
    kernel->sample(from, across, boards_in(height), boards);
    for (int i = 0; i < count; ++i) {
        if (!boards[i]) continue;
        const int place = first_pixel(boards[i]);
        return window.corner() + Point{i % across * kBoardSide + place % kBoardSide,
                                       i / across * kBoardSide + place / kBoardSide};
    }
    return std::nullopt;
}

// Sampling costs by the pixel, so the window is halved until it is small or one side is clear.
class SampledSearch {
  public:
    SampledSearch(const Piece& other, const Piece& sampled)
        : other_(other),
          sampled_(sampled),
          by_pixel_(is_conservative(other) || is_conservative(sampled)) {}

    std::optional<Point> in(const Box& window) {
        const bool at_once = other_.sampler && !by_pixel_ && is_small(window);
        return at_once ? shared_sample(other_, sampled_, window) : narrowed(window);
    }

  private:
    static constexpr Coord kFewPixels = 128;

    HITMASK_NOINLINE std::optional<Point> narrowed(Box window) {
        const Point middle = window.middle();
        if (other_.contains(middle) && sampled_.contains(middle)) return middle;
        if (window.area() <= kFewPixels) return read(window);
        window = other_.bounds_in(window);
        if (window.empty() || !sampled_.may_touch(window)) return std::nullopt;
        if (is_small(window)) return read(window);
        interrupt_.poll(kFewPixels);
        const auto [first, second] = window.halves();
        if (const auto found = in(first)) return found;
        return in(second);
    }

    static bool is_conservative(const Piece& piece) {
        return piece.sampler && piece.sampler->sampling().conservative;
    }

    bool is_small(const Box& window) const {
        return by_pixel_ ? window.area() <= kFewPixels : has_few_boards(window);
    }

    std::optional<Point> read(const Box& window) const {
        // Setting up the vectors costs as much as sampling a few pixels.
        const bool boards = !by_pixel_ && window.area() > 16 && is_small(window);
        return boards ? shared_in_boards(other_, sampled_, window) : scan(other_, sampled_, window);
    }

    const Piece &other_, &sampled_;
    const bool by_pixel_;
    InterruptCheck interrupt_;
};

}  // namespace

bool Piece::contains(Point pixel) const {
    if (!box.contains(pixel)) return false;
    if (sampler) return sampler->contains(pixel - origin);
    return is_solid() || view().contains(pixel - origin);
}

bool Piece::may_touch(const Box& window) const {
    const Box inside = window & box;
    if (inside.empty()) return false;
    if (sampler) return sampler->may_touch(inside - origin);
    return is_solid() || view().any_in(inside - origin);
}

Box Piece::bounds_in(const Box& window) const {
    if (mask || tile) return view().bounds_in((window & box) - origin) + origin;
    const Box inside = window & box;
    const bool one_pixel = inside == Box::of(inside.corner());
    return (one_pixel ? contains(inside.corner()) : may_touch(inside)) ? inside : Box{};
}

Box Piece::row_around(Point pixel) const {
    assert(contains(pixel));
    if (sampler) return Box::of(pixel);
    if (is_solid()) return box;
    const View pixels = view();
    const Point local = pixel - origin;
    return Box{pixels.previous(local, false) + 1, local.y, pixels.next(local, false), local.y + 1} +
           origin;
}

Box Piece::column_around(Point pixel) const {
    assert(contains(pixel));
    if (sampler) return Box::of(pixel);
    if (is_solid()) return box;
    const Point local = pixel - origin;
    const Word* const rows = view().strip(strip_of(local.x));
    const Word column = Word{1} << place_of(local.x);
    Coord top = local.y, bottom = local.y + 1;
    while (top > box.top - origin.y && (rows[top - 1] & column)) --top;
    while (bottom < box.bottom - origin.y && (rows[bottom] & column)) ++bottom;
    return Box{local.x, top, local.x + 1, bottom} + origin;
}

void Piece::paint(Bitmap& target, Point corner) const {
    if (sampler) return sampler->paint(target, box - corner);
    if (is_solid()) return target.fill(box - corner);
    target.paint(view(), origin - corner);
}

std::optional<Point> shared_pixel(const Piece& a, const Piece& b) {
    const Box window = a.box & b.box;
    if (window.empty()) return std::nullopt;
    if (!a.sampler && !b.sampler) return scan(a, b, window);
    return (a.sampler ? SampledSearch(b, a) : SampledSearch(a, b)).in(window);
}

}  // namespace hitmask
