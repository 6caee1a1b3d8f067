// The values of folds and showdowns on one board, with a node in each lane of a vector.
//
// A hand meets all the opponent's combos, less those with either of its cards, plus the same combo,
// which went twice. So the sweep keeps prefix sums of the reach, in all and by card, from weak
// hands to strong. A hand reads them before and after those that tie with it, and gets half of each
// reading. What does not depend on strength, a fold's prize and the price paid, starts the sums
// off.
//
// A sweep's sheets are interleaved: each hand has `span` vectors, side by side.

typedef struct {
    Floats total[SWEPT_VECTORS];
    Floats *by_card;
} Sums;

// Memory that is needed next, and is asked for a little at a time.
typedef struct {
    const char *next;
    size_t step;
} Upcoming;

INLINE void fetch_some(Upcoming *upcoming) {
    prefetch(upcoming->next);
    upcoming->next += upcoming->step;
}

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
    for (size_t v = 0; v < (size_t)vectors; v++, sheet += EIGHT * EIGHT * span) {
        const float *hands[EIGHT];
        Floats turned[EIGHT];
        UNROLLED for (int i = 0; i < EIGHT; i++) hands[i] = sheet + EIGHT * span * i;
        load_transposed(hands, 0, turned);
        UNROLLED for (int i = 0; i < EIGHT; i++) floats_store(rows[i] + EIGHT * v, turned[i]);
    }
}

INLINE void add_member(Sums *sums, const float *sheet, const Member *member, size_t span) {
    Floats *high = sums->by_card + span * member->high, *low = sums->by_card + span * member->low;
    sheet += EIGHT * span * member->hand;
    keep_scalar(high);
    keep_scalar(low);
    keep_scalar(sheet);
    UNROLLED for (size_t k = 0; k < span; k++) {
        const Floats weight = floats_load(sheet + EIGHT * k);
        sums->total[k] = plus(sums->total[k], weight);
        high[k] = plus(high[k], weight);
        low[k] = plus(low[k], weight);
    }
}

INLINE void sweep_levels(const GameBoard *board, int player, const float *folding,
                         const float *closing, float *found, Upcoming *upcoming, size_t span) {
    Floats by_card[CARDS * SWEPT_VECTORS];
    Sums sums = {.by_card = by_card};
    for (size_t i = 0; i < CARDS * span; i++) by_card[i] = floats_splat(0);
    for (size_t k = 0; k < span; k++) sums.total[k] = floats_splat(0);

    const Holding *hands = board->sides[player].hands, *hand = hands;
    const Member *members = board->sides[!player].members, *member = members;
    const LevelEnd *level = board->levels, *last = level + board->level_count - 1;
    for (const Member *end = members + last->members[!player]; member < end; member++)
        add_member(&sums, folding, member, span);
    for (size_t i = 0; i < CARDS * span; i++) by_card[i] = times(by_card[i], floats_splat(0.5f));
    for (size_t k = 0; k < span; k++) sums.total[k] = times(sums.total[k], floats_splat(0.5f));

    Upcoming ahead = *upcoming;
    for (member = members; level <= last; level++) {
        const Holding *hands_end = hands + level->hands[player];
        float *value = found;
        for (const Holding *tied = hand; tied < hands_end; tied++, value += EIGHT * span) {
            const Floats *high = by_card + span * tied->high, *low = by_card + span * tied->low;
            keep_scalar(high);
            keep_scalar(low);
            fetch_some(&ahead);
            UNROLLED for (size_t k = 0; k < span; k++)
                floats_store(value + EIGHT * k, minus(minus(sums.total[k], high[k]), low[k]));
        }
        for (const Member *end = members + level->members[!player]; member < end; member++)
            add_member(&sums, closing, member, span);
        for (; hand < hands_end; hand++, found += EIGHT * span) {
            const Floats *high = by_card + span * hand->high, *low = by_card + span * hand->low;
            const float *folded = folding + EIGHT * span * hand->same,
                        *closed = closing + EIGHT * span * hand->same;
            keep_scalar(high);
            keep_scalar(low);
            keep_scalar(folded);
            keep_scalar(closed);
            fetch_some(&ahead);
            UNROLLED for (size_t k = 0; k < span; k++) {
                Floats sum = minus(minus(sums.total[k], high[k]), low[k]);
                sum = plus(sum, floats_load(found + EIGHT * k));
                sum = plus(sum, floats_load(folded + EIGHT * k));
                floats_store(found + EIGHT * k, plus(sum, floats_load(closed + EIGHT * k)));
            }
        }
    }
    *upcoming = ahead;
    for (; hand < hands + EIGHT * board->sides[player].vectors; hand++)
        for (size_t k = 0; k < span; k++, found += EIGHT) floats_store(found, floats_splat(0));
}

// Spare lanes repeat the last one.
INLINE void sweep_lanes(const Pass *pass, const GameBoard *board, const Lane *lanes, int count,
                        float *room, Upcoming *upcoming, int span) {
    const int player = pass->player, theirs = board->sides[!player].vectors;
    const size_t size = (size_t)span * EIGHT * (EIGHT * theirs + 1);
    float *folding = room, *closing = room + size, *found = room + 2 * size;
    float *closing_rows[SWEPT_VECTORS][EIGHT];
    for (int k = 0; k < span; k++) {
        const float *folding_rows[EIGHT];
        float folding_factors[EIGHT], prizes[EIGHT];
        for (int i = 0; i < EIGHT; i++) {
            const Lane *lane = &lanes[EIGHT * k + i < count ? EIGHT * k + i : count - 1];
            folding_rows[i] = lane->folding, folding_factors[i] = lane->folding_factor;
            closing_rows[k][i] = lane->closing, prizes[i] = lane->node->showdown_prize / 2;
        }
        rows_to_sheet((const float *const *)closing_rows[k], theirs, floats_load(prizes),
                      closing + EIGHT * k, span);
        rows_to_sheet(folding_rows, theirs, floats_load(folding_factors), folding + EIGHT * k,
                      span);
    }
    sweep_levels(board, player, folding, closing, found, upcoming, span);
    for (int k = 0; k < span; k++)
        sheet_to_rows(found + EIGHT * k, span, board->sides[player].vectors, closing_rows[k]);
}

// Meanwhile, it asks for the `size` bytes at `needed_next`.
static NOT_INLINE void settle(const Pass *pass, const GameBoard *board, const Lane *lanes,
                              int count, float *room, const char *needed_next, size_t size) {
    int sweeps = (count + SWEPT_VECTORS * EIGHT - 1) / (SWEPT_VECTORS * EIGHT);
    const size_t steps = (size_t)2 * sweeps * EIGHT * board->sides[pass->player].vectors;
    Upcoming upcoming = {needed_next, size / (steps + 1)};
    for (int span; sweeps; sweeps--, count -= span * EIGHT, lanes += span * EIGHT) {
        span = (count + sweeps * EIGHT - 1) / (sweeps * EIGHT);
        if (span == 1) sweep_lanes(pass, board, lanes, count, room, &upcoming, 1);
        else if (span == 2) sweep_lanes(pass, board, lanes, count, room, &upcoming, 2);
        else sweep_lanes(pass, board, lanes, count, room, &upcoming, SWEPT_VECTORS);
    }
}
