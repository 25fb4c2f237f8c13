// What the array calls share: their loop over rows.
#pragma once

#include <array>
#include <optional>

#include "base/interrupt.hpp"
#include "base/parallel.hpp"
#include "world/batch.hpp"
#include "world/pair_array.hpp"

namespace hitmask {

// How many rows repay a thread's start: those that are only read, that walk a ray, or that test a
// whole sprite.
constexpr std::size_t kReadsPerThread = 32'768, kRaysPerThread = 2048, kSpritesPerThread = 512;

// For Ctrl-C. It is far more than most rows take, since a few take far longer.
constexpr std::int64_t kWorkPerRow = 1 << 14;

// Calls work(row, scratch) for every row, on threads. Each chunk has a `Scratch` of its own.
template <class Scratch, class Work>
void for_rows(std::size_t count, std::size_t per_thread, Work work) {
    parallel_for(count, per_thread, [&](std::size_t begin, std::size_t end) {
        Scratch scratch;
        InterruptCheck interrupt;
        for (std::size_t row = begin; row < end; ++row) {
            work(row, scratch);
            interrupt.poll(kWorkPerRow);
        }
    });
}
struct NoScratch {};

// One thread's sprites, to stand in for those of a batch. It keeps one for each of several masks,
// because changing a sprite's mask writes a reference count that every thread shares.
class StandIns {
  public:
    StandIns() {}  // with `= default`, GCC would clear all of its room

    // Valid until the next call.
    Sprite& load(const Batch& batch, std::size_t row) {
        std::optional<Sprite>& sprite = sprites_[batch.index()[row] % sprites_.size()];
        if (!sprite) sprite.emplace();
        batch.load(row, *sprite);
        return *sprite;
    }

  private:
    std::array<std::optional<Sprite>, 16> sprites_;
};

// Python's side never shows a negative zero.
inline Vec without_negative_zero(Vec value) { return value + Vec{0.0, 0.0}; }

}  // namespace hitmask
