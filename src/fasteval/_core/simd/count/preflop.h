// Exact equity of known hands preflop. Each lane is one of the 6,188 choices of five ranks.
//
// With three or four cards of a suit on the board, the flush with the highest hole card beats the
// others, whatever those board cards are. So a lane needs only the number of such boards: they go
// to that seat, the suit's "leader", unless someone has a full house or better. The few straight
// flushes are recounted afterwards. Five cards of a suit are scored from a table of their own.

enum { BLOCK = 32, LOWEST_FLUSH = 5864, ACE_TO_FIVE = 0x100f };

// BOARD_RANKS has a run of rows for each way to spread five cards over groups of equal rank.
typedef struct {
    int rows, groups, copies[5];
} Shape;
static const Shape SHAPES[] = {{81, 5, {1, 1, 1, 1, 1}}, {179, 4, {2, 1, 1, 1}}, {54, 3, {2, 2, 1}},
                               {54, 3, {3, 1, 1}},       {10, 2, {3, 2}},        {10, 2, {4, 1}}};

// At most a BLOCK of rows, so that their ways stay in the nearest cache.
typedef struct {
    const Shape *shape;
    int first, count;
} RowBlock;

// Ways to draw 1 to 4 cards of one rank, as tables for row_lookup: by copies, then by rank + 1.
typedef uint8_t Draws[5][ROW];

// Boards with exactly three, or exactly four, cards of one suit.
typedef struct {
    int scores[MAX_SEATS];   // 0, or a stand-in for the seat's flush that orders them rightly
    int leaders[MAX_SEATS];  // by pot; -1 where no contender has the flush
    Sums won[MAX_SEATS];     // by pot: how many boards the leader has won, negated
    Row ways[BLOCK];
} Flush;

typedef struct {
    Draws without, with;  // the card of this suit
    unsigned held[MAX_SEATS];
    const int16_t *five_scores[MAX_SEATS];  // each seat's row of SUITED_SCORE
    Flush *three, *four;                    // NULL where they make nobody's flush
    Row five_ways[BLOCK];
} Suit;

typedef struct {
    const Spot *spot;
    Credit *credit;
    Draws any;
    Suit suits[SUITS];
    Flush flushes[2 * SUITS];
    int flush_count, three_count;  // those of three cards come first
    Row ways[BLOCK];
} Preflop;

// `fixed` of the copies are settled, and the rest come from the supply.
static void fill_draws(Draws draws, const Supply *supply, int fixed, unsigned ranks) {
    static const uint8_t CHOOSE[5][5] = {{1}, {1, 1}, {1, 2, 1}, {1, 3, 3, 1}, {1, 4, 6, 4, 1}};
    memset(draws, 0, sizeof(Draws));
    for (; ranks; ranks &= ranks - 1) {
        int rank = lowest_bit(ranks);
        for (int copies = 1; copies <= 4; copies++)
            draws[copies][rank + 1] = CHOOSE[supply->count[rank]][copies - fixed];
    }
}

static Flush *add_flush(Preflop *preflop, const unsigned *held, int needed) {
    const Spot *spot = preflop->spot;
    Flush *flush = &preflop->flushes[preflop->flush_count];
    int leader = -1;
    for (int seat = 0, pot = 0; seat < spot->seats; seat++) {
        int top = 0, has_flush = count_bits(held[seat]) >= needed;
        while (held[seat] >> top) top++;
        flush->scores[seat] = has_flush ? LOWEST_FLUSH + top : 0;
        if (has_flush && (leader < 0 || held[seat] > held[leader])) leader = seat;
        flush->won[seat] = sums_zero();
        if (spot->contenders[pot] == seat + 1) flush->leaders[pot++] = leader;
    }
    preflop->flush_count += leader >= 0;
    return leader >= 0 ? flush : NULL;
}

// The row of SUITED_SCORE for a hole's ranks in the suit. A single rank is listed as a pair.
INLINE int suited_row(unsigned held) {
    if (!held) return RANK_PAIRS;
    unsigned without_lowest = held & (held - 1);
    return rank_pair(lowest_bit(held), lowest_bit(without_lowest ? without_lowest : held));
}

static void start_suit(Preflop *preflop, int number) {
    const Spot *spot = preflop->spot;
    Suit *suit = &preflop->suits[number];
    Supply others;
    fill_supply(&others, ~spot->gone, ~(1u << number));
    fill_draws(suit->without, &others, 0, ALL_RANKS);
    fill_draws(suit->with, &others, 1, suit_ranks(~spot->gone, number));
    for (int seat = 0; seat < spot->seats; seat++) {
        const uint8_t *hole = spot->holes[seat];
        suit->held[seat] = suit_ranks(card_bit(hole[0]) | card_bit(hole[1]), number);
        suit->five_scores[seat] = SUITED_SCORE[suited_row(suit->held[seat])];
    }
}

