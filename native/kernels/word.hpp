// A word is 64 neighbouring pixels of one row. The leftmost is in the lowest bit:
//
//     pixel x    0  1  2  3  4 ... 63
//     solid?     .  #  #  .  # ...  .       word = 0b0...10110
//     bit        0  1  2  3  4 ... 63
//
// So `word >> n` slides the pixels n to the left, and `a & b` keeps those solid in both.
//
// The functions are static, so that a copy compiled for one instruction set can never be chosen
// by the linker to serve another.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>

#ifdef _MSC_VER
#include <intrin.h>
#endif

// NOINLINE keeps a long function from making its caller's fast path save registers too. FLATTEN
// inlines all that a function calls, so that they share their arithmetic.
#ifdef _MSC_VER
#define HITMASK_NOINLINE __declspec(noinline)
#define HITMASK_FLATTEN
#else
#define HITMASK_NOINLINE __attribute__((noinline))
#define HITMASK_FLATTEN __attribute__((flatten))
#endif

// Before a short loop that should become vector instructions. GCC would first unroll it.
#if defined(__GNUC__) && !defined(__clang__)
#define HITMASK_VECTOR_LOOP _Pragma("GCC unroll 1")
#else
#define HITMASK_VECTOR_LOOP
#endif

namespace hitmask {

using Word = std::uint64_t;
constexpr int kWordBits = 64;
constexpr Word kSolidWord = ~Word{0};

// Prefetches `bytes` past an address. That may lie outside the array: a prefetch never faults.
static inline void prefetch(const void* address, int bytes) {
    [[maybe_unused]] const auto* const target =
        reinterpret_cast<const char*>(reinterpret_cast<std::intptr_t>(address) + bytes);
#if defined(__GNUC__)
    __builtin_prefetch(target);
    __asm__ volatile("");  // or GCC drops the calls of a function that only prefetches
#elif defined(_M_X64)
    _mm_prefetch(target, _MM_HINT_T0);
#elif defined(_M_ARM64)
    __prefetch(target);
#endif
}

static inline void prefetch_bytes(const void* start, std::size_t count) {
    for (int at = 0; at < static_cast<int>(count); at += 64) prefetch(start, at);
}

// The place of the leftmost solid pixel.
static inline int first_pixel(Word word) {
    assert(word != 0);
#ifdef _MSC_VER
    unsigned long place;
    _BitScanForward64(&place, word);
    return static_cast<int>(place);
#else
    return __builtin_ctzll(word);
#endif
}

// The place of the rightmost solid pixel.
static inline int last_pixel(Word word) {
    assert(word != 0);
#ifdef _MSC_VER
    unsigned long place;
    _BitScanReverse64(&place, word);
    return static_cast<int>(place);
#else
    return 63 - __builtin_clzll(word);
#endif
}

// A board is 8x8 pixels in one word, a byte for each row: pixel (x, y) is bit 8 y + x.
using Board = std::uint64_t;
constexpr int kBoardSide = 8;

// Solid in its first columns and rows. Each number may be over 8.
static inline Board board_corner(int columns, int rows) {
    assert(columns > 0 && rows > 0);
    const Board row = 0xFFu >> (columns < kBoardSide ? kBoardSide - columns : 0);
    return row * 0x0101010101010101 >> (rows < kBoardSide ? kBoardSide * (kBoardSide - rows) : 0);
}

static inline Word without_first_pixel(Word word) { return word & (word - 1); }

static inline int count_pixels(Word word) {
#if defined(__GNUC__) && (defined(__POPCNT__) || defined(__aarch64__))
    return __builtin_popcountll(word);
#elif defined(_M_X64) && defined(__AVX2__)
    return static_cast<int>(__popcnt64(word));
#else
    // SWAR population count: counts of 2 pixels, of 4, of 8, and then all eight bytes at once.
    word -= (word >> 1) & 0x5555555555555555;
    word = (word & 0x3333333333333333) + ((word >> 2) & 0x3333333333333333);
    word = (word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F;
    return static_cast<int>((word * 0x0101010101010101) >> 56);
#endif
}

// Solid from place `begin` up to `end`. The range may stick out of the word.
static inline Word pixel_range(std::int64_t begin, std::int64_t end) {
    assert(begin < kWordBits && end > 0);
    return (kSolidWord << (begin > 0 ? begin : 0)) & (kSolidWord >> (end < 64 ? 64 - end : 0));
}

// The pixels moved right by `by`, or left if it is negative. One of the two shifts is by zero.
static inline Word slide(Word word, int by) {
    assert(-kWordBits < by && by < kWordBits);
    const int right = by & ~(by >> 31);
    return word << right >> (right - by);
}

// The 64 pixels that start `shift` pixels into `left` and run on into `right`:
//
//     [      left      ][      right     ]
//      shift [     result     ]
//
// `right` moves in two steps, since a shift by 64 is undefined.
static inline Word straddle(Word left, Word right, int shift) {
    assert(0 <= shift && shift < kWordBits);
    return (left >> shift) | (right << 1 << (63 - shift));
}

}  // namespace hitmask
