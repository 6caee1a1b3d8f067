// Lays out up to 16 run-outs for a sampled deal: one in each lane.
//
// The deck is laid out as a grid, with a row for each card to come, and each row is turned by a
// random amount. Eight run-outs take the columns, and eight the diagonals. Each is uniform by
// itself, and no two of the eight share a card, so the luck of single cards cancels.

// Here a card is the position of its bit: 16 * suit + rank.
typedef struct {
    uint8_t cards[5];
    int size;
} KnownBoard;

typedef struct {
    Row suit_counts;  // four bits each, from 3, as in a Hand
    int16_t cards[5][ROW];
    int16_t states[ROW];  // each board's row of hole_level
} Runouts;

// Eight cards of the deck, one in each byte, repeated if it is too short for a whole grid.
INLINE uint64_t grid_row(const Deal *deal, int to_come, int row) {
    uint64_t cards = 0;
    if (to_come * GRID_COLUMNS <= deal->deck_size) {
        memcpy(&cards, deal->deck + row * GRID_COLUMNS, GRID_COLUMNS);
        return cards;
    }
    int columns = deal->deck_size / to_come;
    for (int i = 0; i < GRID_COLUMNS; i++)
        cards = cards << 8 | deal->deck[row * columns + i % columns];
    return cards;
}

INLINE uint64_t turn_bytes(uint64_t bytes, unsigned places) {
    return bytes >> (8 * places & 63) | bytes << (-8 * places & 63);
}

// The place of five ranks among all such choices: sorted and summed, as in score/by_lookup.h.
INLINE Row board_states(Row ranks[5]) {
    static const int NETWORK[9][2] = {{0, 3}, {1, 4}, {0, 2}, {1, 3}, {0, 1},
                                      {2, 4}, {1, 2}, {3, 4}, {2, 3}};
    UNROLLED for (int step = 0; step < 9; step++) {
        Row a = ranks[NETWORK[step][0]], b = ranks[NETWORK[step][1]];
        ranks[NETWORK[step][0]] = row_min(a, b);
        ranks[NETWORK[step][1]] = row_max(a, b);
    }
    Row ones = ranks[0], thirty_twos = row_splat(0);
    UNROLLED for (int j = 1; j < 5; j++) {
        ones = row_add(ones, row_lookup(SORTED_DIGITS[0][j], ranks[j]));
        if (j > 1) thirty_twos = row_add(thirty_twos, row_lookup(SORTED_DIGITS[1][j], ranks[j]));
    }
    return row_add(ones, row_multiply(thirty_twos, row_splat(32)));
}

INLINE void lay_out(const Deal *deal, const KnownBoard *board, int to_come, Runouts *runouts) {
    static const uint8_t DIAMONDS[ROW] = {0, 1, 0, 0}, HEARTS_SPADES[ROW] = {0, 0, 1, 16};
    Row ranks[5], diamonds = row_splat(0), majors = row_splat(0), others = row_splat(0);
    UNROLLED for (int row = 0; row < 5; row++) {
        Row cards;
        if (row < to_come) {
            uint64_t turned = turn_bytes(grid_row(deal, to_come, row), deal->turns >> 3 * row);
            cards = row_widen(turned, turn_bytes(turned, row));
        } else cards = row_splat(board->cards[row - to_come]);
        row_store(runouts->cards[row], cards);
        ranks[row] = row_and(cards, row_splat(15));
        Row suits = row_shift_right(cards, 4);
        diamonds = row_add(diamonds, row_lookup(DIAMONDS, suits));
        majors = row_add(majors, row_lookup(HEARTS_SPADES, suits));
        others = row_subtract(others, row_equal(suits, row_splat(0)));
    }
    Row minors = row_add(others, row_multiply(diamonds, row_splat(16)));
    runouts->suit_counts =
        row_add(row_add(minors, row_splat(0x3333)), row_multiply(majors, row_splat(256)));
    row_store(runouts->states, board_states(ranks));
}

// 1 in so many lanes, and 0 in the rest.
INLINE Row first_lanes(int count) {
    return row_and(row_greater(row_splat(count), row_load(LANE_NUMBER)), row_splat(1));
}

// Eight lanes' rows in a table of levels: as many as there are registers for.
INLINE void find_level_rows(const uint8_t (*table)[PAIR_LANES], const int16_t *states,
                            const uint8_t *rows[ROW / 2]) {
    UNROLLED for (int i = 0; i < ROW / 2; i++) {
        rows[i] = table[states[i]];
        keep_scalar(rows[i]);
    }
}
