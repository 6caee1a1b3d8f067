// Exact equity of known hands with one or two cards to come, by counting run-outs.
//
// Suits matter only where someone has a flush. So run-outs are grouped by their ranks, and each
// group is scored once and weighted by its size. A Row holds 13 groups, one for each rank of the
// last card. Run-outs that give someone a flush are counted first, suit by suit, and noted as
// taken from their groups. What is left is then counted with no regard to suits.

#include "count/seat_rows.h"

// The cards that can still come, by rank.
typedef struct {
    int16_t count[ROW];
    unsigned ranks;  // those with a count
} Supply;

typedef struct {
    const Spot *spot;
    Credit *credit;
    SeatRows rows;
    int16_t taken[RANKS][ROW];  // by the rank of the last card but one
} Counter;

// The cards of one suit, or of all but one, or of all, as `suits` has their bits.
INLINE void fill_supply(Supply *supply, uint64_t deck, unsigned suits) {
    static const int16_t BIT[ROW] = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096};
    Row count = row_splat(0), bits = row_load(BIT);
    supply->ranks = 0;
    UNROLLED for (int suit = 0; suit < SUITS; suit++) {
        unsigned ranks = suits >> suit & 1 ? suit_ranks(deck, suit) : 0;
        count = row_subtract(count, row_greater(row_and(row_splat(ranks), bits), row_splat(0)));
        supply->ranks |= ranks;
    }
    row_store(supply->count, count);
}

INLINE void start_counter(Counter *counter, const Spot *spot, Credit *credit, int seats,
                          int is_omaha, const uint8_t *board, int to_come) {
    counter->spot = spot;
    counter->credit = credit;
    start_seat_rows(&counter->rows, spot, seats, is_omaha, board, to_come);
    for (int rank = 0; rank < RANKS; rank++) row_store(counter->taken[rank], row_splat(0));
}

// For a board so far that has these three or four ranks.
INLINE void start_counter_on(Counter *counter, const Spot *spot, Credit *credit, int is_omaha,
                             unsigned ranks) {
    uint8_t board[BOARD_SIZE] = {0};
    int size = 0;
    for (; ranks; ranks &= ranks - 1) board[size++] = (uint8_t)(4 * lowest_bit(ranks));
    start_counter(counter, spot, credit, spot->seats, is_omaha, board, size == 3 ? 2 : 1);
}

// Ways to draw two cards: one of this rank, and one of each rank from there up.
INLINE Row pair_ways(const Supply *supply, int rank) {
    int count = supply->count[rank];
    Row lanes = row_load(LANE_NUMBER), own = row_splat(rank);
    Row above = row_multiply(row_load(supply->count), row_splat(count));
    return row_add(row_and(above, row_greater(lanes, own)),
                   row_and(row_splat(count * (count - 1) / 2), row_equal(lanes, own)));
}

// Credits run-outs on which each seat has the flush given, or none.
ROW_STEP void award_flushes(Counter *counter, int seats, int is_omaha, int first,
                            const Row *flushes, Row ways) {
    Row scores[MAX_SEATS];
    for (int seat = 0; seat < seats; seat++)
        scores[seat] = row_max(plain_row(&counter->rows, is_omaha, seat, first), flushes[seat]);
    row_store(counter->taken[first], row_add(row_load(counter->taken[first]), ways));
    const Row *lows = low_rows(&counter->rows, is_omaha, first);
    award_pots(counter->credit, counter->spot, scores, lows, seats, ways);
}

// Run-outs with no card of the flush suit. A sign of -1 takes them back.
INLINE void count_off_suit(Counter *counter, int seats, int is_omaha, const Supply *others,
                           const Row *flushes, int sign) {
    const int to_come = counter->rows.to_come;
    for (unsigned ranks = to_come == 2 ? others->ranks : 1; ranks; ranks &= ranks - 1) {
        int first = lowest_bit(ranks);
        Row ways = to_come == 2 ? pair_ways(others, first) : row_load(others->count);
        award_flushes(counter, seats, is_omaha, first, flushes,
                      row_multiply(ways, row_splat(sign)));
    }
}

