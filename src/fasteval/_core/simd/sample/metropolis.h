// Metropolis sampling, with a chain of deals in each byte lane. Every chain starts from the same
// fair deal, and they drift apart as each seat is offered other holes. An offer is taken if it fits
// the other seats, and a move is as likely as its reverse by weight, so every lane stays fair.

#include "random_bits.h"

// Here a card is numbered without those that are gone, until `put_back_gone`.
typedef struct {
    Column holes[2 * MAX_SEATS];
    uint8_t deck[CARDS + GROUP];  // the numbers of one deal's free cards: shuffled, and going round
    uint8_t starts[CHAINS / GROUP][CARDS];  // where each group reads the deck; first those it has
    int deck_size, drawn;
} Lanes;

INLINE Group where_too_light(const Proposals *proposals, size_t start, uint32_t bar) {
    int8_t is_light[GROUP];
    VECTORISED for (int i = 0; i < GROUP; i++) is_light[i] = -(proposals->chances[start + i] < bar);
    return group_load(is_light);
}

// The lanes of a group are offered neighbouring proposals, which are an even mix of strengths.
INLINE void offer_holes(const Proposals *proposals, Column *holes, int seats, int seat, int first,
                        uint64_t bits) {
    const size_t start = (bits >> 32) * proposals->size >> 32;
    const Group high = group_load(proposals->cards[0] + start),
                low = group_load(proposals->cards[1] + start);
    Group refused =
        proposals->is_weighted ? where_too_light(proposals, start, (uint32_t)bits) : group_splat(0);
    for (int other = 0; other < seats; other++) {
        if (other == seat) continue;
        UNROLLED for (int i = 0; i < 2; i++) {
            const Group held = group_load(holes[2 * other + i] + first);
            refused = group_or(refused, group_or(group_equal(held, high), group_equal(held, low)));
        }
    }
    uint8_t *own_high = holes[2 * seat] + first, *own_low = holes[2 * seat + 1] + first;
    group_store(own_high, group_choose(refused, group_load(own_high), high));
    group_store(own_low, group_choose(refused, group_load(own_low), low));
}

INLINE void change_holes(const Chains *chains, int seats, Lanes *lanes, uint64_t *counter) {
    for (int seat = 0; seat < seats; seat++)
        for (int first = 0; first < CHAINS; first += GROUP)
            offer_holes(&chains->proposals[seat], lanes->holes, seats, seat, first,
                        random_bits(counter));
}

// Different starts in the deck give each lane different numbers, of which any are as likely.
INLINE Group draw_number(Lanes *lanes, int group, int drawn, uint64_t *fraction) {
    const size_t pick = drawn + next_digit(fraction, lanes->deck_size - drawn);
    uint8_t *starts = lanes->starts[group];
    const uint8_t start = starts[pick];
    starts[pick] = starts[drawn], starts[drawn] = start;
    return group_load(lanes->deck + start);
}

// Leaves a gap just above `highest_kept`.
INLINE Group step_over(Group numbers, Group highest_kept) {
    return group_subtract(numbers, group_greater(numbers, highest_kept));
}

// The holes leave the deck a card at a time, and the numbers above each close up. Undoing that,
// last card first, turns a number among the free cards into one among all.
INLINE void finish_boards(Lanes *lanes, int seats, int to_come, Column *board, uint64_t *counter) {
    // A lane's boards go through the deck before any number comes again, so that luck cancels.
    const int drawn = lanes->drawn + to_come <= lanes->deck_size ? lanes->drawn : 0;
    lanes->drawn = drawn + to_come;
    for (int first = 0; first < CHAINS; first += GROUP) {
        uint64_t fraction = as_fraction(random_bits(counter));
        Group numbers[BOARD_SIZE];
        UNROLLED for (int i = 0; i < BOARD_SIZE; i++) numbers[i] =
            i < to_come ? draw_number(lanes, first / GROUP, drawn + i, &fraction) : group_splat(0);
        for (int seat = seats - 1; seat >= 0; seat--) {
            const Group high = group_load(lanes->holes[2 * seat] + first);
            const Group low = group_load(lanes->holes[2 * seat + 1] + first);
            Group below_high = group_add(high, group_splat(-1));
            Group below_low = group_add(low, group_splat(-1));
            for (int earlier = 0; earlier < 2 * seat; earlier++) {
                const Group held = group_load(lanes->holes[earlier] + first);
                below_high = group_add(below_high, group_greater(high, held));
                below_low = group_add(below_low, group_greater(low, held));
            }
            UNROLLED for (int i = 0; i < BOARD_SIZE; i++) numbers[i] =
                step_over(step_over(numbers[i], below_low), below_high);
        }
        UNROLLED for (int i = 0; i < BOARD_SIZE; i++) if (i < to_come)
            group_store(board[i] + first, numbers[i]);
    }
}

