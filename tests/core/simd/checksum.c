// Runs every kernel of each back end on the same input, with no Python, and prints the checksum.
// Given another build's checksum, it must get the same.
#include <stdio.h>
#include <stdlib.h>

#include "backend.h"

static uint64_t random_state;

// 31 bits, as rand() differs between systems. Compilers order operands and arguments differently,
// so no expression may leave the order of two calls open.
static int draw(void) {
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return (int)(random_state >> 33);
}

static uint32_t crc_of(uint32_t crc, const void *bytes, size_t size) {
    static uint32_t table[256];
    for (uint32_t byte = 0; byte < 256 && !table[255]; byte++) {
        uint32_t entry = byte;
        for (int bit = 0; bit < 8; bit++) entry = entry >> 1 ^ (entry & 1) * 0xedb88320u;
        table[byte] = entry;
    }
    crc = ~crc;
    for (size_t i = 0; i < size; i++)
        crc = crc >> 8 ^ table[(crc ^ ((const uint8_t *)bytes)[i]) & 255];
    return ~crc;
}

// The checksum of `fasteval verify`.
static uint32_t all_hands(const Backend *backend) {
    enum { MOST = 2118760 };
    static uint8_t hands[MOST][7];
    static int16_t scores[MOST];
    uint8_t five[6] = {0, 1, 2, 3, 4, 99};
    for (int row = 0, i; row < MOST; row++) {
        memcpy(hands[row], five, 5);
        for (i = 0; five[i] + 1 == five[i + 1]; i++) five[i] = (uint8_t)i;
        five[i]++;
    }
    uint32_t crc = 0;
    size_t rows = 0;
    for (int sixth = 5; sixth < 51; sixth++) {
        while (rows < MOST && hands[rows][4] < sixth) rows++;
        for (int seventh = sixth + 1; seventh < CARDS; seventh++) {
            for (size_t row = 0; row < rows; row++)
                hands[row][5] = (uint8_t)sixth, hands[row][6] = (uint8_t)seventh;
            backend->score_batch(&(Batch){&HIGH, hands[0], rows, 7, {0}, 0}, scores);
            crc = crc_of(crc, scores, 2 * rows);
        }
    }
    return crc;
}

static void shuffle_deck(uint8_t deck[CARDS]) {
    for (int i = 0; i < CARDS; i++) {
        int pick = draw() % (i + 1);
        deck[i] = deck[pick];
        deck[pick] = (uint8_t)i;
    }
}

// Bytes of every kind, padding and repeats among them, in rows of every width.
static uint32_t rough_batches(const Backend *backend, uint32_t crc) {
    for (int round = 0; round < 700; round++) {
        uint8_t cards[1500 * 7];
        int16_t scores[1500];
        int width = 1 + round % 7;
        const Ranking *ranking = round % 3 ? &HIGH : &SHORT_DECK;
        const size_t rows = draw() % 1500;
        Batch batch = {ranking, cards, rows, width, {3, 7, 11, 20, 41, 50}, draw() % (8 - width)};
        for (size_t i = 0; i < sizeof cards; i++)
            cards[i] = (uint8_t)(draw() % 9 ? draw() % 53 : draw() % 4 ? NO_CARD : draw());
        backend->score_batch(&batch, scores);
        crc = crc_of(crc, scores, 2 * batch.rows);
    }
    return crc;
}

