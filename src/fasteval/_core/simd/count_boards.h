// Exact equity of known hands, by counting run-outs instead of dealing them.
//
// Suits matter only where someone has a flush. So run-outs are grouped by their ranks, and each
// group is scored once and weighted by its size. A Row holds 13 groups: all cards but the last
// are fixed (the "stem"), and each lane is one rank of the last card.
//
// Run-outs that give someone a flush are counted first, suit by suit, and noted as taken from
// their groups. What is left of each group is then counted with no regard to suits.

enum { MAX_STEMS = 1820 };  // choices of four ranks
static const int16_t BIT_OF_LANE[ROW] = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096};

// Some of the run-out's cards.
typedef struct {
    int state;             // their ranks, as a state of RANK_STEP
    int hands[MAX_SEATS];  // the same, with each seat's hole and the board
    unsigned suited;       // the ranks drawn in the flush suit
    int ways;              // how many sets of cards this stands for
    int top, copies;       // the last rank drawn, and how often it has been
} Stem;

typedef struct {
    const Spot *spot;
    int first_stem;
    unsigned held[MAX_SEATS];  // each seat's ranks in the flush suit, the board's included
    Credit credit;
    int16_t taken[MAX_STEMS][ROW];
} Counter;

// What the last card of a row is.
typedef enum { ANY_SUIT, OFF_SUIT, FLUSH_SUIT } LastCard;

// Counts the row whose stem is `stem` and one more card of `rank`, or `stem` itself if rank < 0.
INLINE void count_row(Counter *counter, int seats, const Stem *stem, int rank, unsigned suited,
                      Row ways, LastCard last) {
    int16_t *taken =
        counter->taken[(rank < 0 ? 0 : RANK_STEP[stem->state][rank]) - counter->first_stem];
    if (last == ANY_SUIT) ways = row_subtract(ways, row_load(taken));
    else row_store(taken, row_add(row_load(taken), ways));

    const Spot *spot = counter->spot;
    Row scores[MAX_SEATS], bests[MAX_SEATS], best = row_splat(0);
    const int has_side_pots = seats > 2 && spot->pots > 1;
    for (int seat = 0; seat < seats; seat++) {
        Row score =
            row_load(RANK_STEP[rank < 0 ? stem->hands[seat] : RANK_STEP[stem->hands[seat]][rank]]);
        if (last == OFF_SUIT)
            score = row_max(score, row_splat(FLUSH_SCORE[counter->held[seat] | suited]));
        if (last == FLUSH_SUIT)
            score = row_max(score, row_load(FLUSH_STEP[counter->held[seat] | suited]));
        best = row_max(best, scores[seat] = score);
        bests[seat] = best;
    }
    if (!has_side_pots) {
        award(&counter->credit, 0, scores, seats, best, ways, 1);
        return;
    }
    for (int contenders = 2, pot = 0; contenders <= seats; contenders++)
        if (spot->contenders[pot] == contenders)
            award(&counter->credit, pot++, scores, contenders, bests[contenders - 1], ways, 0);
}

// The cards that can still come, by rank.
typedef struct {
    int16_t count[ROW];
    unsigned ranks;  // those with a count
} Supply;

// One pass over run-outs: so many cards from the flush suit, then so many from the others.
typedef struct {
    const Supply *suited, *others;
    int suited_cards, cards;
} Pass;

// For a multiple, below 2^14, of a divisor from 1 to 5. Division proper is too slow for every row.
INLINE int divide_exactly(int multiple, int divisor) {
    static const int RECIPROCAL[6] = {0, 65536, 32768, 21846, 16384, 13108};
    return multiple * RECIPROCAL[divisor] >> 16;
}

// Ways to add one more card of a rank: C(n, k + 1) is C(n, k) (n - k) / (k + 1).
INLINE int ways_with(const Stem *stem, const Supply *supply, int rank) {
    int copies = rank == stem->top ? stem->copies : 0;
    return divide_exactly(stem->ways * (supply->count[rank] - copies), copies + 1);
}

// Ways for each rank of the last card. Ranks are drawn upwards, so each group is met once.
INLINE Row last_card_ways(const Supply *supply, int ways, int top, int copies) {
    Row counts = row_load(supply->count), lanes = row_load(LANE_NUMBER);
    Row above = row_and(row_greater(lanes, row_splat(top)), row_multiply(counts, row_splat(ways)));
    if (top < 0) return above;
    int again = divide_exactly(ways * (supply->count[top] - copies), copies + 1);
    return row_add(above, row_and(row_equal(lanes, row_splat(top)), row_splat(again)));
}

// The ranks that may follow a stem.
INLINE unsigned next_ranks(const Stem *stem, const Supply *supply) {
    if (stem->top < 0) return supply->ranks;
    return supply->ranks & ~0u << (stem->top + (stem->copies == supply->count[stem->top]));
}

// Draws the last card but one, in every way, and counts those rows.
INLINE void count_rows(Counter *counter, int seats, const Pass *pass, const Stem *stem,
                       LastCard last) {
    int is_suited = pass->suited_cards >= pass->cards - 1;
    const Supply *supply = is_suited ? pass->suited : pass->others;
    const Supply *last_supply = last == FLUSH_SUIT ? pass->suited : pass->others;
    if (pass->cards == 1) {
        count_row(counter, seats, stem, -1, 0, row_load(last_supply->count), last);
        return;
    }
    for (unsigned ranks = next_ranks(stem, supply); ranks; ranks &= ranks - 1) {
        int rank = lowest_bit(ranks), ways = ways_with(stem, supply, rank);
        int copies = rank == stem->top ? stem->copies + 1 : 1;
        if (last == FLUSH_SUIT && !(ranks & (ranks - 1))) break;  // no suited card is left above
        Row row = last_card_ways(last_supply, ways, supply == last_supply ? rank : -1, copies);
        count_row(counter, seats, stem, rank, stem->suited | is_suited << rank, row, last);
    }
}

