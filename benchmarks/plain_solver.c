// The peer for the solver: Discounted CFR (Brown and Sandholm, 2019) as open solvers build it.
// Regrets are floats and are updated in vectors, and each terminal gets a scalar sweep in doubles.
// It has one size of bet and of raise on each street, merges no suits, and uses one thread.
//
// Values are in starting pots, less a half. The game is then zero-sum, and ties need no pass.
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#ifdef __SSE__
#include <xmmintrin.h>
#endif

#define INLINE static inline __attribute__((always_inline))
#define ALL(value) ((Lanes){0} + (value))
#if defined(__AVX512F__)
#define LANES 16
#elif defined(__AVX__)
#define LANES 8
#else
#define LANES 4
#endif

enum { CARDS = 52, COMBOS = 1326, FLOP = 3, RIVER = 5 };
enum { MOST_ACTIONS = 3, CHECK_EVERY = 10, END = UINT16_MAX };

typedef float Lanes __attribute__((vector_size(4 * LANES)));
typedef int Mask __attribute__((vector_size(4 * LANES)));
typedef Lanes Row[COMBOS / LANES + 1];  // a number for each hand of a range, then some padding

typedef struct {
    const float *weights;    // (2, COMBOS)
    const uint16_t *scores;  // (CARDS, CARDS, COMBOS), by turn and river
    int board[RIVER], board_size, pot, stack;
    double bets[3], raise, target;
    int most_iterations;
} Spot;

typedef struct {
    double ev, exploitability;
    size_t bytes;
    int iterations;
} Answer;

typedef enum { DECISION, DEAL, FOLD, SHOWDOWN } Kind;
typedef enum { LEARN, BEST_RESPONSE, FOLLOW } Mode;

// One tree of bets serves every run-out.
typedef struct Node {
    Kind kind;
    int player, actions;  // at a fold, the player who folded
    float prize;
    struct Node *children[MOST_ACTIONS];
} Node;

typedef struct {
    uint16_t score, hand;
    uint8_t high, low;
} Holding;

typedef struct {
    Row weights;
    int count, width;  // in hands, and in vectors
    Holding hands[COMBOS];
    uint16_t combos[COMBOS];
    uint16_t holding[CARDS][CARDS - 1], holders[CARDS];  // the hands with each card, and how many
    uint16_t twins[COMBOS];  // the opponent's hand with the same cards, or its padding
    // The hands that a board leaves, weakest first, between two sentinels. By the cards dealt.
    Holding *orders[CARDS + 1][CARDS + 1];
} Player;

typedef struct {
    Player players[2];
    const Spot *spot;
    Node *root;
    int board[RIVER], board_size;
    size_t bytes;
    Lanes *regrets, *average;
    // The state of one pass. Every pass meets the decisions in the order of their storage.
    Mode mode;
    int hero;
    size_t cursor;
    const Holding *order[2];
    float kept_gains, new_share;
} Game;

static void *allocate(Game *game, size_t bytes) {
    void *block = calloc(1, bytes);
    if (!block) abort();
    game->bytes += bytes;
    return block;
}

static void *huge_pages(size_t bytes) {
    void *block = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED) abort();
#ifdef MADV_HUGEPAGE
    madvise(block, bytes, MADV_HUGEPAGE);
#endif
    return block;
}

static Node *new_node(Game *game, Kind kind, int player, int matched) {
    Node *node = allocate(game, sizeof(Node));
    *node = (Node){kind, player, .prize = .5f + (float)matched / game->spot->pot};
    return node;
}

static Node *decision(Game *game, int street, int player, int mine, int theirs);

static Node *after_round(Game *game, int street, int matched) {
    if (street == RIVER) return new_node(game, SHOWDOWN, 0, matched);
    Node *node = new_node(game, DEAL, 0, matched);
    node->children[node->actions++] = matched < game->spot->stack
                                          ? decision(game, street + 1, 0, matched, matched)
                                          : after_round(game, street + 1, matched);
    return node;
}

