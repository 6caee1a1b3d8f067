// A board, prepared for sweep/values.h.
//
// The combos of two ranks form a square of 4 x 4 cells, with a row for each suit of the higher card
// and a column for each suit of the lower.
#ifndef FASTEVAL_TERMINAL_H
#define FASTEVAL_TERMINAL_H

#include "tables.h"

// Each rank has a series of prefix sums, with one for every level that its combos reach, from worst
// to best. One more series is for all combos.
enum { OVERALL = RANKS, SERIES };
enum { MOST_TIERS = HOLDINGS * RANK_PAIRS, MOST_SUMS = 3 * MOST_TIERS };

// The cells of a square that tie. Without a possible flush, that is all of them.
typedef struct {
    uint8_t cells[SUITS];  // by row, a bit for each column
    uint16_t high_sum, low_sum, overall_sum;
    uint16_t ends_square;
} Tier;

// The order of all combos on a river, with the squares in the order of rank_pair.
typedef struct {
    uint16_t first_sum[SERIES + 1];
    Tier tiers[MOST_TIERS];
} Levels;

typedef struct {
    const Levels *levels;
    uint64_t live;  // bit i for card i, if a hole can hold it
} River;

typedef struct {
    const River *rivers;
    int count;
    int per_deal;  // how many of them two holes leave possible
} Terminal;

// Rows of COMBOS numbers, and where their values go. That may be the same memory.
typedef struct {
    const void *weights;
    void *values;
    size_t rows;
    double win, tie, lose;
    double bound;  // on the size of a weight
} Reach;

// For tables with an entry for each set of suits. A mask is -1 for a suit in the set, or 0.
#define MASKS_OF(set) -((set)&1), -((set) >> 1 & 1), -((set) >> 2 & 1), -((set) >> 3)
#define FOUR_MASKS(set) \
    { MASKS_OF(set) }
#define EACH_SET_OF_SUITS(f)                                                                       \
    f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7), f(8), f(9), f(10), f(11), f(12), f(13), f(14), \
        f(15)

#endif
