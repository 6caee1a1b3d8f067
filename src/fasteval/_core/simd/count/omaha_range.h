// Exact equity of one Omaha hole against a list of holes, from the flop on.
//
// A hole beats the hero wherever any two of its cards do. So each pair of cards gets the set of
// run-outs on which it does, a bit for each, and a hole's set is the union of its pairs' sets.
// A run-out that holds one of the pair's cards is in all its sets, and so never counts for the
// hero.

// A pair's sets: where it is at least as good as the hero, and where it is better.
enum { HIGH_TIES, HIGH_BEATS, LOW_TIES, LOW_BEATS, KINDS };

typedef struct {
    uint64_t words[KINDS][RUNOUT_WORDS];
} RunoutSets;

typedef struct {
    RunoutSets *by_ranks;                // by rank_pair
    uint64_t holding[64][RUNOUT_WORDS];  // by a card's position
    uint64_t hero_lows[RUNOUT_WORDS];    // where the hero has one
    uint64_t *by_cards;                  // by combo_of two positions, with only the words in use
    int count, kinds, words;
} Runs;

INLINE uint64_t *sets_of_pair(const Runs *runs, int high, int low, int kinds, int words) {
    return runs->by_cards + (high * (high - 1) / 2 + low) * kinds * words;
}

INLINE void note_result(uint64_t *ties, uint64_t *beats, int runout, int theirs, int ours) {
    ties[runout / 64] |= (uint64_t)(theirs >= ours) << runout % 64;
    beats[runout / 64] |= (uint64_t)(theirs > ours) << runout % 64;
}

static void note_runout(Runs *runs, const Rules *rules, uint64_t hero, uint64_t board,
                        uint64_t deck) {
    const int runout = runs->count++, high = omaha_high(hero, rules->hole_size, board);
    const int16_t *by_pair = omaha_scores(board);
    for (uint64_t cards = board; cards; cards &= cards - 1)
        runs->holding[lowest_bit(cards)][runout / 64] |= 1ull << runout % 64;
    for (int pair = 0; pair < RANK_PAIRS; pair++) {
        uint64_t(*sets)[RUNOUT_WORDS] = runs->by_ranks[pair].words;
        note_result(sets[HIGH_TIES], sets[HIGH_BEATS], runout, by_pair[pair], high);
    }

    const int suit = flush_suit(board);
    const unsigned suited = suit_ranks(board, suit), live = suit_ranks(deck & ~board, suit);
    for (unsigned lows = count_bits(suited) >= 3 ? live : 0; lows; lows &= lows - 1)
        for (unsigned highs = lows & (lows - 1); highs; highs &= highs - 1) {
            const int one = lowest_bit(highs), other = lowest_bit(lows);
            uint64_t *sets =
                sets_of_pair(runs, 16 * suit + one, 16 * suit + other, runs->kinds, runs->words);
            note_result(sets + HIGH_TIES * runs->words, sets + HIGH_BEATS * runs->words, runout,
                        omaha_flush(1u << one | 1u << other, suited), high);
        }
    if (!rules->has_low) return;

    const int low = omaha_low(hero, board);
    runs->hero_lows[runout / 64] |= (uint64_t)(low > 0) << runout % 64;
    for (int one = 1; one < RANKS; one++)
        for (int other = 0; LOW_BIT[one] && other < one; other++) {
            const int theirs = LOW_SCORE[LOW_BIT[one] | LOW_BIT[other]][low_ranks(board)];
            uint64_t(*sets)[RUNOUT_WORDS] = runs->by_ranks[rank_pair(one, other)].words;
            if (theirs) note_result(sets[LOW_TIES], sets[LOW_BEATS], runout, theirs, low);
        }
}

static void note_runouts(Runs *runs, const Rules *rules, uint64_t hero, uint64_t board,
                         uint64_t deck, uint64_t to_draw) {
    if (count_bits(board) == BOARD_SIZE) note_runout(runs, rules, hero, board, deck);
    else
        for (; to_draw; to_draw &= to_draw - 1)
            note_runouts(runs, rules, hero, board | 1ull << lowest_bit(to_draw), deck,
                         to_draw & (to_draw - 1));
}

// So far each pair has only its flushes. This adds what its ranks do, and what it blocks.
static void complete_pairs(Runs *runs, uint64_t deck) {
    for (uint64_t lows = deck; lows; lows &= lows - 1)
        for (uint64_t highs = lows & (lows - 1); highs; highs &= highs - 1) {
            const int high = lowest_bit(highs), low = lowest_bit(lows);
            const RunoutSets *plain = &runs->by_ranks[rank_pair(high % 16, low % 16)];
            uint64_t *sets = sets_of_pair(runs, high, low, runs->kinds, runs->words);
            for (int kind = 0; kind < runs->kinds; kind++)
                for (int word = 0; word < runs->words; word++)
                    *sets++ |= plain->words[kind][word] | runs->holding[high][word] |
                               runs->holding[low][word];
        }
}