static uint32_t random_spots(const Backend *backend, uint32_t crc) {
    static const Rules RULES[] = {{&HIGH, 2, 0, 0},
                                  {&SHORT_DECK, 2, 0, 0},
                                  {&HIGH, 4, 1, 0},
                                  {&HIGH, 5, 1, 1},
                                  {&HIGH, 6, 1, 1}};
    for (int round = 0; round < 1500; round++) {
        const Rules *rules = &RULES[round % 5];
        const int size = rules->hole_size, most = (rules->ranking->deck_size - BOARD_SIZE) / size;
        uint8_t deck[CARDS] = {0};
        shuffle_deck(deck);
        Spot spot = {.rules = *rules, .board_size = round / 5 % 6, .pots = 1};
        Deal deal = {.runouts = MAX_RUNOUTS, .turns = (uint32_t)draw()};
        Hole holes[MAX_SEATS];
        Tally counted = {0}, sampled = {0};
        uint64_t board = 0;
        spot.contenders[0] = spot.seats = 2 + draw() % ((most < MAX_SEATS ? most : MAX_SEATS) - 1);
        spot.gone = rules->ranking->missing;
        for (int i = 0, dealt = 0; i < CARDS; i++) {
            if (card_bit(deck[i]) & spot.gone) continue;
            int on_board = dealt - size * spot.seats;
            if (on_board < 0) spot.holes[dealt / size][dealt % size] = deck[i];
            else if (on_board < spot.board_size) board |= card_bit(spot.board[on_board] = deck[i]);
            else if (deal.deck_size < GRID_SIZE)
                deal.deck[deal.deck_size++] = (uint8_t)lowest_bit(card_bit(deck[i]));
            if (on_board < spot.board_size) spot.gone |= card_bit(deck[i]);
            dealt++;
        }
        for (int seat = 0; seat < spot.seats; seat++) {
            holes[seat] = hole_of(spot.holes[seat][0], spot.holes[seat][1]);
            holes[seat].cards = bits_of_cards(spot.holes[seat], size);
            deal.holes[seat] = &holes[seat];
        }
        backend->count_boards(&spot, &counted);
        backend->play_deals(rules, &deal, 1, spot.seats, board, &sampled);
        crc = crc_of(crc_of(crc, &counted, sizeof counted), &sampled, sizeof sampled);
    }
    return crc;
}

// Each seat's range is every hole that has one card of its own, above all the others.
static uint32_t metropolis_chains(const Backend *backend, uint32_t crc) {
    static Chains chains;
    for (int round = 0; round < 60; round++) {
        chains = (Chains){.seats = 2 + round % 7, .first_offers = 4, .offers = 0.7};
        chains.rules = (Rules){round % 4 ? &HIGH : &SHORT_DECK, 2, 0, 0};
        chains.board_size = round / 10;
        const int lowest = CARDS - chains.rules.ranking->deck_size;
        for (int i = 0; i < chains.board_size; i++)
            chains.gone |= 1ull << (chains.board[i] = (uint8_t)(lowest + 5 * i));
        size_t slots[MAX_SEATS];
        for (int seat = 0; seat < chains.seats; seat++) {
            Proposals *proposals = &chains.proposals[seat];
            proposals->size = 20, proposals->is_weighted = seat % 2, slots[seat] = seat;
            for (int i = 0; i < proposals->size + GROUP; i++) {
                proposals->cards[0][i] = (uint8_t)(CARDS - chains.board_size - 1 - seat);
                proposals->cards[1][i] = (uint8_t)(lowest + i % proposals->size);
                proposals->chances[i] = 2u * draw();
            }
        }
        Tally tally = {0};
        const int seed = draw();
        backend->play_chains(backend, &chains, slots, seed, 1 + draw() % 3000, &tally);
        crc = crc_of(crc, &tally, sizeof tally);
    }
    return crc;
}

// Integer weights, so that only the counts can differ.
static uint32_t single_holes(const Backend *backend, uint32_t crc) {
    static PairWeights range;
    static Memo memo;
    memset(&memo, 0, sizeof memo);
    double *weights = &range.by_suits[0][0][0];
    for (size_t i = 0; i < sizeof range.by_suits / sizeof *weights; i++) weights[i] = draw() % 4;
    memset(range.has_holding, 1, sizeof range.has_holding);
    for (int round = 0; round < 120; round++) {
        uint8_t deck[CARDS] = {0};
        shuffle_deck(deck);
        const int board_size = round % 6, left = CARDS - 2 - board_size - round % 7;
        Hero hero = {&HIGH, {deck[0], deck[1]}, 0, 0, 0};
        RoundRobin round_robin = {
            .ranking = &HIGH, .hero = hole_of(deck[0], deck[1]), .size = (left - 1) | 1};
        for (int i = 0; i < board_size; i++) hero.board |= card_bit(deck[2 + i]);
        for (int i = 0; i < left; i++) {
            hero.deck |= card_bit(deck[CARDS - 1 - i]);
            round_robin.deck[i] = (uint8_t)lowest_bit(card_bit(deck[CARDS - 1 - i]));
        }
        hero.live = hero.deck, round_robin.board = hero.board;
        Matchup matchup;
        RoundResults results = {{0}, {0}};
        backend->count_against_range(&hero, &range, NULL, &matchup);
        backend->play_rounds(&round_robin, round_robin.size, &results);
        crc = crc_of(crc_of(crc, &matchup, sizeof matchup), &results, sizeof results);
        static PairCounts by_suits[SUITS][SUITS];
        backend->count_combos(&hero, &memo, by_suits);
        crc = crc_of(crc, by_suits, sizeof by_suits);
    }
    return crc;
}

