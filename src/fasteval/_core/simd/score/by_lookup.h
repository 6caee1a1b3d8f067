// Scores one hand in each byte lane: transpose, sort, add up an index, look it up.
// Flushes (3% of hands) and bad rows are only spotted at first, and are then scored apart.

#include "score/sort_columns.h"

typedef struct {
    uint16_t at[2][LANES / 16][8];  // hand 16g + 8h + i is at [h][g][i]
} Indices;

// LANES hands, and where they are in sorted_score. In each mask, bit i stands for hand i.
typedef struct {
    Bytes columns[7];
    Indices index;
    uint64_t short_hands;  // 5 or 6 cards
    uint64_t flushes, invalid;
} Block;

// Column j receives card j of each row. Reads up to 16 bytes past the last row.
INLINE void load_columns(const uint8_t *rows, int width, Bytes columns[8]) {
    static const uint8_t FIRST[16] = {0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7};
    static const uint8_t SECOND[16] = {0, 255, 0, 255, 0, 255, 0, 255,
                                       0, 255, 0, 255, 0, 255, 0, 255};
    Bytes interleave = add(load_table(FIRST), both(load_table(SECOND), splat((uint8_t)width)));
    Bytes twos[8], fours[8], eights[8];
    UNROLLED for (int i = 0; i < 8; i++) {
        twos[i] = lookup(load_groups(rows + 2 * i * width, 16 * width), interleave);
    }
    UNROLLED for (int i = 0; i < 4; i++) {
        fours[i] = zip_low(16, twos[2 * i], twos[2 * i + 1]);
        fours[i + 4] = zip_high(16, twos[2 * i], twos[2 * i + 1]);
    }
    UNROLLED for (int i = 0; i < 4; i++) {
        int target = i / 2 * 4 + i % 2;
        eights[target] = zip_low(32, fours[2 * i], fours[2 * i + 1]);
        eights[target + 2] = zip_high(32, fours[2 * i], fours[2 * i + 1]);
    }
    UNROLLED for (int i = 0; i < 8; i += 2) {
        columns[i] = zip_low(64, eights[i], eights[i + 1]);
        columns[i + 1] = zip_high(64, eights[i], eights[i + 1]);
    }
}

// Two suits are counted in each byte. The top bit of a half is set once it has `enough` cards.
typedef struct {
    Bytes minors, majors;
} SuitCounts;

INLINE SuitCounts count_suits(const Bytes *cards, int size, int enough) {
    static const uint8_t CLUBS_DIAMONDS[16] = {1, 16, 0, 0, 1, 16, 0, 0, 1, 16, 0, 0, 1, 16, 0, 0};
    static const uint8_t HEARTS_SPADES[16] = {0, 0, 1, 16, 0, 0, 1, 16, 0, 0, 1, 16, 0, 0, 1, 16};
    Bytes minors = splat((uint8_t)(0x11 * (8 - enough))), majors = minors;
    UNROLLED for (int j = 0; j < size; j++) {
        minors = add(minors, lookup(load_table(CLUBS_DIAMONDS), cards[j]));
        majors = add(majors, lookup(load_table(HEARTS_SPADES), cards[j]));
    }
    return (SuitCounts){minors, majors};
}

INLINE uint64_t where_enough(SuitCounts suits) {
    Bytes counts = either(suits.minors, suits.majors);
    return top_bits(either(counts, shift_words_left(counts, 4)));
}

// By the top bit.
INLINE Bytes mark_non_cards(Bytes cards) { return add_saturating(cards, splat(128 - CARDS)); }

// Lanes whose lowest `size` cards are not different cards.
INLINE uint64_t where_invalid(const Bytes sorted[7], int size) {
    Bytes gap = subtract(sorted[1], sorted[0]);
    UNROLLED for (int j = 2; j < size; j++) gap = least(gap, subtract(sorted[j], sorted[j - 1]));
    return top_bits(either(equal(gap, splat(0)), mark_non_cards(sorted[size - 1])));
}

INLINE Bytes ranks_of(Bytes cards) { return both(shift_words_right(cards, 2), splat(15)); }

// An index is ones + 32 * thirty_twos + 256 * pages. Its terms are summed in bytes, with no carry.
typedef struct {
    Bytes ones, thirty_twos, pages;
} Digits;

