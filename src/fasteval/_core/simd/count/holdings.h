// Counts the run-outs that one hole wins and ties, against each of the 91 pairs of ranks at once.
//
// Without flushes, a showdown depends on ranks alone, and so does the number of run-outs with given
// ranks. So each choice of ranks is one comparison of a row of hole_level, a pair in each lane.
// For one suit and one holding in it, the same walk counts what that suit's flushes change.
//
// The loops over lanes are plain enough for compilers to vectorise. A lane whose cards are gone
// counts nonsense, and then gets no weight.

#define EACH_PAIR for (int pair = 0; pair < PAIR_LANES; pair++)

// A draw is the rank of a card of the flush suit, or OFF_SUIT plus the rank of another card.
enum { OFF_SUIT = 16, DRAWS = 32 };

// By the number of cards to come: one, two, and then any as PairCounts.
typedef struct {
    int8_t wins[PAIR_LANES], ties[PAIR_LANES];
} ByteCounts;
typedef struct {
    int16_t wins[PAIR_LANES], ties[PAIR_LANES];
} WordCounts;

typedef struct {
    int8_t left[DRAWS][PAIR_LANES];  // cards of each draw that a pair leaves in the deck
    const Ranking *ranking;
    int hero_pair, hero_holding, holding;
    // The suited board cards that a flush needs: the hero's, the opponent's, and either.
    int hero_flush_at, flush_at, first_flush_at;
} Walk;

// A board on its way to five cards.
typedef struct {
    int state, suited_size;
    unsigned suited;
} PartBoard;

INLINE PartBoard with_draw(PartBoard board, int draw, int is_suited) {
    board.state = RANK_STEP[board.state][draw % OFF_SUIT];
    board.suited |= (unsigned)is_suited << draw % OFF_SUIT;
    board.suited_size += is_suited;
    return board;
}

// Suited cards are drawn first, so no other card comes until there is a flush.
INLINE unsigned allowed_draws(const Walk *walk, PartBoard board, unsigned draws) {
    return board.suited_size < walk->first_flush_at ? draws & ALL_RANKS : draws;
}

// Vectors compare signed bytes in one step.
INLINE int8_t as_signed(int level) { return (int8_t)(level - 128); }
INLINE int8_t where(int condition, int8_t ways) { return (int8_t)(-condition & ways); }

INLINE void add_outcomes(ByteCounts *counts, int hero_level, const uint8_t *levels,
                         const int8_t *ways, int sign) {
    const int8_t mine = as_signed(hero_level);
    EACH_PAIR {
        const int8_t theirs = as_signed(levels[pair]);
        const int8_t wins = where(mine > theirs, ways[pair]),
                     ties = where(mine == theirs, ways[pair]);
        if (sign > 0) counts->wins[pair] += wins, counts->ties[pair] += ties;
        else counts->wins[pair] -= wins, counts->ties[pair] -= ties;
    }
}

// With `flushes`, adds only the difference that they make.
INLINE void add_showdown(ByteCounts *counts, const Walk *walk, PartBoard board, const int8_t *ways,
                         int flushes) {
    const uint8_t *plain = walk->ranking->hole_level[board.state - FIRST_STATE[BOARD_SIZE]];
    const int hero_plain = plain[walk->hero_pair];
    add_outcomes(counts, hero_plain, plain, ways, flushes ? -1 : 1);
    const int hero_has_flush = board.suited_size >= walk->hero_flush_at;
    if (!flushes || (!hero_has_flush && hero_plain < STRONG)) return;

    const uint8_t (*by_holding)[PAIR_LANES] = walk->ranking->flush_level[FLUSH_ROW[board.suited]];
    const int hero_flush = by_holding[walk->hero_holding][walk->hero_pair];
    // A flush lies just under STRONG among plain hands, and so does a STRONG hand among flushes.
    if (board.suited_size < walk->flush_at)
        add_outcomes(counts, hero_flush >= STRONG ? UINT8_MAX : STRONG - 1, plain, ways, 1);
    else
        add_outcomes(counts, hero_has_flush ? hero_flush : STRONG - 1, by_holding[walk->holding],
                     ways, 1);
}

INLINE void add_last_card(ByteCounts *counts, const Walk *walk, PartBoard board, unsigned draws,
                          int flushes) {
    draws = allowed_draws(walk, board, draws);
    for (unsigned suited = flushes ? draws & ALL_RANKS : 0; suited; suited &= suited - 1) {
        int draw = lowest_bit(suited);
        add_showdown(counts, walk, with_draw(board, draw, 1), walk->left[draw], flushes);
    }
    for (unsigned others = draws & ~ALL_RANKS; others; others &= others - 1) {
        int draw = lowest_bit(others);
        add_showdown(counts, walk, with_draw(board, draw, 0), walk->left[draw], flushes);
    }
}

