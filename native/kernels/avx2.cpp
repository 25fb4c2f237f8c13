// x86-64 with AVX2: four rows to a vector. Only this file is compiled for that instruction set.
#include <immintrin.h>

#include "avx2_painting.hpp"
#include "avx2_sampling.hpp"
#include "loops.hpp"

namespace hitmask {
namespace {

constexpr int kVectors = kBlockRows / 4;

// Nibble lookup with a byte shuffle: first[low nibble] + second[high nibble], for each byte.
__m256i look_up_halves(__m256i rows, __m128i first, __m128i second) {
    const __m256i low_four = _mm256_set1_epi8(0x0F);
    const __m256i low = _mm256_and_si256(rows, low_four);
    const __m256i high = _mm256_and_si256(_mm256_srli_epi64(rows, 4), low_four);
    return _mm256_add_epi8(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(first), low),
                           _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(second), high));
}

// The number of solid pixels in each byte.
__m256i count_in_bytes(__m256i rows) {
    const __m128i counts = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
    return look_up_halves(rows, counts, counts);
}

// The sum of their places, from 0 to 7, in each byte.
__m256i places_in_bytes(__m256i rows) {
    return look_up_halves(rows, _mm_setr_epi8(0, 0, 1, 1, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5, 6, 6),
                          _mm_setr_epi8(0, 4, 5, 9, 6, 10, 11, 15, 7, 11, 12, 16, 13, 17, 18, 22));
}

__m256i add_bytes_of_each_row(__m256i bytes) {
    return _mm256_sad_epu8(bytes, _mm256_setzero_si256());
}

std::int64_t add_rows(__m256i sums) {
    const __m128i two =
        _mm_add_epi64(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
    return _mm_cvtsi128_si64(_mm_add_epi64(two, _mm_unpackhi_epi64(two, two)));
}

// Every fourth of 128 bytes. Packing works within each half of a vector, hence the last shuffle.
__m256i every_fourth_byte(const std::uint8_t* bytes) {
    const auto eight = [bytes](int part) {
        // The last is read from three bytes earlier, so that it ends with the last pixel.
        if (part == 3) return _mm256_srli_epi32(load_vector(bytes + 32 * part - 3), 24);
        return _mm256_and_si256(load_vector(bytes + 32 * part), _mm256_set1_epi32(0xFF));
    };
    const __m256i packed = _mm256_packus_epi16(_mm256_packus_epi32(eight(0), eight(1)),
                                               _mm256_packus_epi32(eight(2), eight(3)));
    return _mm256_permutevar8x32_epi32(packed, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
}

// A bit for each of 32 bytes. Subtraction stops at zero, so only those over the threshold stay.
Word over_threshold(__m256i bytes, std::uint8_t threshold) {
    const __m256i excess = _mm256_subs_epu8(bytes, _mm256_set1_epi8(static_cast<char>(threshold)));
    const int clear = _mm256_movemask_epi8(_mm256_cmpeq_epi8(excess, _mm256_setzero_si256()));
    return static_cast<std::uint32_t>(~clear);
}

struct Avx2 {
    using BoardLookup = Avx2BoardLookup;
    using RunBlender = Avx2RunBlender;
    using Sampler = VectorSampler<Avx2>;
    static constexpr int kFewBoards = kMostBoards;

    struct Block {
        __m256i part[kVectors];
    };

    static Block shared(const Word* own, const Word* left, const Word* right, int shift) {
        const __m256i out = _mm256_set1_epi64x(shift), in = _mm256_set1_epi64x(kWordBits - shift);
        Block block;
        for (int i = 0; i < kVectors; ++i) {
            const __m256i other =
                _mm256_or_si256(_mm256_srlv_epi64(load_vector(left + 4 * i), out),
                                _mm256_sllv_epi64(load_vector(right + 4 * i), in));
            block.part[i] = _mm256_and_si256(load_vector(own + 4 * i), other);
        }
        return block;
    }

    static Block shared(const Word* own, const Word* other, int dx) {
        // A negative count is taken as a huge one, so one of the two shifts gives nothing.
        const __m256i right = _mm256_set1_epi64x(dx), left = _mm256_set1_epi64x(-dx);
        Block block;
        for (int i = 0; i < kVectors; ++i) {
            const __m256i rows = load_vector(other + 4 * i);
            const __m256i moved =
                _mm256_or_si256(_mm256_sllv_epi64(rows, right), _mm256_srlv_epi64(rows, left));
            block.part[i] = _mm256_and_si256(load_vector(own + 4 * i), moved);
        }
        return block;
    }

    static Block either(Block a, const Block& b) {
        for (int i = 0; i < kVectors; ++i) a.part[i] = _mm256_or_si256(a.part[i], b.part[i]);
        return a;
    }

    static bool any(const Block& block) {
        __m256i seen = block.part[0];
        for (int i = 1; i < kVectors; ++i) seen = _mm256_or_si256(seen, block.part[i]);
        return !_mm256_testz_si256(seen, seen);
    }

    struct PixelCounter {
        __m256i sums = _mm256_setzero_si256();

        void add(const Block& block) {
            __m256i bytes = _mm256_setzero_si256();
            for (const __m256i& part : block.part) {
                bytes = _mm256_add_epi8(bytes, count_in_bytes(part));
            }
            sums = _mm256_add_epi64(sums, add_bytes_of_each_row(bytes));
        }
        std::int64_t total() const { return add_rows(sums); }
    };

    static Moments moments(const Word* strip, std::size_t rows) {
        const __m256i byte_numbers = _mm256_set1_epi64x(0x0706050403020100);
        __m256i count = _mm256_setzero_si256(), x = count, y = count;
        __m256i row_numbers = _mm256_setr_epi64x(0, 1, 2, 3);
        for (std::size_t row = 0; row < rows; row += 4) {
            const __m256i pixels = load_vector(strip + row), counts = count_in_bytes(pixels);
            const __m256i solid = add_bytes_of_each_row(counts);
            // A pixel's place is its place in its byte, plus 8 times the byte's number.
            const __m256i bytes = add_bytes_of_each_row(_mm256_maddubs_epi16(counts, byte_numbers));
            count = _mm256_add_epi64(count, solid);
            x = _mm256_add_epi64(x, add_bytes_of_each_row(places_in_bytes(pixels)));
            x = _mm256_add_epi64(x, _mm256_slli_epi64(bytes, 3));
            y = _mm256_add_epi64(y, _mm256_mul_epu32(solid, row_numbers));
            row_numbers = _mm256_add_epi64(row_numbers, _mm256_set1_epi64x(4));
        }
        return {add_rows(count), add_rows(x), add_rows(y)};
    }

    static Word pack(const std::uint8_t* bytes, std::ptrdiff_t step, std::uint8_t threshold) {
        if (step != 1 && step != 4) return pack_one_by_one(bytes, step, threshold);
        const auto half = [=](const std::uint8_t* from) {
            return over_threshold(step == 1 ? load_vector(from) : every_fourth_byte(from),
                                  threshold);
        };
        return half(bytes) | half(bytes + 32 * step) << 32;
    }
};

}  // namespace

const Kernel avx2_kernel = make_kernel<Avx2>("avx2");

}  // namespace hitmask
