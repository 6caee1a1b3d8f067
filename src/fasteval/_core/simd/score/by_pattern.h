// Scores one hand in each byte lane without reading a table from memory. Once the cards are sorted,
// which neighbours are equal gives the category and each card's role; each role then adds a term.

#include "score/sort_columns.h"

enum { SUITED = 16, FLUSH_PATTERN = 63 };  // as in tables/patterns.py

typedef struct {
    Bytes ones, thirty_twos;
} Scores;

// LANES hands, on their way through the stages of score_tile.
typedef struct {
    Bytes columns[8];  // first the cards, and then their sorted ranks
    Bytes pattern;     // bit j says that ranks j and j + 1 are equal
    Mask flushes, valid;
} Block;

// Raises the cards of a flush by SUITED ranks, so that they sort on top and pair with nothing.
INLINE Mask raise_flushes(Bytes cards[7]) {
    // Two cards of other suits can sway only one of these three votes.
    Bytes vote = majority(majority(cards[0], cards[1], cards[2]),
                          majority(cards[3], cards[4], cards[5]), cards[6]);
    Bytes suit = both(vote, splat(3)), count = splat(0), raises[7];
    UNROLLED for (int j = 0; j < 7; j++) {
        Mask in_suit = equal(both(cards[j], splat(0x83)), suit);  // the top bit is NO_CARD's
        raises[j] = set_where(in_suit, splat(0), splat(1));
        count = add(count, raises[j]);
    }
    Mask flushes = above(count, 4);
    UNROLLED for (int j = 0; j < 7; j++) cards[j] =
        add_where(flushes, cards[j], _mm512_slli_epi16(raises[j], 6));
    return flushes;
}

// A straight must hold the middle card, so its run is grown from there in both directions.
INLINE Scores with_straights(Scores scores, const Bytes ranks[7]) {
    Bytes over = add(ranks[3], splat(1)), under = add(ranks[3], splat(-1));
    UNROLLED for (int step = 1; step <= 3; step++) {
        over = add_where(equal(ranks[3 + step], over), over, splat(1));
        under = add_where(equal(ranks[3 - step], under), under, splat(-1));
    }
    Bytes low_ace = add(ranks[6], splat(-RANKS));
    under = add_where(equal(low_ace, under), under, splat(-1));
    Mask straights = above(subtract(over, under), 5);
    scores.ones = set_where(straights, scores.ones, lookup(STRAIGHT_SCORE[0], over));
    scores.thirty_twos = set_where(straights, scores.thirty_twos, lookup(STRAIGHT_SCORE[1], over));
    return scores;
}

INLINE Scores score_pattern(Bytes pattern, const Bytes ranks[7]) {
    Scores scores = {lookup(PATTERN_LOWEST[0], pattern), lookup(PATTERN_LOWEST[1], pattern)};
    UNROLLED for (int j = 0; j < 7; j++) {
        Bytes slot = add_saturating(lookup(PATTERN_ROLES[j], pattern), ranks[j]);
        scores.ones = add(scores.ones, pick(load(ROLE_TERMS[0]), load(ROLE_TERMS[0] + 64), slot));
        scores.thirty_twos =
            add(scores.thirty_twos, pick(load(ROLE_TERMS[1]), load(ROLE_TERMS[1] + 64), slot));
    }
    return scores;
}

// `shared` supplies the columns from `width` on.
INLINE void load_block(const uint8_t *rows, int width, const uint8_t shared[7], Block *block) {
    Bytes cards[8];
    load_columns(rows, width, cards);
    UNROLLED for (int j = 0; j < 7; j++) if (j >= width) cards[j] = splat(shared[j]);
    Bytes highest = cards[0];
    UNROLLED for (int j = 1; j < 7; j++) highest = most(highest, cards[j]);
    block->valid = ~above(highest, CARDS - 1);
    block->flushes = raise_flushes(cards);
    UNROLLED for (int j = 0; j < 7; j++) block->columns[j] = cards[j];
}

INLINE void find_pattern(Block *block) {
    Bytes *cards = block->columns;
    sort_columns(cards);

    // Only the two lowest places may hold NO_CARD, which is -1, and only it may be repeated.
    Mask has_sixth = above(cards[1], -1);
    Bytes gap = set_where(has_sixth, splat(1), subtract(cards[1], cards[0]));
    UNROLLED for (int j = 2; j < 7; j++) gap = least(gap, subtract(cards[j], cards[j - 1]));
    block->valid &= above(gap, 0) & above(cards[0], -2) & above(cards[2], -1);

    Bytes *ranks = block->columns, pattern = splat(0);
    UNROLLED for (int j = 0; j < 7; j++) ranks[j] = both(_mm512_srli_epi16(cards[j], 2), splat(63));
    UNROLLED for (int j = 0; j < 6; j++) {
        Mask paired = equal(ranks[j], ranks[j + 1]);
        pattern = add_where(j ? paired : paired & has_sixth, pattern, splat(1 << j));
    }
    block->pattern = set_where(block->flushes, pattern, splat(FLUSH_PATTERN));
}

// Returns the number of lanes that hold no hand.
INLINE int score_block(const Block *block, int16_t *scores) {
    Scores found = with_straights(score_pattern(block->pattern, block->columns), block->columns);
    store_scores(scores, block->valid, found.ones, found.thirty_twos);
    return count_bits(~block->valid);
}

// Scores whole blocks, at most a TILE of rows. Returns the number of rows that are not hands.
// Each stage has its own loop, short enough for the CPU to overlap one block with the next.
INLINE size_t score_tile(const Ranking *ranking, const uint8_t *cards, int rows, int width,
                         const uint8_t shared[7], Hand board, int16_t *scores) {
    (void)ranking, (void)board;
    Block blocks[TILE / LANES];
    const int count = rows / LANES;
    size_t invalid = 0;
    for (int i = 0; i < count; i++)
        load_block(cards + i * LANES * width, width, shared, &blocks[i]);
    for (int i = 0; i < count; i++) {
        const uint8_t *in_next_tile = cards + (TILE + i * LANES) * width;
        for (int line = 0; line < width; line++) prefetch(in_next_tile + 64 * line);
        find_pattern(&blocks[i]);
    }
    for (int i = 0; i < count; i++) invalid += score_block(&blocks[i], scores + i * LANES);
    return invalid;
}
