// Walks the rounds of a board together: down with the opponent's reach, and up with the values.
//
// Each node but the first of a round has one action that closes the round. So it has one lane in
// the sweep of terminals and, before the river, one exit to a round of the next street.
#include "solve/regrets.h"
#include "solve/terminals.h"

// Some rounds on one board. The first is a multiple of eight.
typedef struct {
    const Pass *pass;
    const Street *street;
    const GameBoard *board;
    Room *room;
    int first_round, end_round;
} Rounds;

INLINE int at_most_eight(int count) { return count < EIGHT ? count : EIGHT; }
INLINE size_t row_size(const Pass *pass) { return (size_t)EIGHT * pass->widest; }
INLINE size_t sheet_size(const Pass *pass) { return EIGHT * (row_size(pass) + 1); }
INLINE int first_node(const Rounds *rounds, int round) {
    return rounds->street->starts[round] - rounds->street->starts[rounds->first_round];
}
INLINE const Decision *nodes_of(const Rounds *rounds) {
    return rounds->street->nodes + rounds->street->starts[rounds->first_round];
}
INLINE int lane_count(const Rounds *rounds) {
    return first_node(rounds, rounds->end_round) - (rounds->end_round - rounds->first_round);
}
INLINE int child_count(const Decision *node) {
    return node->actions - node->faces_bet - (node->parent != 0);
}

// The room's first row stays zero, and its second takes what spare lanes write.
INLINE float *zero_row(const Rounds *rounds) { return rounds->room->rows; }
INLINE float *spare_row(const Rounds *rounds) {
    return rounds->room->rows + row_size(rounds->pass);
}

INLINE Choice choice_at(const Rounds *rounds, const Decision *node) {
    const Side *side = &rounds->board->sides[node->player];
    const size_t at = side->stored_at + (size_t)node->first_row * side->vectors;
    const size_t offset = at * stored_size(rounds->pass->is_wide);
    const Lock *lock = rounds->board->locks;
    while (lock && lock->node != node) lock = lock->next;
    return (Choice){(char *)rounds->street->regrets + offset,
                    (char *)rounds->street->average + offset, lock ? lock->shares : NULL,
                    node->actions, side->vectors};
}

// Gives each round's first node its reach, and returns the next free row.
static float *enter(const Rounds *rounds, const float *reach, float *free_row) {
    const Holding *listed = rounds->board->sides[!rounds->pass->player].hands;
    const size_t count = (size_t)EIGHT * rounds->board->sides[!rounds->pass->player].vectors;
    for (int round = rounds->first_round; round < rounds->end_round; round += EIGHT) {
        const float *sheet = reach + round / EIGHT * sheet_size(rounds->pass);
        float *rows[EIGHT];
        for (int i = 0; i < EIGHT; i++) rows[i] = spare_row(rounds);
        for (int i = 0; i < at_most_eight(rounds->end_round - round); i++) {
            rows[i] = rounds->room->reach[first_node(rounds, round + i)] = free_row;
            free_row += row_size(rounds->pass);
        }
        for (size_t h = 0; h < count; h += EIGHT) {
            const float *hands[EIGHT];
            Floats turned[EIGHT];
            UNROLLED for (int i = 0; i < EIGHT; i++) hands[i] =
                sheet + (size_t)EIGHT * listed[h + i].before;
            load_transposed(hands, 0, turned);
            UNROLLED for (int i = 0; i < EIGHT; i++) floats_store(rows[i] + h, turned[i]);
        }
    }
    return free_row;
}

// Adds the value of each round to the hands of the street before.
INLINE void leave(const Rounds *rounds, float *sums, int is_merged) {
    const Holding *listed = rounds->board->sides[rounds->pass->player].hands;
    const size_t count = (size_t)EIGHT * rounds->board->sides[rounds->pass->player].vectors;
    for (int round = rounds->first_round; round < rounds->end_round; round += EIGHT) {
        float *sheet = sums + round / EIGHT * sheet_size(rounds->pass);
        const float *rows[EIGHT];
        for (int i = 0; i < EIGHT; i++) rows[i] = zero_row(rounds);
        for (int i = 0; i < at_most_eight(rounds->end_round - round); i++)
            rows[i] = rounds->room->values[first_node(rounds, round + i)];
        for (size_t h = 0; h < count; h += EIGHT) {
            Floats turned[EIGHT];
            load_transposed(rows, h, turned);
            UNROLLED for (int i = 0; i < EIGHT; i++) {
                if (is_merged) turned[i] = times(turned[i], floats_splat(listed[h + i].copies));
                add_floats(sheet + (size_t)EIGHT * listed[h + i].before, turned[i]);
            }
        }
    }
}

static void write_exits(const Rounds *rounds) {
    const int count = lane_count(rounds),
              theirs = rounds->board->sides[!rounds->pass->player].vectors;
    float *sheet = rounds->room->exit_reach;
    for (int exit = 0; exit < count; exit += EIGHT, sheet += sheet_size(rounds->pass)) {
        float *rows[EIGHT];
        for (int i = 0; i < EIGHT; i++)
            rows[i] = exit + i < count ? rounds->room->lanes[exit + i].closing : zero_row(rounds);
        rows_to_sheet(rows, 0, (size_t)EIGHT * theirs, floats_splat(1), sheet, 1);
    }
}

