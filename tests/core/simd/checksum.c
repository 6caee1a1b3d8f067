// Runs every kernel of the fastest back end and of the scalar one on the same input, with no
// Python.
#include <stdio.h>
#include <stdlib.h>

#include "backend.h"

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
        int pick = rand() % (i + 1);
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
        Batch batch = {round % 3 ? &HIGH : &SHORT_DECK, cards,
                       (size_t)rand() % 1500,           width,
                       {3, 7, 11, 20, 41, 50},          rand() % (8 - width)};
        for (size_t i = 0; i < sizeof cards; i++)
            cards[i] = (uint8_t)(rand() % 9 ? rand() % 53 : rand() % 4 ? NO_CARD : rand());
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
        Deal deal = {.runouts = MAX_RUNOUTS, .turns = (uint32_t)rand()};
        Hole holes[MAX_SEATS];
        Tally counted = {0}, sampled = {0};
        uint64_t board = 0;
        spot.contenders[0] = spot.seats = 2 + rand() % ((most < MAX_SEATS ? most : MAX_SEATS) - 1);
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
                proposals->chances[i] = 2u * rand();
            }
        }
        Tally tally = {0};
        const int seed = rand();  // first, as compilers order arguments differently
        backend->play_chains(backend, &chains, slots, seed, 1 + rand() % 3000, &tally);
        crc = crc_of(crc, &tally, sizeof tally);
    }
    return crc;
}

// Integer weights, so that only the counts can differ.
static uint32_t single_holes(const Backend *backend, uint32_t crc) {
    static PairWeights range;
    double *weights = &range.by_suits[0][0][0];
    for (size_t i = 0; i < sizeof range.by_suits / sizeof *weights; i++) weights[i] = rand() % 4;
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
            cards[row] = bits_of_cards(deck, 4), weights[row] = rand() % 4;
        }
        Spot hero = {.rules = {&HIGH, 4, 1, has_low}, .seats = 1, .board_size = shown};
        memcpy(hero.holes[0], holes, 4);
        memcpy(hero.board, boards, shown);
        hero.gone = cards[0] | bits_of_cards(boards, shown);
        Outcomes outcomes;
        backend->count_against_holes(&hero, &(HoleList){cards, weights, HOLES}, room, &outcomes);
        if (round % 4 == 0) holes[rand() % HOLES] = (uint8_t)rand();
        backend->score_omaha(&(OmahaBatch){holes, boards, HOLES, size, size, shown, has_low},
                             scores);
        crc = crc_of(crc_of(crc, &outcomes, sizeof outcomes), scores, sizeof scores);
    }
    return crc;
}

// Terminal values in both types, with random rungs and two tiers in each square.
static uint32_t terminal_values(const Backend *backend, uint32_t crc) {
    enum { ROWS = 3, RUNGS = 9 };
    static Levels ladders;
    static float floats[ROWS * COMBOS];
    static double doubles[ROWS * COMBOS];
    for (int i = 0; i <= SERIES; i++) ladders.first_sum[i] = (uint16_t)(RUNGS * i);
    for (int round = 0; round < 40; round++) {
        for (int i = 0; i < 2 * RANK_PAIRS; i++) {
            Tier *tier = &ladders.tiers[i];
            for (int suit = 0; suit < SUITS; suit++) tier->cells[suit] = rand() % 16;
            tier->high_sum = rand() % (RANKS * RUNGS), tier->low_sum = rand() % (RANKS * RUNGS);
            tier->overall_sum = OVERALL * RUNGS + rand() % RUNGS, tier->ends_square = i % 2;
        }
        for (int i = 0; i < ROWS * COMBOS; i++) doubles[i] = floats[i] = (float)rand() / 7 - 9;
        const River rivers[2] = {{&ladders, ~0ull}, {&ladders, (uint64_t)rand() * rand()}};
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

int main(void) {
    const Backend *backends[4];
    int count = usable_backends(backends), wrong = 0;
    uint32_t expected = 0;
    for (int i = count - 1; i >= 0; i--) {
        srand(1);
        uint32_t hands = all_hands(backends[i]),
                 rest = random_spots(backends[i], rough_batches(backends[i], 0));
        rest = omaha_holes(backends[i], single_holes(backends[i], rest));
        rest = terminal_values(backends[i], metropolis_chains(backends[i], rest));
        rest = common_trials(backends[i], rest);
        if (i == count - 1) expected = rest;
        wrong |= hands != 0x15a98922 || rest != expected;
        printf("%-7s all hands %08x, other kernels %08x\n", backends[i]->name, hands, rest);
    }
    puts(wrong ? "WRONG" : "Correct.");
    return wrong;
}
