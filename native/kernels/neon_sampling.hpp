// The NEON half of sampling.hpp.
#pragma once

#include <arm_neon.h>

#include "sampling.hpp"

namespace hitmask {
namespace {

// A bit for each of 64 bytes that are all ones or all zeros. Each becomes the value of its bit, and
// neighbours are added three times.
inline Word bits_of(const uint8x16_t (&flags)[4]) {
    const uint8x16_t values = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
    const auto pair = [&](int i) {
        return vpaddq_u8(vandq_u8(flags[i], values), vandq_u8(flags[i + 1], values));
    };
    const uint8x16_t fours = vpaddq_u8(pair(0), pair(2));
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(fours, fours)), 0);
}

// A vector holds the places of one row of a board, and each table lookup does two rows.
class NeonBoardLookup {
  public:
    NeonBoardLookup(Slopes u, Slopes v) {
        set_offsets(u, u_);
        set_offsets(v, v_);
    }

    Looked operator()(const Source& source, std::uint16_t first_u, std::uint16_t first_v) const {
        const uint8x16x2_t table{{eight_rows(source, 0), eight_rows(source, 1)}};
        const uint8x16_t rows_above = vdupq_n_u8(static_cast<std::uint8_t>(source.rows_above));
        uint8x16_t solid[4], unsure[4];
        for (int i = 0; i < 4; ++i) {
            uint16x8_t u[2], v[2], doubt[2];
            for (int k = 0; k < 2; ++k) {
                u[k] = vaddq_u16(u_[2 * i + k], vdupq_n_u16(first_u));
                v[k] = vaddq_u16(v_[2 * i + k], vdupq_n_u16(first_v));
                const uint16x8_t sure = vdupq_n_u16(kSureBits);
                doubt[k] = vmvnq_u16(vandq_u16(vtstq_u16(u[k], sure), vtstq_u16(v[k], sure)));
            }
            const uint8x16_t column = vshrq_n_u8(top_bytes(u), kPlaceBits - 8);
            const uint8x16_t row = vsubq_u8(vshrq_n_u8(top_bytes(v), kPlaceBits - 8), rows_above);
            // An index past the table gives zero, so the rows above the mask are clear.
            const uint8x16_t bytes = vqtbl2q_u8(table, vsraq_n_u8(vaddq_u8(row, row), column, 3));
            const int8x16_t place = vreinterpretq_s8_u8(vandq_u8(column, vdupq_n_u8(7)));
            solid[i] = vtstq_u8(bytes, vshlq_u8(vdupq_n_u8(1), place));
            unsure[i] = top_bytes(doubt);
        }
        return {bits_of(solid), bits_of(unsure)};
    }

  private:
    static void set_offsets(Slopes slopes, uint16x8_t (&rows)[kBoardSide]) {
        constexpr std::uint16_t kColumns[] = {0, 1, 2, 3, 4, 5, 6, 7};
        uint16x8_t coarse = vmulq_n_u16(vld1q_u16(kColumns), slopes.per_x),
                   fine = vmulq_n_u16(vld1q_u16(kColumns), slopes.fine_x);
        for (uint16x8_t& row : rows) {
            row = vsraq_n_u16(coarse, fine, kFineBits);
            coarse = vaddq_u16(coarse, vdupq_n_u16(slopes.per_y));
            fine = vaddq_u16(fine, vdupq_n_u16(slopes.fine_y));
        }
    }

    static uint8x16_t top_bytes(const uint16x8_t (&two)[2]) {
        return vuzp2q_u8(vreinterpretq_u8_u16(two[0]), vreinterpretq_u8_u16(two[1]));
    }

    // Two bytes for each row of one half of a source.
    static uint8x16_t eight_rows(const Source& source, int half) {
        const int64x2_t out = vdupq_n_s64(-source.shift),
                        in = vdupq_n_s64(kWordBits - source.shift);
        const auto two_rows = [&](int row) {
            return vreinterpretq_u32_u64(
                vorrq_u64(vshlq_u64(vld1q_u64(source.left[half] + row), out),
                          vshlq_u64(vld1q_u64(source.right[half] + row), in)));
        };
        const auto four_rows = [&](int row) {
            return vreinterpretq_u16_u32(vuzp1q_u32(two_rows(row), two_rows(row + 2)));
        };
        return vreinterpretq_u8_u16(vuzp1q_u16(four_rows(0), four_rows(4)));
    }

    uint16x8_t u_[kBoardSide], v_[kBoardSide];  // of each pixel's place from the first's
};

}  // namespace
}  // namespace hitmask