static void start_preflop(Preflop *preflop, const Spot *spot, Credit *credit) {
    Supply deck;
    Suit *const suits = preflop->suits;
    preflop->spot = spot;
    preflop->credit = credit;
    preflop->flush_count = 0;
    fill_supply(&deck, ~spot->gone, ~0u);
    fill_draws(preflop->any, &deck, 0, ALL_RANKS);
    for (int suit = 0; suit < SUITS; suit++) start_suit(preflop, suit);
    for (int i = 0; i < SUITS; i++) suits[i].three = add_flush(preflop, suits[i].held, 2);
    preflop->three_count = preflop->flush_count;
    for (int i = 0; i < SUITS; i++) suits[i].four = add_flush(preflop, suits[i].held, 1);
}

// Boards by how many of their `groups` different ranks lack the suit's card: none, one or two.
INLINE void suited_ways(const Suit *suit, const Row *ranks, const int *copies, int groups,
                        Row lacking[3]) {
    lacking[0] = row_lookup(suit->with[copies[0]], ranks[0]);
    lacking[1] = row_lookup(suit->without[copies[0]], ranks[0]);
    lacking[2] = row_splat(0);
    UNROLLED for (int j = 1; j < groups; j++) {
        Row with = row_lookup(suit->with[copies[j]], ranks[j]);
        Row without = row_lookup(suit->without[copies[j]], ranks[j]);
        lacking[2] = row_add(row_multiply(lacking[2], with), row_multiply(lacking[1], without));
        lacking[1] = row_add(row_multiply(lacking[1], with), row_multiply(lacking[0], without));
        lacking[0] = row_multiply(lacking[0], with);
    }
}

INLINE void weigh_rows(Preflop *preflop, RowBlock block, int groups) {
    for (int row = 0; row < block.count; row++) {
        Row ranks[5], ways = row_splat(1), lacking[3];
        UNROLLED for (int j = 0; j < groups; j++) {
            ranks[j] = row_load_bytes(BOARD_RANKS[block.first + row][j]);
            ways = row_multiply(ways, row_lookup(preflop->any[block.shape->copies[j]], ranks[j]));
        }
        for (Suit *suit = preflop->suits; suit < preflop->suits + SUITS; suit++) {
            suited_ways(suit, ranks, block.shape->copies, groups, lacking);
            if (groups >= 3 && suit->three) suit->three->ways[row] = lacking[groups - 3];
            if (groups >= 4 && suit->four) suit->four->ways[row] = lacking[groups - 4];
            if (groups == 5) {
                suit->five_ways[row] = lacking[0];
                ways = row_subtract(ways, lacking[0]);
            }
        }
        preflop->ways[row] = ways;
    }
}

static void weigh_block(Preflop *preflop, RowBlock block) {
    if (block.shape->groups == 5) weigh_rows(preflop, block, 5);
    else if (block.shape->groups == 4) weigh_rows(preflop, block, 4);
    else if (block.shape->groups == 3) weigh_rows(preflop, block, 3);
    else weigh_rows(preflop, block, 2);
}

INLINE void award_five_suited(Preflop *preflop, int seats, RowBlock block) {
    for (const Suit *suit = preflop->suits; suit < preflop->suits + SUITS; suit++)
        for (int row = 0; row < block.count; row++) {
            if (row_is_zero(suit->five_ways[row])) continue;
            Row scores[MAX_SEATS];
            for (int seat = 0; seat < seats; seat++)
                scores[seat] = row_load(suit->five_scores[seat] + (block.first + row) * ROW);
            award_pots(preflop->credit, preflop->spot, scores, seats, suit->five_ways[row]);
        }
}

// Gives the leaders their boards, and returns the ways that are left.
INLINE Row pay_leaders(Preflop *preflop, int flushes, int pot, int row, Row best) {
    Row is_weak = row_greater(row_splat(STRONG), best), flushed = row_splat(0);
    for (Flush *flush = preflop->flushes; flush < preflop->flushes + flushes; flush++) {
        if (flush->leaders[pot] < 0) continue;
        add_products(&flush->won[pot], flush->ways[row], is_weak);
        flushed = row_add(flushed, flush->ways[row]);
    }
    return row_subtract(preflop->ways[row], row_and(flushed, is_weak));
}

