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
    float *by_card;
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

// These two turn the hands from `first` up to `end`.
INLINE void rows_to_sheet(float *const rows[EIGHT], size_t first, size_t end, Floats factors,
                          float *sheet, size_t span) {
    for (size_t h = first; h < end; h += EIGHT) {
        Floats turned[EIGHT];
        load_transposed((const float *const *)rows, h, turned);
        UNROLLED for (size_t i = 0; i < EIGHT; i++)
            floats_store(sheet + EIGHT * span * (h + i), times(turned[i], factors));
    }
    floats_store(sheet + EIGHT * span * end, floats_splat(0));
}

INLINE void sheet_to_rows(const float *sheet, size_t span, size_t first, size_t end,
                          float *const rows[EIGHT]) {
    for (size_t h = first; h < end; h += EIGHT) {
        const float *hands[EIGHT];
        Floats turned[EIGHT];
        UNROLLED for (size_t i = 0; i < EIGHT; i++) hands[i] = sheet + EIGHT * span * (h + i);
        load_transposed(hands, 0, turned);
        UNROLLED for (size_t i = 0; i < EIGHT; i++) floats_store(rows[i] + h, turned[i]);
    }
}

#define EACH_VECTOR(k) UNROLLED for (size_t k = 0; k < span; k++)

// Left to itself, GCC works out the address of each vector afresh.
INLINE float *vectors_at(const float *sheet, size_t at, size_t span) {
    float *first = (float *)sheet + EIGHT * span * at;
    keep_scalar(first);
    return first;
}

INLINE void add_member(Sums *sums, const float *sheet, const Member *member, size_t span) {
    const float *weights = vectors_at(sheet, member->hand, span);
    float *high = vectors_at(sums->by_card, member->high, span);
    float *low = vectors_at(sums->by_card, member->low, span);
    EACH_VECTOR(k) {
        const Floats weight = floats_load(weights + EIGHT * k);
        sums->total[k] = plus(sums->total[k], weight);
        add_floats(high + EIGHT * k, weight);
        add_floats(low + EIGHT * k, weight);
    }
}

// The total, less the sums of a hand's cards.
INLINE void read_sums(const Sums *sums, const Holding *hand, Floats *left, Upcoming *upcoming,
                      size_t span) {
    const float *high = vectors_at(sums->by_card, hand->high, span);
    const float *low = vectors_at(sums->by_card, hand->low, span);
    EACH_VECTOR(k)
    left[k] =
        minus(minus(sums->total[k], floats_load(high + EIGHT * k)), floats_load(low + EIGHT * k));
    fetch_some(upcoming);
}

INLINE void sweep_levels(const GameBoard *board, int player, const float *folding,
                         const float *closing, float *found, Upcoming *upcoming, size_t span) {
    ALIGNED float by_card[CARDS * SWEPT_VECTORS * EIGHT];
    Sums sums = {.by_card = by_card};
    memset(by_card, 0, CARDS * span * sizeof(Floats));
    EACH_VECTOR(k) sums.total[k] = floats_splat(0);

    const Holding *hands = board->sides[player].hands, *hand = hands;
    const Member *members = board->sides[!player].members, *member = members;
    const LevelEnd *level = board->levels, *last = level + board->level_count - 1;
    for (const Member *end = members + last->members[!player]; member < end; member++)
        add_member(&sums, folding, member, span);
    for (size_t i = 0; i < CARDS * span * EIGHT; i++) by_card[i] /= 2;
    EACH_VECTOR(k) sums.total[k] = times(sums.total[k], floats_splat(0.5f));

    Upcoming ahead = *upcoming;
    for (member = members; level <= last; level++) {
        const Holding *hands_end = hands + level->hands[player];
        const Member *members_end = members + level->members[!player];
        Floats sum[SWEPT_VECTORS];
        for (; member == members_end && hand < hands_end;
             hand++, found += EIGHT * span) {  // no ties
            read_sums(&sums, hand, sum, &ahead, span);
            fetch_some(&ahead);
            EACH_VECTOR(k) floats_store(found + EIGHT * k, plus(sum[k], sum[k]));
        }
        float *value = found;
        for (const Holding *tied = hand; tied < hands_end; tied++, value += EIGHT * span) {
            read_sums(&sums, tied, sum, &ahead, span);
            EACH_VECTOR(k) floats_store(value + EIGHT * k, sum[k]);
        }
        for (; member < members_end; member++) add_member(&sums, closing, member, span);
        for (; hand < hands_end; hand++, found += EIGHT * span) {
            const float *folded = vectors_at(folding, hand->same, span);
            const float *closed = vectors_at(closing, hand->same, span);
            read_sums(&sums, hand, sum, &ahead, span);
            EACH_VECTOR(k) {
                const Floats same =
                    plus(floats_load(folded + EIGHT * k), floats_load(closed + EIGHT * k));
                floats_store(found + EIGHT * k,
                             plus(plus(sum[k], floats_load(found + EIGHT * k)), same));
            }
        }
    }
    *upcoming = ahead;
    for (; hand < hands + EIGHT * board->sides[player].vectors; hand++)
        for (size_t k = 0; k < span; k++, found += EIGHT) floats_store(found, floats_splat(0));
}

// Sheets are turned a stretch at a time, which stays in the nearest cache for all its vectors.
enum { STRETCH = 64 };
INLINE size_t stretch_end(size_t first, size_t end) {
    return first + STRETCH < end ? first + STRETCH : end;
}

// Spare lanes repeat the last one.
INLINE void sweep_lanes(const Pass *pass, const GameBoard *board, const Lane *lanes, int count,
                        float *room, Upcoming *upcoming, size_t span) {
    float *closing_rows[SWEPT_VECTORS * EIGHT], *folding_rows[SWEPT_VECTORS * EIGHT];
    float prizes[SWEPT_VECTORS * EIGHT], factors[SWEPT_VECTORS * EIGHT];
    for (int i = 0; i < (int)span * EIGHT; i++) {
        const Lane *lane = &lanes[i < count ? i : count - 1];
        closing_rows[i] = lane->closing, prizes[i] = lane->node->showdown_prize / 2;
        folding_rows[i] = lane->folding, factors[i] = lane->folding_factor;
    }
    const size_t theirs = (size_t)EIGHT * board->sides[!pass->player].vectors;
    const size_t size = span * EIGHT * (theirs + 1);
    float *closing = room, *folding = room + size, *found = room + 2 * size;
    for (size_t h = 0; h <= theirs; h += STRETCH) {
        for (size_t at = 0, end = stretch_end(h, theirs); at < span * EIGHT; at += EIGHT) {
            rows_to_sheet(closing_rows + at, h, end, floats_load(prizes + at), closing + at, span);
            rows_to_sheet(folding_rows + at, h, end, floats_load(factors + at), folding + at, span);
        }
    }
    sweep_levels(board, pass->player, folding, closing, found, upcoming, span);
    const size_t mine = (size_t)EIGHT * board->sides[pass->player].vectors;
    for (size_t h = 0; h < mine; h += STRETCH)
        for (size_t at = 0; at < span * EIGHT; at += EIGHT)
            sheet_to_rows(found + at, span, h, stretch_end(h, mine), closing_rows + at);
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
