// Plain C++, for any CPU.
#include "loops.hpp"

namespace hitmask {
namespace {

struct Portable {
    struct Block {
        Word rows[kBlockRows];
    };

    static Block shared(const Word* own, const Word* left, const Word* right, int shift) {
        Block block;
        for (int y = 0; y < kBlockRows; ++y) {
            block.rows[y] = own[y] & straddle(left[y], right[y], shift);
        }
        return block;
    }

    static Block shared(const Word* own, const Word* other, int dx) {
        Block block;
        for (int y = 0; y < kBlockRows; ++y) block.rows[y] = own[y] & slide(other[y], dx);
        return block;
    }

    static Block either(Block a, const Block& b) {
        for (int y = 0; y < kBlockRows; ++y) a.rows[y] |= b.rows[y];
        return a;
    }

    static bool any(const Block& block) {
        Word seen = 0;
        for (const Word row : block.rows) seen |= row;
        return seen != 0;
    }

    struct PixelCounter {
        std::int64_t sum = 0;
        void add(const Block& block) { sum += count(block.rows, kBlockRows); }
        std::int64_t total() const { return sum; }
    };

    using RunBlender = ScalarRunBlender;
    using Sampler = ScalarSampler;
    static constexpr int kFewBoards = 2;

    static constexpr auto moments = moments_one_by_one;

    static Word pack(const std::uint8_t* bytes, std::ptrdiff_t step, std::uint8_t threshold) {
        return pack_one_by_one(bytes, step, threshold);
    }
};

}  // namespace

const Kernel portable_kernel = make_kernel<Portable>("portable");

}  // namespace hitmask