// Counts each run-out twice, which spares a division where both cards are the same draw.
INLINE void add_last_two(WordCounts *twice, const Walk *walk, PartBoard board, unsigned draws,
                         int flushes) {
    for (unsigned firsts = allowed_draws(walk, board, draws); firsts; firsts &= firsts - 1) {
        const int draw = lowest_bit(firsts);
        const int8_t *left = walk->left[draw];
        const PartBoard turn = with_draw(board, draw, draw < OFF_SUIT);
        ByteCounts after = {{0}, {0}};
        add_last_card(&after, walk, turn, draws & ~1u << draw, flushes);
        EACH_PAIR after.wins[pair] += after.wins[pair], after.ties[pair] += after.ties[pair];
        if (draw >= OFF_SUIT) {
            int8_t fewer[PAIR_LANES];
            EACH_PAIR fewer[pair] = (int8_t)(left[pair] - 1);
            add_showdown(&after, walk, with_draw(turn, draw, 0), fewer, flushes);
        }
        EACH_PAIR {
            twice->wins[pair] += (int16_t)(left[pair] * after.wins[pair]);
            twice->ties[pair] += (int16_t)(left[pair] * after.ties[pair]);
        }
    }
}

INLINE void count_to_river(PairCounts *counts, const Walk *walk, PartBoard board, unsigned draws,
                           int to_come, int flushes) {
    if (to_come == 2) {
        WordCounts twice = {{0}, {0}};
        add_last_two(&twice, walk, board, draws, flushes);
        EACH_PAIR counts->wins[pair] = twice.wins[pair] / 2;
        EACH_PAIR counts->ties[pair] = twice.ties[pair] / 2;
        return;
    }
    ByteCounts found = {{0}, {0}};
    int8_t once[PAIR_LANES];
    EACH_PAIR once[pair] = 1;
    if (to_come) add_last_card(&found, walk, board, draws, flushes);
    else add_showdown(&found, walk, board, once, flushes);
    EACH_PAIR counts->wins[pair] = found.wins[pair], counts->ties[pair] = found.ties[pair];
}

// Draws come in rising order, so that each choice of cards is met once.
static void count_runouts(PairCounts *counts, const Walk *walk, PartBoard board, unsigned draws,
                          int to_come) {
    if (to_come <= 2) {
        if (walk->first_flush_at) count_to_river(counts, walk, board, draws, to_come, 1);
        else count_to_river(counts, walk, board, draws, to_come, 0);
        return;
    }
    memset(counts, 0, sizeof *counts);
    for (unsigned firsts = allowed_draws(walk, board, draws); firsts; firsts &= firsts - 1) {
        const int draw = lowest_bit(firsts), most = draw < OFF_SUIT ? 1 : SUITS;
        const int8_t *left = walk->left[draw];
        int16_t ways[PAIR_LANES];
        EACH_PAIR ways[pair] = left[pair];
        PartBoard grown = board;
        for (int copies = 1; copies <= most && copies <= to_come; copies++) {
            PairCounts after;
            grown = with_draw(grown, draw, draw < OFF_SUIT);
            count_runouts(&after, walk, grown, draws & ~1u << draw, to_come - copies);
            EACH_PAIR counts->wins[pair] += ways[pair] * after.wins[pair];
            EACH_PAIR counts->ties[pair] += ways[pair] * after.ties[pair];
            if (copies == most) break;
            EACH_PAIR ways[pair] =
                (int16_t)((float)ways[pair] * (left[pair] - copies) / (copies + 1));
        }
    }
}

static void count_holding(const Ranking *ranking, const Question *question, PairCounts *counts) {
    Walk walk;
    walk.ranking = ranking;
    walk.hero_pair = question->hero_pair;
    walk.hero_holding = question->hero_holding;
    walk.holding = question->holding;
    walk.hero_flush_at = BOARD_SIZE - cards_in(walk.hero_holding);
    walk.flush_at = BOARD_SIZE - cards_in(walk.holding);
    walk.first_flush_at = question->first_flush_at;
    unsigned draws = question->suited_deck;
    for (int rank = 0; question->to_come && rank < RANKS; rank++) {
        const int8_t *suited = HELD_COPIES[walk.holding][rank];
        const int8_t *others = HELD_COPIES[BOTH - walk.holding][rank];
        const int8_t supply = question->other_cards[rank];
        EACH_PAIR walk.left[rank][pair] = (int8_t)(1 - suited[pair]);
        EACH_PAIR walk.left[OFF_SUIT + rank][pair] = (int8_t)(supply - others[pair]);
        draws |= (unsigned)(supply > 0) << (OFF_SUIT + rank);
    }
    PartBoard board = {question->board_state, count_bits(question->suited_board),
                       question->suited_board};
    count_runouts(counts, &walk, board, draws, question->to_come);
}
