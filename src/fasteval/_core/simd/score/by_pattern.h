// Scores one hand in each byte lane without reading a table from memory. Once the cards are sorted,
// which neighbours are equal gives the category and each card's role; each role then adds a term.

#include "score/sort_columns.h"

enum { DEUCE = 2, SUITED = 16, FLUSH_PATTERN = 63 };  // as in tables/patterns.py
enum { RAISED = 64 };                                 // above any card, and unseen by `lookup`

// LANES hands, with their cards sorted.
typedef struct {
    Bytes cards[7];
    Mask flushes, valid;
} Block;

// The bit of the suit that five cards or more have. This adds up all four suits, bit by bit.
INLINE Bytes flush_suits_of(const Bytes suits[7]) {
    Bytes first_ones = parity(suits[0], suits[1], suits[2]);
    Bytes first_twos = majority(suits[0], suits[1], suits[2]);
    Bytes next_ones = parity(suits[3], suits[4], suits[5]);
    Bytes next_twos = majority(suits[3], suits[4], suits[5]);
    Bytes ones = parity(first_ones, next_ones, suits[6]);
    Bytes last_twos = majority(first_ones, next_ones, suits[6]);
    return with_either(majority(first_twos, next_twos, last_twos),
                       parity(first_twos, next_twos, last_twos), ones);
}

// The cards of a flush are raised, so that they sort on top.
INLINE void sort_block(Block *block, const Bytes cards[7]) {
    Bytes suits[7];
    UNROLLED for (int j = 0; j < 7; j++) suits[j] = suit_bits(cards[j]);
    const Bytes flush_suit = flush_suits_of(suits);
    block->flushes = share_bits(flush_suit, flush_suit);
    UNROLLED for (int j = 0; j < 7; j++) block->cards[j] =
        add_where(share_bits(suits[j], flush_suit), cards[j], splat(RAISED));
    sort_columns(block->cards);
}

// `shared` supplies the columns from `width` on.
INLINE void load_block(const uint8_t *rows, int width, const uint8_t shared[7], Block *block) {
    Bytes cards[8];
    load_columns(rows, width, cards);
    UNROLLED for (int j = 0; j < 7; j++) if (j >= width) cards[j] = splat(shared[j]);
    Bytes highest = cards[0];
    UNROLLED for (int j = 1; j < 7; j++) highest = most(highest, cards[j]);
    block->valid = above(splat(CARDS), highest);
    sort_block(block, cards);
}

// Only the two lowest places may hold NO_CARD, which is -1, and only it may be repeated.
INLINE Mask where_hand(Mask valid, const Bytes sorted[7]) {
    valid = above_among(above_among(valid, sorted[0], splat(-2)), sorted[2], splat(-1));
    valid = differ_among(valid, both(sorted[0], splat(127)), sorted[1]);
    UNROLLED for (int j = 2; j < 7; j++) valid = differ_among(valid, sorted[j - 1], sorted[j]);
    return valid;
}

// A straight must hold the middle card, so its run is grown from there in both directions.
INLINE Scores with_straights(Scores scores, const Bytes ranks[7], Mask flushes) {
    Bytes over = add(ranks[3], splat(1)), under = add(ranks[3], splat(-1));
    UNROLLED for (int step = 1; step <= 3; step++) {
        over = add_where(equal(ranks[3 + step], over), over, splat(1));
        under = add_where(equal(ranks[3 - step], under), under, splat(-1));
    }
    Bytes low_ace = add(ranks[6], splat(-RANKS));
    under = add_where(equal(low_ace, under), under, splat(-1));
    const Mask straights = above(subtract(over, under), splat(5));
    over = add_where(flushes, over, splat(SUITED));
    scores.ones = set_where(straights, scores.ones, lookup(STRAIGHT_SCORE[0], over));
    scores.thirty_twos = set_where(straights, scores.thirty_twos, lookup(STRAIGHT_SCORE[1], over));
    return scores;
}

INLINE Scores score_sorted(const Block *block) {
#define RANK_OF(card) ((card) < CARDS ? (card) / SUITS + DEUCE : 0)
    static const uint8_t RANKS_OF[64] = EACH_LANE(RANK_OF);
    const Bytes *cards = block->cards;
    const Mask flushes = block->flushes;
    Bytes ranks[7];
    UNROLLED for (int j = 0; j < 7; j++) ranks[j] = lookup(RANKS_OF, cards[j]);

    // The lowest two do not count if they are NO_CARD, or are outside a flush.
    const Bytes ignored = set_where(flushes, splat(-1), splat(RAISED - 1));
    ranks[0] = set_where(above(cards[0], ignored), splat(-1), ranks[0]);
    ranks[1] = set_where(above(cards[1], ignored), splat(0), ranks[1]);

    Bytes pattern = splat(0);  // bit j says that ranks j and j + 1 are equal
    UNROLLED for (int j = 0; j < 6; j++) pattern =
        add_where(equal(ranks[j], ranks[j + 1]), pattern, splat(1 << j));
    pattern = set_where(flushes, pattern, splat(FLUSH_PATTERN));

    Scores scores = {lookup(PATTERN_LOWEST[0], pattern), lookup(PATTERN_LOWEST[1], pattern)};
    UNROLLED for (int j = 1; j < 7; j++) {
        const Bytes slot = add_saturating(lookup(PATTERN_ROLES[j], pattern), ranks[j]);
        scores.ones = add(scores.ones, lookup(ROLE_TERMS[0][j], slot));
        scores.thirty_twos = add(scores.thirty_twos, lookup(ROLE_TERMS[1][j], slot));
    }
    return with_straights(scores, ranks, flushes);
}

// Scores whole blocks, at most a TILE of rows. Returns the number of rows that are not hands.
// Each of the two loops is short enough for the CPU to overlap one block with the next.
INLINE size_t score_tile(const Ranking *ranking, const uint8_t *cards, int rows, int width,
                         const uint8_t shared[7], Hand board, int16_t *scores) {
    (void)ranking, (void)board;
    Block blocks[TILE / LANES];
    size_t invalid = 0;
    for (int row = 0; row < rows; row += LANES) {
        for (int line = 0; line < width / 2; line++)
            prefetch(cards + (TILE + row) * width + 64 * line);
        load_block(cards + row * width, width, shared, &blocks[row / LANES]);
    }
    for (int row = 0; row < rows; row += LANES) {
        for (int line = width / 2; line < width; line++)
            prefetch(cards + (TILE + row) * width + 64 * line);
        prefetch(scores + TILE + row), prefetch(scores + TILE + row + LANES / 2);
        const Block *block = &blocks[row / LANES];
        const Mask valid = where_hand(block->valid, block->cards);
        store_scores(scores + row, valid, score_sorted(block));
        invalid += LANES - count_bits(valid);
    }
    return invalid;
}

static void score_columns(const Ranking *ranking, const Column columns[7], int16_t *scores) {
    (void)ranking;
    Block blocks[CROWD / LANES];
    for (int row = 0; row < CROWD; row += LANES) {
        Bytes cards[7];
        UNROLLED for (int j = 0; j < 7; j++) cards[j] = load(columns[j] + row);
        sort_block(&blocks[row / LANES], cards);
    }
    for (int row = 0; row < CROWD; row += LANES)
        store_scores(scores + row, ~0ull, score_sorted(&blocks[row / LANES]));
}