// Holes in a batch, with a bad byte in some rounds; and the first of them against the others.
static uint32_t omaha_holes(const Backend *backend, uint32_t crc) {
    enum { HOLES = 300 };
    static uint64_t room[BITSET_WORDS];
    for (int round = 0; round < 72; round++) {
        const int size = 4 + round % 3, shown = 3 + round / 3 % 3, has_low = round % 2;
        uint8_t deck[CARDS] = {0}, holes[HOLES * MAX_HOLE_SIZE], boards[HOLES * BOARD_SIZE];
        uint64_t cards[HOLES];
        double weights[HOLES];
        int16_t scores[HOLES];
        for (int row = 0; row < HOLES; row++) {
            shuffle_deck(deck);
            memcpy(holes + row * size, deck, size);
            memcpy(boards + row * shown, deck + size, shown);
            cards[row] = bits_of_cards(deck, 4), weights[row] = draw() % 4;
        }
        Spot hero = {.rules = {&HIGH, 4, 1, has_low}, .seats = 1, .board_size = shown};
        memcpy(hero.holes[0], holes, 4);
        memcpy(hero.board, boards, shown);
        hero.gone = cards[0] | bits_of_cards(boards, shown);
        Outcomes outcomes;
        backend->count_against_holes(&hero, &(HoleList){cards, weights, HOLES}, room, &outcomes);
        if (round % 4 == 0) holes[3 * round] = (uint8_t)draw();
        backend->score_omaha(&(OmahaBatch){holes, boards, HOLES, size, size, shown, has_low},
                             scores);
        crc = crc_of(crc_of(crc, &outcomes, sizeof outcomes), scores, sizeof scores);
    }
    return crc;
}

// Terminal values in both types, with random levels and two tiers in each square.
static uint32_t terminal_values(const Backend *backend, uint32_t crc) {
    enum { ROWS = 3, LEVELS = 9 };
    static Levels levels;
    static float floats[ROWS * COMBOS];
    static double doubles[ROWS * COMBOS];
    for (int i = 0; i <= SERIES; i++) levels.first_sum[i] = (uint16_t)(LEVELS * i);
    for (int round = 0; round < 40; round++) {
        for (int i = 0; i < 2 * RANK_PAIRS; i++) {
            Tier *tier = &levels.tiers[i];
            for (int suit = 0; suit < SUITS; suit++) tier->cells[suit] = draw() % 16;
            tier->high_sum = draw() % (RANKS * LEVELS), tier->low_sum = draw() % (RANKS * LEVELS);
            tier->overall_sum = OVERALL * LEVELS + draw() % LEVELS, tier->ends_square = i % 2;
        }
        for (int i = 0; i < ROWS * COMBOS; i++) doubles[i] = floats[i] = (float)draw() / 7 - 9;
        const River rivers[2] = {{&levels, ~0ull}, {&levels, draw() * 0x9e3779b9ull}};
        const Terminal terminal = {rivers, 1 + round % 2, 1 + round % 2};
        const double tie = round % 3;
        backend->find_float_values(&terminal, &(Reach){floats, floats, ROWS, 3, tie, -2, 1e30});
        backend->find_double_values(&terminal, &(Reach){doubles, doubles, ROWS, 3, tie, -2, 1e30});
        crc = crc_of(crc_of(crc, floats, sizeof floats), doubles, sizeof doubles);
    }
    return crc;
}

// Holes of two and of four cards, in trials against two opponents.
static uint32_t common_trials(const Backend *backend, uint32_t crc) {
    static TrialSets room;
    static uint64_t holes[COMBOS], opponents[2 * COMMON_TRIALS], boards[COMMON_TRIALS];
    static TrialCounts counts[COMBOS];
    for (int round = 0; round < 3; round++) {
        const int size = round ? 4 : 2;
        uint8_t deck[CARDS] = {0};
        for (int at = 0; at < COMBOS; at++) {
            shuffle_deck(deck);
            holes[at] = bits_of_cards(deck, size);
        }
        for (int trial = 0; trial < COMMON_TRIALS; trial++) {
            shuffle_deck(deck);
            opponents[2 * trial] = bits_of_cards(deck, size);
            opponents[2 * trial + 1] = bits_of_cards(deck + size, size);
            boards[trial] = bits_of_cards(deck + 2 * size, BOARD_SIZE);
        }
        const CommonTrials trials = {{&HIGH, size, round > 0, round > 1}, 2, opponents, boards, 1};
        memset(counts, 0, sizeof counts);
        backend->play_common_trials(&trials, holes, COMBOS, &room, counts);
        crc = crc_of(crc, counts, sizeof counts);
    }
    return crc;
}

