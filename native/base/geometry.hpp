// Points and boxes of whole pixels. x runs right and y runs down.
#pragma once

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstdint>
#include <utility>

namespace hitmask {

// Far wider than any coordinate that the limits allow, so sums and differences never wrap.
using Coord = std::int64_t;

struct Point {
    Coord x = 0, y = 0;

    Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    Point operator-(Point other) const { return {x - other.x, y - other.y}; }
    Point operator*(Coord factor) const { return {x * factor, y * factor}; }
    Point operator-() const { return {-x, -y}; }
    bool operator==(Point other) const { return x == other.x && y == other.y; }
    bool operator!=(Point other) const { return !(*this == other); }

    // Unsigned, because two opposite corners of the world are more than 2^31.5 apart.
    std::uint64_t length_squared() const {
        return static_cast<std::uint64_t>(x * x) + static_cast<std::uint64_t>(y * y);
    }
};

// A point or direction in real numbers.
struct Vec {
    double x = 0, y = 0;

    Vec operator+(Vec other) const { return {x + other.x, y + other.y}; }
    Vec operator-(Vec other) const { return {x - other.x, y - other.y}; }
    Vec operator*(double factor) const { return {x * factor, y * factor}; }
    bool operator==(Vec other) const { return x == other.x && y == other.y; }
    double dot(Vec other) const { return x * other.x + y * other.y; }
    double length() const { return std::sqrt(dot(*this)); }  // hypot differs between platforms
    Vec unit() const { return {x / length(), y / length()}; }
};

inline Coord sign_of(double value) { return (value > 0) - (value < 0); }

inline Point signs_of(Point way) { return {(way.x > 0) - (way.x < 0), (way.y > 0) - (way.y < 0)}; }

inline Vec to_vec(Point point) {
    return {static_cast<double>(point.x), static_cast<double>(point.y)};
}

// std::floor is a library call on baseline x86-64.
inline Coord floor_coord(double value) {
    assert(std::abs(value) < 0x1p63);
    const auto whole = static_cast<Coord>(value);
    return whole - (value < static_cast<double>(whole));
}
inline Coord ceil_coord(double value) { return -floor_coord(-value); }
inline Point floor_point(Vec point) { return {floor_coord(point.x), floor_coord(point.y)}; }

// The integer square root. Exact below 2^52.
inline Coord whole_root(Coord value) {
    assert(0 <= value && value < Coord{1} << 52);
    return static_cast<Coord>(std::sqrt(static_cast<double>(value)));
}

// The pixels from (left, top) up to, but not including, (right, bottom).
struct Box {
    Coord left = 0, top = 0, right = 0, bottom = 0;

    static Box at(Point corner, Coord width, Coord height) {
        return {corner.x, corner.y, corner.x + width, corner.y + height};
    }
    static Box of(Point pixel) { return at(pixel, 1, 1); }

    Coord width() const { return right - left; }
    Coord height() const { return bottom - top; }
    Coord area() const { return width() * height(); }
    Point corner() const { return {left, top}; }
    Point middle() const { return {left + width() / 2, top + height() / 2}; }
    bool empty() const { return (left >= right) | (top >= bottom); }
    bool operator==(const Box& other) const {
        return corner() == other.corner() && right == other.right && bottom == other.bottom;
    }

    Box operator+(Point by) const { return {left + by.x, top + by.y, right + by.x, bottom + by.y}; }
    Box operator-(Point by) const { return *this + (Point{} - by); }
    Box grown(Coord by) const { return {left - by, top - by, right + by, bottom + by}; }

    // What both cover.
    Box operator&(const Box& other) const {
        return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
                std::min(bottom, other.bottom)};
    }
    // The smallest box around both.
    Box operator|(const Box& other) const {
        if (empty()) return other;
        if (other.empty()) return *this;
        return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
                std::max(bottom, other.bottom)};
    }

    bool meets(const Box& other) const { return !(*this & other).empty(); }
    bool contains(const Box& other) const { return (*this & other) == other; }
    bool contains(Point pixel) const {
        return (left <= pixel.x) & (pixel.x < right) & (top <= pixel.y) & (pixel.y < bottom);
    }

    // The two halves on either side of a cut across the longer side.
    std::pair<Box, Box> halves() const {
        const Point cut = middle();
        if (width() > height()) return {{left, top, cut.x, bottom}, {cut.x, top, right, bottom}};
        return {{left, top, right, cut.y}, {left, cut.y, right, bottom}};
    }
};

// A box in half the space, for arrays of many. Every shape's box fits: see limits.hpp.
struct SmallBox {
    std::int32_t left, top, right, bottom;

    // An empty box becomes all zeros, so that `left == right` is enough to test for one.
    static SmallBox of(const Box& box) { return box.empty() ? SmallBox{} : exactly(box); }
    static SmallBox exactly(const Box& box) {
        assert(std::max({-box.left, -box.top, box.right, box.bottom}) <= INT32_MAX);
        return {static_cast<std::int32_t>(box.left), static_cast<std::int32_t>(box.top),
                static_cast<std::int32_t>(box.right), static_cast<std::int32_t>(box.bottom)};
    }
    SmallBox operator+(Point by) const {
        const auto x = static_cast<std::int32_t>(by.x), y = static_cast<std::int32_t>(by.y);
        return {left + x, top + y, right + x, bottom + y};
    }
    Box wide() const { return {left, top, right, bottom}; }
};

}  // namespace hitmask