// Each sorted rank adds a term.
INLINE Digits index_digits(const Bytes *sorted, int size) {
    Bytes ones = splat(0), thirty_twos = splat(0), pages = splat(0);
    UNROLLED for (int j = 0; j < size; j++) {
        Bytes rank = ranks_of(sorted[j]);
        if (j == 0) ones = rank;
        if (j >= 1 && j < 5) ones = add(ones, lookup(load_table(SORTED_DIGITS[0][j]), rank));
        if (j >= 2 && j < 5)
            thirty_twos = add(thirty_twos, lookup(load_table(SORTED_DIGITS[1][j]), rank));
        if (j >= 5) pages = add(pages, lookup(load_table(SORTED_DIGITS[2][j]), rank));
    }
    return (Digits){ones, thirty_twos, pages};
}

INLINE void store_index(Digits digits, Indices *index) {
    Bytes low = zip_low(8, digits.thirty_twos, splat(0)),
          high = zip_high(8, digits.thirty_twos, splat(0));
    store(index->at[0], add_words(zip_low(8, digits.ones, digits.pages), shift_words_left(low, 5)));
    store(index->at[1],
          add_words(zip_high(8, digits.ones, digits.pages), shift_words_left(high, 5)));
}

// `shared` supplies the columns from `width` on.
INLINE void load_block(const uint8_t *rows, int width, const uint8_t shared[7], Block *block) {
    Bytes cards[8];
    load_columns(rows, width, cards);
    UNROLLED for (int j = 0; j < 7; j++) if (j >= width) cards[j] = splat(shared[j]);
    UNROLLED for (int j = 0; j < 7; j++) block->columns[j] = cards[j];
}

INLINE void index_block(Block *block) {
    Bytes cards[7];
    UNROLLED for (int j = 0; j < 7; j++) cards[j] = block->columns[j];
    block->flushes = where_enough(count_suits(cards, 7, 5));
    sort_columns(cards);
    uint64_t invalid = where_invalid(cards, 7);
    block->short_hands = 0;
    if (invalid) {  // NO_CARD sorts last
        uint64_t five = where_equal(cards[5], splat(NO_CARD));
        block->short_hands = where_equal(cards[6], splat(NO_CARD));
        invalid &= ~block->short_hands | where_invalid(cards, 6);
        invalid &= ~five | where_invalid(cards, 5);
    }
    block->invalid = invalid;
    store_index(index_digits(cards, 7), &block->index);
}

INLINE const uint16_t *index_of(const Indices *index, unsigned hand) {
    return &index->at[hand / 8 % 2][hand / 16][hand % 8];
}

INLINE void list_indices(const Indices *index, uint16_t in_order[LANES]) {
    UNROLLED for (int i = 0; i < LANES; i += 8) memcpy(in_order + i, index_of(index, i), 16);
}

INLINE int16_t score_at(const Ranking *ranking, size_t index) {
    int score = ranking->sorted_score[index];
    keep_scalar(score);
    return (int16_t)score;
}

INLINE void look_up_block(const Ranking *ranking, const Block *block, int16_t *scores) {
    uint64_t short_hands = block->short_hands;
    if (short_hands) {
        UNROLLED for (int i = 0; i < LANES; i++) scores[i] =
            score_at(ranking, *index_of(&block->index, i) | (short_hands >> i & 1) << 16);
        return;
    }
    // Loads and stores limit this loop, so two indices are read at once, and two scores written.
    const char *table = (const char *)ranking + offsetof(Ranking, sorted_score);
    keep_scalar(table);
    UNROLLED for (int i = 0; i < LANES; i += 2) {
        uint32_t pair, found;
        memcpy(&pair, index_of(&block->index, i), sizeof pair);
        memcpy(&found, table + 2 * (size_t)(pair >> 16) - 2, sizeof found);
        keep_scalar(found);
        memcpy(&found, table + 2 * (size_t)(pair & 0xffff), sizeof *scores);
        keep_scalar(found);
        memcpy(scores + i, &found, sizeof found);
    }
}

// A block's worth, from this row on.
INLINE void prefetch_rows(const uint8_t *cards, int width, size_t row) {
    for (int line = 0; line < LANES * width; line += 64) prefetch(cards + row * width + line);
}

