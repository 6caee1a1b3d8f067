// Each seat's scores with one or two cards to come: a Row has a lane for each rank of the last.
//
// This is all that count/flop.h knows of a variant. `is_omaha` is a constant wherever it is used.

typedef struct {
    const Ranking *ranking;
    int to_come;
    // Where any hole cards may play: by the next rank, the seat's state, or on the turn its score.
    const int16_t *steps[MAX_SEATS];
    // Omaha's are worked out beforehand, by the rank of the last card but one, if that is to come.
    Row plain[RANKS][MAX_SEATS], lows[RANKS][MAX_SEATS];
    int has_low;
} SeatRows;

// Of the three board cards that play, none, one or two are still to come.
INLINE void fill_omaha_rows(SeatRows *rows, int seat, uint64_t hole, int hole_size, uint64_t board,
                            int to_come) {
    const int known = BOARD_SIZE - to_come;
    int ranks[BOARD_SIZE];
    uint64_t rest = board;
    for (int i = 0; i < known; i++, rest &= rest - 1) ranks[i] = lowest_rank_in(rest);
    const int16_t *so_far = omaha_scores(board);

    uint8_t pairs[MAX_HOLE_PAIRS];
    Row with_one = row_splat(0), with_two[RANKS];
    UNROLLED for (int first = 0; first < RANKS; first++) with_two[first] = row_splat(0);
    for (int pair = list_pairs(hole, hole_size, pairs); pair--;) {
        with_one = row_max(with_one, row_splat(so_far[pairs[pair]]));
        for (int i = 0; i < known; i++) {
            const int three = RANK_STEP[FIRST_STATE[2] + pairs[pair]][ranks[i]];
            const int16_t (*five)[ROW] = FIVE_SCORE[three - FIRST_STATE[3]];
            for (int j = 0; j < i; j++) with_one = row_max(with_one, row_load(five[ranks[j]]));
            if (to_come == 1) continue;
            UNROLLED for (int first = 0; first < RANKS; first++) {
                with_two[first] = row_max(with_two[first], row_load(five[first]));
            }
        }
    }
    if (to_come == 1) {
        rows->plain[0][seat] = with_one;
        return;
    }
    int16_t by_rank[ROW];
    row_store(by_rank, with_one);
    UNROLLED for (int first = 0; first < RANKS; first++) {
        Row with_either = row_max(with_one, row_splat(by_rank[first]));
        rows->plain[first][seat] = row_max(with_either, with_two[first]);
    }
}

// A hole's lows on 16 boards, given their low ranks.
INLINE Row low_row(uint64_t hole, const uint8_t boards[ROW]) {
    const uint8_t *by_board = LOW_SCORE[low_ranks(hole)];
    int16_t lows[ROW];
    UNROLLED for (int lane = 0; lane < ROW; lane++) lows[lane] = by_board[boards[lane]];
    return row_load(lows);
}

INLINE void fill_low_rows(SeatRows *rows, int seat, uint64_t hole, uint64_t board) {
    for (int first = 0; first < (rows->to_come == 2 ? RANKS : 1); first++) {
        const uint8_t turn = low_ranks(board) | (rows->to_come == 2 ? LOW_BIT[first] : 0);
        uint8_t rivers[ROW];
        for (int lane = 0; lane < ROW; lane++) rivers[lane] = turn | LOW_BIT[lane];
        rows->lows[first][seat] = low_row(hole, rivers);
    }
}

static void fill_omaha_seat(SeatRows *rows, int seat, const Spot *spot, uint64_t board) {
    const int size = spot->rules.hole_size;
    const uint64_t hole = bits_of_cards(spot->holes[seat], size);
    if (rows->to_come == 2) fill_omaha_rows(rows, seat, hole, size, board, 2);
    else fill_omaha_rows(rows, seat, hole, size, board, 1);
    if (rows->has_low) fill_low_rows(rows, seat, hole, board);
}

INLINE const int16_t *score_steps(const SeatRows *rows, ptrdiff_t six_ranks) {
    return rows->ranking->score_step[six_ranks - FIRST_STATE[6]];
}

INLINE void start_seat_rows(SeatRows *rows, const Spot *spot, int seats, int is_omaha,
                            const uint8_t *board, int to_come) {
    int board_state = 0;
    for (int i = 0; i < BOARD_SIZE - to_come; i++)
        board_state = RANK_STEP[board_state][board[i] / 4];
    rows->ranking = spot->rules.ranking;
    rows->to_come = to_come;
    rows->has_low = spot->rules.has_low;
    for (int seat = 0; seat < seats; seat++) {
        if (is_omaha) {
            fill_omaha_seat(rows, seat, spot, bits_of_cards(board, BOARD_SIZE - to_come));
            continue;
        }
        const uint8_t *hole = spot->holes[seat];
        const int state = RANK_STEP[RANK_STEP[board_state][hole[0] / 4]][hole[1] / 4];
        rows->steps[seat] = to_come == 2 ? RANK_STEP[state] : score_steps(rows, state);
    }
}

// Without a flush. `first` is the rank of the last card but one if that is to come, and else 0.
INLINE Row plain_row(const SeatRows *rows, int is_omaha, int seat, int first) {
    if (is_omaha) return rows->plain[first][seat];
    const int16_t *steps = rows->steps[seat];
    return row_load(rows->to_come == 2 ? score_steps(rows, steps[first]) : steps);
}

// Every seat's lows, or NULL.
INLINE const Row *low_rows(const SeatRows *rows, int is_omaha, int first) {
    return is_omaha && rows->has_low ? rows->lows[first] : NULL;
}

// Four bits for each suit, of which one is set where the hole can still make a flush.
INLINE unsigned flush_suits(int is_omaha, Hand hole, Hand board, int to_come) {
    const unsigned held = count_by_suit(hole), most_shown = count_by_suit(board) + 0x1111 * to_come;
    return is_omaha ? suits_with(held, 2) & suits_with(most_shown, 3)
                    : suits_with(held + most_shown, 5);
}

// The last two take the ranks of one suit in the hole and on the board.

INLINE int flush_of(const SeatRows *rows, int is_omaha, unsigned held, unsigned board) {
    return is_omaha ? omaha_flush(held, board) : rows->ranking->flush_score[held | board];
}

// With one more card of the suit. In Omaha, that must be at least the third on the board.
INLINE Row flush_row(const SeatRows *rows, int is_omaha, unsigned held, unsigned board) {
    if (!is_omaha) return row_load(rows->ranking->flush_step[held | board]);
    const unsigned made = straight_flushes(held, board);
    const unsigned drawn_to = TWO_OF[held][STRAIGHTS] & TWO_OF[board][STRAIGHTS] & ~made;
    Row straights = row_add(row_splat(made), row_and(row_load(STRAIGHTS_OF), row_splat(drawn_to)));
    Row is_straight = row_greater(straights, row_splat(0));
    return row_max(row_splat(stand_in_flush(held, HIGH.lowest_flush)),
                   row_and(is_straight, row_add(straights, row_splat(LOWEST_STRAIGHT_FLUSH))));
}
