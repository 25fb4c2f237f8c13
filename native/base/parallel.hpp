// Fork-join on threads that end before the call returns.
#pragma once

#include <cstddef>

#include "base/visitor.hpp"

namespace hitmask {

// The binding lowers this to HITMASK_THREADS.
inline std::size_t max_threads = 8;

// How many threads are worth starting for `count` items: at least one, and at most one for each CPU
// that the process may use. A thread repays its start with `per_thread` items, about 100 us of
// work.
std::size_t threads_for(std::size_t count, std::size_t per_thread);

struct Chunk {
    std::size_t begin, end;  // of the items
    std::size_t thread;      // under `threads`, and zero for the caller's
};

// Shares out the items from 0 up to `count` in chunks of `size`. What `work` returns is ignored. If
// it throws, the error of the earliest chunk is the one that the caller gets. May throw
// Interrupted.
void for_chunks(std::size_t count, std::size_t size, std::size_t threads, Visitor<Chunk> work);

// Calls work(begin, end) for chunks of the items, on as many threads as are worth it.
template <class Work>
void parallel_for(std::size_t count, std::size_t per_thread, Work work) {
    for_chunks(count, (per_thread + 3) / 4, threads_for(count, per_thread),
               [&](const Chunk& chunk) {
                   work(chunk.begin, chunk.end);
                   return false;
               });
}

}  // namespace hitmask
