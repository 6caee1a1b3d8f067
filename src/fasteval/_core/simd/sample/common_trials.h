// Monte Carlo with common random numbers: many holes play the same trials.
//
// Each pair of cards gets the set of trials in which it beats every opponent, a bit for each. A
// hole wins wherever any of its pairs does, and plays the trials that hold none of its cards. A tie
// is won or lost at random, with its fair chance, so that one set will do for each half of the pot.

enum { PAIR_ROWS = PAIR_LANES / ROW };

INLINE void note_trial(TrialSet set, int trial, int is_in) {
    set[trial / 64] |= (uint64_t)is_in << trial % 64;
}

// The best of the opponents' scores, and how many have it.
typedef struct {
    int score, holders;
} Lead;

INLINE Lead lead_with(Lead lead, int score) {
    const int holders = (score >= lead.score) + (score <= lead.score) * lead.holders;
    return (Lead){score > lead.score ? score : lead.score, holders};
}

INLINE int score_to_beat(Lead lead, uint64_t *fraction) {
    return lead.score - !next_digit(fraction, (uint64_t)lead.holders + 1);
}

// What the highs on one board depend on.
typedef struct {
    const uint8_t *levels;  // by rank_pair
    int suit;               // the only one that may make a flush
    unsigned suited;
} FullBoard;

INLINE FullBoard full_board(const Rules *rules, uint64_t board) {
    const int state = state_of(board) - FIRST_STATE[BOARD_SIZE], suit = flush_suit(board);
    return (FullBoard){rules->is_omaha ? OMAHA_LEVEL[state] : rules->ranking->hole_level[state], suit,
                     suit_ranks(board, suit)};
}

INLINE int flush_with(const Rules *rules, FullBoard board, unsigned held) {
    return rules->is_omaha ? omaha_flush(held, board.suited)
                           : rules->ranking->flush_score[held | board.suited];
}

// A level plus its gap, or the score of a flush.
INLINE int high_with(const Rules *rules, FullBoard board, uint64_t hole, int hole_size) {
    uint8_t pairs[MAX_HOLE_PAIRS];
    int level = 0;
    for (int i = list_pairs(hole, hole_size, pairs); i--;)
        level = board.levels[pairs[i]] > level ? board.levels[pairs[i]] : level;
    const int plain = score_of_level(rules->ranking, level);
    const int flush = flush_with(rules, board, suit_ranks(hole, board.suit));
    return flush > plain ? flush : plain;
}

// The level that a pair of ranks must beat. All do, if the board's own flush is enough.
INLINE int level_to_beat(const Rules *rules, FullBoard board, int score) {
    if (flush_with(rules, board, 0) > score) return -1;
    if (score >= rules->ranking->lowest_strong) return score - strong_gap(rules->ranking);
    return score < STRONG ? score : STRONG - 1;
}

// A single card of the suit goes by the pair of its rank.
INLINE void note_flushes(TrialSets *sets, int trial, const Rules *rules, FullBoard board,
                         unsigned live, int to_beat) {
    for (; live; live &= live - 1)
        for (unsigned highs = live; highs; highs &= highs - 1) {
            const int high = lowest_bit(highs), low = lowest_bit(live);
            note_trial(sets->flushes[board.suit][rank_pair(high, low)], trial,
                       flush_with(rules, board, 1u << high | 1u << low) > to_beat);
        }
}

INLINE void note_lows(TrialSets *sets, int trial, const uint64_t *holes, int opponents,
                      uint64_t board, uint64_t *fraction) {
    const uint8_t board_lows = low_ranks(board);
    if (count_bits(board_lows) < 3) return;
    Lead lead = {0, 0};
    for (int seat = 0; seat < opponents; seat++)
        lead = lead_with(lead, omaha_low(holes[seat], board));
    note_trial(sets->against_low, trial, lead.score > 0);
    const int to_beat = lead.score ? score_to_beat(lead, fraction) : 0;
    UNROLLED for (int high = 1; high < RANKS; high++)
        UNROLLED for (int low = 0; low < high; low++) {
            const uint8_t held = low_ranks(1u << high | 1u << low);
            if (held & (held - 1))
                note_trial(sets->lows[rank_pair(high, low)], trial,
                           LOW_SCORE[held][board_lows] > to_beat);
        }
}