// `held` and `board` are the ranks in the suit so far, and the seat that is nearest to a flush
// lacks `needed` cards.
INLINE void count_suit(Counter *counter, int seats, int is_omaha, int suit, const unsigned *held,
                       unsigned board, int needed) {
    const SeatRows *rows = &counter->rows;
    Supply suited, others;
    Row flushes[MAX_SEATS];
    fill_supply(&suited, ~counter->spot->gone, 1u << suit);
    fill_supply(&others, ~counter->spot->gone, ~(1u << suit));
    if (needed <= 0) {
        for (int seat = 0; seat < seats; seat++)
            flushes[seat] = row_splat(flush_of(rows, is_omaha, held[seat], board));
        count_off_suit(counter, seats, is_omaha, &others, flushes, 1);
    }
    if (rows->to_come == 1) {
        for (int seat = 0; seat < seats; seat++)
            flushes[seat] = flush_row(rows, is_omaha, held[seat], board);
        award_flushes(counter, seats, is_omaha, 0, flushes, row_load(suited.count));
        return;
    }
    for (unsigned ranks = suited.ranks; ranks; ranks &= ranks - 1) {
        const int first = lowest_bit(ranks);
        const unsigned turn = board | 1u << first;
        for (int seat = 0; seat < seats; seat++)
            flushes[seat] = flush_row(rows, is_omaha, held[seat], turn);
        Row is_above = row_greater(row_load(LANE_NUMBER), row_splat(first));
        award_flushes(counter, seats, is_omaha, first, flushes,
                      row_and(row_load(suited.count), is_above));
        if (needed == 2) continue;
        for (int seat = 0; seat < seats; seat++)
            flushes[seat] = row_splat(flush_of(rows, is_omaha, held[seat], turn));
        award_flushes(counter, seats, is_omaha, first, flushes, row_load(others.count));
    }
}

INLINE void count_flop(const Spot *spot, int seats, int is_omaha, int to_come, Credit *credit) {
    Counter counter;
    const int hole_size = is_omaha ? spot->rules.hole_size : 2;
    const Hand board = hand_of(spot->board, BOARD_SIZE - to_come);
    uint64_t holes[MAX_SEATS], suits = 0;
    for (int seat = 0; seat < seats; seat++) {
        const Hand hole = hand_of(spot->holes[seat], hole_size);
        holes[seat] = hole.cards_;
        suits |= flush_suits(is_omaha, hole, board, to_come);
    }
    start_counter(&counter, spot, credit, seats, is_omaha, spot->board, to_come);

    // A flush needs three of its suit on the board, so no board has flushes in two suits.
    for (; suits; suits &= suits - 1) {
        const int suit = lowest_bit(suits) / 4;
        const unsigned shown = suit_ranks(board.cards_, suit);
        unsigned held[MAX_SEATS];
        int longest = 0;
        for (int seat = 0; seat < seats; seat++) {
            held[seat] = suit_ranks(holes[seat], suit);
            if (count_bits(held[seat]) > longest) longest = count_bits(held[seat]);
        }
        const int needed = 5 - (longest < 2 ? longest : 2) - count_bits(shown);
        count_suit(&counter, seats, is_omaha, suit, held, shown, needed);
    }

    Supply deck;
    fill_supply(&deck, ~spot->gone, ~0u);
    for (int first = 0; first < (to_come == 2 ? RANKS : 1); first++) {
        Row scores[MAX_SEATS];
        for (int seat = 0; seat < seats; seat++)
            scores[seat] = plain_row(&counter.rows, is_omaha, seat, first);
        Row ways = to_come == 2 ? pair_ways(&deck, first) : row_load(deck.count);
        award_pots(credit, spot, scores, low_rows(&counter.rows, is_omaha, first), seats,
                   row_subtract(ways, row_load(counter.taken[first])));
    }
}
