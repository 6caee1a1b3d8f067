// Plays sampled Omaha deals. Of each Hole it reads only the cards.

// What flushes and lows depend on, by lane.
typedef struct {
    Row has_three[SUITS];
    Row straights;  // those of which it has three cards in its flush suit
    uint8_t lows[ROW];
} Texture;

INLINE void find_texture(const Runouts *runouts, Texture *texture) {
    static const uint8_t FIRST_BITS[ROW] = {0, 1, 2, 4, 8, 16, 32, 64, 128},
                         LAST_BITS[ROW] = {[9] = 1, 2, 4, 8, 16};
    Row flush_suits = row_splat(0), suited = row_splat(0), ranks = row_splat(0);
    Row counts = row_add(runouts->suit_counts, row_splat(0x2222));
    UNROLLED for (int suit = 0; suit < SUITS; suit++) {
        Row top_bit = row_splat(8 << 4 * suit);
        texture->has_three[suit] = row_equal(row_and(counts, top_bit), top_bit);
        flush_suits = row_add(flush_suits, row_and(texture->has_three[suit], row_splat(suit)));
    }
    UNROLLED for (int i = 0; i < BOARD_SIZE; i++) {
        Row cards = row_load(runouts->cards[i]),
            place = row_add(row_and(cards, row_splat(15)), row_splat(1));
        Row bit = row_add(row_lookup(FIRST_BITS, place),
                          row_multiply(row_lookup(LAST_BITS, place), row_splat(256)));
        suited = row_add(suited, row_and(bit, row_equal(row_shift_right(cards, 4), flush_suits)));
        ranks = row_add(ranks, row_subtract(bit, row_and(bit, ranks)));
    }
    int16_t by_lane[ROW], all_ranks[ROW];
    row_store(by_lane, suited);
    row_store(all_ranks, ranks);
    for (int lane = 0; lane < ROW; lane++) {
        by_lane[lane] = (int16_t)THREE_OF[by_lane[lane]][STRAIGHTS];
        texture->lows[lane] = low_ranks((uint64_t)all_ranks[lane]);
    }
    texture->straights = row_load(by_lane);
}

// Levels, among which straight flushes come last.
INLINE Row flush_levels(uint64_t hole, const Texture *texture) {
    Row flushes = row_splat(0), straights = row_splat(0);
    UNROLLED for (int suit = 0; suit < SUITS; suit++) {
        const unsigned held = suit_ranks(hole, suit);
        Row stand_in = row_splat(stand_in_flush(held, FLUSH_LEVELS));
        flushes = row_add(flushes, row_and(texture->has_three[suit], stand_in));
        straights = row_add(straights,
                            row_and(texture->has_three[suit], row_splat(TWO_OF[held][STRAIGHTS])));
    }
    straights = row_and(straights, texture->straights);
    Row is_straight = row_greater(straights, row_splat(0));
    return row_max(flushes, row_and(is_straight, row_add(straights, row_splat(2 * STRONG))));
}

INLINE void mark_pairs(uint64_t hole, int hole_size, uint8_t is_held[PAIR_LANES]) {
    uint8_t pairs[MAX_HOLE_PAIRS];
    const int count = list_pairs(hole, hole_size, pairs);
    memset(is_held, 0, PAIR_LANES);
    for (int i = 0; i < count; i++) is_held[pairs[i]] = UINT8_MAX;
}

INLINE void mark_holes(const Deal *deal, int seats, int hole_size, uint8_t (*is_held)[PAIR_LANES]) {
    for (int seat = 0; seat < seats; seat++)
        mark_pairs(deal->holes[seat]->cards, hole_size, is_held[seat]);
}

INLINE void award_deals(const Rules *rules, Credit *credit, const Row *highs, const Row *lows,
                        int seats, Row ways) {
    if (rules->has_low) award_halves(credit, 0, highs, lows, seats, ways);
    else award(credit, 0, highs, seats, best_of(highs, seats), ways, 1);
}

// With no card to come, each deal takes only one lane.
static NOT_INLINE void play_rivers(const Rules *rules, const Deal *deals, int count, int seats,
                                   uint64_t board, Credit *credit) {
    Row highs[MAX_SEATS] = {0}, lows[MAX_SEATS] = {0};
    for (int seat = 0; seat < seats; seat++) {
        int16_t high[ROW] = {0}, low[ROW] = {0};
        for (int at = 0; at < count; at++) {
            const uint64_t hole = deals[at].holes[seat]->cards;
            high[at] = (int16_t)omaha_high(hole, rules->hole_size, board);
            low[at] = (int16_t)omaha_low(hole, board);
        }
        highs[seat] = row_load(high), lows[seat] = row_load(low);
    }
    award_deals(rules, credit, highs, lows, seats, first_lanes(count));
}

static NOT_INLINE void play_omaha(const Rules *rules, const Deal *deals, int count, int seats,
                                  const KnownBoard *board, Credit *credit) {
    Runouts runouts[MAX_DEALS];
    for (int at = 0; at < count; at++)
        lay_out(&deals[at], board, BOARD_SIZE - board->size, &runouts[at]);
    for (int at = 0; at < count; at++) {
        Texture texture;
        Row highs[MAX_SEATS], lows[MAX_SEATS];
        highs[0] = lows[0] = row_splat(0);  // for compilers, which allow for a table of no seats
        ALIGNED uint8_t is_held[MAX_SEATS][PAIR_LANES];
        const uint8_t *levels[ROW];
        // Each size on its own, for the compiler to unroll.
        if (rules->hole_size == 4) mark_holes(&deals[at], seats, 4, is_held);
        else if (rules->hole_size == 5) mark_holes(&deals[at], seats, 5, is_held);
        else mark_holes(&deals[at], seats, 6, is_held);
        for (int lane = 0; lane < ROW; lane++) levels[lane] = OMAHA_LEVEL[runouts[at].states[lane]];
        find_texture(&runouts[at], &texture);
        for (int seat = 0; seat < seats; seat++) {
            const uint64_t hole = deals[at].holes[seat]->cards;
            highs[seat] =
                row_max(row_masked_maxima(levels, is_held[seat]), flush_levels(hole, &texture));
            if (rules->has_low) lows[seat] = low_row(hole, texture.lows);
        }
        award_deals(rules, credit, highs, lows, seats, first_lanes(deals[at].runouts));
    }
}
