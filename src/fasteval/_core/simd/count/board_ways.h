// How many boards each of the 6,188 choices of five ranks stands for, in all and by suit.

// BOARD_RANKS has a run of rows for each way to spread five cards over groups of equal rank.
typedef struct {
    int rows, groups, copies[5];
} Shape;
static const Shape SHAPES[] = {{81, 5, {1, 1, 1, 1, 1}}, {179, 4, {2, 1, 1, 1}}, {54, 3, {2, 2, 1}},
                               {54, 3, {3, 1, 1}},       {10, 2, {3, 2}},        {10, 2, {4, 1}}};

// Ways to draw 1 to 4 cards of one rank, as tables for row_lookup: by copies, then by rank + 1.
typedef uint8_t Draws[5][ROW];

typedef struct {
    Draws without, with;  // the card of one suit
} SuitDraws;

// `fixed` of the copies are settled, and the rest come from the supply.
static void fill_draws(Draws draws, const Supply *supply, int fixed, unsigned ranks) {
    static const uint8_t CHOOSE[5][5] = {{1}, {1, 1}, {1, 2, 1}, {1, 3, 3, 1}, {1, 4, 6, 4, 1}};
    memset(draws, 0, sizeof(Draws));
    for (; ranks; ranks &= ranks - 1) {
        int rank = lowest_bit(ranks);
        for (int copies = 1; copies <= 4; copies++)
            draws[copies][rank + 1] = CHOOSE[supply->count[rank]][copies - fixed];
    }
}

static void fill_any_draws(Draws draws, uint64_t deck) {
    Supply all;
    fill_supply(&all, deck, ~0u);
    fill_draws(draws, &all, 0, ALL_RANKS);
}

static void fill_suit_draws(SuitDraws *draws, uint64_t deck, int suit) {
    Supply others;
    fill_supply(&others, deck, ~(1u << suit));
    fill_draws(draws->without, &others, 0, ALL_RANKS);
    fill_draws(draws->with, &others, 1, suit_ranks(deck, suit));
}

// Also loads the row's `groups` different ranks.
INLINE Row all_ways(Draws any, int row, const int *copies, int groups, Row ranks[5]) {
    Row ways = row_splat(1);
    UNROLLED for (int j = 0; j < 5; j++) if (j < groups) {
        ranks[j] = row_load_bytes(BOARD_RANKS[row][j]);
        ways = row_multiply(ways, row_lookup(any[copies[j]], ranks[j]));
    }
    return ways;
}

// Boards by how many of their `groups` different ranks lack the suit's card: none, one or two.
INLINE void suited_ways(const SuitDraws *suit, const Row *ranks, const int *copies, int groups,
                        Row lacking[3]) {
    lacking[0] = row_lookup(suit->with[copies[0]], ranks[0]);
    lacking[1] = row_lookup(suit->without[copies[0]], ranks[0]);
    lacking[2] = row_splat(0);
    UNROLLED for (int j = 1; j < 5; j++) if (j < groups) {
        Row with = row_lookup(suit->with[copies[j]], ranks[j]);
        Row without = row_lookup(suit->without[copies[j]], ranks[j]);
        lacking[2] = row_add(row_multiply(lacking[2], with), row_multiply(lacking[1], without));
        lacking[1] = row_add(row_multiply(lacking[1], with), row_multiply(lacking[0], without));
        lacking[0] = row_multiply(lacking[0], with);
    }
}