// `mine` and `theirs` are the chips put in since the start.
static Node *decision(Game *game, int street, int player, int mine, int theirs) {
    const Spot *spot = game->spot;
    Node *node = new_node(game, DECISION, player, mine);
    int owed = theirs - mine;
    if (owed) node->children[node->actions++] = new_node(game, FOLD, player, mine);
    node->children[node->actions++] = owed || player ? after_round(game, street, theirs)
                                                     : decision(game, street, 1, mine, theirs);
    if (theirs < spot->stack) {
        double fraction = owed ? spot->raise : spot->bets[street - FLOP];
        int more = fmax(floor(fraction * (spot->pot + 2 * theirs) + 1e-9), fmax(owed, 1));
        int total = fmin(theirs + more, spot->stack);
        node->children[node->actions++] = decision(game, street, !player, theirs, total);
    }
    return node;
}

static size_t vectors_below(const Game *game, const Node *node, int street) {
    if (node->kind == DEAL)
        return (CARDS - street) * vectors_below(game, node->children[0], street + 1);
    size_t vectors = node->actions * game->players[node->player].width;
    for (int action = 0; action < node->actions; action++)
        vectors += vectors_below(game, node->children[action], street);
    return vectors;
}

static void free_tree(Node *node) {
    for (int action = 0; action < node->actions; action++) free_tree(node->children[action]);
    free(node);
}

static bool is_on_board(const Game *game, int card) {
    for (int i = 0; i < game->board_size; i++)
        if (game->board[i] == card) return true;
    return false;
}

static void seat_players(Game *game) {
    for (int seat = 0; seat < 2; seat++) {
        Player *player = &game->players[seat];
        for (int high = 1, combo = 0; high < CARDS; high++)
            for (int low = 0; low < high; low++, combo++) {
                float weight = game->spot->weights[seat * COMBOS + combo];
                if (!weight || is_on_board(game, high) || is_on_board(game, low)) continue;
                int hand = player->count++;
                player->hands[hand] = (Holding){1, hand, high, low};
                player->weights[hand / LANES][hand % LANES] = weight, player->combos[hand] = combo;
                player->holding[high][player->holders[high]++] = hand;
                player->holding[low][player->holders[low]++] = hand;
            }
        player->width = player->count / LANES + 1;
    }
    for (int seat = 0; seat < 2; seat++) {
        Player *player = &game->players[seat], *other = &game->players[!seat];
        for (int hand = 0, twin = 0; hand < player->count; hand++) {
            while (twin < other->count && other->combos[twin] < player->combos[hand]) twin++;
            player->twins[hand] = other->combos[twin] == player->combos[hand] ? twin : other->count;
        }
    }
}

static int by_score(const void *a, const void *b) {
    return ((const Holding *)a)->score - ((const Holding *)b)->score;
}

static Holding *sorted_hands(Game *game, const Player *player) {
    Holding *order = allocate(game, (player->count + 2) * sizeof(Holding)), *last = order;
    for (const Holding *hand = player->hands; hand < player->hands + player->count; hand++) {
        if (is_on_board(game, hand->high) || is_on_board(game, hand->low)) continue;
        *++last = *hand;
        if (game->board_size < RIVER) continue;
        size_t run_out = game->board[3] * CARDS + game->board[4];
        last->score = game->spot->scores[run_out * COMBOS + player->combos[hand->hand]];
    }
    qsort(order + 1, last - order, sizeof(Holding), by_score);
    last[1].score = END;
    return order;
}

static void look_up_orders(Game *game) {
    int turn = game->board_size > 3 ? game->board[3] : CARDS;
    int river = game->board_size > 4 ? game->board[4] : CARDS;
    for (int seat = 0; seat < 2; seat++) {
        Player *player = &game->players[seat];
        Holding **order = &player->orders[turn < river ? turn : river][turn < river ? river : turn];
        if (!*order) *order = sorted_hands(game, player);
        game->order[seat] = *order + 1;
    }
}

// Card removal is by inclusion-exclusion: all the reach, less the reach on each of the two cards.
static void fold(const Game *game, float prize, const float *reach, float *values) {
    const Player *player = &game->players[game->hero];
    double total = 0, on_card[CARDS] = {0};
    for (const Holding *villain = game->order[!game->hero]; villain->score != END; villain++) {
        double weight = reach[villain->hand];
        total += weight, on_card[villain->high] += weight, on_card[villain->low] += weight;
    }
    for (const Holding *hero = game->order[game->hero]; hero->score != END; hero++)
        values[hero->hand] = prize * (total - on_card[hero->high] - on_card[hero->low] +
                                      reach[player->twins[hero->hand]]);
}

