// The AVX2 half of painting.hpp: a run is one vector.
#pragma once

#include "avx2_sampling.hpp"
#include "painting.hpp"

namespace hitmask {
namespace {

class Avx2RunBlender {
  public:
    explicit Avx2RunBlender(const Blend& blend) : Avx2RunBlender(blend, BlendPattern(blend)) {}

    unsigned operator()(const std::uint8_t* from, std::uint8_t* to, unsigned solid) const {
        const __m256i over = load_vector(from), zero = _mm256_setzero_si256();
        __m256i under = load_vector(to);
        __m256i alpha = _mm256_or_si256(_mm256_shuffle_epi8(over, spread_), opaque_);
        alpha = _mm256_and_si256(alpha, pixels_of(solid));
        __m256i color = _mm256_shuffle_epi8(over, reorder_);
        unsigned left_over = 0;
        if (!simple_) {
            alpha =
                _mm256_andnot_si256(equal(_mm256_and_si256(over, key_bits_), key_), fade(alpha));
            const __m256i behind = _mm256_and_si256(under, alpha_bits_);
            const __m256i plain = _mm256_or_si256(equal(alpha, zero), equal(behind, alpha_bits_));
            const __m256i bare = _mm256_andnot_si256(plain, equal(behind, zero));
            const __m256i easy =
                _mm256_or_si256(_mm256_or_si256(plain, bare), equal(alpha, all(~0u)));
            under = _mm256_blendv_epi8(under, _mm256_andnot_si256(alpha_bits_, color), bare);
            left_over = static_cast<unsigned>(_mm256_movemask_ps(_mm256_castsi256_ps(easy))) ^ 0xFF;
            alpha = _mm256_and_si256(alpha, easy);
            color = _mm256_or_si256(color, alpha_bits_);
        }
        _mm256_storeu_si256(reinterpret_cast<__m256i*>(to),
                            mix(color, under, _mm256_and_si256(alpha, written_)));
        return left_over;
    }

  private:
    Avx2RunBlender(const Blend& blend, const BlendPattern& pattern)
        : reorder_(in_each_pixel(pattern.reorder)),
          spread_(in_each_pixel(pattern.spread)),
          opaque_(all(pattern.opaque)),
          alpha_bits_(all(pattern.alpha_bits)),
          written_(all(pattern.written)),
          key_bits_(all(blend.over.key_bits)),
          key_(all(blend.over.key)),
          opacity_(_mm256_set1_epi16(blend.opacity)),
          simple_(blend.opacity == 255 && !blend.over.key_bits && !blend.under.has_alpha) {}

    static __m256i all(std::uint32_t value) { return _mm256_set1_epi32(static_cast<int>(value)); }
    static __m256i equal(__m256i a, __m256i b) { return _mm256_cmpeq_epi32(a, b); }
    // All ones in each pixel whose bit is set.
    static __m256i pixels_of(unsigned run) {
        const __m256i bits = _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
        return equal(_mm256_and_si256(all(run), bits), bits);
    }
    static __m256i in_each_pixel(std::uint32_t shuffle) {
        const __m128i starts = _mm_setr_epi32(0, 0x04040404, 0x08080808, 0x0C0C0C0C);
        return _mm256_add_epi8(all(shuffle), _mm256_broadcastsi128_si256(starts));
    }

    // (value + bias) / 255 in 16 bits, as (value + bias + 1) * 257 >> 16.
    static __m256i over_255(__m256i value, short bias) {
        const __m256i raised = _mm256_add_epi16(value, _mm256_set1_epi16(short(bias + 1)));
        return _mm256_mulhi_epu16(raised, _mm256_set1_epi16(257));
    }

    __m256i fade(__m256i alpha) const {
        const __m256i product = _mm256_mullo_epi16(_mm256_srli_epi16(alpha, 8), opacity_);
        return _mm256_mullo_epi16(over_255(product, 254), _mm256_set1_epi16(0x0101));
    }

    // (a * weight + b * (255 - weight) + 127) / 255 for each byte. The multiply-add takes signed
    // bytes, so a and b go in less 128, and 128 * 255 is added back.
    static __m256i mix(__m256i a, __m256i b, __m256i weight) {
        const __m256i rest = _mm256_xor_si256(weight, all(~0u));
        a = _mm256_xor_si256(a, all(0x80808080));
        b = _mm256_xor_si256(b, all(0x80808080));
        const auto half = [](__m256i weights, __m256i values) {
            const __m256i sum = _mm256_maddubs_epi16(weights, values);
            return over_255(_mm256_add_epi16(sum, _mm256_set1_epi16(128 * 255)), 127);
        };
        return _mm256_packus_epi16(
            half(_mm256_unpacklo_epi8(weight, rest), _mm256_unpacklo_epi8(a, b)),
            half(_mm256_unpackhi_epi8(weight, rest), _mm256_unpackhi_epi8(a, b)));
    }

    __m256i reorder_, spread_, opaque_, alpha_bits_, written_, key_bits_, key_, opacity_;
    bool simple_;  // sprites on a screen mostly need no opacity, key or alpha behind
};

}  // namespace
}  // namespace hitmask
