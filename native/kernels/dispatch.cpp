#include "kernel.hpp"

#if defined(HITMASK_AVX2) && !defined(_MSC_VER)
#include <cpuid.h>
#endif

namespace hitmask {
namespace {

#ifdef HITMASK_AVX2
struct Registers {
    unsigned eax, ebx, ecx, edx;
};

#ifdef _MSC_VER
Registers cpuid(int leaf) {
    int out[4];
    __cpuidex(out, leaf, 0);
    return {unsigned(out[0]), unsigned(out[1]), unsigned(out[2]), unsigned(out[3])};
}

unsigned xgetbv() { return static_cast<unsigned>(_xgetbv(0)); }
#else
Registers cpuid(int leaf) {
    Registers out;
    __cpuid_count(leaf, 0, out.eax, out.ebx, out.ecx, out.edx);
    return out;
}

unsigned xgetbv() {
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif

bool has_all(unsigned flags, unsigned wanted) { return (flags & wanted) == wanted; }

// Asks the CPU itself: __builtin_cpu_supports always says no when zig is the compiler.
bool cpu_has_avx2() {
    constexpr unsigned kPopcnt = 1 << 23, kXgetbv = 1 << 27, kAvx = 1 << 28;
    constexpr unsigned kBmi = 1 << 3, kAvx2 = 1 << 5, kBmi2 = 1 << 8;
    constexpr unsigned kSystemSavesXmm = 1 << 1, kSystemSavesYmm = 1 << 2;
    const unsigned last_leaf = cpuid(0).eax;
    return last_leaf >= 7 && has_all(cpuid(1).ecx, kPopcnt | kXgetbv | kAvx) &&
           has_all(cpuid(7).ebx, kBmi | kAvx2 | kBmi2) &&
           has_all(xgetbv(), kSystemSavesXmm | kSystemSavesYmm);
}
#endif

const Kernel* vector_kernel() {
#if defined(HITMASK_AVX2)
    return cpu_has_avx2() ? &avx2_kernel : nullptr;
#elif defined(HITMASK_NEON)
    return &neon_kernel;  // every 64-bit Arm has it
#else
    return nullptr;
#endif
}

}  // namespace

Word clear_strip[kClearRows];
const Kernel* kernel = &portable_kernel;

const Kernel* available_kernel(std::size_t index) {
    const Kernel* const all[] = {vector_kernel(), &portable_kernel};
    if (!all[0]) ++index;
    return index < 2 ? all[index] : nullptr;
}

}  // namespace hitmask