// One pass adds the reach that each hand beats, and another takes away the reach that beats it.
static void showdown(const Game *game, float prize, const float *reach, float *values) {
    const Holding *hero = game->order[game->hero], *villain = game->order[!game->hero];
    double total = 0, on_card[CARDS] = {0};
    for (; hero->score != END; hero++) {
        for (; villain->score < hero->score; villain++) {
            double weight = reach[villain->hand];
            total += weight, on_card[villain->high] += weight, on_card[villain->low] += weight;
        }
        values[hero->hand] = prize * (total - on_card[hero->high] - on_card[hero->low]);
    }
    while (villain->score != END) villain++;
    total = 0, memset(on_card, 0, sizeof on_card);
    for (hero--, villain--; hero->score; hero--) {
        for (; villain->score > hero->score; villain--) {
            double weight = reach[villain->hand];
            total += weight, on_card[villain->high] += weight, on_card[villain->low] += weight;
        }
        values[hero->hand] -= prize * (total - on_card[hero->high] - on_card[hero->low]);
    }
}

INLINE Lanes choose(Mask which, Lanes yes, Lanes no) {
    return (Lanes)((which & (Mask)yes) | (~which & (Mask)no));
}

INLINE Lanes larger(Lanes a, Lanes b) { return choose(a > b, a, b); }

// Regret matching. The floor gives equal shares where no entry is positive.
INLINE void match(const Lanes *entries, int actions, Lanes *shares) {
    Lanes sum = ALL(0);
    for (int action = 0; action < actions; action++)
        sum += shares[action] = larger(entries[action], ALL(1e-20f));
    Lanes scale = 1 / sum;
    for (int action = 0; action < actions; action++) shares[action] *= scale;
}

// The average is updated on the villain's turn, when its reach is at hand.
INLINE void split_reach(const Game *game, size_t at, int actions, const Lanes *reach, Row *onward) {
    Lanes *regrets = game->regrets + at, *average = game->average + at, shares[MOST_ACTIONS];
    const bool learns = game->mode == LEARN;
    const float new_share = game->new_share;
    const int width = game->players[!game->hero].width;
    for (int i = 0; i < width; i++, regrets += actions, average += actions) {
        match(learns ? regrets : average, actions, shares);
        for (int action = 0; action < actions; action++) {
            Lanes share = onward[action][i] = reach[i] * shares[action];
            // The scale keeps a rare line's average above the floor of `match`.
            if (learns) average[action] += new_share * (32768 * share - average[action]);
        }
    }
}

INLINE void join_values(const Game *game, size_t at, int actions, Row *found, Lanes *values) {
    Lanes *regrets = game->regrets + at, *average = game->average + at, shares[MOST_ACTIONS];
    const Mode mode = game->mode;
    const Lanes kept_gains = ALL(game->kept_gains);
    const int width = game->players[game->hero].width;
    for (int i = 0; i < width; i++, regrets += actions, average += actions) {
        Lanes mixed = ALL(0), best = found[0][i];
        match(mode == LEARN ? regrets : average, actions, shares);
        for (int action = 0; action < actions; action++)
            mixed += shares[action] * found[action][i], best = larger(best, found[action][i]);
        values[i] = mode == BEST_RESPONSE ? best : mixed;
        if (mode != LEARN) continue;
        for (int action = 0; action < actions; action++) {
            Lanes kept = choose(regrets[action] > 0, kept_gains, ALL(.5f));
            regrets[action] = kept * regrets[action] + (found[action][i] - mixed);
        }
    }
}

static void walk(Game *game, const Node *node, const Lanes *reach, Lanes *values);

// `actions` is a constant at each call, so that the loops over it are unrolled.
INLINE void decide(Game *game, const Node *node, int actions, const Lanes *reach, Lanes *values) {
    Row rows[MOST_ACTIONS];
    size_t at = game->cursor;
    game->cursor += actions * game->players[node->player].width;
    if (node->player == game->hero) {
        for (int action = 0; action < actions; action++)
            walk(game, node->children[action], reach, rows[action]);
        join_values(game, at, actions, rows, values);
        return;
    }
    split_reach(game, at, actions, reach, rows);
    walk(game, node->children[0], rows[0], values);
    for (int action = 1, width = game->players[game->hero].width; action < actions; action++) {
        walk(game, node->children[action], rows[action], rows[0]);
        for (int i = 0; i < width; i++) values[i] += rows[0][i];
    }
}

