// A solver's terminal values: for each combo, the opponent's reach times the payoff against it.
//
// The hero's (a, b) meets all combos, less those with a, less those with b, plus (a, b) itself,
// which went twice. So the reach is summed by level, in all and for each card. The four cards of a
// rank share a series, one in each lane, and a square's sixteen combos are handled together.
#include "sweep/squares.h"

typedef struct {
    Suits win_over_tie, tie_over_loss, tie, loss;
    int pays_ties;
} Payoffs;

// Each sum holds first the weight of its level, and then what a hand there gains over losing to the
// whole series.
typedef struct {
    Suits sums[MOST_SUMS];
    Suits losses[SERIES];
} Ledger;

INLINE void add_to(Suits *sum, Suits a) { *sum = suits_add(*sum, a); }

// Adds a square's weights to their sums, and returns the first tier of the next square.
INLINE const Tier *add_square(Ledger *ledger, const Tier *tier, Square weights) {
    do {
        const Square held = only_cells(weights, tier->cells);
        const Suits by_low = column_totals(held);
        add_to(&ledger->sums[tier->high_sum], suits_totals(held.by_high));
        add_to(&ledger->sums[tier->low_sum], by_low);
        add_to(&ledger->sums[tier->overall_sum], by_low);
    } while (!tier++->ends_square);
    return tier;
}

INLINE void take_prefix_sums(Ledger *ledger, const Levels *levels, int series,
                             const Payoffs *payoffs) {
    Suits *end = ledger->sums + levels->first_sum[series + 1], below = suits_splat(0);
    for (Suits *sum = ledger->sums + levels->first_sum[series]; sum < end; sum++) {
        const Suits up_to = suits_add(below, series == OVERALL ? total_in_each(*sum) : *sum);
        *sum = suits_add(suits_multiply(payoffs->win_over_tie, below),
                         suits_multiply(payoffs->tie_over_loss, up_to));
        below = up_to;
    }
    ledger->losses[series] = suits_multiply(payoffs->loss, below);
}

INLINE Square tier_values(const Ledger *ledger, const Tier *tier, const Payoffs *payoffs, Rows rows,
                          int high, int low) {
    const Suits loss = suits_subtract(ledger->losses[OVERALL], ledger->losses[high]);
    const Suits gain =
        suits_subtract(ledger->sums[tier->overall_sum], ledger->sums[tier->high_sum]);
    const Suits with_low = suits_add(ledger->losses[low], ledger->sums[tier->low_sum]);
    Square values = differences(suits_add(loss, gain), with_low);
    if (payoffs->pays_ties)
        values = square_sum(values, scaled(load_square(rows, high, low), payoffs->tie));
    return only_cells(values, tier->cells);
}

// Writes a square's values, and returns the first tier of the next square.
INLINE const Tier *write_square(const Ledger *ledger, const Tier *tier, const Payoffs *payoffs,
                                Rows rows, int high, int low) {
    Square values = tier_values(ledger, tier, payoffs, rows, high, low);
    while (!tier++->ends_square)
        values = square_sum(values, tier_values(ledger, tier, payoffs, rows, high, low));
    store_square(rows, high, low, values);
    return tier;
}

// Pocket pairs stand outside the inner loops, which then need no test for them.
static NOT_INLINE void river_values(const Levels *levels, Rows rows, Payoffs payoffs) {
    Ledger ledger;
    memset(ledger.sums, 0, levels->first_sum[SERIES] * sizeof(Suits));
    const Tier *tier = levels->tiers;
    uintptr_t needed_next = (uintptr_t)rows.values;
    for (int high = 0; high < RANKS; high++) {
        for (int low = 0; low < high; low++) {
            prefetch_square(&needed_next);
            tier = add_square(&ledger, tier, load_square(rows, high, low));
        }
        tier = add_square(&ledger, tier, load_square(rows, high, high));
    }

    for (int rank = 0; rank < RANKS; rank++) take_prefix_sums(&ledger, levels, rank, &payoffs);
    take_prefix_sums(&ledger, levels, OVERALL, &payoffs);

    tier = levels->tiers;
    needed_next = (uintptr_t)(rows.weights + rows.gap + COMBOS);
    for (int high = 0; high < RANKS; high++) {
        for (int low = 0; low < high; low++) {
            prefetch_square(&needed_next);
            tier = write_square(&ledger, tier, &payoffs, rows, high, low);
        }
        tier = write_square(&ledger, tier, &payoffs, rows, high, high);
    }
}

