// The values of folds and showdowns on one board, with a node in each lane of a vector.
//
// A hand meets all the opponent's combos, less those with either of its cards, plus the same combo,
// which went twice. So the sweep keeps prefix sums of the reach, in all and by card, from weak
// hands to strong. A hand reads them before and after those that tie with it, and gets half of each
// reading. What does not depend on strength, a fold's prize and the price paid, starts the sums off.

// The sweep's sheets are interleaved: a hand has `span` vectors, side by side.
typedef struct {
    Floats total[SWEPT_VECTORS];
    Floats *by_card;
} Sums;

// Turns eight rows into a sheet whose hands are `span` vectors apart.
INLINE void rows_to_sheet(const float *const rows[EIGHT], int vectors, Floats factors, float *sheet,
                          int span) {
    for (size_t v = 0; v < (size_t)vectors; v++) {
        Floats turned[EIGHT];
        load_transposed(rows, EIGHT * v, turned);
        UNROLLED for (int i = 0; i < EIGHT; i++, sheet += EIGHT * span)
            floats_store(sheet, times(turned[i], factors));
    }
    floats_store(sheet, floats_splat(0));
}

INLINE void sheet_to_rows(const float *sheet, int span, int vectors, float *const rows[EIGHT]) {
    const float *hands[EIGHT];
    UNROLLED for (int i = 0; i < EIGHT; i++) hands[i] = sheet + EIGHT * span * i;
    for (size_t v = 0; v < (size_t)vectors; v++) {
        Floats turned[EIGHT];
        load_transposed(hands, EIGHT * EIGHT * span * v, turned);
        UNROLLED for (int i = 0; i < EIGHT; i++) floats_store(rows[i] + EIGHT * v, turned[i]);
    }
}

INLINE void add_member(Sums *sums, const float *sheet, Member member, int span) {
    Floats *high = sums->by_card + span * member.high, *low = sums->by_card + span * member.low;
    UNROLLED for (int k = 0; k < span; k++) {
        const Floats weight = floats_load(sheet + EIGHT * (span * (size_t)member.hand + k));
        sums->total[k] = plus(sums->total[k], weight);
        high[k] = plus(high[k], weight);
        low[k] = plus(low[k], weight);
    }
}

INLINE Floats unblocked(const Sums *sums, const Holding *hand, int span, int k) {
    const Floats *high = sums->by_card + span * hand->high, *low = sums->by_card + span * hand->low;
    return minus(minus(sums->total[k], high[k]), low[k]);
}

INLINE void sweep_levels(const GameBoard *board, int player, const float *folding,
                         const float *closing, float *found, int span) {
    Floats by_card[CARDS * SWEPT_VECTORS];
    Sums sums = {.by_card = by_card};
    for (int i = 0; i < CARDS * span; i++) by_card[i] = floats_splat(0);
    for (int k = 0; k < span; k++) sums.total[k] = floats_splat(0);

    const Holding *hands = board->sides[player].hands;
    const Member *members = board->sides[!player].members;
    const LevelEnd *level = board->levels, *last = level + board->level_count - 1;
    for (size_t m = 0; m < last->members[!player]; m++) add_member(&sums, folding, members[m], span);

    size_t h = 0, m = 0;
    for (; level <= last; level++) {
        const size_t hands_end = level->hands[player], members_end = level->members[!player];
        for (size_t tied = h; tied < hands_end; tied++)
            UNROLLED for (int k = 0; k < span; k++)
                floats_store(found + EIGHT * (span * tied + k), unblocked(&sums, &hands[tied], span, k));
        for (; m < members_end; m++) add_member(&sums, closing, members[m], span);
        for (; h < hands_end; h++) {
            const Holding hand = hands[h];
            UNROLLED for (int k = 0; k < span; k++) {
                float *value = found + EIGHT * (span * h + k);
                const size_t same = EIGHT * (span * (size_t)hand.same + k);
                const Floats folded = floats_load(folding + same);
                const Floats twice = plus(plus(folded, folded), floats_load(closing + same));
                const Floats both = plus(floats_load(value), unblocked(&sums, &hand, span, k));
                floats_store(value, plus(both, twice));
            }
        }
    }
    for (size_t i = span * h; i < (size_t)(span * EIGHT * board->sides[player].vectors); i++)
        floats_store(found + EIGHT * i, floats_splat(0));
}

// Spare lanes repeat the last one.
INLINE void sweep_lanes(const Pass *pass, const GameBoard *board, const Lane *lanes, int count,
                        float *room, int span) {
    const int player = pass->player, theirs = board->sides[!player].vectors;
    const size_t size = (size_t)span * EIGHT * (EIGHT * pass->widest + 1);
    float *folding = room, *closing = room + size, *found = room + 2 * size;
    float *closing_rows[SWEPT_VECTORS][EIGHT];
    for (int k = 0; k < span; k++) {
        const float *folding_rows[EIGHT];
        float folding_factors[EIGHT], prizes[EIGHT];
        for (int i = 0; i < EIGHT; i++) {
            const Lane *lane = &lanes[EIGHT * k + i < count ? EIGHT * k + i : count - 1];
            folding_rows[i] = lane->folding, folding_factors[i] = lane->folding_factor / 2;
            closing_rows[k][i] = lane->closing, prizes[i] = lane->node->showdown_prize / 2;
        }
        rows_to_sheet((const float *const *)closing_rows[k], theirs, floats_load(prizes), closing + EIGHT * k, span);
        rows_to_sheet(folding_rows, theirs, floats_load(folding_factors), folding + EIGHT * k, span);
    }
    sweep_levels(board, player, folding, closing, found, span);
    for (int k = 0; k < span; k++)
        sheet_to_rows(found + EIGHT * k, span, board->sides[player].vectors, closing_rows[k]);
}

static NOT_INLINE void settle(const Pass *pass, const GameBoard *board, const Lane *lanes, int count,
                              float *room) {
    for (; count > EIGHT; count -= SWEPT_VECTORS * EIGHT, lanes += SWEPT_VECTORS * EIGHT)
        sweep_lanes(pass, board, lanes, count, room, SWEPT_VECTORS);
    if (count > 0) sweep_lanes(pass, board, lanes, count, room, 1);
}