// What to add to a card of the suit that has enough, to make a club of it: 8 - suit.
INLINE Bytes steps_to_clubs(SuitCounts suits) {
    // A lookup gives 0 where a top bit is set.
    const Bytes unless_diamonds = lookup(splat(1), suits.minors),
                unless_hearts = lookup(splat(2), shift_words_left(suits.majors, 4)),
                unless_spades = lookup(splat(3), suits.majors);
    return add(add(splat(2), unless_diamonds), add(unless_hearts, unless_spades));
}

// The ranks that the cards have in that suit, as an index of flush_score.
INLINE void index_suited(const Bytes *cards, int size, Bytes to_clubs, Indices *index) {
    static const uint8_t OFF_SUIT[16] = {0, 128, 128, 128, 0, 128, 128, 128,
                                         0, 128, 128, 128, 0, 128, 128, 128};
    static const uint8_t LOW_BITS[16] = {1, 2, 4, 8, 16, 32, 64, 128};
    static const uint8_t HIGH_BITS[16] = {0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16};
    Digits ranks = {splat(0), splat(0), splat(0)};
    UNROLLED for (int j = 0; j < size; j++) {
        const Bytes off_suit = lookup(load_table(OFF_SUIT), add(cards[j], to_clubs));
        const Bytes rank = either(ranks_of(cards[j]), off_suit);
        ranks.ones = either(ranks.ones, lookup(load_table(LOW_BITS), rank));
        ranks.pages = either(ranks.pages, lookup(load_table(HIGH_BITS), rank));
    }
    store_index(ranks, index);
}

// Copies these rows side by side, so that they fill vectors of their own. They must be hands.
INLINE void score_flushes(const Ranking *ranking, const uint8_t *cards, int width,
                          const uint8_t shared[7], const uint16_t *rows, int count,
                          int16_t *scores) {
    for (int first = 0; first < count; first += LANES, rows += LANES) {
        const int size = count - first < LANES ? count - first : LANES;
        uint64_t queue[LANES] = {0};
        Bytes columns[8];
        Indices index;
        uint16_t ranks[LANES];
        for (int i = 0; i < size; i++) {
            uint64_t row;
            memcpy(&row, cards + rows[i] * width, sizeof row);
            keep_scalar(row);
            queue[i] = row;
        }
        load_columns((const uint8_t *)queue, 8, columns);
        UNROLLED for (int j = 0; j < 7; j++) if (j >= width) columns[j] = splat(shared[j]);
        index_suited(columns, 7, steps_to_clubs(count_suits(columns, 7, 5)), &index);
        list_indices(&index, ranks);
        for (int i = 0; i < size; i++) scores[rows[i]] = ranking->flush_score[ranks[i]];
    }
}

// Scores whole blocks, at most a TILE of rows. Returns the number of rows that are not hands.
INLINE size_t score_tile(const Ranking *ranking, const uint8_t *cards, int rows, int width,
                         const uint8_t shared[7], Hand board, int16_t *scores) {
    uint16_t exceptions[TILE + LANES], *end = exceptions;
    uint64_t any_invalid = 0;
    Block blocks[TILE / LANES];
    const int count = rows / LANES;
    for (int i = 0; i < count; i++)
        load_block(cards + i * LANES * width, width, shared, &blocks[i]);
    // The lookups trail by one block, so that they overlap with the vector work.
    for (int i = 0; i < count; i++) {
        prefetch_rows(cards, width, TILE + i * LANES);
        index_block(&blocks[i]);
        end = list_bits(end, blocks[i].flushes | blocks[i].invalid, i * LANES, LANES / 16 + 1);
        any_invalid |= blocks[i].invalid;
        if (i) look_up_block(ranking, &blocks[i - 1], scores + (i - 1) * LANES);
    }
    look_up_block(ranking, &blocks[count - 1], scores + rows - LANES);

    if (!any_invalid) {
        score_flushes(ranking, cards, width, shared, exceptions, (int)(end - exceptions), scores);
        return 0;
    }
    size_t invalid = 0;
    for (const uint16_t *row = exceptions; row < end; row++) {
        scores[*row] = (int16_t)checked_score(ranking, board, cards + *row * width, width);
        invalid += !scores[*row];
    }
    return invalid;
}
