// The hand of the public header, over the tables that are linked here.
#ifndef FASTEVAL_CORE_HAND_H
#define FASTEVAL_CORE_HAND_H

#include "../../include/fasteval_hand.h"
#include "tables.h"

typedef fasteval_hand Hand;

INLINE const fasteval_tables_ *hand_tables(void) {
    static const fasteval_tables_ TABLES = {CARD_TERMS, RANK_SHIFT, RANK_SCORE, FLUSH_SCORE};
    return &TABLES;
}

INLINE Hand empty_hand(void) { return fasteval_empty_(); }
INLINE Hand with_card(Hand hand, uint8_t card) { return fasteval_add_(hand_tables(), hand, card); }
INLINE int hand_score(Hand hand) { return fasteval_score_(hand_tables(), hand); }
INLINE int checked_score(Hand hand, const uint8_t *cards, int width) {
    return fasteval_checked_(hand_tables(), hand, cards, width);
}

// Sets of cards have the layout of fasteval_hand.cards_.
INLINE uint64_t card_bit(uint8_t card) { return CARD_TERMS[card][1]; }
INLINE unsigned suit_ranks(uint64_t cards, int suit) { return cards >> 16 * suit & ALL_RANKS; }

// The score of the flush among seven cards or fewer, or 0.
INLINE int16_t flush_score(uint64_t cards) {
    int score = 0;
    UNROLLED for (int suit = 0; suit < SUITS; suit++) score |= FLUSH_SCORE[suit_ranks(cards, suit)];
    return (int16_t)score;
}

#endif
