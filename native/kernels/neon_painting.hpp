// The NEON half of painting.hpp: a run is two vectors.
#pragma once

#include <arm_neon.h>

#include "painting.hpp"

namespace hitmask {
namespace {

class NeonRunBlender {
  public:
    explicit NeonRunBlender(const Blend& blend) : NeonRunBlender(blend, BlendPattern(blend)) {}

    unsigned operator()(const std::uint8_t* from, std::uint8_t* to, unsigned solid) const {
        constexpr int kFourPixels = 4 * kPixelBytes;
        return blend_four(from, to, solid) |
               blend_four(from + kFourPixels, to + kFourPixels, solid >> 4) << 4;
    }

  private:
    NeonRunBlender(const Blend& blend, const BlendPattern& pattern)
        : reorder_(in_each_pixel(pattern.reorder)),
          spread_(in_each_pixel(pattern.spread)),
          opaque_(vdupq_n_u32(pattern.opaque)),
          alpha_bits_(vdupq_n_u32(pattern.alpha_bits)),
          written_(vdupq_n_u32(pattern.written)),
          key_bits_(vdupq_n_u32(blend.over.key_bits)),
          key_(vdupq_n_u32(blend.over.key)),
          opacity_(blend.opacity) {}

    static uint8x16_t bytes(uint32x4_t pixels) { return vreinterpretq_u8_u32(pixels); }
    static uint32x4_t pixels(uint8x16_t bytes) { return vreinterpretq_u32_u8(bytes); }
    static uint8x16_t in_each_pixel(std::uint32_t shuffle) {
        constexpr std::uint32_t kStarts[] = {0, 0x04040404, 0x08080808, 0x0C0C0C0C};
        return bytes(vaddq_u32(vdupq_n_u32(shuffle), vld1q_u32(kStarts)));
    }

    // Each of 16 sums over 255, rounded down, as (sum + sum / 256 + 1) / 256.
    static uint8x16_t over_255(uint16x8_t low, uint16x8_t high) {
        const auto eight = [](uint16x8_t sum) {
            return vaddhn_u16(vsraq_n_u16(sum, sum, 8), vdupq_n_u16(1));
        };
        return vcombine_u8(eight(low), eight(high));
    }

    uint8x16_t fade(uint8x16_t alpha) const {
        const uint16x8_t bias = vdupq_n_u16(254);
        return over_255(vmlal_u8(bias, vget_low_u8(alpha), vdup_n_u8(opacity_)),
                        vmlal_high_u8(bias, alpha, vdupq_n_u8(opacity_)));
    }

    // (a * weight + b * (255 - weight) + 127) / 255 for each byte.
    static uint8x16_t mix(uint8x16_t a, uint8x16_t b, uint8x16_t weight) {
        const uint8x16_t rest = vmvnq_u8(weight);
        const uint16x8_t bias = vdupq_n_u16(127);
        const uint16x8_t low = vmlal_u8(bias, vget_low_u8(a), vget_low_u8(weight));
        return over_255(vmlal_u8(low, vget_low_u8(b), vget_low_u8(rest)),
                        vmlal_high_u8(vmlal_high_u8(bias, a, weight), b, rest));
    }

    unsigned blend_four(const std::uint8_t* from, std::uint8_t* to, unsigned solid) const {
        constexpr std::uint32_t kBits[] = {1, 2, 4, 8};
        const uint32x4_t bits = vld1q_u32(kBits);
        const uint8x16_t over = vld1q_u8(from), under = vld1q_u8(to);
        const uint32x4_t shown = vbicq_u32(vtstq_u32(vdupq_n_u32(solid), bits),
                                           vceqq_u32(vandq_u32(pixels(over), key_bits_), key_));
        uint32x4_t alpha = vorrq_u32(pixels(vqtbl1q_u8(over, spread_)), opaque_);
        if (opacity_ < 255) alpha = pixels(fade(bytes(alpha)));
        alpha = vandq_u32(alpha, shown);

        const uint32x4_t behind = vandq_u32(pixels(under), alpha_bits_);
        const uint32x4_t plain = vorrq_u32(vceqzq_u32(alpha), vceqq_u32(behind, alpha_bits_));
        const uint32x4_t bare = vbicq_u32(vceqzq_u32(behind), plain);
        const uint32x4_t easy = vorrq_u32(vorrq_u32(plain, bare), vceqzq_u32(vmvnq_u32(alpha)));
        alpha = vandq_u32(alpha, vandq_u32(easy, written_));
        const uint8x16_t color = vorrq_u8(vqtbl1q_u8(over, reorder_), bytes(alpha_bits_));
        const uint8x16_t base = vbslq_u8(bytes(bare), vbicq_u8(color, bytes(alpha_bits_)), under);
        vst1q_u8(to, mix(color, base, bytes(alpha)));
        return vaddvq_u32(vbicq_u32(bits, easy));
    }

    uint8x16_t reorder_, spread_;
    uint32x4_t opaque_, alpha_bits_, written_, key_bits_, key_;
    std::uint8_t opacity_;
};

}  // namespace
}  // namespace hitmask
