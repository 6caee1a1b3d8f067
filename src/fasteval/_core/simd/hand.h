// A hand as a sum of cards, so that the work on a board is shared by every hole.
#ifndef FASTEVAL_HAND_H
#define FASTEVAL_HAND_H

#include "tables.h"

typedef struct {
    // | 63..48 cards | 47..32 a 4-bit count per suit | 31..16 ranks 9 to A | 15..0 ranks 2 to 8 |
    uint64_t key;
    // | 60..48 spades | 44..32 hearts | 28..16 diamonds | 12..0 clubs |, one bit per rank
    uint64_t cards;
} Hand;

// Suit counts start at 3, so that a fifth card of a suit sets the count's top bit.
#define SUIT_COUNTS(each) ((uint64_t)(each) * 0x1111 << 32)

INLINE Hand empty_hand(void) {
    Hand hand = {SUIT_COUNTS(3), 0};
    return hand;
}

// Any byte is safe to add: NO_CARD adds nothing, and a non-card overfills the hand.
INLINE Hand with_card(Hand hand, uint8_t card) {
    hand.key += CARD_TERMS[card][0];
    hand.cards += CARD_TERMS[card][1];
    return hand;
}

INLINE uint64_t card_bit(uint8_t card) { return CARD_TERMS[card][1]; }
INLINE int hand_size(Hand hand) { return (int)(hand.key >> 48); }
INLINE unsigned suit_ranks(uint64_t cards, int suit) { return cards >> 16 * suit & ALL_RANKS; }

// The hand must hold 5 to 7 different cards.
INLINE int hand_score(Hand hand) {
    uint64_t flush = hand.key & SUIT_COUNTS(8);
    if (flush) return FLUSH_SCORE[suit_ranks(hand.cards, (lowest_bit(flush) - 32) / 4)];
    return RANK_SCORE[HIGH_INDEX[(uint32_t)hand.key >> 16] + LOW_INDEX[(uint16_t)hand.key]];
}

// Adds unchecked bytes to a valid hand. Scores 0 unless that makes 5 to 7 different cards.
INLINE int checked_score(Hand hand, const uint8_t *cards, int width) {
    uint64_t seen = hand.cards;
    for (int i = 0; i < width; i++) {
        uint8_t card = cards[i];
        hand = with_card(hand, card);
        seen |= card_bit(card);
    }
    // A repeated card carries in the sum, but not in the union.
    if (seen != hand.cards || hand_size(hand) < 5 || hand_size(hand) > 7) return 0;
    return hand_score(hand);
}

#endif