// Integer weights, as back ends add in different orders.
static uint32_t three_ranges(const Backend *backend, uint32_t crc) {
    ALIGNED static Layer layers[2];
    Combo combos[COMBOS];
    for (int high = 0, at = 0; high < CARDS; high++)
        for (int low = 0; low < high; low++, at++)
            combos[at] = (Combo){(uint16_t)at, (uint8_t)high, (uint8_t)low};
    for (int round = 0; round < 12; round++) {
        for (int i = 0; i < 6; i++) {
            Graph *graph = &layers[i / 3].ranges[i % 3];
            graph->ranks = draw() & ALL_RANKS;
            for (int a = 0; a < CARDS; a++) {
                for (int b = 0; b < CARDS; b++) graph->edges[a][b] = draw() % 4;
                graph->margins.by_card[a] = draw() % 99;
                layers[i / 3].both[i % 3].by_card[a] = draw() % 99;
            }
        }
        double outcomes[4] = {0};
        backend->meet_pairs(&layers[0], &layers[1], round % 3, combos, COMBOS, outcomes);
        crc = crc_of(crc, outcomes, sizeof outcomes);
    }
    return crc;
}

// Few scores, so that ties and blocked holes are common.
static uint32_t finishing_orders(const Backend *backend, uint32_t crc) {
    static BoardBlock block;
    float counts[ORDERS * CLASSES] = {0};
    for (int combo = 0; combo < COMBOS; combo++) {
        uint8_t deck[CARDS] = {0};
        shuffle_deck(deck);
        block.cards[combo] = bits_of_cards(deck, 2);
        for (int i = 0; i < BLOCK_BOARDS; i++) block.scores[combo][i] = draw() % 8 * 1000;
    }
    for (int i = 0; i < CLASSES; i++) block.class_ends[i] = (i + 1) * COMBOS / CLASSES;
    for (int first = 0; first < 50; first++)
        backend->count_orders(&block, first, draw() % COMBOS, counts);
    return crc_of(crc, counts, sizeof counts);
}

// The solver's game: a turn and two rivers, with made-up hands that tie in fours.
enum { VECTORS = 3, HANDS = EIGHT * VECTORS, TIED = 4, BOARDS = 3, SIZES = 4 };
enum { ROUND_NODES = 2 + 2 * SIZES, EXITS = ROUND_NODES - 1, NODES = EXITS * ROUND_NODES };
enum { SHEET = EIGHT * (HANDS + 1), STORED = NODES * (SIZES + 1) * VECTORS };

// A check or a bet of each size, and then a fold or a call. Returns how many rows it has.
static int write_round(Decision *nodes, int first_row) {
    int row = first_row;
    for (int at = 0; at < ROUND_NODES; at++) {
        const int parent = at > 1 + SIZES, faces_bet = at > 1;
        const float bet = faces_bet ? (float)at / 16 : 0;
        nodes[at] = (Decision){.player = at && !parent,
                               .actions = faces_bet ? 2 : 1 + SIZES,
                               .faces_bet = faces_bet,
                               .parent = parent - at,
                               .first_child = at ? 1 + SIZES : 1,
                               .first_row = row,
                               .parent_paid = bet,
                               .to_call = bet,
                               .fold_prize = 1 + bet,
                               .showdown_prize = 1 + 2 * bet};
        row += nodes[at].actions;
    }
    return row - first_row;
}

static void deal_hands(Holding *hands, Member *members, int is_merged) {
    for (uint16_t at = 0; at < HANDS; at++) {
        const uint8_t high = (uint8_t)(26 + draw() % 26), low = (uint8_t)(draw() % 26);
        hands[at] = (Holding){(uint16_t)(draw() % HANDS), at, high, low, 1 + is_merged * at % 2};
        members[at] = (Member){at, high, low};
    }
}

