// Scores one Omaha hand in each byte lane: find the board's row of OMAHA_SCORE, and the hole's
// pairs in it. Flushes (7% of hands) are only indexed there, and then scored singly.

typedef struct {
    Indices boards;                     // in OMAHA_SCORE
    Indices held_suited, shown_suited;  // the ranks in the board's flush suit
    uint8_t pairs[MAX_HOLE_PAIRS][LANES], held_lows[LANES], shown_lows[LANES];
    uint64_t flushes;
    int is_valid;  // every lane; or else the block is of no use
} OmahaBlock;

// Lanes that hold no hole and board. The board is sorted, and so any NO_CARD comes last.
INLINE uint64_t where_no_omaha_hand(const Bytes *hole, int hole_size, const Bytes *board) {
    Bytes gap = splat(1), highest = board[2];
    UNROLLED for (int i = 0; i < hole_size; i++) {
        highest = most(highest, hole[i]);
        UNROLLED for (int j = 0; j < i; j++) gap = least(gap, subtract(hole[i], hole[j]));
        UNROLLED for (int j = 0; j < BOARD_SIZE; j++) gap = least(gap, subtract(hole[i], board[j]));
    }
    uint64_t bad_board = where_invalid(board, 5);
    bad_board &= ~where_equal(board[4], splat(NO_CARD)) | where_invalid(board, 4);
    bad_board &= ~where_equal(board[3], splat(NO_CARD)) | where_invalid(board, 3);
    return bad_board | top_bits(either(equal(gap, splat(0)), mark_non_cards(highest)));
}

INLINE Bytes low_ranks_in(const Bytes *cards, int size) {
    Bytes ranks = splat(0);
    UNROLLED for (int j = 0; j < size; j++) ranks =
        either(ranks, lookup(load_table(LOW_BIT), ranks_of(cards[j])));
    return ranks;
}

// As rank_pair does.
INLINE Bytes pairs_of(Bytes high_ranks, Bytes low_ranks) {
    static const uint8_t FIRST_PAIR[ROW] = {0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 66, 78};
    return add(lookup(load_table(FIRST_PAIR), high_ranks), low_ranks);
}

INLINE void store_pairs(const Bytes *hole, int hole_size, OmahaBlock *block) {
    int count = 0;
    UNROLLED for (int i = 1; i < hole_size; i++) UNROLLED for (int j = 0; j < i; j++) {
        Bytes one = ranks_of(hole[i]), other = ranks_of(hole[j]);
        store(block->pairs[count++], pairs_of(most(one, other), least(one, other)));
    }
}

// The rows of a board of each size follow those of all smaller boards.
INLINE Digits board_digits(const Bytes *sorted) {
    Digits digits = index_digits(sorted, BOARD_SIZE);
    UNROLLED for (int j = 3; j < BOARD_SIZE; j++) {
        const int rows = FIRST_STATE[j + 1] - FIRST_STATE[j];
        Bytes is_card = lookup(splat(255), sorted[j]);  // as NO_CARD has its top bit set
        digits.ones = add(digits.ones, both(is_card, splat(rows % 32)));
        digits.thirty_twos = add(digits.thirty_twos, both(is_card, splat(rows % 256 / 32)));
        digits.pages = add(digits.pages, both(is_card, splat((uint8_t)(rows / 256))));
    }
    return digits;
}

INLINE void index_omaha(const OmahaBatch *batch, size_t row, int hole_size, OmahaBlock *block) {
    Bytes hole[8], board[8];
    load_columns(batch->holes + row * hole_size, hole_size, hole);
    load_columns(batch->boards + row * batch->board_width, batch->board_width, board);
    UNROLLED for (int j = 3; j < 7; j++) if (j >= batch->board_width) board[j] = splat(NO_CARD);
    sort_columns(board);
    block->is_valid = !where_no_omaha_hand(hole, hole_size, board);
    block->flushes = 0;
    if (batch->wants_low) {
        store(block->held_lows, low_ranks_in(hole, hole_size));
        store(block->shown_lows, low_ranks_in(board, BOARD_SIZE));
        return;
    }
    SuitCounts held = count_suits(hole, hole_size, 2), shown = count_suits(board, BOARD_SIZE, 3);
    block->flushes = where_enough(
        (SuitCounts){both(held.minors, shown.minors), both(held.majors, shown.majors)});
    index_suited(hole, hole_size, steps_to_clubs(shown), &block->held_suited);
    index_suited(board, BOARD_SIZE, steps_to_clubs(shown), &block->shown_suited);
    store_pairs(hole, hole_size, block);
    store_index(board_digits(board), &block->boards);
}

// The table outgrows the nearer caches, so the rows of the next block are fetched meanwhile.
INLINE void look_up_highs(const OmahaBlock *block, const OmahaBlock *next, int hole_size,
                          int16_t *scores) {
    for (int first = 0; first < LANES; first += 8) {
        const uint16_t *rows = index_of(&block->boards, first),
                       *later = index_of(&next->boards, first);
        UNROLLED for (int lane = 0; lane < 8; lane++) {
            const int16_t *by_pair = OMAHA_SCORE[rows[lane]], *wanted = OMAHA_SCORE[later[lane]];
            keep_scalar(by_pair);
            keep_scalar(wanted);
            UNROLLED for (int pair = 0; pair < PAIR_LANES; pair += 32) prefetch(wanted + pair);
            Lone best = load_lone(by_pair + block->pairs[0][first + lane]);
            UNROLLED for (int i = 1; i < hole_size * (hole_size - 1) / 2; i++) best =
                most_lone(best, load_lone(by_pair + block->pairs[i][first + lane]));
            scores[first + lane] = lone_value(best);
        }
    }
}

INLINE void look_up_lows(const OmahaBlock *block, int16_t *scores) {
    for (int lane = 0; lane < LANES; lane++)
        scores[lane] = LOW_SCORE[block->held_lows[lane]][block->shown_lows[lane]];
}

INLINE void add_flush_score(const OmahaBlock *block, unsigned lane, int16_t *score) {
    const int flush =
        omaha_flush(*index_of(&block->held_suited, lane), *index_of(&block->shown_suited, lane));
    int best = *score;
    best = flush > best ? flush : best;
    keep_scalar(best);  // or compilers would branch round the store
    *score = (int16_t)best;
}

// Scores whole blocks, at most a TILE of rows, up to the first block with a row that is no hand.
// Returns the number of rows scored.
INLINE int score_omaha_tile(const OmahaBatch *batch, size_t first, int rows, int hole_size,
                            int16_t *scores) {
    uint16_t flushes[TILE + LANES], *end = flushes;
    OmahaBlock blocks[TILE / LANES];
    int count = 0;
    for (; count < rows / LANES; count++) {
        index_omaha(batch, first + count * LANES, hole_size, &blocks[count]);
        if (!blocks[count].is_valid) break;
        prefetch_rows(batch->holes, hole_size, first + TILE + count * LANES);
        prefetch_rows(batch->boards, batch->board_width, first + TILE + count * LANES);
        end = list_bits(end, blocks[count].flushes, count * LANES, LANES / 8);
    }
    for (int i = 0; i < count; i++) {
        const OmahaBlock *next = &blocks[i + 1 < count ? i + 1 : i];
        if (batch->wants_low) look_up_lows(&blocks[i], scores + i * LANES);
        else look_up_highs(&blocks[i], next, hole_size, scores + i * LANES);
    }
    for (const uint16_t *row = flushes; row < end; row++)
        add_flush_score(&blocks[*row / LANES], *row % LANES, &scores[*row]);
    return count * LANES;
}
