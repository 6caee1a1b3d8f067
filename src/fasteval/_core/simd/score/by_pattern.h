// Scores one hand in each byte lane without reading a table from memory. Once the cards are sorted,
// the gaps between neighbours give the category and each card's role; each role then adds a term.

#include "score/sort_columns.h"

enum { DEUCE = 2, SUITED = 16, FLUSH_PATTERN = 63 };  // as in tables/patterns.py
enum { RAISED = 64 };                                 // above any card, and unseen by `lookup`

// LANES hands on their way through three steps: `raise_flushes`, `read_block` and `score_block`.
// Each step has its own loop, short enough for the CPU to overlap one block with the next.
typedef struct {
    Bytes cards[7];  // and after `read_block` their ranks, sorted
    Bytes pattern;   // bit j says that ranks j and j + 1 are equal
    Bytes over_run;  // the rank above the run that holds the middle card
    Mask flushes, straights, valid;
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
INLINE void raise_flushes(Block *block, const Bytes cards[7]) {
    Bytes suits[7];
    UNROLLED for (int j = 0; j < 7; j++) suits[j] = suit_bits(cards[j]);
    const Bytes flush_suit = flush_suits_of(suits);
    block->flushes = share_bits(flush_suit, flush_suit);
    UNROLLED for (int j = 0; j < 7; j++) block->cards[j] =
        add_where(share_bits(suits[j], flush_suit), cards[j], splat(RAISED));
}

// `shared` supplies the columns from `width` on.
INLINE void load_block(const uint8_t *rows, int width, const uint8_t shared[7], Block *block) {
    Bytes cards[8];
    load_columns(rows, width, cards);
    UNROLLED for (int j = 0; j < 7; j++) if (j >= width) cards[j] = splat(shared[j]);
    Bytes highest = cards[0];
    UNROLLED for (int j = 1; j < 7; j++) highest = most(highest, cards[j]);
    block->valid = above(splat(CARDS), highest);
    raise_flushes(block, cards);
}

// Only the two lowest places may hold NO_CARD, which is -1, and only it may be repeated.
INLINE Mask where_hand(Mask valid, const Bytes sorted[7]) {
    valid = above_among(above_among(valid, sorted[0], splat(-2)), sorted[2], splat(-1));
    valid = differ_among(valid, both(sorted[0], splat(127)), sorted[1]);
    UNROLLED for (int j = 2; j < 7; j++) valid = differ_among(valid, sorted[j - 1], sorted[j]);
    return valid;
}

// The three gaps between four sorted ranks, as one index.
INLINE Bytes gaps_of(const Bytes ranks[4]) {
    Bytes codes[3];
    UNROLLED for (int j = 0; j < 3; j++) codes[j] =
        short_lookup(GAP_CODES[j], subtract(ranks[j + 1], ranks[j]));
    return parity(codes[0], codes[1], codes[2]);
}

// A straight must hold the middle card, so its run is measured from there in both directions.
INLINE void read_gaps(Block *block, const Bytes ranks[7]) {
    const Bytes lower = gaps_of(ranks), upper = gaps_of(ranks + 3);
    block->pattern = add(lookup(GAPS_PATTERN[0], lower), lookup(GAPS_PATTERN[1], upper));
    const Bytes over = add(ranks[3], lookup(GAPS_RUN[1], upper));
    Bytes under = subtract(ranks[3], lookup(GAPS_RUN[0], lower));
    const Bytes low_ace = add(ranks[6], splat(-RANKS));
    under = add_where(equal(low_ace, under), under, splat(-1));
    block->straights = above(subtract(over, under), splat(5));
    block->over_run = add_where(block->flushes, over, splat(SUITED));
}

INLINE void read_block(Block *block, int checks) {
#define RANK_OF(card) ((card) < CARDS ? (card) / SUITS + DEUCE : 0)
    static const uint8_t RANKS_OF[64] = EACH_LANE(RANK_OF);
    Bytes cards[7], ranks[7];
    UNROLLED for (int j = 0; j < 7; j++) cards[j] = block->cards[j];
    sort_columns(cards);
    block->valid = checks ? where_hand(block->valid, cards) : ~0ull;
    UNROLLED for (int j = 0; j < 7; j++) ranks[j] = lookup(RANKS_OF, cards[j]);

    // The lowest two do not count if they are NO_CARD, or are outside a flush.
    const Bytes ignored = set_where(block->flushes, splat(-1), splat(RAISED - 1));
    ranks[0] = set_where(above(cards[0], ignored), splat(-1), ranks[0]);
    ranks[1] = set_where(above(cards[1], ignored), splat(0), ranks[1]);
    UNROLLED for (int j = 1; j < 7; j++) block->cards[j] = ranks[j];
    read_gaps(block, ranks);
}

INLINE void score_block(const Block *block, int16_t *target) {
    const Bytes pattern = set_where(block->flushes, block->pattern, splat(FLUSH_PATTERN));
    Scores scores = {lookup(PATTERN_LOWEST[0], pattern), lookup(PATTERN_LOWEST[1], pattern)};
    UNROLLED for (int j = 1; j < 7; j++) {
        const Bytes slot = add_saturating(lookup(PATTERN_ROLES[j], pattern), block->cards[j]);
        scores.ones = add(scores.ones, lookup(ROLE_TERMS[0][j], slot));
        scores.thirty_twos = add(scores.thirty_twos, lookup(ROLE_TERMS[1][j], slot));
    }
    const Mask straights = block->straights;
    scores.ones = set_where(straights, scores.ones, lookup(STRAIGHT_SCORE[0], block->over_run));
    scores.thirty_twos =
        set_where(straights, scores.thirty_twos, lookup(STRAIGHT_SCORE[1], block->over_run));
    store_scores(target, block->valid, scores);
}

// One third of a block's worth, as memory is quickest when it is asked evenly.
INLINE void prefetch_third(const uint8_t *rows, int width, int third) {
    for (int line = third; line < width; line += 3) prefetch(rows + 64 * line);
}

// Scores whole blocks, at most a TILE of rows. Returns the number of rows that are not hands.
INLINE size_t score_tile(const Ranking *ranking, const uint8_t *cards, int rows, int width,
                         const uint8_t shared[7], Hand board, int16_t *scores) {
    (void)ranking, (void)board;
    const uint8_t *next_tile = cards + TILE * width;
    const int count = rows / LANES;
    Block blocks[TILE / LANES];
    size_t invalid = 0;
    for (int i = 0; i < count; i++) {
        prefetch_third(next_tile + i * LANES * width, width, 0);
        load_block(cards + i * LANES * width, width, shared, &blocks[i]);
    }
    for (int i = 0; i < count; i++) {
        prefetch_third(next_tile + i * LANES * width, width, 1);
        read_block(&blocks[i], 1);
    }
    for (int i = 0; i < count; i++, scores += LANES) {
        prefetch_third(next_tile + i * LANES * width, width, 2);
        prefetch(scores + TILE), prefetch(scores + TILE + LANES / 2);
        score_block(&blocks[i], scores);
        invalid += LANES - count_bits(blocks[i].valid);
    }
    return invalid;
}

static void rank_seats(const Ranking *ranking, const Column *board, const Column *holes, int seats,
                       int16_t (*strengths)[CHAINS]) {
    (void)ranking;
    Block blocks[CHAINS / LANES];
    for (int seat = 0; seat < seats; seat++) {
        for (int i = 0; i < CHAINS / LANES; i++) {
            Bytes cards[7];
            UNROLLED for (int j = 0; j < 7; j++) cards[j] =
                load((j < BOARD_SIZE ? board[j] : holes[2 * seat + j - BOARD_SIZE]) + i * LANES);
            raise_flushes(&blocks[i], cards);
        }
        for (int i = 0; i < CHAINS / LANES; i++) read_block(&blocks[i], 0);
        for (int i = 0; i < CHAINS / LANES; i++)
            score_block(&blocks[i], strengths[seat] + i * LANES);
    }
}
