// Credits the winners of 16 showdowns at once, one in each lane.

static const int16_t LANE_NUMBER[ROW] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

// A Tally in the making. `best` counts wins and ties together.
typedef struct {
    Sums shares[MAX_SEATS][MAX_SEATS], wins[MAX_SEATS], best[MAX_SEATS];
} Credit;

INLINE void clear_credit(Credit *credit, int pots, int seats) {
    for (int seat = 0; seat < seats; seat++) {
        credit->wins[seat] = credit->best[seat] = credit->shares[0][seat] = sums_zero();
        for (int pot = 1; pot < pots; pot++) credit->shares[pot][seat] = sums_zero();
    }
}

// Each lane stands for `ways` run-outs, and `best` is the highest of its scores.
ROW_STEP void award(Credit *credit, int pot, const Row *scores, int seats, Row best, Row ways,
                    int only_pot) {
    Row won[MAX_SEATS], winners = row_splat(0), one = row_splat(1);
    for (int seat = 0; seat < seats; seat++) {
        Row is_best = row_equal(scores[seat], best);
        winners = row_subtract(winners, is_best);
        won[seat] = row_and(is_best, ways);
    }
    Row share = row_share(winners), alone = row_and(row_equal(winners, one), one);
    for (int seat = 0; seat < seats; seat++) {
        if (seat || !pot) add_products(&credit->shares[pot][seat], won[seat], share);
        if (!only_pot) continue;
        add_products(&credit->wins[seat], won[seat], alone);
        add_products(&credit->best[seat], won[seat], one);
    }
}

ROW_STEP void award_pots(Credit *credit, const Spot *spot, const Row *scores, int seats, Row ways) {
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
    add_number(&credit->best[seat], ways);
}

INLINE void total_credit(const Credit *credit, int pots, const int *contenders, Tally *tally) {
    uint64_t total = 0;
    for (int seat = 0; seat < contenders[0]; seat++) {
        tally->shares[0][seat] = sums_total(credit->shares[0][seat]);
        total += tally->shares[0][seat];
    }
    for (int pot = 1; pot < pots; pot++) {  // seat 0 is spared the counting, and gets what is left
        uint32_t left = (uint32_t)total;
        for (int seat = 1; seat < contenders[pot]; seat++) {
            tally->shares[pot][seat] = sums_total(credit->shares[pot][seat]);
            left -= tally->shares[pot][seat];
        }
        tally->shares[pot][0] = left;
    }
    tally->boards = (uint32_t)(total / WHOLE_POT);
    for (int seat = 0; pots == 1 && seat < contenders[0]; seat++) {
        tally->wins[seat] = sums_total(credit->wins[seat]);
        tally->ties[seat] = sums_total(credit->best[seat]) - tally->wins[seat];
    }
}
