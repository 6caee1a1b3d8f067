// Everything that differs between GCC, Clang and MSVC.
#ifndef FASTEVAL_COMPILER_H
#define FASTEVAL_COMPILER_H

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define ON_X86 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define ON_ARM 1
#endif

#if defined(_MSC_VER) && !defined(__clang__)

#include <intrin.h>
#define INLINE static __forceinline
#define NOT_INLINE __declspec(noinline)
#define ALIGNED __declspec(align(64))
#define UNROLLED
#define VECTORISED
#define BEGIN_TARGET(features)
#define END_TARGET
#define prefetch(address) ((void)(address))
#define keep_scalar(value) ((void)(value))

INLINE int lowest_bit(uint64_t bits) {
    unsigned long position;
    _BitScanForward64(&position, bits);
    return (int)position;
}

INLINE int highest_bit(uint64_t bits) {
    unsigned long position;
    _BitScanReverse64(&position, bits);
    return (int)position;
}

#ifdef ON_X86
INLINE void cpuid(unsigned leaf, unsigned registers[4]) { __cpuidex((int *)registers, leaf, 0); }
INLINE uint64_t saved_registers(void) { return _xgetbv(0); }
#endif

#else

#define INLINE static inline __attribute__((always_inline))
#define NOT_INLINE __attribute__((noinline))
#define ALIGNED __attribute__((aligned(64)))
#define PRAGMA(text) _Pragma(#text)
#define UNROLLED PRAGMA(GCC unroll 64)
#define prefetch(address) __builtin_prefetch(address)
// Stops the compiler from turning plain table reads into gathers, which are slower.
#define keep_scalar(value) __asm__("" : "+r"(value))

// Code between these two may use the named instructions, whatever the compiler's flags.
#ifdef __clang__
#define BEGIN_TARGET(features) \
    PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define END_TARGET PRAGMA(clang attribute pop)
#define VECTORISED
#else
#define BEGIN_TARGET(features) PRAGMA(GCC push_options) PRAGMA(GCC target(features))
#define END_TARGET PRAGMA(GCC pop_options)
#define VECTORISED PRAGMA(GCC unroll 2)  // unrolled in full, GCC no longer sees a vector in it
#endif

INLINE int lowest_bit(uint64_t bits) { return __builtin_ctzll(bits); }
INLINE int highest_bit(uint64_t bits) { return 63 - __builtin_clzll(bits); }

#ifdef ON_X86
INLINE void cpuid(unsigned leaf, unsigned registers[4]) {
    __asm__("cpuid"
            : "=a"(registers[0]), "=b"(registers[1]), "=c"(registers[2]), "=d"(registers[3])
            : "a"(leaf), "c"(0));
}

INLINE uint64_t saved_registers(void) {
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return (uint64_t)high << 32 | low;
}
#endif

#endif

// GCC and Clang make one instruction of this where there is one. Their builtin is elsewhere a call.
INLINE int count_bits(uint64_t bits) {
#if defined(_MSC_VER) && !defined(__clang__) && defined(__AVX2__)  // set only for those back ends
    return (int)__popcnt64(bits);
#else
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return (int)(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
#endif
}

#endif
