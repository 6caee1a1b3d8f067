// Plays sampled deals, each on up to 16 run-outs: one in each lane.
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
    int16_t states[ROW];  // each board's row of HOLE_LEVEL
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

// Scores each seat as if it had no flush.
INLINE void score_ranks(const Deal *deal, int seats, const Runouts *runouts,
                        int16_t (*scores)[ROW]) {
    enum { HALF = ROW / 2 };  // as many boards as there are registers for
    for (int first = 0; first < ROW; first += HALF) {
        const uint8_t *boards[HALF];
        UNROLLED for (int i = 0; i < HALF; i++) {
            boards[i] = HOLE_LEVEL[runouts->states[first + i]];
            keep_scalar(boards[i]);
        }
        for (int seat = 0; seat < seats; seat++)
            gather_half(scores[seat] + first, boards, deal->holes[seat]->ranks);
    }
}

// A bit for each lane whose suit counts show a flush.
INLINE uint64_t flush_lanes(Row counts) {
    return row_bits(row_equal(row_and(counts, row_splat(0x8888)), row_splat(0))) ^ 0xffff;
}

// From levels, or the scores of flushes, to numbers that all compare rightly.
INLINE Row as_scores(Row found) {
    Row is_strong = row_equal(row_shift_right(found, 7), row_splat(STRONG >> 7));
    return row_add(found, row_and(is_strong, row_splat(STRONG_GAP)));
}

// Lists where a seat has a flush, by seat and lane.
INLINE uint16_t *list_flushes(const Deal *deal, int seats, const Runouts *runouts,
                              uint16_t *flushes, int first_seat) {
    for (int first = 0; first < seats; first += 4) {
        uint64_t found = 0;
        for (int seat = first; seat < first + 4 && seat < seats; seat++) {
            Row counts = row_add(runouts->suit_counts, row_splat(deal->holes[seat]->suit_counts));
            found |= flush_lanes(counts) << (seat - first) * ROW;
        }
        flushes = list_bits(flushes, found, (first_seat + first) * ROW, 4);
    }
    return flushes;
}

INLINE void play_all(const Deal *deals, int count, int seats, const KnownBoard *board, int to_come,
                     Credit *credit) {
    enum { SLOTS = 16 };  // for each deal's seats
    Runouts runouts[MAX_DEALS];
    ALIGNED int16_t scores[MAX_DEALS * SLOTS][ROW];
    uint16_t flushes[MAX_DEALS * MAX_SEATS * ROW + 8], *end = flushes;
    for (int at = 0; at < count; at++) lay_out(&deals[at], board, to_come, &runouts[at]);
    for (int at = 0; at < count; at++) {
        score_ranks(&deals[at], seats, &runouts[at], scores + at * SLOTS);
        end = list_flushes(&deals[at], seats, &runouts[at], end, at * SLOTS);
    }

    for (const uint16_t *flush = flushes; flush < end; flush++) {
        size_t slot = *flush / ROW, lane = *flush % ROW;
        uint64_t hand = deals[slot / SLOTS].holes[slot % SLOTS]->cards;
        UNROLLED for (int row = 0; row < 5; row++) {
            hand |= 1ull << runouts[slot / SLOTS].cards[row][lane];
        }
        scores[slot][lane] = flush_score(hand);
    }

    for (int at = 0; at < count; at++) {
        Row rows[MAX_SEATS], best = row_splat(0);
        for (int seat = 0; seat < seats; seat++) {
            rows[seat] = as_scores(row_load(scores[at * SLOTS + seat]));
            best = row_max(best, rows[seat]);
        }
        Row in_use = row_greater(row_splat(deals[at].runouts), row_load(LANE_NUMBER));
        award(credit, 0, rows, seats, best, row_and(in_use, row_splat(1)), 1);
    }
}

static void play_deals(const Deal *deals, int count, int seats, uint64_t board_cards,
                       Tally *tally) {
    KnownBoard board = {{0}, 0};
    for (; board_cards; board_cards &= board_cards - 1)
        board.cards[board.size++] = (uint8_t)lowest_bit(board_cards);
    Credit credit;
    clear_credit(&credit, 1, seats);
    if (board.size == 0) play_all(deals, count, seats, &board, 5, &credit);
    else play_all(deals, count, seats, &board, 5 - board.size, &credit);
    total_credit(&credit, 1, &seats, tally);
}