// An exit is worth the mean over the next cards, and over the combos that share a hand.
static void read_exits(const Rounds *rounds) {
    const Side *side = &rounds->board->sides[rounds->pass->player];
    const size_t hands = (size_t)EIGHT * side->vectors;
    const int count = lane_count(rounds);
    float *scales = spare_row(rounds);
    for (size_t h = 0; h < hands; h++) {
        const int combos = side->hands[h].copies / rounds->board->copies;
        scales[h] = combos ? 1.f / (float)(combos * rounds->street->next_cards) : 0;
    }
    for (int exit = 0; exit < count; exit++) {
        const float *sums = rounds->room->exit_sums + exit / EIGHT * sheet_size(rounds->pass);
        float *values = rounds->room->lanes[exit].closing;
        float *kept = rounds->street->exit_values + EIGHT * side->exits_at + exit * hands;
        for (size_t h = 0; h < hands; h++) {
            const float value = sums[EIGHT * h + exit % EIGHT] * scales[h];
            values[h] += value;
            if (rounds->pass->aim == FOLLOW) kept[h] = value;
        }
    }
}

static void descend_rounds(const Rounds *rounds, const float *entering) {
    const Pass *pass = rounds->pass;
    const Room *room = rounds->room;
    const Decision *node = nodes_of(rounds);
    float *free_row = enter(rounds, entering, spare_row(rounds) + row_size(pass));
    Lane *lane = room->lanes;
    const Decision *first_own = NULL;
    size_t own_rows = 0;
    for (int at = 0, end = first_node(rounds, rounds->end_round); at < end; at++, node++) {
        const int splits = node->player != pass->player && node->actions > 1;
        const int children = child_count(node);
        float *after[MOST_ACTIONS], *reach = room->reach[at];
        for (int a = 0; a < node->actions; a++) {
            after[a] = splits ? free_row : reach;
            free_row += splits * row_size(pass);
        }
        if (node->player == pass->player && node->actions > 1) {
            first_own = first_own ? first_own : node;
            own_rows += node->actions;
        }
        if (splits) spread(pass, node, choice_at(rounds, node), reach, after);
        for (int child = 0; child < children; child++)
            room->reach[at + node->first_child + child] = after[node->actions - children + child];
        if (node->parent) {
            const float factor = node->player == pass->player ? -node->to_call : node->faces_bet;
            room->values[at] = after[node->faces_bet];
            *lane++ = (Lane){node, room->values[at], after[0], factor};
        } else {
            room->values[at] = free_row;
            memset(free_row, 0, sizeof(float) * EIGHT * rounds->board->sides[pass->player].vectors);
            free_row += row_size(pass);
        }
    }
    if (rounds->street->next_cards) write_exits(rounds);
    const Choice own = first_own ? choice_at(rounds, first_own) : (Choice){0};
    const size_t size = own_rows * own.vectors * stored_size(pass->is_wide);
    settle(pass, rounds->board, room->lanes, lane_count(rounds), room->sweep,
           pass->aim == LEARN ? own.regrets : own.average, size);
}

// An opponent's node is worth its lane plus its children, which add themselves to it.
static void ascend_rounds(const Rounds *rounds, float *sums) {
    const Pass *pass = rounds->pass;
    float *const *values = rounds->room->values;
    const int vectors = rounds->board->sides[pass->player].vectors;
    if (rounds->street->next_cards) read_exits(rounds);
    for (int at = first_node(rounds, rounds->end_round); at--;) {
        const Decision *node = nodes_of(rounds) + at;
        if (node->player != pass->player) continue;
        const float *of_action[MOST_ACTIONS];
        int count = 0;
        if (node->faces_bet) of_action[count++] = zero_row(rounds);
        if (node->parent) of_action[count++] = values[at];
        for (int child = at + node->first_child; count < node->actions; child++)
            of_action[count++] = values[child];
        float *sum = values[at + node->parent];
        if (count > 1) gather(pass, choice_at(rounds, node), of_action, sum);
        else
            for (int h = 0; h < EIGHT * vectors; h++) sum[h] += of_action[0][h];
    }
    if (rounds->board->is_merged) leave(rounds, sums, 1);
    else leave(rounds, sums, 0);
}

// On the river, eight rounds at a time stay in the cache. Before it, all wait for the next street.
static void walk_boards(const Pass *pass, int depth, const GameBoard *boards, int count,
                        const float *reach, float *sums, Room *rooms) {
    const Street *street = &pass->streets[depth];
    Room *room = &rooms[depth];
    memset(sums, 0, (street->rounds + EIGHT - 1) / EIGHT * sheet_size(pass) * sizeof(float));
    for (const GameBoard *board = boards; board < boards + count; board++) {
        for (int first = 0, end; first < street->rounds; first = end) {
            const int takes_rest =
                street->next_cards || street->rounds - first <= MOST_ROUNDS_AT_ONCE;
            end = takes_rest ? street->rounds : first + EIGHT;
            const Rounds rounds = {pass, street, board, room, first, end};
            descend_rounds(&rounds, reach);
            if (street->next_cards)
                walk_boards(pass, depth + 1, board->next, board->next_count, room->exit_reach,
                            room->exit_sums, rooms);
            ascend_rounds(&rounds, sums);
        }
    }
}

static void descend(const Pass *pass, const GameBoard *board, const float *reach, Room *room) {
    descend_rounds(&(Rounds){pass, pass->streets, board, room, 0, 1}, reach);
}

static void ascend(const Pass *pass, const GameBoard *board, float *sums, Room *room) {
    memset(sums, 0, sheet_size(pass) * sizeof(float));
    ascend_rounds(&(Rounds){pass, pass->streets, board, room, 0, 1}, sums);
}
