// The hand of the public header, over the tables that are linked here.
#ifndef FASTEVAL_CORE_HAND_H
#define FASTEVAL_CORE_HAND_H

#include "../../include/fasteval_hand.h"
#include "tables.h"

typedef fasteval_hand Hand;

INLINE fasteval_tables_ hand_tables(const Ranking *ranking) {
    return (fasteval_tables_){CARD_TERMS, RANK_SHIFT, ranking->rank_score, ranking->flush_score};
}

INLINE Hand empty_hand(void) { return fasteval_empty_(); }
INLINE Hand with_card(Hand hand, uint8_t card) {
    const fasteval_tables_ tables = hand_tables(&HIGH);
    return fasteval_add_(&tables, hand, card);
}
INLINE Hand hand_of(const uint8_t *cards, int count) {
    Hand hand = empty_hand();
    for (int i = 0; i < count; i++) hand = with_card(hand, cards[i]);
    return hand;
}

// Four bits for each suit; and the top one of those, where a count is at least so many.
INLINE unsigned count_by_suit(Hand hand) { return (hand.key_ - empty_hand().key_) >> 36 & 0xffff; }
INLINE unsigned suits_with(unsigned counts, int least) {
    return (counts + 0x1111 * (8 - least)) & 0x8888;
}

INLINE int hand_score(const Ranking *ranking, Hand hand) {
    const fasteval_tables_ tables = hand_tables(ranking);
    return fasteval_score_(&tables, hand);
}
INLINE int checked_score(const Ranking *ranking, Hand hand, const uint8_t *cards, int width) {
    const fasteval_tables_ tables = hand_tables(ranking);
    return fasteval_checked_(&tables, hand, cards, width);
}

// Sets of cards have the layout of fasteval_hand.cards_. A card's position is that of its bit.
INLINE uint64_t card_bit(uint8_t card) { return CARD_TERMS[card][1]; }
INLINE unsigned suit_ranks(uint64_t cards, int suit) { return cards >> 16 * suit & ALL_RANKS; }
INLINE int lowest_rank_in(uint64_t cards) { return lowest_bit(cards) % 16; }

INLINE uint64_t bits_of_cards(const uint8_t *cards, int count) {
    uint64_t bits = 0;
    for (int i = 0; i < count; i++) bits |= card_bit(cards[i]);
    return bits;
}

// The state of RANK_STEP for at most six cards.
INLINE int state_of(uint64_t cards) {
    int state = 0;
    for (; cards; cards &= cards - 1) state = RANK_STEP[state][lowest_rank_in(cards)];
    return state;
}

// The score of the flush among seven cards or fewer, or 0.
INLINE int16_t flush_score(const Ranking *ranking, uint64_t cards) {
    int score = 0;
    UNROLLED for (int suit = 0; suit < SUITS; suit++) score |=
        ranking->flush_score[suit_ranks(cards, suit)];
    return (int16_t)score;
}

#endif