// Compiles the row loop once for each kind of last card.
INLINE void count_rows_of(Counter *counter, int seats, const Pass *pass, const Stem *stem) {
    if (!pass->suited) count_rows(counter, seats, pass, stem, ANY_SUIT);
    else if (pass->suited_cards < pass->cards) count_rows(counter, seats, pass, stem, OFF_SUIT);
    else count_rows(counter, seats, pass, stem, FLUSH_SUIT);
}

static void count_pass(Counter *counter, const Pass *pass, const Stem *stem, int drawn) {
    int seats = counter->spot->seats;
    if (drawn >= pass->cards - 2) {
        if (seats == 2) count_rows_of(counter, 2, pass, stem);
        else if (seats == 3) count_rows_of(counter, 3, pass, stem);
        else if (seats == 6) count_rows_of(counter, 6, pass, stem);
        else count_rows_of(counter, seats, pass, stem);
        return;
    }
    int is_suited = drawn < pass->suited_cards;
    const Supply *supply = is_suited ? pass->suited : pass->others;
    for (unsigned ranks = next_ranks(stem, supply); ranks; ranks &= ranks - 1) {
        int rank = lowest_bit(ranks);
        Stem longer;
        longer.state = RANK_STEP[stem->state][rank];
        for (int seat = 0; seat < seats; seat++)
            longer.hands[seat] = RANK_STEP[stem->hands[seat]][rank];
        longer.suited = stem->suited | is_suited << rank;
        longer.ways = ways_with(stem, supply, rank);
        longer.top = drawn + 1 == pass->suited_cards ? -1 : rank;  // the other suits start afresh
        longer.copies = rank == stem->top ? stem->copies + 1 : 1;
        count_pass(counter, pass, &longer, drawn + 1);
    }
}

// The cards of one suit, or of all but one, or of all, as `suits` has their bits.
INLINE void fill_supply(Supply *supply, uint64_t deck, unsigned suits) {
    Row count = row_splat(0), bits = row_load(BIT_OF_LANE);
    supply->ranks = 0;
    UNROLLED for (int suit = 0; suit < SUITS; suit++) {
        unsigned ranks = suits >> suit & 1 ? suit_ranks(deck, suit) : 0;
        count = row_subtract(count, row_greater(row_and(row_splat(ranks), bits), row_splat(0)));
        supply->ranks |= ranks;
    }
    row_store(supply->count, count);
}

static void count_flushes(Counter *counter, const Stem *root, uint64_t board, int cards) {
    const Spot *spot = counter->spot;
    for (int suit = 0; suit < SUITS; suit++) {
        int longest = 0;
        for (int seat = 0; seat < spot->seats; seat++) {
            uint64_t hand = board | card_bit(spot->holes[seat][0]) | card_bit(spot->holes[seat][1]);
            int length = count_bits(counter->held[seat] = suit_ranks(hand, suit));
            if (length > longest) longest = length;
        }
        if (longest + cards < 5) continue;
        Supply suited, others;
        fill_supply(&suited, ~spot->gone, 1u << suit);
        fill_supply(&others, ~spot->gone, ~(1u << suit));
        // A flush needs three of its suit on the board, so no board has flushes in two suits.
        for (int drawn = longest < 5 ? 5 - longest : 0; drawn <= cards; drawn++) {
            Pass pass = {&suited, &others, drawn, cards};
            count_pass(counter, &pass, root, 0);
        }
    }
}

// A full board has one run-out: the last card is put back, as the only one that can come.
static void count_boards(const Spot *whole, Tally *tally) {
    Spot spot = *whole;
    if (spot.board_size == 5) spot.gone = ~card_bit(spot.board[--spot.board_size]);
    int cards = 5 - spot.board_size, board_state = 0;
    uint64_t board = 0;
    for (int i = 0; i < spot.board_size; i++) {
        board_state = RANK_STEP[board_state][spot.board[i] / 4];
        board |= card_bit(spot.board[i]);
    }
    Stem root = {0, {0}, 0, 1, -1, 0};
    for (int seat = 0; seat < spot.seats; seat++)
        root.hands[seat] =
            RANK_STEP[RANK_STEP[board_state][spot.holes[seat][0] / 4]][spot.holes[seat][1] / 4];

    Counter counter;
    counter.spot = &spot;
    counter.first_stem = FIRST_STATE[cards - 1];
    memset(counter.taken, 0, (FIRST_STATE[cards] - counter.first_stem) * sizeof counter.taken[0]);
    clear_credit(&counter.credit, spot.pots, spot.seats);

    count_flushes(&counter, &root, board, cards);
    Supply deck;
    fill_supply(&deck, ~spot.gone, ~0u);
    Pass pass = {NULL, &deck, 0, cards};
    count_pass(&counter, &pass, &root, 0);

    total_credit(&counter.credit, spot.pots, spot.contenders, tally);
}
