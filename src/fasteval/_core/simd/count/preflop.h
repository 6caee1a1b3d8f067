// Exact equity of known hands preflop. Each lane is one of the 6,188 choices of five ranks.
//
// With three or four cards of a suit on the board, the flush with the highest hole card beats the
// others, whatever those board cards are. So a lane needs only the number of such boards: they go
// to that seat, the suit's "leader", unless someone has a hand that beats a flush. The few straight
// flushes are recounted afterwards. Five cards of a suit are scored from a table of their own.

enum { BLOCK = 32 };

// At most a BLOCK of rows, so that their ways stay in the nearest cache.
typedef struct {
    const Shape *shape;
    int first, count;
} RowBlock;

// Boards with exactly three, or exactly four, cards of one suit.
typedef struct {
    int scores[MAX_SEATS];   // 0, or a stand-in for the seat's flush that orders them rightly
    int leaders[MAX_SEATS];  // by pot; -1 where no contender has the flush
    Sums won[MAX_SEATS];     // by pot: how many boards the leader has won, negated
    Row ways[BLOCK];
} Flush;

typedef struct {
    SuitDraws draws;
    unsigned held[MAX_SEATS];
    const int16_t *five_scores[MAX_SEATS];  // each seat's row of suited_score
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

static Flush *add_flush(Preflop *preflop, const unsigned *held, int needed) {
    const Spot *spot = preflop->spot;
    Flush *flush = &preflop->flushes[preflop->flush_count];
    int leader = -1;
    for (int seat = 0, pot = 0; seat < spot->seats; seat++) {
        const int has_flush = count_bits(held[seat]) >= needed;
        flush->scores[seat] =
            has_flush ? spot->rules.ranking->lowest_flush + highest_bit(held[seat]) : 0;
        if (has_flush && (leader < 0 || held[seat] > held[leader])) leader = seat;
        flush->won[seat] = sums_zero();
        if (spot->contenders[pot] == seat + 1) flush->leaders[pot++] = leader;
    }
    preflop->flush_count += leader >= 0;
    return leader >= 0 ? flush : NULL;
}

// The row of suited_score for a hole's ranks in the suit. A single rank is listed as a pair.
INLINE int suited_row(unsigned held) {
    if (!held) return RANK_PAIRS;
    unsigned without_lowest = held & (held - 1);
    return rank_pair(lowest_bit(held), lowest_bit(without_lowest ? without_lowest : held));
}

static void start_suit(Preflop *preflop, int number) {
    const Spot *spot = preflop->spot;
    Suit *suit = &preflop->suits[number];
    fill_suit_draws(&suit->draws, ~spot->gone, number);
    for (int seat = 0; seat < spot->seats; seat++) {
        suit->held[seat] = suit_ranks(bits_of_cards(spot->holes[seat], 2), number);
        suit->five_scores[seat] = spot->rules.ranking->suited_score[suited_row(suit->held[seat])];
    }
}

static void start_preflop(Preflop *preflop, const Spot *spot, Credit *credit) {
    Suit *const suits = preflop->suits;
    preflop->spot = spot;
    preflop->credit = credit;
    preflop->flush_count = 0;
    fill_any_draws(preflop->any, ~spot->gone);
    for (int suit = 0; suit < SUITS; suit++) start_suit(preflop, suit);
    for (int i = 0; i < SUITS; i++) suits[i].three = add_flush(preflop, suits[i].held, 2);
    preflop->three_count = preflop->flush_count;
    for (int i = 0; i < SUITS; i++) suits[i].four = add_flush(preflop, suits[i].held, 1);
}

INLINE void weigh_rows(Preflop *preflop, RowBlock block, int groups) {
    for (int row = 0; row < block.count; row++) {
        Row ranks[5], lacking[3];
        Row ways = all_ways(preflop->any, block.first + row, block.shape->copies, groups, ranks);
        for (Suit *suit = preflop->suits; suit < preflop->suits + SUITS; suit++) {
            suited_ways(&suit->draws, ranks, block.shape->copies, groups, lacking);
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
            award_pots(preflop->credit, preflop->spot, scores, NULL, seats, suit->five_ways[row]);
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
        levels[seat] = spot->rules.ranking->board_level[rank_pair(hole[0] / 4, hole[1] / 4)] +
                       block.first * ROW;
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
    const int16_t *flush_scores = spot->rules.ranking->flush_score;
    int best = 0;
    for (int seat = 0; flush && seat < spot->seats; seat++) {
        int score = flush_scores[suit->held[seat] | suited];
        true_scores[seat] = row_splat(score);
        stand_ins[seat] = row_splat(flush->scores[seat]);
        if (score > best) best = score;
    }
    if (best != flush_scores[straight]) return;

    Counter counter;
    Supply others;
    start_counter_on(&counter, spot, preflop->credit, 0, suited);
    fill_supply(&others, ~spot->gone, ~(1u << number));
    count_off_suit(&counter, spot->seats, 0, &others, true_scores, 1);
    count_off_suit(&counter, spot->seats, 0, &others, stand_ins, -1);
}

static void count_straight_flushes(Preflop *preflop, int suit) {
    const unsigned supply = suit_ranks(~preflop->spot->gone, suit);
    const int lowest = preflop->spot->rules.ranking->lowest_rank;
    for (int low = lowest - 1; low + 5 <= RANKS; low++) {
        unsigned straight = low < lowest ? 1u << (RANKS - 1) | 0xfu << lowest : 0x1fu << low;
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