// Passes with every aim, in halves or in floats. The last river has a lock and merged hands.
static uint32_t solver_passes(const Backend *backend, uint32_t crc, int is_wide) {
    static struct {
        float regrets[2][BOARDS * EIGHT * STORED], average[2][BOARDS * EIGHT * STORED];
        float exit_values[EXITS * HANDS], sums[SHEET];
    } found;
    static struct {
        float rows[(2 * NODES + 2) * HANDS], exits[2][2 * SHEET], sweep[3 * SWEPT_VECTORS * SHEET];
        float *reach[NODES], *values[NODES];
        Lane lanes[NODES];
    } memory[2];
    static Decision nodes[NODES];
    static Holding hands[BOARDS][2][HANDS];
    static Member members[BOARDS][2][HANDS];
    int32_t starts[EXITS + 1];
    LevelEnd levels[HANDS / TIED];
    float reach[SHEET] = {0}, shares[2 * HANDS];
    GameBoard boards[BOARDS];
    Room rooms[2];

    memset(&found, 0, sizeof found);
    for (int i = 0; i <= EXITS; i++) starts[i] = i * ROUND_NODES;
    for (int i = 0, row = 0; i < EXITS; i++) row += write_round(nodes + starts[i], row);
    for (uint16_t end = TIED; end <= HANDS; end += TIED)
        levels[end / TIED - 1] = (LevelEnd){{end, end}, {end, end}};
    for (int i = 0; i < HANDS; i++) reach[EIGHT * i] = (float)(draw() % 100) / 100;
    for (int i = 0; i < 2 * HANDS; i++) shares[i] = i % 2 ? 0.5f : -1;
    const Lock lock = {&nodes[2], shares, NULL};
    for (int i = 0; i < BOARDS; i++) {
        boards[i] = (GameBoard){.levels = levels, .level_count = HANDS / TIED, .copies = 1};
        if (i == BOARDS - 1) boards[i].is_merged = 1, boards[i].locks = &lock;
        for (int player = 0; player < 2; player++) {
            deal_hands(hands[i][player], members[i][player], boards[i].is_merged);
            boards[i].sides[player] =
                (Side){hands[i][player], members[i][player], VECTORS, (size_t)i * STORED, 0};
        }
    }
    Pass pass = {.is_wide = is_wide, .widest = VECTORS, .regret_discount = 0.7f};
    for (int i = 0; i < 2; i++) {
        rooms[i] = (Room){memory[i].rows,     memory[i].reach,    memory[i].values, memory[i].lanes,
                          memory[i].exits[0], memory[i].exits[1], memory[i].sweep};
        pass.streets[i] = (Street){nodes,           starts,           i ? EXITS : 1,    i ? 0 : 2,
                                   found.regrets[i], found.average[i], found.exit_values};
    }

    for (int step = 0; step < 24; step++) {
        pass.aim = step < 20 ? LEARN : step < 22 ? BEST_RESPONSE : FOLLOW;
        pass.player = step % 2, pass.newest_share = 1.f / (float)(1 + step / 2);
        backend->walker->descend(&pass, boards, reach, rooms);
        backend->walker->walk_boards(&pass, 1, boards + 1, BOARDS - 1, rooms->exit_reach,
                                     rooms->exit_sums, rooms);
        backend->walker->ascend(&pass, boards, found.sums, rooms);
        crc = crc_of(crc, &found, sizeof found);
    }
    return crc;
}

static uint32_t solver_in_halves(const Backend *backend, uint32_t crc) {
    return solver_passes(backend, crc, 0);
}

static uint32_t solver_in_floats(const Backend *backend, uint32_t crc) {
    return solver_passes(backend, crc, 1);
}

static uint32_t (*const CHECKS[])(const Backend *, uint32_t) = {
    rough_batches,     random_spots,     single_holes,     omaha_holes,
    metropolis_chains, terminal_values,  common_trials,    three_ranges,
    finishing_orders,  solver_in_halves, solver_in_floats,
};

int main(int argc, char **argv) {
    const Backend *backends[4];
    int count = usable_backends(backends), wrong = 0;
    uint32_t expected = argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 16) : 0;
    for (int i = 0; i < count; i++) {
        uint32_t total = 0;
        wrong |= all_hands(backends[i]) != 0x15a98922;
        fprintf(stderr, "%-7s", backends[i]->name);
        for (size_t check = 0; check < sizeof CHECKS / sizeof *CHECKS; check++) {
            random_state = 1;
            const uint32_t crc = CHECKS[check](backends[i], 0);
            total = crc_of(total, &crc, sizeof crc);
            fprintf(stderr, " %08x", crc);  // which shows the check that differs
        }
        if (i == 0 && argc == 1) expected = total;
        wrong |= total != expected;
        fputs(wrong ? " WRONG\n" : " correct\n", stderr);
    }
    if (argc == 1) printf("%08x\n", expected);
    return wrong;
}
