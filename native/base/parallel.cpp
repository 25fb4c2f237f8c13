#include "base/parallel.hpp"

#include <algorithm>
#include <bitset>
#include <cassert>
#include <future>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

#include "base/interrupt.hpp"

#if defined(__linux__)
#include <sched.h>
#elif defined(_WIN32)
#ifndef NOMINMAX  // MinGW's C++ library defines it too
#define NOMINMAX
#endif
#include <windows.h>
#endif

namespace hitmask {
namespace {

// Asked afresh each time, as a pool of processes may pin its workers after they start.
std::size_t usable_cpus() {
#if defined(__linux__)
    cpu_set_t cpus;
    if (sched_getaffinity(0, sizeof cpus, &cpus) == 0)
        return static_cast<std::size_t>(CPU_COUNT(&cpus));
#elif defined(_WIN32)
    DWORD_PTR own, all;
    if (GetProcessAffinityMask(GetCurrentProcess(), &own, &all) && own)
        return std::bitset<64>(own).count();
#endif
    return std::max(std::thread::hardware_concurrency(), 1u);
}

class Job {
  public:
    Job(std::size_t count, std::size_t size, Visitor<Chunk> work)
        : count_(count), size_(size), work_(work) {}

    void run(std::size_t threads) {
        {
            std::vector<std::future<void>> workers;  // each waits for its thread when destroyed
            workers.reserve(threads - 1);
            try {
                for (std::size_t i = 1; i < threads; ++i) workers.push_back(start_worker(i));
            } catch (const std::system_error&) {
                // No more threads are to be had, so fewer do the work.
            }
            take_chunks(0);
            for (const std::future<void>& worker : workers) {
                while (worker.wait_for(InterruptCheck::kInterval) != std::future_status::ready) {
                    if (!cancelled_ && interrupt_requested()) cancelled_ = true;
                }
            }
        }
        if (cancelled_) throw Interrupted{};
        if (error_) std::rethrow_exception(error_);
    }

  private:
    std::future<void> start_worker(std::size_t thread) {
        return std::async(std::launch::async, [this, thread] {
            worker_cancelled = &cancelled_;
            prepare_to_throw();
            take_chunks(thread);
            worker_cancelled = nullptr;  // the thread may belong to a pool
        });
    }

    // Chunks are taken in order, so all those before one that fails are finished.
    void take_chunks(std::size_t thread) noexcept {
        InterruptCheck interrupt;
        for (std::size_t begin; !cancelled_ && (begin = next_.fetch_add(size_)) < count_;) {
            try {
                work_({begin, std::min(begin + size_, count_), thread});
                interrupt.poll(1 << 16);
            } catch (const Interrupted&) {
                cancelled_ = true;
            } catch (...) {
                next_ = count_;
                const std::lock_guard<std::mutex> lock(mutex_);
                if (error_ && failed_at_ < begin) return;
                error_ = std::current_exception();
                failed_at_ = begin;
            }
        }
    }

    const std::size_t count_, size_;
    const Visitor<Chunk> work_;
    std::atomic<std::size_t> next_{0};
    std::atomic<bool> cancelled_{false};
    std::mutex mutex_;  // guards the next two
    std::exception_ptr error_;
    std::size_t failed_at_ = 0;
};

}  // namespace

std::size_t threads_for(std::size_t count, std::size_t per_thread) {
    const std::size_t wanted = std::min(count / per_thread, max_threads);
    return wanted > 1 ? std::min(wanted, usable_cpus()) : 1;
}

void for_chunks(std::size_t count, std::size_t size, std::size_t threads, Visitor<Chunk> work) {
    assert(size > 0 && threads > 0 && !worker_cancelled);
    Job(count, size, work).run(threads);
}

}  // namespace hitmask
