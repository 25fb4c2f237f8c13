// The AVX2 half of sampling.hpp.
#pragma once

#include <immintrin.h>

#include "sampling.hpp"

namespace hitmask {
namespace {

inline __m256i load_vector(const void* from) {
    return _mm256_loadu_si256(static_cast<const __m256i*>(from));
}

// Looks up half a board, 32 pixels, with each shuffle. Their places are held in two vectors, one
// for the even columns and one for the odd, so that their top bytes interleave into reading order.
class Avx2BoardLookup {
  public:
    Avx2BoardLookup(Slopes u, Slopes v) : u_(u), v_(v) {}

    Looked operator()(const Source& source, std::uint16_t first_u, std::uint16_t first_v) const {
        const Tables tables = tables_of(source);
        const __m256i bits = _mm256_set1_epi64x(static_cast<long long>(0x8040201008040201));
        const __m256i rows_above = _mm256_set1_epi8(static_cast<char>(source.rows_above));
        Looked looked{};
        for (int half = 0; half < 2; ++half) {
            const Places u = u_.of(half, first_u), v = v_.of(half, first_v);
            // A shuffle gives zero for a negative index, so the rows above the mask are clear.
            const __m256i column = u.pixels(), row = _mm256_sub_epi8(v.pixels(), rows_above);
            const __m256i bytes = _mm256_blendv_epi8(_mm256_shuffle_epi8(tables.left, row),
                                                     _mm256_shuffle_epi8(tables.right, row),
                                                     _mm256_slli_epi16(column, 4));
            const __m256i bit = _mm256_shuffle_epi8(bits, column);
            looked.solid |= top_bits(_mm256_cmpeq_epi8(_mm256_and_si256(bytes, bit), bit))
                            << 32 * half;
            looked.unsure |= top_bits(interleave(unsure(u.even, v.even), unsure(u.odd, v.odd)))
                             << 32 * half;
        }
        return looked;
    }

  private:
    static __m256i all(std::uint16_t value) { return _mm256_set1_epi16(static_cast<short>(value)); }
    static Board top_bits(__m256i bytes) {
        return static_cast<std::uint32_t>(_mm256_movemask_epi8(bytes));
    }
    // The top byte of each.
    static __m256i interleave(__m256i even, __m256i odd) {
        return _mm256_or_si256(_mm256_srli_epi16(even, 8), _mm256_and_si256(odd, all(0xFF00)));
    }
    static __m256i unsure(__m256i u, __m256i v) {
        const __m256i least = _mm256_min_epu16(_mm256_and_si256(u, all(kSureBits)),
                                               _mm256_and_si256(v, all(kSureBits)));
        return _mm256_cmpeq_epi16(least, _mm256_setzero_si256());
    }

    struct Places {
        __m256i even, odd;

        __m256i pixels() const {
            return _mm256_and_si256(_mm256_srli_epi16(interleave(even, odd), kPlaceBits - 8),
                                    all(0x0F0F));
        }
    };

    // Of each pixel's place from the first's.
    struct Offsets {
        explicit Offsets(Slopes slopes) {
            const __m256i x = _mm256_set1_epi64x(0x0006000400020000);
            const __m256i y = _mm256_setr_epi16(0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3);
            const __m256i per_x = all(slopes.per_x), per_y = all(slopes.per_y),
                          fine_x = all(slopes.fine_x), fine_y = all(slopes.fine_y);
            __m256i coarse =
                _mm256_add_epi16(_mm256_mullo_epi16(x, per_x), _mm256_mullo_epi16(y, per_y));
            __m256i fine =
                _mm256_add_epi16(_mm256_mullo_epi16(x, fine_x), _mm256_mullo_epi16(y, fine_y));
            const auto sum = [](__m256i whole, __m256i part) {
                return _mm256_add_epi16(whole, _mm256_srli_epi16(part, kFineBits));
            };
            for (Places& half : halves) {
                half = {sum(coarse, fine),
                        sum(_mm256_add_epi16(coarse, per_x), _mm256_add_epi16(fine, fine_x))};
                coarse = _mm256_add_epi16(coarse, _mm256_slli_epi16(per_y, 2));
                fine = _mm256_add_epi16(fine, _mm256_slli_epi16(fine_y, 2));
            }
        }
        Places of(int half, std::uint16_t first) const {
            return {_mm256_add_epi16(halves[half].even, all(first)),
                    _mm256_add_epi16(halves[half].odd, all(first))};
        }

        Places halves[2];
    };

    // The left and the right byte of each of a source's rows, in both halves of a vector.
    struct Tables {
        __m256i left, right;
    };

    static Tables tables_of(const Source& source) {
        const __m256i out = _mm256_set1_epi64x(source.shift),
                      in = _mm256_set1_epi64x(kWordBits - source.shift);
        const auto four_rows = [&](int part) {
            const int row = part % 2 * 4;
            return _mm256_or_si256(
                _mm256_srlv_epi64(load_vector(source.left[part / 2] + row), out),
                _mm256_sllv_epi64(load_vector(source.right[part / 2] + row), in));
        };
        // Word i gets the first 16 pixels of rows i, i + 4, i + 8 and i + 12.
        const __m256i top =
            _mm256_blend_epi16(four_rows(0), _mm256_slli_epi64(four_rows(1), 16), 0x22);
        const __m256i bottom =
            _mm256_blend_epi16(four_rows(2), _mm256_slli_epi64(four_rows(3), 16), 0x22);
        const __m256i rows = _mm256_blend_epi32(top, _mm256_slli_epi64(bottom, 32), 0xAA);
        // Each half of the vector gets its eight left bytes, and then its eight right ones.
        const auto shuffle = [](__m256i bytes, __m128i order) {
            return _mm256_shuffle_epi8(bytes, _mm256_broadcastsi128_si256(order));
        };
        const __m256i split =
            shuffle(rows, _mm_setr_epi8(0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15));
        const __m128i by_row = _mm_setr_epi8(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
        return {shuffle(_mm256_permute4x64_epi64(split, 0x88), by_row),
                shuffle(_mm256_permute4x64_epi64(split, 0xDD), by_row)};
    }

    Offsets u_, v_;
};

}  // namespace
}  // namespace hitmask
