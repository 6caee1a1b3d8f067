// Exact equity of one hole against a range: the counts of count/holdings.h, weighed by the range.

#include "count/holdings.h"

enum { ALL_SUITS = 15, SUM_LANES = 8 };

// The suits of one rank that a set of cards has, a bit for each.
INLINE unsigned suits_of_rank(uint64_t cards, int rank) {
    const uint64_t one_of_each = 0x0001000100010001, gather = 0x0001000200040008;
    return (unsigned)((cards >> rank & one_of_each) * gather >> 48);
}

INLINE uint8_t suits_holding(int suit, int is_held) {
    return (uint8_t)(is_held ? 1 << suit : ALL_SUITS ^ 1 << suit);
}

// Each pair's weight, among the live combos whose higher and lower cards have these suits.
INLINE void pair_weights(const PairWeights *range, const uint8_t live[RANKS], unsigned high_suits,
                         unsigned low_suits, double *weights) {
    UNROLLED for (int high = 0; high < RANKS; high++) {
        const double(*by_low)[PAIR_LANES] = range->by_suits[live[high] & high_suits];
        UNROLLED for (int low = 0; low <= high; low++) {
            const int pair = rank_pair(high, low);
            weights[pair] = by_low[live[low] & low_suits][pair];
        }
    }
    for (int pair = RANK_PAIRS; pair < PAIR_LANES; pair++) weights[pair] = 0;
}

// Sums are kept in the same lanes on every back end, so that all round alike.
INLINE void add_weighed(double sums[SUM_LANES], const double *weights, const int32_t *counts) {
    for (int first = 0; first < PAIR_LANES; first += SUM_LANES)
        VECTORISED for (int i = 0; i < SUM_LANES; i++) {
            sums[i] += weights[first + i] * (counts ? counts[first + i] : 1);
        }
}

INLINE double sum_of_lanes(const double sums[SUM_LANES]) {
    return ((sums[0] + sums[4]) + (sums[2] + sums[6])) +
           ((sums[1] + sums[5]) + (sums[3] + sums[7]));
}

// `scratch` holds the answer if there is no memo.
INLINE const PairCounts *answer(const Ranking *ranking, const Question *question, Memo *memo,
                                PairCounts *scratch) {
    if (!memo) {
        count_holding(ranking, question, scratch);
        return scratch;
    }
    uint64_t words[sizeof *question / 8], hash = 0;
    memcpy(words, question, sizeof words);
    for (size_t i = 0; i < sizeof words / 8; i++)
        hash = (hash ^ hash >> 32 ^ words[i]) * 0x9e3779b97f4a7c15;
    uint8_t *slot = &memo->slot_of[(hash >> 32) * MEMO_HASHES >> 32];
    if (memcmp(&memo->questions[*slot], question, sizeof *question)) {
        *slot = (uint8_t)(memo->next++ % MEMO_SLOTS);
        memo->questions[*slot] = *question;
        count_holding(ranking, question, &memo->answers[*slot]);
    }
    return &memo->answers[*slot];
}

INLINE void count_ranks(int8_t counts[RANKS], uint64_t cards) {
    for (int rank = 0; rank < RANKS; rank++)
        counts[rank] = (int8_t)count_bits(suits_of_rank(cards, rank));
}

// A question, and the suits of the opponent's higher and lower card that its answer applies to.
typedef struct {
    Question question;
    uint8_t high_suits, low_suits;
} Part;

enum { MOST_PARTS = 1 + SUITS * HOLDINGS };

// The first part is for all combos, without flushes. Each other corrects it for one holding.
INLINE int list_parts(const Hero *hero, const uint8_t wanted[SUITS][HOLDINGS], Part *parts) {
    const uint8_t high = hero->hole[0] > hero->hole[1] ? hero->hole[0] : hero->hole[1];
    const uint8_t low = hero->hole[0] ^ hero->hole[1] ^ high;
    Question question = {.hero_pair = (uint8_t)rank_pair(high / 4, low / 4),
                         .to_come = (uint8_t)(BOARD_SIZE - count_bits(hero->board))};
    question.board_state = (int16_t)state_of(hero->board);
    if (question.to_come) count_ranks(question.other_cards, hero->deck);
    int count = 0;
    parts[count++] = (Part){question, ALL_SUITS, ALL_SUITS};

    // A flush needs three of its suit on the board, so no board has flushes in two suits.
    for (int suit = 0; suit < SUITS; suit++) {
        question.suited_board = (uint16_t)suit_ranks(hero->board, suit);
        const int most_suited = count_bits(question.suited_board) + question.to_come;
        if (most_suited < 3) continue;
        const int own = holding_of(high, low, suit);
        question.hero_holding = (uint8_t)own;
        if (question.to_come) {
            question.suited_deck = (uint16_t)suit_ranks(hero->deck, suit);
            count_ranks(question.other_cards, hero->deck & ~((uint64_t)ALL_RANKS << 16 * suit));
        }
        for (int holding = 0; holding < HOLDINGS; holding++) {
            const int needed = 5 - cards_in(holding > own ? holding : own);
            if (most_suited < needed || (wanted && !wanted[suit][holding])) continue;
            question.holding = (uint8_t)holding;
            question.first_flush_at = (uint8_t)needed;
            parts[count++] = (Part){question, suits_holding(suit, holding & HIGHER),
                                    suits_holding(suit, holding & LOWER)};
        }
    }
    return count;
}

static void count_against_range(const Hero *hero, const PairWeights *range, Memo *memo,
                                Matchup *matchup) {
    Part parts[MOST_PARTS];
    const int count = list_parts(hero, range->has_holding, parts);
    uint8_t live[RANKS];
    for (int rank = 0; rank < RANKS; rank++) live[rank] = (uint8_t)suits_of_rank(hero->live, rank);

    double won[SUM_LANES] = {0}, tied[SUM_LANES] = {0}, met[SUM_LANES] = {0};
    for (const Part *part = parts; part < parts + count; part++) {
        PairCounts scratch;
        double weights[PAIR_LANES];
        pair_weights(range, live, part->high_suits, part->low_suits, weights);
        const PairCounts *counts = answer(hero->ranking, &part->question, memo, &scratch);
        add_weighed(won, weights, counts->wins);
        add_weighed(tied, weights, counts->ties);
        if (part == parts) add_weighed(met, weights, NULL);
    }
    *matchup = (Matchup){sum_of_lanes(won), sum_of_lanes(tied), sum_of_lanes(met)};
}

// The counts against every live combo, by the suits of its higher and its lower card.
static void count_combos(const Hero *hero, Memo *memo, PairCounts by_suits[SUITS][SUITS]) {
    Part parts[MOST_PARTS];
    const int count = list_parts(hero, NULL, parts);
    memset(by_suits, 0, SUITS * SUITS * sizeof(PairCounts));
    for (const Part *part = parts; part < parts + count; part++) {
        PairCounts scratch;
        const PairCounts *counts = answer(hero->ranking, &part->question, memo, &scratch);
        for (unsigned highs = part->high_suits; highs; highs &= highs - 1)
            for (unsigned lows = part->low_suits; lows; lows &= lows - 1) {
                PairCounts *sum = &by_suits[lowest_bit(highs)][lowest_bit(lows)];
                EACH_PAIR sum->wins[pair] += counts->wins[pair];
                EACH_PAIR sum->ties[pair] += counts->ties[pair];
            }
    }
}