static void deal(Game *game, const Node *node, const Lanes *reach, Lanes *values) {
    const Player *hero = &game->players[game->hero], *villain = &game->players[!game->hero];
    const float chance = 1.f / (CARDS - 4 - game->board_size);
    Row onward, found;
    memset(values, 0, hero->width * sizeof(Lanes));
    for (int card = 0; card < CARDS; card++) {
        if (is_on_board(game, card)) continue;
        game->board[game->board_size++] = card;
        look_up_orders(game);
        memcpy(onward, reach, villain->width * sizeof(Lanes));
        for (int i = 0; i < villain->holders[card]; i++)
            ((float *)onward)[villain->holding[card][i]] = 0;
        walk(game, node->children[0], onward, found);
        for (int i = 0; i < hero->width; i++) values[i] += chance * found[i];
        game->board_size--;
    }
    look_up_orders(game);
}

// The hero's counterfactual values, given the villain's reach. A blocked hand's is zero.
static void walk(Game *game, const Node *node, const Lanes *reach, Lanes *values) {
    if (node->kind == SHOWDOWN || node->kind == FOLD) {
        float prize = node->kind == FOLD && node->player == game->hero ? -node->prize : node->prize;
        memset(values, 0, game->players[game->hero].width * sizeof(Lanes));
        (node->kind == FOLD ? fold : showdown)(game, prize, (const float *)reach, (float *)values);
    } else if (node->kind == DEAL) deal(game, node, reach, values);
    else if (node->actions == 2) decide(game, node, 2, reach, values);
    else decide(game, node, 3, reach, values);
}

// The hero's value at `node`, summed over the deals.
static double pass(Game *game, const Node *node, Mode mode, int hero) {
    Row values;
    game->mode = mode, game->hero = hero, game->cursor = 0;
    walk(game, node, game->players[!hero].weights, values);
    double total = 0;
    for (int i = 0; i < game->players[hero].width; i++)
        for (int lane = 0; lane < LANES; lane++)
            total += game->players[hero].weights[i][lane] * values[i][lane];
    return total;
}

static Answer iterate(Game *game) {
    const Spot *spot = game->spot;
    const Node *root = game->root, sure_win = {FOLD, 1, .prize = 1};
    double deals = pass(game, &sure_win, FOLLOW, 0), weights = 0;
    Answer answer = {.exploitability = INFINITY};
    while (answer.exploitability > spot->target && answer.iterations < spot->most_iterations) {
        // Gains are discounted with an exponent of 1.5, and losses by half. The average weighs t^4.
        double t = ++answer.iterations, grown = pow(t - 1, 1.5), weight = pow(t, 4);
        weights += weight;
        game->kept_gains = grown / (grown + 1), game->new_share = weight / weights;
        pass(game, root, LEARN, 0);
        pass(game, root, LEARN, 1);
        if (answer.iterations % CHECK_EVERY && answer.iterations < spot->most_iterations) continue;
        double gains = pass(game, root, BEST_RESPONSE, 0) + pass(game, root, BEST_RESPONSE, 1);
        answer.exploitability = gains / 2 / deals;
    }
    answer.ev = spot->pot * (.5 + pass(game, root, FOLLOW, 0) / deals);
    return answer;
}

Answer solve(const Spot *spot) {
#ifdef __SSE__
    // Reach shrinks to subnormal numbers, which are slow on x86.
    unsigned callers_mode = _mm_getcsr();
    _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
#endif
    Game *game = &(Game){.spot = spot, .board_size = spot->board_size};
    memcpy(game->board, spot->board, sizeof game->board);
    seat_players(game);
    look_up_orders(game);
    game->root = decision(game, spot->board_size, 0, 0, 0);
    size_t bytes = vectors_below(game, game->root, spot->board_size) * sizeof(Lanes);
    game->regrets = huge_pages(bytes), game->average = huge_pages(bytes);

    Answer answer = iterate(game);
    answer.bytes = sizeof(Game) + game->bytes + 2 * bytes;

    munmap(game->regrets, bytes), munmap(game->average, bytes);
    free_tree(game->root);
    for (int seat = 0; seat < 2; seat++)
        for (int turn = 0; turn <= CARDS; turn++)
            for (int river = turn; river <= CARDS; river++)
                free(game->players[seat].orders[turn][river]);
#ifdef __SSE__
    _mm_setcsr(callers_mode);
#endif
    return answer;
}
