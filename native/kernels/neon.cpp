// 64-bit Arm: two rows to a vector.
#include <arm_neon.h>

#include "loops.hpp"
#include "neon_painting.hpp"
#include "neon_sampling.hpp"

namespace hitmask {
namespace {

constexpr int kVectors = kBlockRows / 2;

struct Neon {
    using BoardLookup = NeonBoardLookup;
    using RunBlender = NeonRunBlender;
    using Sampler = VectorSampler<Neon>;
    static constexpr int kFewBoards = kMostBoards;

    struct Block {
        uint64x2_t part[kVectors];
    };

    static Block shared(const Word* own, const Word* left, const Word* right, int shift) {
        // NEON shifts one way only, and takes a negative count for the other.
        const int64x2_t out = vdupq_n_s64(-shift), in = vdupq_n_s64(kWordBits - shift);
        Block block;
        for (int i = 0; i < kVectors; ++i) {
            const uint64x2_t other = vorrq_u64(vshlq_u64(vld1q_u64(left + 2 * i), out),
                                               vshlq_u64(vld1q_u64(right + 2 * i), in));
            block.part[i] = vandq_u64(vld1q_u64(own + 2 * i), other);
        }
        return block;
    }

    static Block shared(const Word* own, const Word* other, int dx) {
        Block block;
        for (int i = 0; i < kVectors; ++i) {
            const uint64x2_t moved = vshlq_u64(vld1q_u64(other + 2 * i), vdupq_n_s64(dx));
            block.part[i] = vandq_u64(vld1q_u64(own + 2 * i), moved);
        }
        return block;
    }

    static Block either(Block a, const Block& b) {
        for (int i = 0; i < kVectors; ++i) a.part[i] = vorrq_u64(a.part[i], b.part[i]);
        return a;
    }

    static bool any(const Block& block) {
        uint64x2_t seen = block.part[0];
        for (int i = 1; i < kVectors; ++i) seen = vorrq_u64(seen, block.part[i]);
        return vmaxvq_u32(vreinterpretq_u32_u64(seen)) != 0;
    }

    struct PixelCounter {
        uint32x4_t sums = vdupq_n_u32(0);  // enough, as a mask has at most 2^30 pixels

        void add(const Block& block) {
            uint8x16_t bytes = vdupq_n_u8(0);
            for (const uint64x2_t& part : block.part) {
                bytes = vaddq_u8(bytes, vcntq_u8(vreinterpretq_u8_u64(part)));
            }
            sums = vpadalq_u16(sums, vpaddlq_u8(bytes));
        }
        std::int64_t total() const { return static_cast<std::int64_t>(vaddlvq_u32(sums)); }
    };

    static constexpr auto moments = moments_one_by_one;

    static Word pack(const std::uint8_t* bytes, std::ptrdiff_t step, std::uint8_t threshold) {
        if (step != 1 && step != 4) return pack_one_by_one(bytes, step, threshold);
        const auto sixteen = [=](int part) {
            const std::uint8_t* from = bytes + 16 * part * step;
            // The last is read from three bytes earlier, so that it ends with the last pixel.
            const uint8x16_t values = step == 1   ? vld1q_u8(from)
                                      : part == 3 ? vld4q_u8(from - 3).val[3]
                                                  : vld4q_u8(from).val[0];
            return vcgtq_u8(values, vdupq_n_u8(threshold));
        };
        return bits_of({sixteen(0), sixteen(1), sixteen(2), sixteen(3)});
    }
};

}  // namespace

const Kernel neon_kernel = make_kernel<Neon>("neon");

}  // namespace hitmask
