// Exact equity of known Omaha hands preflop. Each lane is one of the 6,188 choices of five ranks.
//
// Every board with three cards of a suit or more gives the same seats a flush, and puts those
// flushes in the same order. So a lane needs only the number of such boards, and a stand-in for
// each flush. The few boards that give someone a straight flush are recounted afterwards.

typedef struct {
    SuitDraws draws;
    Row stand_ins[MAX_SEATS];
} FlushSuit;

typedef struct {
    const Spot *spot;
    Credit *credit;
    Draws any;
    FlushSuit suits[SUITS];  // those in which someone can make a flush
    int suit_count, pair_count;
    const uint8_t *levels[MAX_SEATS][MAX_HOLE_PAIRS];
    uint64_t holes[MAX_SEATS];
} OmahaPreflop;

INLINE void count_omaha_row(OmahaPreflop *preflop, int seats, int row, const int *copies,
                            int groups) {
    const Spot *spot = preflop->spot;
    Row ranks[5] = {0}, plain[MAX_SEATS], scores[MAX_SEATS], low_scores[MAX_SEATS];
    Row ways = all_ways(preflop->any, row, copies, groups, ranks);
    const Row *lows = spot->rules.has_low ? low_scores : NULL;
    for (int seat = 0; seat < seats; seat++) {
        if (lows) low_scores[seat] = low_row(preflop->holes[seat], BOARD_LOWS[row]);
        plain[seat] = row_splat(0);
        for (int pair = 0; pair < preflop->pair_count; pair++)
            plain[seat] =
                row_max(plain[seat], row_load_bytes(preflop->levels[seat][pair] + row * ROW));
    }
    for (int at = 0; groups >= 3 && at < preflop->suit_count; at++) {
        const FlushSuit *suit = &preflop->suits[at];
        Row lacking[3], suited = row_splat(0);
        suited_ways(&suit->draws, ranks, copies, groups, lacking);
        for (int i = 0; i <= groups - 3; i++) suited = row_add(suited, lacking[i]);
        for (int seat = 0; seat < seats; seat++)
            scores[seat] = row_max(plain[seat], suit->stand_ins[seat]);
        award_pots(preflop->credit, spot, scores, lows, seats, suited);
        ways = row_subtract(ways, suited);
    }
    award_pots(preflop->credit, spot, plain, lows, seats, ways);
}

// The boards whose cards of the suit are these three or four; and with four, one more below them.
static void recount_omaha_boards(const Spot *spot, Credit *credit, int suit, const unsigned *held,
                                 unsigned board) {
    const int seats = spot->seats;
    Counter counter;
    Supply others, lower;
    Row flushes[MAX_SEATS], stand_ins[MAX_SEATS];
    start_counter_on(&counter, spot, credit, 1, board);
    for (int seat = 0; seat < seats; seat++) {
        flushes[seat] = row_splat(omaha_flush(held[seat], board));
        stand_ins[seat] = row_splat(stand_in_flush(held[seat], HIGH.lowest_flush));
    }
    fill_supply(&others, ~spot->gone, ~(1u << suit));
    count_off_suit(&counter, seats, 1, &others, flushes, 1);
    count_off_suit(&counter, seats, 1, &others, stand_ins, -1);
    if (count_bits(board) == 3) return;

    fill_supply(&lower, suit_ranks(~spot->gone, suit) & ((1u << lowest_bit(board)) - 1), 1);
    for (int seat = 0; seat < seats; seat++)
        flushes[seat] = flush_row(&counter.rows, 1, held[seat], board);
    count_off_suit(&counter, seats, 1, &lower, flushes, 1);
    count_off_suit(&counter, seats, 1, &lower, stand_ins, -1);
}

static void recount_straight_flushes(const Spot *spot, Credit *credit, int suit,
                                     const unsigned *held) {
    const unsigned supply = suit_ranks(~spot->gone, suit);
    unsigned straights = 0;
    for (int seat = 0; seat < spot->seats; seat++)
        straights |= straight_flushes(held[seat], supply);
    for (unsigned board = straights ? supply : 0; board; board = (board - 1) & supply) {
        const int size = count_bits(board);
        if (size != 3 && size != 4) continue;
        unsigned made = THREE_OF[board][STRAIGHTS];
        const unsigned lower = size == 4 ? supply & ((1u << lowest_bit(board)) - 1) : 0;
        for (unsigned fifth = lower; fifth; fifth &= fifth - 1)
            made |= TWO_OF[board][STRAIGHTS] & STRAIGHTS_OF[lowest_bit(fifth)];
        if (made & straights) recount_omaha_boards(spot, credit, suit, held, board);
    }
}

INLINE void count_omaha_preflop(const Spot *spot, int seats, Credit *credit) {
    OmahaPreflop preflop;
    uint64_t *holes = preflop.holes;
    preflop.spot = spot, preflop.credit = credit, preflop.suit_count = preflop.pair_count = 0;
    fill_any_draws(preflop.any, ~spot->gone);
    for (int seat = 0; seat < seats; seat++) {
        uint8_t pairs[MAX_HOLE_PAIRS];
        holes[seat] = bits_of_cards(spot->holes[seat], spot->rules.hole_size);
        preflop.pair_count = list_pairs(holes[seat], spot->rules.hole_size, pairs);
        for (int i = 0; i < preflop.pair_count; i++)
            preflop.levels[seat][i] = OMAHA_BOARD_LEVEL[pairs[i]];
    }
    for (int number = 0; number < SUITS; number++) {
        FlushSuit *suit = &preflop.suits[preflop.suit_count];
        unsigned held[MAX_SEATS];
        int is_held = 0;
        for (int seat = 0; seat < seats; seat++) {
            held[seat] = suit_ranks(holes[seat], number);
            suit->stand_ins[seat] = row_splat(stand_in_flush(held[seat], FLUSH_LEVELS));
            is_held |= count_bits(held[seat]) >= 2;
        }
        if (!is_held) continue;
        preflop.suit_count++;
        fill_suit_draws(&suit->draws, ~spot->gone, number);
        recount_straight_flushes(spot, credit, number, held);
    }
    for (int row = 0, shape = 0; row < BOARD_ROWS; shape++)
        for (int left = SHAPES[shape].rows; left; left--)
            count_omaha_row(&preflop, seats, row++, SHAPES[shape].copies, SHAPES[shape].groups);
}
