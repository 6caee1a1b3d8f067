// Ranks the seats of many deals, with a deal in each byte lane. The board's ranks are sorted and
// numbered once, and each seat then reads its level from that board's row of hole_level.

enum { ROWS_AHEAD = 16 };  // hole_level outgrows the nearer caches

typedef struct {
    Column pairs[MAX_SEATS];
    uint16_t rows[CHAINS + ROWS_AHEAD];
    // A board allows a flush in one suit at most. These are its steps_to_clubs, and its ranks.
    Column to_clubs;
    uint16_t suited[CHAINS];
    uint64_t flushes[MAX_SEATS][CHAINS / 64];  // a bit for each lane
} DealIndex;

INLINE Bytes add_suited(Bytes count, const Bytes *cards, int size, Bytes to_clubs) {
    static const uint8_t IS_CLUB[16] = {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};
    UNROLLED for (int j = 0; j < size; j++) count =
        add(count, lookup(load_table(IS_CLUB), add(cards[j], to_clubs)));
    return count;
}

INLINE void index_deals(const Column *board, const Column *holes, int seats, int first,
                        DealIndex *deals) {
    Bytes cards[7];
    Indices index;
    UNROLLED for (int j = 0; j < 7; j++) cards[j] =
        j < BOARD_SIZE ? load(board[j] + first) : splat(NO_CARD);
    const Bytes to_clubs = steps_to_clubs(count_suits(cards, BOARD_SIZE, 3));
    const Bytes shown = add_suited(splat(128 - 5), cards, BOARD_SIZE, to_clubs);
    store(deals->to_clubs + first, to_clubs);
    index_suited(cards, BOARD_SIZE, to_clubs, &index);
    list_indices(&index, deals->suited + first);

    sort_columns(cards);
    store_index(index_digits(cards, BOARD_SIZE), &index);
    list_indices(&index, deals->rows + first);
    for (int seat = 0; seat < seats; seat++) {
        const Bytes hole[2] = {load(holes[2 * seat] + first), load(holes[2 * seat + 1] + first)};
        const uint64_t flushes = top_bits(add_suited(shown, hole, 2, to_clubs));
        store(deals->pairs[seat] + first, pairs_of(ranks_of(hole[0]), ranks_of(hole[1])));
        memcpy((uint8_t *)deals->flushes[seat] + first / 8, &flushes, LANES / 8);
    }
}

INLINE void read_levels(const Ranking *ranking, const DealIndex *deals, int seats,
                        int16_t (*levels)[CHAINS]) {
    for (int first = 0; first < CHAINS; first += ROW / 2) {
        const uint8_t *rows[ROW / 2];
        // The highest pairs of ranks are the most played.
        UNROLLED for (int i = 0; i < ROW / 2; i++)
            prefetch(&ranking->hole_level[deals->rows[first + ROWS_AHEAD + i]][RANK_PAIRS - ROW]);
        find_level_rows(ranking->hole_level, (const int16_t *)deals->rows + first, rows);
        for (int seat = 0; seat < seats; seat++) {
            const uint8_t *pairs = deals->pairs[seat] + first;
            keep_scalar(pairs);  // or GCC keeps a pointer for each lane
            gather_half(levels[seat] + first, rows, pairs, 1);
        }
    }
}

static void rank_seats(const Ranking *ranking, const Column *board, const Column *holes, int seats,
                       int16_t (*strengths)[CHAINS]) {
    ALIGNED DealIndex deals;
    memset(deals.rows + CHAINS, 0, ROWS_AHEAD * sizeof *deals.rows);
    for (int first = 0; first < CHAINS; first += LANES)
        index_deals(board, holes, seats, first, &deals);
    read_levels(ranking, &deals, seats, strengths);

    uint16_t flushes[MAX_SEATS * CHAINS + 64], *end = flushes;  // as CHAINS * seat + lane
    for (int seat = 0; seat < seats; seat++) {
        UNROLLED for (int16_t *at = strengths[seat]; at < strengths[seat] + CHAINS; at += ROW)
            row_store(at, as_scores(ranking, row_load(at)));
        for (int i = 0; i < CHAINS / 64; i++)
            end = list_bits(end, deals.flushes[seat][i], CHAINS * seat + 64 * i, 6);
    }
    for (const uint16_t *flush = flushes; flush < end; flush++) {
        const size_t seat = *flush / CHAINS, lane = *flush % CHAINS;
        const uint64_t hole = card_bit(holes[2 * seat][lane]) | card_bit(holes[2 * seat + 1][lane]);
        const unsigned held = suit_ranks(hole, 8 - deals.to_clubs[lane]);
        strengths[seat][lane] = ranking->flush_score[held | deals.suited[lane]];
    }
}
