// Loops over the eight clusters of opponents, each of which should be a few vector instructions.
#pragma once

#include <stdint.h>

enum { CLUSTERS = 8 };

// GCC unrolls so short a loop first, and then fails to vectorise it.
#if defined(__GNUC__) && !defined(__clang__)
#define KEEP_LOOP _Pragma("GCC unroll 1")
#else
#define KEEP_LOOP
#endif

// Inclusion-exclusion: adds the combos that hold neither of two cards, less any that holds both.
static inline void add_without(int16_t *__restrict counts, const int16_t *total,
                               const int16_t *with_high, const int16_t *with_low) {
    KEEP_LOOP
    for (int i = 0; i < CLUSTERS; i++) counts[i] += total[i] - with_high[i] - with_low[i];
}

static inline int squared_distance(const int16_t *a, const int16_t *b) {
    int total = 0;
    KEEP_LOOP
    for (int i = 0; i < CLUSTERS; i++) {
        int16_t gap = a[i] - b[i];
        total += gap * gap;
    }
    return total;
}
