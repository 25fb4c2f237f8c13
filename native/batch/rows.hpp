// What the array calls share: their loop over rows.
#pragma once

#include <array>
#include <optional>

#include "base/interrupt.hpp"
#include "base/parallel.hpp"
#include "batch/batch.hpp"

namespace hitmask {

// How many rows repay a thread's start: those that are only read, that walk a ray, or that test a
// whole sprite.
constexpr std::size_t kReadsPerThread = 32'768, kRaysPerThread = 2048, kSpritesPerThread = 512;

// For Ctrl-C. It is far more than most rows take, since a few take far longer.
constexpr std::int64_t kWorkPerRow = 1 << 14;

// Calls work(row, scratch) for every row, on threads. Each thread has a `Scratch` of its own.
template <class Scratch, class Work>
void for_rows(std::size_t count, std::size_t per_thread, Work work) {
    const std::size_t threads = threads_for(count, per_thread);
    const std::unique_ptr<Scratch[]> scratches(new Scratch[threads]);
    for_chunks(count, (per_thread + 3) / 4, threads, [&](const Chunk& chunk) {
        InterruptCheck interrupt;
        for (std::size_t row = chunk.begin; row < chunk.end; ++row) {
            work(row, scratches[chunk.thread]);
            interrupt.poll(kWorkPerRow);
        }
        return false;
    });
}
struct NoScratch {};

// One thread's sprites, to stand in for those of a batch. It keeps one for each of several masks
// and flips, because changing a sprite's mask writes a reference count that every thread shares.
class StandIns {
  public:
    StandIns() {}  // with `= default`, GCC would clear all of its room

    // Each is valid until the next call.
    Sprite& load(const Batch& batch, std::size_t row) {
        const Look look = batch.look(row);
        std::optional<Sprite>& sprite =
            sprites_[(2 * look.mask + (look.flips != 0)) % sprites_.size()];
        if (!sprite) sprite.emplace();
        batch.load(row, *sprite);
        return *sprite;
    }
    // For many tests. A pose that is small is rasterized for them.
    Piece piece(const Batch& batch, std::size_t row) {
        constexpr Coord kSmallArea = 64 * 64;
        const Piece own = batch.piece(row);
        if (!own.sampler || own.box.area() > kSmallArea) return own;
        return load(batch, row).footprint_piece();
    }

  private:
    std::array<std::optional<Sprite>, 32> sprites_;
};

// Python's side never shows a negative zero.
inline Vec without_negative_zero(Vec value) { return value + Vec{0.0, 0.0}; }

}  // namespace hitmask
