/* Private: how a hand is laid out and scored. Include fasteval.h, and use only what it names. */
#ifndef FASTEVAL_HAND_H
#define FASTEVAL_HAND_H

#include <stddef.h>
#include <stdint.h>

/* Raise this with any change to the hand, to the meaning of the tables that are read here, to
 * fasteval_api_, or to a call that Numba makes. */
#define FASTEVAL_LAYOUT_ 3

/* A hand is the sum of its cards, so that the work on a board is shared by every hole. */
typedef struct {
    /* | 63..52 cards | 51..36 a 4-bit count per suit | 35..32 carry | 31..0 hash of the ranks | */
    uint64_t key_;
    /* | 60..48 spades | 44..32 hearts | 28..16 diamonds | 12..0 clubs |, one bit per rank */
    uint64_t cards_;
} fasteval_hand;

typedef struct {
    const uint64_t (*card_terms)[2];
    const uint32_t *rank_shift;
    const int16_t *rank_score, *flush_score;
} fasteval_tables_;

/* Suit counts start at 3, so that a fifth card of a suit sets the count's top bit. */
#define FASTEVAL_SUIT_COUNTS_(each) ((uint64_t)(each) * 0x1111 << 36)

#ifdef __GNUC__
#define FASTEVAL_RARELY_(condition) __builtin_expect(!!(condition), 0)
#else
#define FASTEVAL_RARELY_(condition) (condition)
#endif

/* Every card adds 2^23 to the hash, which starts so that five of those make 0. */
static inline fasteval_hand fasteval_empty_(void) {
    fasteval_hand hand = {FASTEVAL_SUIT_COUNTS_(3) | (0x100000000 - (5 << 23)), 0};
    return hand;
}

/* Any byte is safe to add: NO_CARD adds nothing, and any other non-card overfills the hand. */
static inline fasteval_hand fasteval_add_(const fasteval_tables_ *tables, fasteval_hand hand,
                                          size_t byte) {
    hand.key_ += tables->card_terms[byte][0];
    hand.cards_ += tables->card_terms[byte][1];
    return hand;
}

static inline int fasteval_size_(fasteval_hand hand) { return (int)(hand.key_ >> 52); }
static inline int fasteval_is_whole_(fasteval_hand hand) {
    return (unsigned)fasteval_size_(hand) - 5 <= 2;
}

/* The hand must hold 5 to 7 different cards. */
static inline int fasteval_score_(const fasteval_tables_ *tables, fasteval_hand hand) {
    uint64_t flush = hand.key_ & FASTEVAL_SUIT_COUNTS_(8);
    if (FASTEVAL_RARELY_(flush)) {
        /* The multiplication turns the count's top bit, 39 + 4 * suit, into the suit. */
        unsigned suit = (unsigned)(flush >> 39) * 0x0123 >> 12 & 3;
        return tables->flush_score[hand.cards_ >> 16 * suit & 0x1fff];
    }
    uint32_t hash = (uint32_t)hand.key_;
    return tables->rank_score[(uint32_t)(hash + tables->rank_shift[hash >> 9])];
}

/* Scores 0 unless the bytes that were added are 5 to 7 different cards. `seen` is the union of their
 * bits: a repeated card carries in the sum, but not there. */
static inline int fasteval_unless_repeated_(const fasteval_tables_ *tables, fasteval_hand hand,
                                            uint64_t seen) {
    return seen == hand.cards_ && fasteval_is_whole_(hand) ? fasteval_score_(tables, hand) : 0;
}

/* Adds unchecked bytes to a valid hand. Scores 0 unless that makes 5 to 7 different cards. */
static inline int fasteval_checked_(const fasteval_tables_ *tables, fasteval_hand hand,
                                    const uint8_t *cards, int width) {
    uint64_t seen = hand.cards_;
    for (int i = 0; i < width; i++) {
        uint8_t card = ((const volatile uint8_t *)cards)[i]; /* once, as another thread may write */
        hand = fasteval_add_(tables, hand, card);
        seen |= tables->card_terms[card][1];
    }
    return fasteval_unless_repeated_(tables, hand, seen);
}

#endif