// Copies a river's levels, without the cells that it blocks.
static void keep_live(const River *river, Levels *live) {
    static const int8_t WHOLE_ROWS[1 << SUITS][SUITS] = {EACH_SET_OF_SUITS(FOUR_MASKS)};
    const Tier *tier = river->levels->tiers;
    Tier *kept = live->tiers;
    memcpy(live->first_sum, river->levels->first_sum, sizeof live->first_sum);
    for (int high = 0; high < RANKS; high++) {
        uint32_t rows, cells;  // as four bytes at once
        memcpy(&rows, WHOLE_ROWS[river->live >> SUITS * high & 15], sizeof rows);
        for (int low = 0; low <= high; low++) {
            const uint32_t columns = 0x01010101u * (river->live >> SUITS * low & 15);
            do {
                memcpy(&cells, tier->cells, sizeof cells);
                cells &= rows & columns;
                *kept = *tier;
                memcpy(kept++->cells, &cells, sizeof cells);
            } while (!tier++->ends_square);
        }
    }
}

// The sums are doubles, as floats would lose digits over a flop's 1,176 rivers.
typedef struct {
    Levels levels;
    Number values[ROWS_AT_ONCE * COMBOS];
    double sums[ROWS_AT_ONCE * COMBOS];
} Mean;

// Returns whether it had the memory. Beside a ledger, a Mean is too large for a thread's stack.
static NOT_INLINE int mean_values(const Terminal *terminal, Rows rows, Payoffs payoffs) {
    Mean *mean = calloc(1, sizeof *mean);
    if (!mean) return 0;
    const size_t size = COMBOS + rows.gap;
    for (int river = 0; river < terminal->count; river++) {
        keep_live(&terminal->rivers[river], &mean->levels);
        river_values(&mean->levels, (Rows){rows.weights, mean->values, rows.gap}, payoffs);
        for (size_t i = 0; i < size; i++) mean->sums[i] += mean->values[i];
    }
    for (size_t i = 0; i < size; i++) rows.values[i] = (Number)(mean->sums[i] / terminal->per_deal);
    free(mean);
    return 1;
}

INLINE int is_bounded(Rows rows, Number bound) {
    int fits = -1;
    for (size_t i = 0; i < COMBOS + rows.gap; i++)
        fits &= -(rows.weights[i] <= bound) & -(rows.weights[i] >= -bound);
    return fits;
}

static int find_values(const Terminal *terminal, const Reach *reach) {
    const double win = reach->win, tie = reach->tie, lose = reach->lose;
    const Payoffs payoffs = {suits_splat((Number)(win - tie)), suits_splat((Number)(tie - lose)),
                             suits_splat((Number)tie), suits_splat((Number)lose), tie != 0};
    Levels levels;
    keep_live(terminal->rivers, &levels);
    for (size_t row = 0; row < reach->rows; row += ROWS_AT_ONCE) {
        const Rows rows = {(const Number *)reach->weights + row * COMBOS,
                           (Number *)reach->values + row * COMBOS,
                           ROWS_AT_ONCE > 1 && row + 1 < reach->rows ? COMBOS : 0};
        if (!is_bounded(rows, (Number)reach->bound)) return 0;
        if (terminal->count == 1) river_values(&levels, rows, payoffs);
        else if (!mean_values(terminal, rows, payoffs)) return 0;
    }
    return 1;
}
