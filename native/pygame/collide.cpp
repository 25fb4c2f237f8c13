#include "pygame/collide.hpp"

#include <climits>

namespace hitmask {
namespace {

// pygame's words are C's longs, and their width decides which shared pixel it finds first.
constexpr Coord kLongBits = sizeof(unsigned long) * CHAR_BIT;

// Strips in a known size of word, with their top-left at the corner of `frame`.
template <class Unit>
struct Grid {
    static constexpr Coord kRun = std::min<Coord>(sizeof(Unit) * CHAR_BIT, kLongBits);
    static constexpr Coord kBits = sizeof(Unit) * CHAR_BIT;

    const Unit* word_at(Point pixel) const {
        return words + (pixel.x - frame.left) / kBits * stride + (pixel.y - frame.top);
    }
    int place_at(Coord x) const { return static_cast<int>((x - frame.left) & (kBits - 1)); }
    Coord next_border(Coord x) const { return x + kRun - ((x - frame.left) & (kRun - 1)); }

    const Unit* words;
    Coord stride;
    Box frame;
};

// Calls visit(grid) with a stamp's pixels.
template <class Visit>
auto with_grid(const Stamp& stamp, Visit visit) {
    const Mask* const mask = stamp.body ? stamp.body->footprint().mask.get() : stamp.mask;
    const Box frame = stamp.body ? stamp.body->frame() : stamp.frame.wide();
    const Strips& strips = stamp.strips;
    if (mask) return visit(Grid<Word>{mask->view().words, mask->view().stride, frame});
    if (strips.word_bits == kWordBits) {
        return visit(Grid<Word>{static_cast<const Word*>(strips.words), frame.height(), frame});
    }
    const auto* const words = static_cast<const std::uint32_t*>(strips.words);
    return visit(Grid<std::uint32_t>{words, frame.height(), frame});
}

// The shared window is cut wherever a word of either grid ends. The slices are read from the left,
// and each from the top:
//
//     a    [       |       |       ]
//     b         [       |       ]
//     slices    [1 |  2 |3 |  4 ]
template <class A, class B>
std::optional<Point> first_in_slices(const Grid<A>& a, const Grid<B>& b) {
    const Box window = a.frame & b.frame;
    if (window.empty()) return std::nullopt;
    for (Coord x = window.left, end; x < window.right; x = end) {
        end = std::min({a.next_border(x), b.next_border(x), window.right});
        const A* const own = a.word_at({x, window.top});
        const B* const other = b.word_at({x, window.top});
        const int own_place = a.place_at(x), other_place = b.place_at(x);
        const Word columns = pixel_range(0, end - x);
        for (Coord row = 0; row < window.height(); ++row) {
            const Word shared = (own[row] >> own_place) & (other[row] >> other_place) & columns;
            if (shared) return Point{x + first_pixel(shared), window.top + row} - a.frame.corner();
        }
    }
    return std::nullopt;
}

std::optional<Point> first_in_slices(const Stamp& a, const Stamp& b) {
    return with_grid(a, [&](const auto& own) {
        return with_grid(b, [&](const auto& other) { return first_in_slices(own, other); });
    });
}

// Two of our own have a quicker test, which finds no pixel.
std::optional<bool> quick_answer(const Stamp& a, const Stamp& b) {
    if (a.body && b.body) return overlaps(*a.body, *b.body);
    if (!a.mask || !b.mask) return std::nullopt;
    return a.mask->overlaps(*b.mask, b.frame.wide().corner() - a.frame.wide().corner());
}

std::vector<Item> items_of(const Stamps& stamps) {
    std::vector<Item> items;
    items.reserve(stamps.size());
    for (const Stamp& stamp : stamps) items.push_back(Item::of(stamp.box()));
    return items;
}

template <class Test>
Keys pairs_that(const Stamps& first, const Stamps& second, Test test) {
    const std::vector<Item> second_items = items_of(second);
    const Items others = second_items;
    const auto collide = [&](Indices pair) { return test(pair.first, pair.second); };
    return find_pairs(items_of(first), &others, collide, false);  // a body fills its cache
}

}  // namespace

std::optional<Point> shared_pixel(const Stamp& a, const Stamp& b) {
    if (!a.meets(b) || !quick_answer(a, b).value_or(true)) return std::nullopt;
    return first_in_slices(a, b);
}

Keys colliding_pairs(const Stamps& first, const Stamps& second) {
    return pairs_that(first, second, [&](std::uint32_t i, std::uint32_t j) {
        const std::optional<bool> answer = quick_answer(first[i], second[j]);
        return answer ? *answer : first_in_slices(first[i], second[j]).has_value();
    });
}

std::vector<char> near_any(const Stamps& first, const Stamps& second) {
    std::vector<char> found(first.size() + second.size());
    pairs_that(first, second, [&](std::uint32_t i, std::uint32_t j) {
        found[i] = found[first.size() + j] = true;
        return false;
    });
    return found;
}

}  // namespace hitmask
