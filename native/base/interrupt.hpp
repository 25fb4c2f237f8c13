// Lets Ctrl-C end a long loop.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <exception>

namespace hitmask {

struct Interrupted {};

// Set by the binding. It must run no user code, which could change what the loop is reading.
inline bool (*interrupt_requested)() = [] { return false; };

// Set on a worker thread, which reads this flag in place of asking the binding. Asking takes the
// GIL, which the calling thread may hold while it waits for its workers.
inline thread_local const std::atomic<bool>* worker_cancelled = nullptr;

// A thread's first exception allocates, which aborts if memory has run out by then.
inline void prepare_to_throw() { [[maybe_unused]] volatile int count = std::uncaught_exceptions(); }

// A loop that can run long calls poll() as it goes, which mostly costs one subtraction.
class InterruptCheck {
  public:
    // The least time between two requests, as each may have to wait for the GIL.
    static constexpr std::chrono::milliseconds kInterval{50};

    // `work` is the time since the last poll, roughly in nanoseconds. May throw Interrupted.
    void poll(std::int64_t work = 32) {
        if ((work_left_ -= work) < 0) check();
    }

  private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::int64_t kWorkPerCheck = 1 << 20;

    void check() {
        work_left_ = kWorkPerCheck;
        if (worker_cancelled && *worker_cancelled) throw Interrupted{};
        if (worker_cancelled) return;
        const Clock::time_point now = Clock::now();
        if (now < due_) return;
        const bool first = due_ == Clock::time_point{};
        due_ = now + kInterval;
        if (!first && interrupt_requested()) throw Interrupted{};
    }

    std::int64_t work_left_ = kWorkPerCheck;
    Clock::time_point due_{};
};

}  // namespace hitmask