// Each pair of ranks has a lane, which gathers the bits of as many trials as it is wide.
INLINE void note_trials(const CommonTrials *trials, int first, int hole_size, uint64_t *counter,
                        TrialSets *sets) {
    const Rules *rules = &trials->rules;
    Row won[PAIR_ROWS];
    for (int row = 0; row < PAIR_ROWS; row++) won[row] = row_splat(0);
    for (int trial = first; trial < first + 16; trial++) {
        const uint64_t *holes = trials->holes + trial * trials->opponents;
        uint64_t dealt = trials->boards[trial], fraction = as_fraction(random_bits(counter));
        const FullBoard board = full_board(rules, dealt);
        if (rules->has_low) note_lows(sets, trial, holes, trials->opponents, dealt, &fraction);
        Lead lead = {-1, 0};
        for (int seat = 0; seat < trials->opponents; seat++) {
            lead = lead_with(lead, high_with(rules, board, holes[seat], hole_size));
            dealt |= holes[seat];
        }
        const int to_beat = score_to_beat(lead, &fraction);
        const Row level = row_splat(level_to_beat(rules, board, to_beat));
        const Row bit = row_splat((int16_t)(1 << trial % 16));
        for (int row = 0; row < PAIR_ROWS; row++) {
            const Row wins = row_greater(row_load_bytes(board.levels + ROW * row), level);
            won[row] = row_add(won[row], row_and(wins, bit));
        }
        if (count_bits(board.suited) >= 3)
            note_flushes(sets, trial, rules, board, suit_ranks(~dealt, board.suit), to_beat);
        for (; dealt; dealt &= dealt - 1) note_trial(sets->holding[lowest_bit(dealt)], trial, 1);
    }
    int16_t bits[PAIR_LANES];
    for (int row = 0; row < PAIR_ROWS; row++) row_store(bits + ROW * row, won[row]);
    for (int pair = 0; pair < RANK_PAIRS; pair++)
        sets->highs[pair][first / 64] |= (uint64_t)(uint16_t)bits[pair] << first % 64;
}

// The low half goes to a high that meets no low.
INLINE void gather_wins(TrialSets *sets, int high, int low, int halves) {
    const int one = high % 16, other = low % 16, ranks = rank_pair(one, other);
    const uint64_t *with_one = sets->flushes[high / 16][rank_pair(one, one)];
    const uint64_t *with_other = sets->flushes[low / 16][rank_pair(other, other)];
    const uint64_t *with_both = high / 16 == low / 16 ? sets->flushes[low / 16][ranks] : with_one;
    TrialSet *wins = sets->wins[combo_of(high, low)];
    VECTORISED for (int word = 0; word < TRIAL_WORDS; word++) {
        wins[0][word] =
            sets->highs[ranks][word] | with_one[word] | with_other[word] | with_both[word];
        if (halves == 2)
            wins[1][word] = sets->lows[ranks][word] | (wins[0][word] & ~sets->against_low[word]);
    }
}

INLINE uint32_t count_trials(const TrialSet set) {
    int count = 0;
    UNROLLED for (int word = 0; word < TRIAL_WORDS; word++) count += count_bits(set[word]);
    return (uint32_t)count;
}

INLINE void count_hole(const TrialSets *sets, uint64_t hole, int hole_size, int halves,
                       TrialCounts *counts) {
    int positions[4];
    const TrialSet *pairs[6];
    int pair_count = 0;
    UNROLLED for (int card = 0; card < hole_size; card++, hole &= hole - 1) {
        const int position = positions[card] = lowest_bit(hole);
        UNROLLED for (int lower = 0; lower < card; lower++) pairs[pair_count++] =
            sets->wins[position * (position - 1) / 2 + positions[lower]];
    }
    TrialSet played, either, both;
    VECTORISED for (int word = 0; word < TRIAL_WORDS; word++) {
        uint64_t held = 0, high = 0, low = 0;
        UNROLLED for (int card = 0; card < hole_size; card++) held |=
            sets->holding[positions[card]][word];
        UNROLLED for (int pair = 0; pair < pair_count; pair++) {
            high |= pairs[pair][0][word];
            low |= pairs[pair][halves - 1][word];
        }
        played[word] = ~held;
        either[word] = ~held & (high | low);
        both[word] = ~held & high & low;
    }
    const uint32_t won_either = count_trials(either);
    counts->played += count_trials(played);
    counts->won_either += won_either;
    counts->won_both += halves == 2 ? count_trials(both) : won_either;
}

INLINE void play_holes(const CommonTrials *trials, const uint64_t *holes, size_t count,
                       int hole_size, int halves, TrialSets *sets, TrialCounts *counts) {
    const uint64_t deck = 0x0001000100010001ull * ALL_RANKS;
    uint64_t counter = trials->counter;
    memset(sets->holding, 0, sizeof *sets - offsetof(TrialSets, holding));
    for (int first = 0; first < COMMON_TRIALS; first += 16)
        note_trials(trials, first, hole_size, &counter, sets);
    for (uint64_t lows = deck; lows; lows &= lows - 1)
        for (uint64_t highs = lows & (lows - 1); highs; highs &= highs - 1)
            gather_wins(sets, lowest_bit(highs), lowest_bit(lows), halves);
    for (size_t at = 0; at < count; at++)
        count_hole(sets, holes[at], hole_size, halves, counts + at);
}

// Adds to the counts of holes of two or four cards.
static void play_common_trials(const CommonTrials *trials, const uint64_t *holes, size_t count,
                               TrialSets *room, TrialCounts *counts) {
    if (trials->rules.has_low) play_holes(trials, holes, count, 4, 2, room, counts);
    else if (trials->rules.is_omaha) play_holes(trials, holes, count, 4, 1, room, counts);
    else play_holes(trials, holes, count, 2, 1, room, counts);
}
