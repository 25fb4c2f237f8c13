#include "pygame/collide.hpp"

#include <algorithm>
#include <climits>

namespace hitmask {
namespace {

// pygame's words are C's longs, and their width decides which shared pixel it finds first.
constexpr Coord kLongBits = sizeof(unsigned long) * CHAR_BIT;

// Strips in a known size of word, with their top-left at the corner of `frame`.
template <class Unit>
struct StripGrid {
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

// Calls visit(grid) with a ref's pixels.
template <class Visit>
auto with_grid(const SpriteRef& ref, Visit visit) {
    const Mask* const mask = ref.sprite ? ref.sprite->footprint().mask.get() : ref.mask;
    const Box frame = ref.sprite ? ref.sprite->frame() : ref.frame;
    const Strips& strips = ref.strips;
    if (mask) return visit(StripGrid<Word>{mask->view().words, mask->view().stride, frame});
    if (strips.word_bits == kWordBits) {
        return visit(
            StripGrid<Word>{static_cast<const Word*>(strips.words), frame.height(), frame});
    }
    const auto* const words = static_cast<const std::uint32_t*>(strips.words);
    return visit(StripGrid<std::uint32_t>{words, frame.height(), frame});
}

// The shared window is cut wherever a word of either grid ends. The slices are read from the left,
// and each from the top:
//
//     a    [       |       |       ]
//     b         [       |       ]
//     slices    [1 |  2 |3 |  4 ]
template <class A, class B>
std::optional<Point> first_in_slices(const StripGrid<A>& a, const StripGrid<B>& b) {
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

std::optional<Point> first_in_slices(const SpriteRef& a, const SpriteRef& b) {
    return with_grid(a, [&](const auto& own) {
        return with_grid(b, [&](const auto& other) { return first_in_slices(own, other); });
    });
}

// Two sprites, or two of our masks, have a quicker test that does not say where they meet.
std::optional<bool> quick_answer(const SpriteRef& a, const SpriteRef& b) {
    if (a.sprite && b.sprite) return overlaps(*a.sprite, *b.sprite);
    if (!a.mask || !b.mask) return std::nullopt;
    return a.mask->overlaps(*b.mask, b.frame.corner() - a.frame.corner());
}

// The broad phase has 32-bit boxes. Clamping keeps every overlap, and the pixel test rejects the
// false ones that it adds.
Box clamped(const Box& box) {
    if (box.empty()) return box;
    const auto low = [](Coord at) { return std::clamp(at, -kMaxCoordinate, kMaxCoordinate - 1); };
    return {low(box.left), low(box.top), low(box.right - 1) + 1, low(box.bottom - 1) + 1};
}

std::vector<Proxy> proxies_of(const SpriteRefs& refs) {
    std::vector<Proxy> proxies;
    proxies.reserve(refs.size());
    for (const SpriteRef& ref : refs) proxies.push_back(Proxy::of(clamped(ref.box())));
    return proxies;
}

template <class Test>
Keys pairs_that(const SpriteRefs& first, const SpriteRefs& second, Test test) {
    const std::vector<Proxy> second_proxies = proxies_of(second);
    const Proxies others = second_proxies;
    const auto collide = [&](Indices pair) { return test(pair.first, pair.second); };
    constexpr bool kThreadSafe = false;  // a test may rasterize a sprite's footprint, and cache it
    return find_pairs(proxies_of(first), &others, collide, kThreadSafe);
}

}  // namespace

std::optional<Point> shared_pixel(const SpriteRef& a, const SpriteRef& b) {
    if (!a.meets(b) || !quick_answer(a, b).value_or(true)) return std::nullopt;
    return first_in_slices(a, b);
}

Keys colliding_pairs(const SpriteRefs& first, const SpriteRefs& second) {
    return pairs_that(first, second, [&](std::uint32_t i, std::uint32_t j) {
        const std::optional<bool> answer = quick_answer(first[i], second[j]);
        return answer ? *answer : first_in_slices(first[i], second[j]).has_value();
    });
}

std::vector<char> near_any(const SpriteRefs& first, const SpriteRefs& second) {
    std::vector<char> found(first.size() + second.size());
    pairs_that(first, second, [&](std::uint32_t i, std::uint32_t j) {
        found[i] = found[first.size() + j] = true;
        return false;
    });
    return found;
}

}  // namespace hitmask
