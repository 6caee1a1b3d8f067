// The lookup tables. tables/README.md draws each layout; the build compiles them in.
#ifndef FASTEVAL_TABLES_H
#define FASTEVAL_TABLES_H

#include "compiler.h"

enum { RANKS = 13, SUITS = 4, CARDS = 52, COMBOS = 1326, CLASSES = 169, NO_CARD = 255 };
enum { ROW = 16, ALL_RANKS = (1 << RANKS) - 1 };
enum { RANK_PAIRS = 91, PAIR_LANES = 6 * ROW };  // and padded to whole vectors
enum { HASH_BUCKETS = 1 << 16, HASH_SLOTS = 1 << 17 };

// high * (high + 1) / 2 + low, in either order. Written so, it leaves compilers nothing to branch
// on.
INLINE int rank_pair(int a, int b) {
    const unsigned high = (unsigned)(a > b ? a : b);
    return (int)(high * (high - 1) / 2) + a + b;
}
INLINE int combo_of(int a, int b) { return rank_pair(a, b) - (a > b ? a : b); }

extern const uint64_t CARD_TERMS[256][2];
extern const uint32_t RANK_SHIFT[HASH_BUCKETS];
extern const uint8_t SORTED_DIGITS[3][7][ROW];
extern const uint8_t GAP_CODES[3][16], GAPS_PATTERN[2][64], GAPS_RUN[2][64];
extern const uint8_t PATTERN_ROLES[7][64], PATTERN_LOWEST[2][64];
extern const uint8_t ROLE_TERMS[2][7][64], STRAIGHT_SCORE[2][64];

// A state is a choice of ranks. They are numbered by size: those of n start at FIRST_STATE[n].
static const int FIRST_STATE[7] = {0, 1, 14, 105, 560, 2380, 8568};
extern const int16_t RANK_STEP[][ROW];

// A holding says which cards of a hole are in one suit: a bit for the lower, and one for the
// higher.
enum { LOWER = 1, HIGHER = 2, BOTH = 3, HOLDINGS = 4 };
INLINE int holding_of(int high, int low, int suit) {
    return (high % 4 == suit) * HIGHER + (low % 4 == suit) * LOWER;
}
INLINE int cards_in(int holding) { return (holding + 1) / 2; }
extern const int8_t HELD_COPIES[HOLDINGS][RANKS][PAIR_LANES];
extern const int16_t FLUSH_ROW[1 << RANKS];

// Every choice of five ranks, 16 to a row, for counting preflop.
enum { BOARD_ROWS = 388, DISTINCT_ROWS = 81 };
extern const uint8_t BOARD_RANKS[BOARD_ROWS][5][ROW];

extern const uint8_t PREFLOP_SEAT[COMBOS][2];
extern const uint16_t PREFLOP_RELABEL[][COMBOS];

// An order of hands. Every ranking has the same layouts, so the same kernels serve them all.
typedef struct {
    int16_t rank_score[HASH_SLOTS], flush_score[1 << RANKS];
    int16_t score_step[18564][ROW], flush_step[1 << RANKS][ROW];
    uint8_t hole_level[6188][PAIR_LANES], board_level[RANK_PAIRS][BOARD_ROWS * ROW];
    uint8_t flush_level[2288][HOLDINGS][PAIR_LANES];
    int16_t suited_score[RANK_PAIRS + 1][DISTINCT_ROWS * ROW];
    int32_t preflop_counts[CLASSES][COMBOS][2];
    int16_t sorted_score[92459];
    int16_t deck_size, lowest_rank, lowest_flush, lowest_strong;
    uint32_t heads_up_boards;
    uint64_t missing;  // the cards that are not in its deck
} Ranking;
extern const Ranking HIGH, SHORT_DECK, SHORT_DECK_TRIPS;

// On one board, levels are in the order of scores. Those of hands that beat a flush start at
// STRONG, and with a gap added they all compare rightly with the scores of flushes.
enum { STRONG = 128 };
INLINE int strong_gap(const Ranking *ranking) { return ranking->lowest_strong - STRONG; }
INLINE int score_of_level(const Ranking *ranking, int level) {
    return level + level / STRONG * strong_gap(ranking);
}

// Omaha: exactly two hole cards and three board cards.
extern const int16_t FIVE_SCORE[][RANKS][ROW], OMAHA_SCORE[][PAIR_LANES];
extern const uint8_t OMAHA_LEVEL[][PAIR_LANES], OMAHA_BOARD_LEVEL[RANK_PAIRS][BOARD_ROWS * ROW];
// By the ranks in one suit: the highest two or three, and the straights that have so many of them.
enum { HIGHEST, STRAIGHTS };
extern const uint16_t TWO_OF[1 << RANKS][2], THREE_OF[1 << RANKS][2];
extern const int16_t STRAIGHTS_OF[ROW];
extern const uint8_t LOW_BIT[ROW], LOW_SCORE[256][256], BOARD_LOWS[BOARD_ROWS][ROW];

extern const char HOLDEM_ORDER[], SHORT_DECK_ORDER[], OMAHA_ORDER[], OMAHA_HILO_ORDER[];

#endif
