// One Omaha hand: exactly two hole cards and three board cards. Cards are sets, as in hand.h.
//
// Without a flush, a hole scores the most that any of its pairs of ranks does.
#ifndef FASTEVAL_OMAHA_HAND_H
#define FASTEVAL_OMAHA_HAND_H

#include "hand.h"

enum { MAX_HOLE_SIZE = 6, MAX_HOLE_PAIRS = 15, BOARD_SIZE = 5, LOWEST_STRAIGHT_FLUSH = 7453 };

// Returns their number.
INLINE int list_pairs(uint64_t hole, int size, uint8_t pairs[MAX_HOLE_PAIRS]) {
    int ranks[MAX_HOLE_SIZE], count = 0;
    for (int i = 0; i < size; i++, hole &= hole - 1) {
        ranks[i] = lowest_rank_in(hole);
        for (int j = 0; j < i; j++) pairs[count++] = (uint8_t)rank_pair(ranks[i], ranks[j]);
    }
    return count;
}

// From the ranks of one suit. A bit stands for each straight, and the best is the highest.
INLINE unsigned straight_flushes(unsigned held, unsigned board) {
    return TWO_OF[held][STRAIGHTS] & THREE_OF[board][STRAIGHTS];
}

INLINE int omaha_flush(unsigned held, unsigned board) {
    const unsigned straights = straight_flushes(held, board);
    if (straights) return LOWEST_STRAIGHT_FLUSH + highest_bit(straights);
    return HIGH.flush_score[TWO_OF[held][HIGHEST] | THREE_OF[board][HIGHEST]];
}

// All flushes on a board use the same three cards of it, so the highest hole card decides. This
// stands in for a flush among levels, or with HIGH.lowest_flush as the base, among scores.
enum { FLUSH_LEVELS = STRONG - RANKS };
INLINE int stand_in_flush(unsigned held, int base) {
    return held & (held - 1) ? base + highest_bit(held) : 0;
}

// The suit of which a board has three cards or more, if there is one.
INLINE int flush_suit(uint64_t board) {
    int found = 0;
    UNROLLED for (int suit = 1; suit < SUITS; suit++) found |=
        THREE_OF[suit_ranks(board, suit)][HIGHEST] ? suit : 0;
    return found;
}

INLINE int flush_on(uint64_t hole, uint64_t board) {
    const int suit = flush_suit(board);
    return omaha_flush(suit_ranks(hole, suit), suit_ranks(board, suit));
}

// Each pair's score without a flush.
INLINE const int16_t *omaha_scores(uint64_t board) {
    return OMAHA_SCORE[state_of(board) - FIRST_STATE[3]];
}

INLINE int omaha_high(uint64_t hole, int hole_size, uint64_t board) {
    const int16_t *by_pair = omaha_scores(board);
    uint8_t pairs[MAX_HOLE_PAIRS];
    int best = flush_on(hole, board);
    for (int i = list_pairs(hole, hole_size, pairs); i--;)
        if (by_pair[pairs[i]] > best) best = by_pair[pairs[i]];
    return best;
}

// The ranks from the ace to the eight, as LOW_BIT has them.
INLINE uint8_t low_ranks(uint64_t cards) {
    const unsigned ranks = (cards | cards >> 16 | cards >> 32 | cards >> 48) & ALL_RANKS;
    return (uint8_t)(ranks << 1 | ranks >> (RANKS - 1));
}

INLINE int omaha_low(uint64_t hole, uint64_t board) {
    return LOW_SCORE[low_ranks(hole)][low_ranks(board)];
}

// The cards in a padded row of unchecked bytes, or 0 unless there are from `least` to `most`.
INLINE uint64_t checked_cards(const uint8_t *bytes, int width, int least, int most) {
    uint64_t cards = 0;
    int count = 0;
    for (int i = 0; i < width; i++) {
        const uint8_t card = ((const volatile uint8_t *)bytes)[i];  // another thread may write
        if (card != NO_CARD && !(card_bit(card) & ~cards)) return 0;
        cards |= card_bit(card);
        count += card != NO_CARD;
    }
    return least <= count && count <= most ? cards : 0;
}

// Rows of unchecked bytes, with a board for each hole.
typedef struct {
    const uint8_t *holes, *boards;
    size_t rows;
    int hole_size, hole_width, board_width;
    int wants_low;  // rather than the high
} OmahaBatch;

// Gives -1 for a row that is no hand.
INLINE int score_omaha_row(const OmahaBatch *batch, size_t row) {
    const int size = batch->hole_size, held = batch->hole_width, shown = batch->board_width;
    const uint64_t hole = checked_cards(batch->holes + row * held, held, size, size);
    const uint64_t board = checked_cards(batch->boards + row * shown, shown, 3, BOARD_SIZE);
    if (!hole || !board || hole & board) return -1;
    return batch->wants_low ? omaha_low(hole, board) : omaha_high(hole, size, board);
}

#endif
