// What a back end offers: the same kernels, compiled for one instruction set.
#ifndef FASTEVAL_BACKEND_H
#define FASTEVAL_BACKEND_H

#include "omaha_hand.h"
#include "postflop.h"
#include "terminal.h"

enum { MAX_SEATS = 15 };
enum { WHOLE_POT = 2520, MOST_SHARING = 10 };  // it divides evenly among up to so many winners
enum { TILE = 1024 };                          // the most rows that a vector kernel scores at once

// What the core needs of a variant.
typedef struct {
    const Ranking *ranking;
    int hole_size;
    int is_omaha;  // exactly two hole cards play
    int has_low;
} Rules;

// Rows of unchecked bytes, each completed by the same valid board.
typedef struct {
    const Ranking *ranking;
    const uint8_t *cards;
    size_t rows;
    int width;
    uint8_t board[7];
    int board_size;
} Batch;

// Known hands before the run-out. Every card has been checked.
typedef struct {
    Rules rules;
    int seats, board_size, pots;
    uint8_t holes[MAX_SEATS][MAX_HOLE_SIZE], board[BOARD_SIZE];
    uint64_t gone;              // every card that is out of the deck, as card_bit gives them
    int contenders[MAX_SEATS];  // pot i is among the first contenders[i] seats; increasing
} Spot;

// Sums over all run-outs.
typedef struct {
    uint32_t boards;
    // Only where there is a single pot: all of it, part of it, and the shares that the low earns.
    uint32_t wins[MAX_SEATS], ties[MAX_SEATS], low_shares[MAX_SEATS];
    double shares[MAX_SEATS][MAX_SEATS];  // by pot and seat, in 1 / WHOLE_POT
} Tally;

// One known hole. The sets of cards are as card_bit gives them.
typedef struct {
    const Ranking *ranking;
    uint8_t hole[2];
    uint64_t board;
    uint64_t deck, live;  // the cards that can come, and those of them that an opponent can hold
} Hero;

// A range's weight for each pair of ranks, by the suits allowed to the higher and the lower card.
// With a sum for every choice of suits, no weight is ever subtracted, and so none is lost.
typedef struct {
    double by_suits[1 << SUITS][1 << SUITS][PAIR_LANES];
    uint8_t has_holding[SUITS][HOLDINGS];
} PairWeights;

// All that the counts of count/holdings.h depend on. It has no padding, and so compares as bytes.
typedef struct {
    int16_t board_state;
    uint16_t suited_board, suited_deck;
    int8_t other_cards[RANKS];  // in the deck
    uint8_t to_come, hero_pair, hero_holding, holding;
    uint8_t first_flush_at;  // suited board cards; 0 asks for the counts without flushes
} Question;

typedef struct {
    int32_t wins[PAIR_LANES], ties[PAIR_LANES];
} PairCounts;

// The latest answers, as holes of the same ranks ask many of the same questions. It serves one
// ranking, and all but its answers start as zeros. A larger one costs a quick call its page faults.
enum { MEMO_SLOTS = 96, MEMO_HASHES = 1024 };
typedef struct {
    uint8_t slot_of[MEMO_HASHES];
    Question questions[MEMO_SLOTS];
    size_t next;
    PairCounts answers[MEMO_SLOTS];
} Memo;
INLINE void forget(Memo *memo) { memset(memo, 0, offsetof(Memo, answers)); }

// The opponent's weight, times the run-outs that the hero wins and ties; and that weight alone.
typedef struct {
    double won, tied, met;
} Matchup;

// Holes as sets of cards, with their weights.
typedef struct {
    const uint64_t *cards;
    const double *weights;
    size_t size;
} HoleList;

// The weight of the deals between two Omaha players in which the first one's high and low compare
// so. Each row includes those before it, and so does each column before NO_LOWS.
enum { AHEAD, NOT_BEHIND, ANYHOW, COMPARISONS, NO_LOWS = COMPARISONS };
typedef struct {
    double weights[COMPARISONS][COMPARISONS + 1];
} Outcomes;

// Room for the work of count_against_holes: four sets of run-outs for each pair of ranks, and for
// each pair of cards' positions.
enum { RUNOUT_WORDS = 16, BITSET_WORDS = (RANK_PAIRS + 64 * 63 / 2) * 4 * RUNOUT_WORDS };

enum { MAX_DEALS = 8, MAX_RUNOUTS = ROW };  // for one call to play_deals, and for each deal
enum { GRID_COLUMNS = ROW / 2, GRID_SIZE = 5 * GRID_COLUMNS };

typedef struct {
    uint64_t cards;        // as card_bit gives them
    uint8_t positions[2];  // of those bits
    uint16_t ranks;        // as rank_pair gives them
    uint16_t suit_counts;  // four bits each
} Hole;

INLINE Hole hole_of(int a, int b) {
    uint8_t first = (uint8_t)(a % 4 * 16 + a / 4), second = (uint8_t)(b % 4 * 16 + b / 4);
    Hole hole = {1ull << first | 1ull << second,
                 {first, second},
                 (uint16_t)rank_pair(a / 4, b / 4),
                 (uint16_t)((1 << a % 4 * 4) + (1 << b % 4 * 4))};
    return hole;
}

INLINE int card_at(int position) { return position % 16 * 4 + position / 16; }

// One sampled deal.
typedef struct {
    const Hole *holes[MAX_SEATS];
    uint8_t deck[GRID_SIZE];  // shuffled: the positions of the cards' bits
    int deck_size, runouts;
    uint32_t turns;  // random bits
} Deal;

// So many Metropolis chains run side by side, and each random number serves a group of them.
enum { CHAINS = 256, GROUP = 32, MOST_SLOTS = 2 * COMBOS };
typedef uint8_t Column[CHAINS];