INLINE void award_block(Preflop *preflop, int seats, RowBlock block) {
    const Spot *spot = preflop->spot;
    const int groups = block.shape->groups;
    const int flushes = groups >= 4 ? preflop->flush_count : groups == 3 ? preflop->three_count : 0;
    const uint8_t *levels[MAX_SEATS];
    for (int seat = 0; seat < seats; seat++) {
        const uint8_t *hole = spot->holes[seat];
        levels[seat] = BOARD_LEVEL[rank_pair(hole[0] / 4, hole[1] / 4)] + block.first * ROW;
    }
    for (int row = 0; row < block.count; row++) {
        Row scores[MAX_SEATS], bests[MAX_SEATS], best = row_splat(0);
        for (int seat = 0; seat < seats; seat++) {
            scores[seat] = row_load_bytes(levels[seat] + row * ROW);
            best = row_max(best, scores[seat]);
            bests[seat] = best;
        }
        if (seats == 2 || spot->pots == 1) {
            Row ways = pay_leaders(preflop, flushes, 0, row, best);
            award(preflop->credit, 0, scores, seats, best, ways, 1);
            continue;
        }
        for (int contenders = 2, pot = 0; contenders <= seats; contenders++) {
            if (spot->contenders[pot] != contenders) continue;
            Row ways = pay_leaders(preflop, flushes, pot, row, bests[contenders - 1]);
            award(preflop->credit, pot++, scores, contenders, bests[contenders - 1], ways, 0);
        }
    }
}

// If the best flush with these suited ranks is that straight, takes their boards back from the
// leader and counts them properly.
static void recount_straight_flush(Preflop *preflop, int number, unsigned suited,
                                   unsigned straight) {
    const Spot *spot = preflop->spot;
    const Suit *suit = &preflop->suits[number];
    const Flush *flush = count_bits(suited) == 3 ? suit->three : suit->four;
    Row true_scores[MAX_SEATS], stand_ins[MAX_SEATS];
    int best = 0, board_state = 0;
    for (int seat = 0; flush && seat < spot->seats; seat++) {
        int score = FLUSH_SCORE[suit->held[seat] | suited];
        true_scores[seat] = row_splat(score);
        stand_ins[seat] = row_splat(flush->scores[seat]);
        if (score > best) best = score;
    }
    if (best != FLUSH_SCORE[straight]) return;

    for (unsigned ranks = suited; ranks; ranks &= ranks - 1)
        board_state = RANK_STEP[board_state][lowest_bit(ranks)];
    Counter counter;
    Supply others;
    start_counter(&counter, spot, preflop->credit, spot->seats, board_state,
                  5 - count_bits(suited));
    fill_supply(&others, ~spot->gone, ~(1u << number));
    count_off_suit(&counter, spot->seats, &others, true_scores, 1);
    count_off_suit(&counter, spot->seats, &others, stand_ins, -1);
}

static void count_straight_flushes(Preflop *preflop, int suit) {
    const unsigned supply = suit_ranks(~preflop->spot->gone, suit);
    for (int low = -1; low + 5 <= RANKS; low++) {
        unsigned straight = low < 0 ? ACE_TO_FIVE : 0x1fu << low;
        unsigned suited = straight & supply;
        int size = count_bits(suited);
        if (size == 3 || size == 4) recount_straight_flush(preflop, suit, suited, straight);
        if (size != 3) continue;
        for (unsigned more = supply & ~suited; more; more &= more - 1)
            recount_straight_flush(preflop, suit, suited | 1u << lowest_bit(more), straight);
    }
}

static void finish_preflop(Preflop *preflop) {
    for (int i = 0; i < preflop->flush_count; i++) {
        const Flush *flush = &preflop->flushes[i];
        for (int pot = 0; pot < preflop->spot->pots; pot++) {
            uint32_t won = 0 - sums_total(flush->won[pot]);
            if (won) award_outright(preflop->credit, pot, flush->leaders[pot], won);
        }
    }
    for (int suit = 0; suit < SUITS; suit++) count_straight_flushes(preflop, suit);
}

INLINE void count_preflop(const Spot *spot, int seats, Credit *credit) {
    Preflop preflop;
    start_preflop(&preflop, spot, credit);
    for (RowBlock block = {SHAPES, 0, 0}; block.first < BOARD_ROWS; block.shape++) {
        for (int left = block.shape->rows; left; left -= block.count) {
            block.count = left < BLOCK ? left : BLOCK;
            weigh_block(&preflop, block);
            if (block.shape->groups == 5) award_five_suited(&preflop, seats, block);
            award_block(&preflop, seats, block);
            block.first += block.count;
        }
    }
    finish_preflop(&preflop);
}
