// Credits the winners of 16 showdowns at once, one in each lane.

static const int16_t LANE_NUMBER[ROW] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

// A Tally in the making. Its sums fit 32 bits: only a heads-up hand with 99.5% preflop would not.
typedef struct {
    Sums shares[MAX_SEATS][MAX_SEATS], low_shares[MAX_SEATS];
    Sums wins[MAX_SEATS], paid[MAX_SEATS];  // all of the pot, and any of it
    // By pot, the run-outs with more than MOST_SHARING winners. Then the board plays, and all tie.
    Sums chopped[MAX_SEATS];
} Credit;

INLINE void clear_credit(Credit *credit, const Rules *rules, int pots, int seats) {
    for (int seat = 0; (rules->has_low || seats > MOST_SHARING) && seat < seats; seat++)
        credit->low_shares[seat] = credit->chopped[seat] = sums_zero();
    for (int seat = 0; seat < seats; seat++) {
        credit->wins[seat] = credit->paid[seat] = credit->shares[0][seat] = sums_zero();
        for (int pot = 1; pot < pots; pot++) credit->shares[pot][seat] = sums_zero();
    }
}

INLINE Row best_of(const Row *scores, int seats) {
    Row best = scores[0];
    for (int seat = 1; seat < seats; seat++) best = row_max(best, scores[seat]);
    return best;
}

// Gives each seat the ways of the lanes in which it has the best score, and counts those seats.
INLINE Row find_best(const Row *scores, int seats, Row best, Row ways, Row *won) {
    Row winners = row_splat(0);
    for (int seat = 0; seat < seats; seat++) {
        Row is_best = row_equal(scores[seat], best);
        winners = row_subtract(winners, is_best);
        won[seat] = row_and(is_best, ways);
    }
    return winners;
}

// Each lane stands for `ways` run-outs, and `best` is the highest of its scores.
ROW_STEP void award(Credit *credit, int pot, const Row *scores, int seats, Row best, Row ways,
                    int only_pot) {
    Row won[MAX_SEATS], winners = find_best(scores, seats, best, ways, won), one = row_splat(1);
    Row share = row_share(winners), alone = row_and(row_equal(winners, one), one);
    if (seats > MOST_SHARING) {
        Row is_chopped = row_greater(winners, row_splat(MOST_SHARING));
        add_products(&credit->chopped[pot], row_and(is_chopped, ways), one);
        share = row_subtract(share, row_and(is_chopped, share));
    }
    for (int seat = 0; seat < seats; seat++) {
        if (seat || !pot) add_products(&credit->shares[pot][seat], won[seat], share);
        if (!only_pot) continue;
        add_products(&credit->wins[seat], won[seat], alone);
        add_products(&credit->paid[seat], won[seat], one);
    }
}

// The same for hi/lo. No more than seven Omaha hands can tie, so half a pot still divides evenly.
ROW_STEP void award_halves(Credit *credit, int pot, const Row *highs, const Row *lows, int seats,
                           Row ways) {
    Row best_low = best_of(lows, seats), has_low = row_greater(best_low, row_splat(0));
    Row won_high[MAX_SEATS], won_low[MAX_SEATS], one = row_splat(1);
    Row high_winners = find_best(highs, seats, best_of(highs, seats), ways, won_high);
    Row low_winners = find_best(lows, seats, best_low, ways, won_low);
    Row high_share = row_share(row_add(high_winners, row_and(high_winners, has_low)));
    Row low_share =
        row_and(row_share(row_min(row_add(low_winners, low_winners), row_splat(15))), has_low);
    // With no low, every seat has the best one. That leaves the high alone to decide a scoop.
    Row most_winners = row_max(high_winners, row_and(low_winners, has_low));
    Row alone = row_and(row_equal(most_winners, one), one);
    for (int seat = 0; seat < seats; seat++) {
        add_products(&credit->shares[pot][seat], won_high[seat], high_share);
        add_products(&credit->shares[pot][seat], won_low[seat], low_share);
        if (pot) continue;
        Row both_ways = row_and(won_high[seat], won_low[seat]);
        Row low_only = row_and(row_subtract(won_low[seat], both_ways), has_low);
        add_products(&credit->low_shares[seat], won_low[seat], low_share);
        add_products(&credit->wins[seat], both_ways, alone);
        add_products(&credit->paid[seat], row_add(won_high[seat], low_only), one);
    }
}

// `lows` is NULL where the high takes all.
ROW_STEP void award_pots(Credit *credit, const Spot *spot, const Row *scores, const Row *lows,
                         int seats, Row ways) {
    if (lows) {
        for (int pot = 0; pot < (seats == 2 ? 1 : spot->pots); pot++)
            award_halves(credit, pot, scores, lows, seats == 2 ? 2 : spot->contenders[pot], ways);
        return;
    }
    Row bests[MAX_SEATS], best = row_splat(0);
    for (int seat = 0; seat < seats; seat++) {
        best = row_max(best, scores[seat]);
        bests[seat] = best;
    }
    if (seats == 2 || spot->pots == 1) {
        award(credit, 0, scores, seats, best, ways, 1);
        return;
    }
    for (int contenders = 2, pot = 0; contenders <= seats; contenders++)
        if (spot->contenders[pot] == contenders)
            award(credit, pot++, scores, contenders, bests[contenders - 1], ways, 0);
}

// Run-outs that one seat wins alone.
INLINE void award_outright(Credit *credit, int pot, int seat, uint32_t ways) {
    add_number(&credit->shares[pot][seat], ways * WHOLE_POT);
    add_number(&credit->wins[seat], ways);
    add_number(&credit->paid[seat], ways);
}

INLINE uint32_t chopped_boards(const Credit *credit, int pot, int seats) {
    return seats > MOST_SHARING ? sums_total(credit->chopped[pot]) : 0;
}

INLINE void total_credit(const Credit *credit, const Rules *rules, int pots, const int *contenders,
                         Tally *tally) {
    uint64_t total = (uint64_t)chopped_boards(credit, 0, contenders[0]) * WHOLE_POT;
    for (int seat = 0; seat < contenders[0]; seat++) {
        const uint32_t shares = sums_total(credit->shares[0][seat]);
        tally->shares[0][seat] = shares;
        total += shares;
    }
    for (int pot = 1; pot < pots; pot++) {  // seat 0 is spared the counting, and gets what is left
        uint32_t left = (uint32_t)total - chopped_boards(credit, pot, contenders[pot]) * WHOLE_POT;
        for (int seat = 1; seat < contenders[pot]; seat++) {
            const uint32_t shares = sums_total(credit->shares[pot][seat]);
            tally->shares[pot][seat] = shares;
            left -= shares;
        }
        tally->shares[pot][0] = left;
    }
    for (int pot = pots - 1; pot >= 0 && contenders[pot] > MOST_SHARING; pot--) {
        const double chopped = chopped_boards(credit, pot, contenders[pot]);
        for (int seat = 0; seat < contenders[pot]; seat++)
            tally->shares[pot][seat] += chopped * WHOLE_POT / contenders[pot];
    }
    tally->boards = (uint32_t)(total / WHOLE_POT);
    for (int seat = 0; pots == 1 && seat < contenders[0]; seat++) {
        tally->wins[seat] = sums_total(credit->wins[seat]);
        tally->ties[seat] = sums_total(credit->paid[seat]) - tally->wins[seat];
    }
    memset(tally->low_shares, 0, sizeof tally->low_shares);
    for (int seat = 0; rules->has_low && seat < contenders[0]; seat++)
        tally->low_shares[seat] = sums_total(credit->low_shares[seat]);
}
