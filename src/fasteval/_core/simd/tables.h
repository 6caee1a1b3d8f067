// The lookup tables. tables/README.md draws each layout; the build compiles them in.
#ifndef FASTEVAL_TABLES_H
#define FASTEVAL_TABLES_H

#include "compiler.h"

enum { RANKS = 13, SUITS = 4, CARDS = 52, COMBOS = 1326, CLASSES = 169, NO_CARD = 255 };
enum { ROW = 16, ALL_RANKS = (1 << RANKS) - 1 };
enum { RANK_PAIRS = 91, PAIR_LANES = 6 * ROW };  // and padded to whole vectors
enum { HASH_BUCKETS = 1 << 13, HASH_SLOTS = 1 << 17 };

extern const uint64_t CARD_TERMS[256][2];
extern const uint32_t RANK_SHIFT[HASH_BUCKETS];
extern const int16_t RANK_SCORE[HASH_SLOTS];
extern const int16_t FLUSH_SCORE[1 << RANKS];

extern const uint8_t SORTED_DIGITS[3][7][ROW];
extern const int16_t SORTED_SCORE[];

extern const uint8_t PATTERN_ROLES[7][64], PATTERN_LOWEST[2][64];
extern const uint8_t ROLE_TERMS[2][128], STRAIGHT_SCORE[2][64];

extern const int16_t RANK_STEP[][ROW];
extern const int16_t FLUSH_STEP[1 << RANKS][ROW];

// RANK_STEP numbers its states by size: those of n ranks start at FIRST_STATE[n].
static const int FIRST_STATE[6] = {0, 1, 14, 105, 560, 2380};

// On one board, levels are in the order of scores. Those of full houses and quads start at STRONG,
// and with STRONG_GAP added they all compare rightly with the scores of flushes.
extern const uint8_t HOLE_LEVEL[][PAIR_LANES];
enum { STRONG = 128, STRONG_GAP = 7141 - STRONG };
INLINE int score_of_level(int level) { return level + level / STRONG * STRONG_GAP; }

// A holding says which cards of a hole are in one suit: a bit for the lower, and one for the
// higher.
enum { LOWER = 1, HIGHER = 2, BOTH = 3, HOLDINGS = 4 };
INLINE int holding_of(int high, int low, int suit) {
    return (high % 4 == suit) * HIGHER + (low % 4 == suit) * LOWER;
}
INLINE int cards_in(int holding) { return (holding + 1) / 2; }
extern const int8_t HELD_COPIES[HOLDINGS][RANKS][PAIR_LANES];

// As HOLE_LEVEL, for flushes: 0 is none, and straight flushes start at STRONG.
extern const int16_t FLUSH_ROW[1 << RANKS];
extern const uint8_t FLUSH_LEVEL[][HOLDINGS][PAIR_LANES];

// Every choice of five ranks, 16 to a row, for counting preflop.
enum { BOARD_ROWS = 388, DISTINCT_ROWS = 81 };
extern const uint8_t BOARD_RANKS[BOARD_ROWS][5][ROW];
extern const uint8_t BOARD_LEVEL[RANK_PAIRS][BOARD_ROWS * ROW];
extern const int16_t SUITED_SCORE[RANK_PAIRS + 1][DISTINCT_ROWS * ROW];

INLINE int rank_pair(int a, int b) { return a > b ? a * (a + 1) / 2 + b : b * (b + 1) / 2 + a; }
INLINE int combo_of(int a, int b) { return a > b ? a * (a - 1) / 2 + b : b * (b - 1) / 2 + a; }

extern const char HAND_ORDER[];
extern const uint8_t PREFLOP_SEAT[COMBOS][2];
extern const uint16_t PREFLOP_RELABEL[][COMBOS];
extern const int32_t PREFLOP_COUNTS[CLASSES][COMBOS][2];

#endif
