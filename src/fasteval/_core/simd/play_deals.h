// Plays sampled deals, each on up to 16 run-outs from one shuffle: one in each lane.
//
// The deck is laid out as a grid, with a row for each card to come. Eight run-outs take the
// columns, and eight the diagonals. Each is uniform by itself, and no two of the eight share a
// card, so that the luck of single cards cancels and fewer trials are needed.

typedef struct {
    int state;             // the known board's ranks, as a state of RANK_STEP
    unsigned suit_counts;  // four bits each, from 3, as in a Hand
    uint64_t cards;
    int to_come;
} KnownBoard;

typedef struct {
    Row suit_counts;
    int16_t cards[5][ROW];
    const int16_t *scores[ROW];  // each board's row of HOLE_SCORE
} Runouts;

INLINE unsigned suit_count_of(int position) { return 1u << position / 16 * 4; }

// suit_count_of, in each lane.
INLINE Row suit_counts_of(Row positions) {
    Row odd = row_equal(row_and(positions, row_splat(16)), row_splat(16));
    Row major = row_greater(positions, row_splat(31)), one = row_splat(1);
    Row by_odd = row_add(one, row_and(odd, row_splat(15)));
    return row_multiply(by_odd, row_add(one, row_and(major, row_splat(255))));
}

INLINE void lay_out(const Deal *deal, const KnownBoard *board, int to_come, Runouts *runouts) {
    enum { COLUMNS = ROW / 2 };
    int columns = to_come * COLUMNS <= deal->deck_size ? COLUMNS : deal->deck_size / to_come;
    Row suit_counts = row_splat(board->suit_counts);
    UNROLLED for (int row = 0; row < to_come; row++) {
        uint64_t cards = 0;  // one in each byte, repeated if there are fewer than eight
        if (columns == COLUMNS) memcpy(&cards, deal->deck + row * COLUMNS, COLUMNS);
        else
            for (int i = 0; i < COLUMNS; i++)
                cards = cards << 8 | deal->deck[row * columns + i % columns];
        Row positions = row_widen(cards, cards >> 8 * row | cards << (64 - 8 * row) % 64);
        row_store(runouts->cards[row], positions);
        suit_counts = row_add(suit_counts, suit_counts_of(positions));
    }
    runouts->suit_counts = suit_counts;

    // A card at a time in every lane, so that the lookups do not wait for each other.
    int states[ROW];
    UNROLLED for (int lane = 0; lane < ROW; lane++) states[lane] = board->state;
    for (int row = 0; row < to_come; row++) {
        UNROLLED for (int lane = 0; lane < ROW; lane++) {
            int state = RANK_STEP[states[lane]][runouts->cards[row][lane] & 15];
            keep_scalar(state);
            states[lane] = state;
        }
    }
    UNROLLED for (int lane = 0; lane < ROW; lane++) {
        runouts->scores[lane] = HOLE_SCORE[states[lane] - FIRST_STATE[5]];
        UNROLLED for (int line = 0; line < 3; line++) prefetch(runouts->scores[lane] + 32 * line);
    }
}

// Scores each seat as if it had no flush, and lists where it has one, by seat and lane.
INLINE uint16_t *score_ranks(const Deal *deal, int seats, const Runouts *runouts,
                             int16_t (*scores)[ROW], uint16_t *flushes, int first_seat) {
    uint64_t found = 0;
    for (int seat = 0; seat < seats; seat++) {
        uint64_t hole = deal->holes[seat];
        int first = lowest_bit(hole), second = lowest_bit(hole & (hole - 1));
        size_t ranks = rank_pair(first & 15, second & 15);
        UNROLLED for (int lane = 0; lane < ROW; lane++) {
            int score = runouts->scores[lane][ranks];
            keep_scalar(score);
            scores[seat][lane] = (int16_t)score;
        }
        Row counts =
            row_add(runouts->suit_counts, row_splat(suit_count_of(first) + suit_count_of(second)));
        unsigned without = row_bits(row_equal(row_and(counts, row_splat(0x8888)), row_splat(0)));
        found |= (uint64_t)(without ^ 0xffff) << seat % 4 * ROW;
        if (seat % 4 == 3 || seat == seats - 1) {
            flushes = list_bits(flushes, found, (first_seat + seat / 4 * 4) * ROW, 5);
            found = 0;
        }
    }
    return flushes;
}

INLINE void play_all(const Deal *deals, int count, int seats, const KnownBoard *board, int to_come,
                     Credit *credit) {
    enum { SLOTS = 16 };  // for each deal's seats
    Runouts runouts[MAX_DEALS];
    int16_t scores[MAX_DEALS * SLOTS][ROW];
    uint16_t flushes[MAX_DEALS * MAX_SEATS * ROW + 8], *end = flushes;
    for (int at = 0; at < count; at++) lay_out(&deals[at], board, to_come, &runouts[at]);
    for (int at = 0; at < count; at++)
        end = score_ranks(&deals[at], seats, &runouts[at], scores + at * SLOTS, end, at * SLOTS);

    for (const uint16_t *flush = flushes; flush < end; flush++) {
        int slot = *flush / ROW, lane = *flush % ROW, score = 0;
        uint64_t hand = board->cards | deals[slot / SLOTS].holes[slot % SLOTS];
        UNROLLED for (int row = 0; row < to_come; row++) {
            hand |= 1ull << runouts[slot / SLOTS].cards[row][lane];
        }
        UNROLLED for (int suit = 0; suit < SUITS; suit++) {
            score |= FLUSH_SCORE[suit_ranks(hand, suit)];
        }
        scores[slot][lane] = (int16_t)score;
    }

    for (int at = 0; at < count; at++) {
        Row rows[MAX_SEATS], best = row_splat(0);
        for (int seat = 0; seat < seats; seat++)
            best = row_max(best, rows[seat] = row_load(scores[at * SLOTS + seat]));
        Row in_use = row_greater(row_splat(deals[at].runouts), row_load(LANE_NUMBER));
        award(credit, 0, rows, seats, best, row_and(in_use, row_splat(1)), 1);
    }
}

static void play_deals(const Deal *deals, int count, int seats, uint64_t board_cards,
                       Tally *tally) {
    KnownBoard board = {0, 0x3333, board_cards, 5};
    for (uint64_t left = board_cards; left; left &= left - 1, board.to_come--) {
        board.state = RANK_STEP[board.state][lowest_bit(left) & 15];
        board.suit_counts += suit_count_of(lowest_bit(left));
    }
    Credit credit;
    clear_credit(&credit, 1, seats);
    if (board.to_come == 5) play_all(deals, count, seats, &board, 5, &credit);
    else play_all(deals, count, seats, &board, board.to_come, &credit);
    total_credit(&credit, 1, &seats, tally);
}
