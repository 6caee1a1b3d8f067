// A postflop game, laid out for the kernels in solve/.
//
// Every board of a street has the same betting rounds: one for each way to close a round on the
// street before. A value is counterfactual: what a hand will take from the pot, less what it will
// still put in, summed over the opponent's reach.
#ifndef FASTEVAL_POSTFLOP_H
#define FASTEVAL_POSTFLOP_H

#include "tables.h"

enum { EIGHT = 8 };  // numbers in a vector, on every back end
enum { MOST_ACTIONS = 32, MOST_STREETS = 3 };
enum { SWEPT_VECTORS = 3 };  // of terminals, in one sweep

enum { MOST_ROUNDS_AT_ONCE = 12 };  // on the river

// A choice. Its actions are a fold if it faces a bet; then the check or call that closes the
// round, unless it is the round's first; and then one for each child. Parents come before children.
typedef struct {
    int32_t player, actions, faces_bet;
    int32_t parent, first_child;  // counted from this node; the first of a round has no parent
    int32_t first_row;            // among the player's rows on a board; a lone action has none
    float parent_paid, to_call;
    float fold_prize, showdown_prize;  // what the winner takes; before the river, 0 for a showdown
} Decision;

// Combos that differ only by merged suits share a hand.
typedef struct {
    uint16_t before;  // the same player's hand on the street before
    uint16_t same;    // the opponent's hand with these cards
    uint8_t high, low;
    uint16_t copies;  // of its combos and of its board, multiplied
} Holding;

typedef struct {
    uint16_t hand;
    uint8_t high, low;
} Member;

// A player's hands on a board, from weak to strong, and then padding to whole vectors. Where a
// hand has no `before` or `same`, that is the first place after the padding.
typedef struct {
    const Holding *hands;
    const Member *members;  // every combo, in the same order
    int vectors;
    size_t stored_at, exits_at;  // in vectors
} Side;

// Where the hands that tie end, for each player. Before the river, all tie.
typedef struct {
    uint16_t hands[2], members[2];
} LevelEnd;

// The shares are laid out as regrets are, and are negative for a hand that is free.
typedef struct Lock {
    const Decision *node;
    const float *shares;
    const struct Lock *next;
} Lock;

typedef struct GameBoard {
    Side sides[2];
    const LevelEnd *levels;
    const struct GameBoard *next;  // the boards that follow it
    const Lock *locks;
    int level_count, next_count;
    int copies;     // how many cards its last one stands for
    int is_merged;  // some hand has more than one copy
} GameBoard;

typedef struct {
    const Decision *nodes;
    const int32_t *starts;  // of each round in `nodes`, and then the end
    int rounds;
    int next_cards;  // that two holes leave, or 0 on the river
    // A node's numbers are by vector of hands, and within that by action.
    void *regrets, *average;
    float *exit_values;  // by round of the next street, and then by hand
} Street;

// What the opponent brings to a node's terminals. Its value then takes the place of `closing`.
typedef struct {
    const Decision *node;
    float *closing;  // the reach of the check or call
    float *folding;  // times its factor: what a fold brings, less what the player pays
    float folding_factor;
} Lane;

// One thread's room for one street. A row has a number for each hand. A sheet holds eight rows,
// turned so that each hand has a vector, and has a spare vector at its end.
typedef struct {
    float *rows;                    // two for each node
    float **reach, **values;        // by node
    Lane *lanes;                    // by node
    float *exit_reach, *exit_sums;  // sheets, with a lane for each round of the next street
    float *sweep;                   // 3 * SWEPT_VECTORS sheets
} Room;

typedef enum { LEARN, BEST_RESPONSE, FOLLOW } Aim;

// One walk through the game, which finds one player's values.
typedef struct {
    Street streets[MOST_STREETS];
    Aim aim;
    int player;
    int is_wide;  // numbers are stored as floats, and not as halves
    int widest;   // the most vectors in a row
    float regret_discount, newest_share;
} Pass;

// A pass is in three steps, so that threads can share the boards of the second street.
// `reach` and `sums` are sheets by the hands of the street before.
typedef struct {
    void (*descend)(const Pass *pass, const GameBoard *board, const float *reach, Room *room);
    void (*walk_boards)(const Pass *pass, int street, const GameBoard *boards, int count,
                        const float *reach, float *sums, Room *rooms);
    void (*ascend)(const Pass *pass, const GameBoard *board, float *sums, Room *room);
} Walker;

#endif