INLINE void put_back_gone(uint64_t gone, const Column numbers, Column cards) {
    Group groups[CHAINS / GROUP];
    UNROLLED for (int i = 0; i < CHAINS / GROUP; i++) groups[i] = group_load(numbers + i * GROUP);
    for (; gone; gone &= gone - 1)
        UNROLLED for (int i = 0; i < CHAINS / GROUP; i++) groups[i] =
            step_over(groups[i], group_splat(lowest_bit(gone) - 1));
    UNROLLED for (int i = 0; i < CHAINS / GROUP; i++) group_store(cards + i * GROUP, groups[i]);
}

INLINE void start_lanes(const Chains *chains, const size_t *slots, Lanes *lanes,
                        uint64_t *counter) {
    for (int i = 0; i < 2 * chains->seats; i++)
        memset(lanes->holes[i], chains->proposals[i / 2].cards[i % 2][slots[i / 2]], CHAINS);
    const Ranking *ranking = chains->rules.ranking;
    const int size = ranking->deck_size - count_bits(chains->gone) - 2 * chains->seats;
    shuffle(lanes->deck, ((1ull << size) - 1) << (CARDS - ranking->deck_size), counter);
    for (int i = 0; i < GROUP; i++) lanes->deck[size + i] = lanes->deck[i];
    for (int group = 0; group < CHAINS / GROUP; group++)
        for (int i = 0; i < size; i++) lanes->starts[group][i] = (uint8_t)i;
    lanes->deck_size = size, lanes->drawn = 0;
}

INLINE void award_lanes(Credit *credit, int16_t (*scores)[CHAINS], int seats, int count) {
    for (int first = 0; first < count; first += ROW) {
        Row rows[MAX_SEATS];
        for (int seat = 0; seat < seats; seat++) rows[seat] = row_load(scores[seat] + first);
        award(credit, 0, rows, seats, best_of(rows, seats), first_lanes(count - first), 1);
    }
}

INLINE void play_table(const Backend *backend, const Chains *chains, int seats, const size_t *slots,
                       uint64_t counter, int trials, Tally *tally) {
    const int to_come = BOARD_SIZE - chains->board_size;
    ALIGNED Lanes lanes;
    ALIGNED Column cards[BOARD_SIZE], holes[2 * MAX_SEATS];  // the cards to come are first
    ALIGNED int16_t scores[MAX_SEATS][CHAINS];
    Credit credit;
    clear_credit(&credit, &chains->rules, 1, seats);
    start_lanes(chains, slots, &lanes, &counter);
    for (int i = 0; i < chains->board_size; i++)
        memset(cards[to_come + i], chains->board[i], CHAINS);

    for (double due = chains->first_offers; trials > 0; trials -= CHAINS, due += chains->offers) {
        for (; due >= 1; due--) change_holes(chains, seats, &lanes, &counter);
        if (to_come) finish_boards(&lanes, seats, to_come, cards, &counter);
        if (chains->gone) {
            for (int i = 0; i < to_come; i++) put_back_gone(chains->gone, cards[i], cards[i]);
            for (int i = 0; i < 2 * seats; i++)
                put_back_gone(chains->gone, lanes.holes[i], holes[i]);
        }
        backend->rank_seats(chains->rules.ranking, cards, chains->gone ? holes : lanes.holes, seats,
                            scores);
        award_lanes(&credit, scores, seats, trials < CHAINS ? trials : CHAINS);
    }
    total_credit(&credit, &chains->rules, 1, (const int[]){seats}, tally);
}

// `slots` are a fair deal's places in the proposals. The usual table gets unrolled code of its own.
static void play_chains(const Backend *backend, const Chains *chains, const size_t *slots,
                        uint64_t counter, int trials, Tally *tally) {
    if (chains->seats == 6) play_table(backend, chains, 6, slots, counter, trials, tally);
    else play_table(backend, chains, chains->seats, slots, counter, trials, tally);
}
