// SplitMix64: random numbers from a counter, which can be started anywhere at no cost.
#ifndef FASTEVAL_RANDOM_BITS_H
#define FASTEVAL_RANDOM_BITS_H

#include "compiler.h"

enum { FRACTION_BITS = 58 };  // leaves room to multiply by 64

INLINE uint64_t mix(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

INLINE uint64_t random_bits(uint64_t *counter) { return mix(*counter += 0x9e3779b97f4a7c15); }

// From 0 to just under 1.
INLINE double random_fraction(uint64_t *counter) {
    return (int64_t)(random_bits(counter) >> 11) / (double)(1ull << 53);
}

INLINE uint64_t as_fraction(uint64_t bits) { return bits & ((1ull << FRACTION_BITS) - 1); }

// Takes the leading digit, in any base up to 64, off a fraction of FRACTION_BITS.
INLINE uint64_t next_digit(uint64_t *fraction, uint64_t base) {
    const uint64_t scaled = *fraction * base;
    *fraction = as_fraction(scaled);
    return scaled >> FRACTION_BITS;
}

// Lists the positions of the cards' bits in a random order, and returns their number.
// This is Fisher-Yates, inside out. One random fraction has digits enough for four picks.
INLINE size_t shuffle(uint8_t *shuffled, uint64_t cards, uint64_t *counter) {
    uint64_t fraction = 0, size = 0;
    for (; cards; cards &= cards - 1, size++) {
        if (size % 4 == 0) fraction = as_fraction(random_bits(counter));
        const uint64_t pick = next_digit(&fraction, size + 1);
        shuffled[size] = shuffled[pick];  // unset if pick is size, and then overwritten
        shuffled[pick] = (uint8_t)lowest_bit(cards);
    }
    return size;
}

#endif