// Counts the run-outs that a hole's sets leave to the hero.
INLINE void count_outcomes(const Runs *runs, const uint64_t *sets, const uint64_t *all, int kinds,
                           int words, int counts[COMPARISONS][COMPARISONS + 1]) {
    for (int word = 0; word < words; word++) {
        const uint64_t highs[COMPARISONS] = {all[word] & ~sets[HIGH_TIES * words + word],
                                             all[word] & ~sets[HIGH_BEATS * words + word],
                                             all[word]};
        UNROLLED for (int high = AHEAD; high < ANYHOW; high++) counts[high][ANYHOW] +=
            count_bits(highs[high]);
        if (kinds < KINDS) continue;
        const uint64_t has_low = runs->hero_lows[word], holds = ~sets[LOW_BEATS * words + word];
        UNROLLED for (int high = AHEAD; high <= ANYHOW; high++) {
            counts[high][AHEAD] +=
                count_bits(highs[high] & has_low & ~sets[LOW_TIES * words + word]);
            counts[high][NOT_BEHIND] += count_bits(highs[high] & has_low & holds);
            counts[high][NO_LOWS] += count_bits(highs[high] & ~has_low & holds);
        }
    }
}

INLINE void weigh_holes(const Runs *runs, const HoleList *range, uint64_t deck, int runouts_each,
                        int size, int kinds, int words, Outcomes *outcomes) {
    uint64_t all[RUNOUT_WORDS] = {0};
    for (int runout = 0; runout < runs->count; runout++) all[runout / 64] |= 1ull << runout % 64;
    Outcomes sums = {{{0}}};
    for (size_t at = 0; at < range->size; at++) {
        uint64_t hole = range->cards[at], sets[KINDS * RUNOUT_WORDS];
        if (hole & ~deck) continue;
        int positions[MAX_HOLE_SIZE], counts[COMPARISONS][COMPARISONS + 1] = {{0}};
        for (int i = 0; i < kinds * words; i++) sets[i] = 0;
        UNROLLED for (int card = 0; card < MAX_HOLE_SIZE; card++, hole &= hole - 1) {
            if (card == size) break;
            positions[card] = lowest_bit(hole);
            UNROLLED for (int lower = 0; lower < card; lower++) {
                const uint64_t *pair =
                    sets_of_pair(runs, positions[card], positions[lower], kinds, words);
                for (int i = 0; i < kinds * words; i++) sets[i] |= pair[i];
            }
        }
        count_outcomes(runs, sets, all, kinds, words, counts);
        counts[ANYHOW][ANYHOW] = runouts_each;
        UNROLLED for (int high = 0; high < COMPARISONS; high++)
            UNROLLED for (int low = 0; low <= NO_LOWS; low++) if (kinds == KINDS || low == ANYHOW)
                sums.weights[high][low] += range->weights[at] * counts[high][low];
    }
    for (int high = 0; kinds < KINDS && high < COMPARISONS; high++)
        sums.weights[high][NO_LOWS] = sums.weights[high][ANYHOW];
    *outcomes = sums;
}

// Each case is on its own, for the compiler to unroll.
INLINE void weigh_any(const Runs *runs, const HoleList *range, uint64_t deck, int runouts_each,
                      int size, Outcomes *outcomes) {
    if (runs->kinds == KINDS && runs->words > 1)
        weigh_holes(runs, range, deck, runouts_each, size, KINDS, RUNOUT_WORDS, outcomes);
    else if (runs->kinds == KINDS)
        weigh_holes(runs, range, deck, runouts_each, size, KINDS, 1, outcomes);
    else if (runs->words > 1)
        weigh_holes(runs, range, deck, runouts_each, size, 2, RUNOUT_WORDS, outcomes);
    else weigh_holes(runs, range, deck, runouts_each, size, 2, 1, outcomes);
}

// The hero is the spot's first seat. `room` has BITSET_WORDS.
static void count_against_holes(const Spot *hero, const HoleList *range, uint64_t *room,
                                Outcomes *outcomes) {
    const uint64_t deck = ~hero->gone & 0x0001000100010001ull * ALL_RANKS;
    const int to_come = BOARD_SIZE - hero->board_size, size = hero->rules.hole_size;
    const int left = count_bits(deck) - size;
    const int runouts_each = to_come == 2 ? left * (left - 1) / 2 : to_come ? left : 1;
    Runs runs = {.by_ranks = (RunoutSets *)room,
                 .by_cards = room + RANK_PAIRS * KINDS * RUNOUT_WORDS,
                 .kinds = hero->rules.has_low ? KINDS : 2,
                 .words = to_come == 2 ? RUNOUT_WORDS : 1};
    memset(room, 0,
           (size_t)(sets_of_pair(&runs, 64, 0, runs.kinds, runs.words) - room) * sizeof *room);
    note_runouts(&runs, &hero->rules, bits_of_cards(hero->holes[0], size),
                 bits_of_cards(hero->board, hero->board_size), deck, deck);
    complete_pairs(&runs, deck);
    if (size == 4) weigh_any(&runs, range, deck, runouts_each, 4, outcomes);
    else weigh_any(&runs, range, deck, runouts_each, size == 5 ? 5 : 6, outcomes);
}
