// Plays sampled deals, each on several run-outs from one shuffle.
//
// The deck is laid out as a grid, with a row for each card to come. A run-out takes one card from
// every row, along a line of some slope. Each is uniform by itself, and the eight of one slope
// share no card, so that the luck of single cards cancels and fewer trials are needed.

enum { SLOPES = MAX_RUNOUTS / GRID_COLUMNS };

typedef struct {
    int state;             // the known board's ranks, as a state of RANK_STEP
    unsigned suit_counts;  // four bits each, from 3, as in a Hand
    uint64_t cards;
    int to_come;
} KnownBoard;

INLINE unsigned suit_count_of(int position) { return 1u << position / 16 * 4; }

// suit_count_of, in each lane.
INLINE Row suit_counts_of(Row positions) {
    Row odd = row_equal(row_and(positions, row_splat(16)), row_splat(16));
    Row major = row_greater(positions, row_splat(31)), one = row_splat(1);
    return row_multiply(row_add(one, row_and(odd, row_splat(15))), row_add(one, row_and(major, row_splat(255))));
}

// Fills in the run-outs' cards, and the suit counts of their boards.
INLINE void lay_out(const Deal *deal, const KnownBoard *board, int to_come, int16_t cards[5][MAX_RUNOUTS],
                    Row suit_counts[SLOPES / 2]) {
    int columns = to_come * GRID_COLUMNS <= deal->deck_size ? GRID_COLUMNS : deal->deck_size / to_come;
    for (int half = 0; half < SLOPES / 2; half++) suit_counts[half] = row_splat(board->suit_counts);
    UNROLLED for (int row = 0; row < to_come; row++) {
        uint8_t repeated[3 * GRID_COLUMNS];  // so that a line wraps round
        for (int at = 0; at < 2 * GRID_COLUMNS; at += columns)
            memcpy(repeated + at, deal->deck + row * columns, GRID_COLUMNS);
        UNROLLED for (int slope = 0; slope < SLOPES; slope += 2) {
            Row positions = row_widen(repeated + slope * row % GRID_COLUMNS,
                                      repeated + (slope + 1) * row % GRID_COLUMNS);
            row_store(cards[row] + slope * GRID_COLUMNS, positions);
            suit_counts[slope / 2] = row_add(suit_counts[slope / 2], suit_counts_of(positions));
        }
    }
}

INLINE void play_deal(const Deal *deal, int seats, const KnownBoard *board, int to_come, Credit *credit) {
    int16_t cards[5][MAX_RUNOUTS], scores[MAX_SEATS][MAX_RUNOUTS];
    Row suit_counts[SLOPES / 2];
    lay_out(deal, board, to_come, cards, suit_counts);

    const int16_t *by_ranks[MAX_RUNOUTS];
    const int runouts = deal->runouts;
    for (int runout = 0; runout < runouts; runout++) {
        int state = board->state;
        UNROLLED for (int row = 0; row < to_come; row++) state = RANK_STEP[state][cards[row][runout] & 15];
        by_ranks[runout] = HOLE_SCORE[state - FIRST_STATE[5]];
    }

    uint16_t flushes[MAX_SEATS * MAX_RUNOUTS + 8], *end = flushes;
    if (runouts < MAX_RUNOUTS) memset(scores, 0, sizeof scores);
    for (int seat = 0; seat < seats; seat++) {
        uint64_t hole = deal->holes[seat], found = 0;
        int first = lowest_bit(hole), second = lowest_bit(hole & (hole - 1));
        size_t ranks = rank_pair(first & 15, second & 15);
        for (int runout = 0; runout < runouts; runout++) {
            int score = by_ranks[runout][ranks];
            keep_scalar(score);
            scores[seat][runout] = (int16_t)score;
        }
        Row held = row_splat(suit_count_of(first) + suit_count_of(second));
        UNROLLED for (int half = 0; half < SLOPES / 2; half++) {
            Row fifths = row_and(row_add(suit_counts[half], held), row_splat(0x8888));
            found |= (uint64_t)row_bits(row_equal(fifths, row_splat(0))) << half * ROW;
        }
        end = list_bits(end, ~found & ((1ull << runouts) - 1), seat * MAX_RUNOUTS, 4);
    }
    for (const uint16_t *flush = flushes; flush < end; flush++) {
        int seat = *flush / MAX_RUNOUTS, runout = *flush % MAX_RUNOUTS, score = 0;
        uint64_t hand = board->cards | deal->holes[seat];
        UNROLLED for (int row = 0; row < to_come; row++) hand |= 1ull << cards[row][runout];
        UNROLLED for (int suit = 0; suit < SUITS; suit++) score |= FLUSH_SCORE[suit_ranks(hand, suit)];
        scores[seat][runout] = (int16_t)score;
    }

    for (int first = 0; first < runouts; first += ROW) {
        Row rows[MAX_SEATS], best = row_splat(0);
        for (int seat = 0; seat < seats; seat++) best = row_max(best, rows[seat] = row_load(scores[seat] + first));
        Row in_use = row_greater(row_splat(runouts - first), row_load(LANE_NUMBER));
        award(credit, 0, rows, seats, best, row_and(in_use, row_splat(1)), 1);
    }
}

static void play_deals(const Deal *deals, int count, int seats, uint64_t board_cards, Tally *tally) {
    KnownBoard board = {0, 0x3333, board_cards, 5};
    for (uint64_t left = board_cards; left; left &= left - 1, board.to_come--) {
        board.state = RANK_STEP[board.state][lowest_bit(left) & 15];
        board.suit_counts += suit_count_of(lowest_bit(left));
    }
    Credit credit;
    clear_credit(&credit, 1, seats);
    for (const Deal *deal = deals; deal < deals + count; deal++) {
        if (board.to_come == 5) play_deal(deal, seats, &board, 5, &credit);
        else play_deal(deal, seats, &board, board.to_come, &credit);
    }
    total_credit(&credit, 1, &seats, tally);
}
