// The arrays that a batch is made from, and what one row of them says about its sprite's pixels.
#pragma once

#include <cstring>

#include "shape/pose.hpp"

namespace hitmask {

constexpr std::uint32_t kFlipX = 1, kFlipY = 2;

// Mixes a number into a hash, whose top bits are the good ones. Both zeros hash alike.
inline std::uint64_t hashed(std::uint64_t hash, double value) {
    std::uint64_t bits;
    value += 0.0;
    std::memcpy(&bits, &value, sizeof bits);
    return (hash ^ hash >> 29 ^ bits ^ bits >> 32) * 0x9E3779B97F4A7C15;
}

struct Look {
    std::uint32_t mask, flips;
    double angle, scale;

    bool is_valid(std::size_t masks) const {
        return mask < masks && std::isfinite(angle) && std::isfinite(scale) && scale > 0;
    }
    bool is_posed() const { return (flips != 0) | (angle != 0) | (scale != 1); }
    Pose applied_to(Pose pose) const {
        pose.angle = angle;
        pose.scale = {scale, scale};
        pose.flip_x = flips & kFlipX;
        pose.flip_y = flips & kFlipY;
        return pose;
    }

    bool operator==(const Look& other) const {
        return (mask == other.mask) & (flips == other.flips) & (angle == other.angle) &
               (scale == other.scale);
    }
    std::uint64_t hash() const { return hashed(hashed(4 * mask + flips, angle), scale); }
};

// Users' memory, which another thread may write to. So a value is checked whenever it is read.
struct BatchColumns {
    std::size_t size;
    const double* positions;  // an x and a y for each
    // These may be null.
    const std::int64_t* index;
    const double *angles, *scales;
    const std::uint8_t* flips;

    bool has_poses() const { return angles || scales || flips; }
    // An index that is out of range stays so.
    std::uint32_t mask(std::size_t row) const {
        const auto which = static_cast<std::uint64_t>(index ? index[row] : 0);
        return static_cast<std::uint32_t>(std::min<std::uint64_t>(which, UINT32_MAX));
    }
    Look look(std::size_t row) const {
        return {mask(row), flips ? flips[row] & (kFlipX | kFlipY) : 0, angles ? angles[row] : 0,
                scales ? scales[row] : 1};
    }
};

}  // namespace hitmask