// One seat's range by slot, going on round for a GROUP. Cards are numbered as in Chains.
typedef struct {
    uint8_t cards[2][MOST_SLOTS + GROUP];  // the higher, and the lower
    uint32_t chances[MOST_SLOTS + GROUP];  // of taking that offer, out of 2^32 - 1
    int size, is_weighted;
} Proposals;

// Ranges to be dealt on a board. A card's number is less by one for each gone card below it.
typedef struct {
    Rules rules;
    int seats, board_size;
    uint8_t board[BOARD_SIZE];
    uint64_t gone;                // bit i for card i of the deck, if it is dead or on the board
    double first_offers, offers;  // to each seat: before the first trial, and for each other
    Proposals proposals[MAX_SEATS];
} Chains;

// One hole, and the cards that its opponents and the run-out are dealt from.
typedef struct {
    const Ranking *ranking;
    Hole hero;
    uint64_t board;
    uint8_t deck[CARDS];  // shuffled: the positions of the cards' bits
    int size;             // odd
} RoundRobin;

// By round, how many of its holes the hero beats, and how many it ties.
typedef struct {
    int16_t beaten[4 * ROW], tied[4 * ROW];
} RoundResults;

typedef struct {
    uint16_t index;
    uint8_t high, low;
} Combo;

// A set of weighted combos: their weight in all, and by each card that they hold.
typedef struct {
    double by_card[CARDS], total;
} Margins;

// The same, as a graph whose edges join the two cards of each combo.
typedef struct {
    double edges[CARDS][CARDS];
    Margins margins;
    unsigned ranks;  // those that occur
    char alignment[20];
} Graph;

// Part of three ranges. both[i] weighs a combo by the product of ranges i and i + 1.
typedef struct {
    Graph ranges[3];
    Margins both[3];
    char alignment[8];
} Layer;

// Trials that many holes share. Each has a hole for every opponent and a full board, as sets.
enum { TRIAL_WORDS = 16, COMMON_TRIALS = 64 * TRIAL_WORDS };
typedef struct {
    Rules rules;
    int opponents;
    const uint64_t *holes, *boards;
    uint64_t counter;  // of the random numbers that break ties
} CommonTrials;

// A hole's trials: those that it can play, and those in which it wins either half, and both.
typedef struct {
    uint32_t played, won_either, won_both;
} TrialCounts;

// Room for the work of play_common_trials: sets of trials, with a bit for each.
typedef uint64_t TrialSet[TRIAL_WORDS];
typedef struct {
    TrialSet wins[64 * 63 / 2][2];  // by combo_of two positions, and by half of the pot
    TrialSet holding[64];           // by a card's position
    TrialSet highs[RANK_PAIRS], lows[RANK_PAIRS], flushes[SUITS][RANK_PAIRS], against_low;
} TrialSets;

// Every combo's score on some boards, in the order of classes, with 0 where a board blocks it.
// Three holes can finish in ORDERS ways, which solver/_push_fold/showdowns.py lists.
enum { BLOCK_BOARDS = 128, ORDERS = 13 };
typedef struct {
    int16_t scores[COMBOS][BLOCK_BOARDS];
    uint64_t cards[COMBOS];
    int class_ends[CLASSES];
} BoardBlock;

typedef struct Backend {
    const char *name;
    // A row that is not a hand scores 0. Returns how many did.
    size_t (*score_batch)(const Batch *batch, int16_t *scores);
    // For checked deals, with each seat's higher card first. On one board, strengths compare as
    // scores do.
    void (*rank_seats)(const Ranking *ranking, const Column *board, const Column *holes, int seats,
                       int16_t (*strengths)[CHAINS]);
    // A row that is not a hand scores -1. Returns how many did.
    size_t (*score_omaha)(const OmahaBatch *batch, int16_t *scores);
    void (*count_boards)(const Spot *spot, Tally *tally);
    void (*count_against_range)(const Hero *hero, const PairWeights *range, Memo *memo,
                                Matchup *matchup);
    void (*count_combos)(const Hero *hero, Memo *memo, PairCounts by_suits[SUITS][SUITS]);
    void (*count_against_holes)(const Spot *hero, const HoleList *range, uint64_t *room,
                                Outcomes *outcomes);
    void (*play_deals)(const Rules *rules, const Deal *deals, int count, int seats, uint64_t board,
                       Tally *tally);
    void (*play_chains)(const struct Backend *backend, const Chains *chains, const size_t *slots,
                        uint64_t counter, int trials, Tally *tally);
    void (*play_rounds)(const RoundRobin *round_robin, int rounds, RoundResults *results);
    void (*meet_pairs)(const Layer *below, const Layer *tied, int seat, const Combo *combos,
                       int count, double outcomes[4]);
    // Returns 0, with the values partly written, if the reach has a number that is out of bounds.
    int (*find_double_values)(const Terminal *terminal, const Reach *reach);
    int (*find_float_values)(const Terminal *terminal, const Reach *reach);
    void (*play_common_trials)(const CommonTrials *trials, const uint64_t *holes, size_t count,
                               TrialSets *room, TrialCounts *counts);
    // Adds to the counts, which are by order and then by the third hole's class.
    void (*count_orders)(const BoardBlock *block, int first, int second, float *counts);
    const Walker *walker;
} Backend;

int avx2_float_values(const Terminal *terminal, const Reach *reach);
int portable_float_values(const Terminal *terminal, const Reach *reach);
extern const Walker avx2_walker, portable_walker;

// Lists the back ends that this CPU can run, fastest first, and returns their number.
int usable_backends(const Backend *backends[4]);

#endif
