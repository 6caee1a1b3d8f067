// Plays one hole against a whole deck of random holes, on up to 16 run-outs: one in each lane.
//
// An odd number of shuffled cards stand in a circle, and are paired off as in a round-robin
// tournament: in each round one card is the centre, and the two at each distance from it make a
// hole. Some of those cards are the run-out instead. So each round is a fair deal by itself, while
// over a whole circle every combo is dealt once and every card comes equally often.

enum { MOST_HOLES = CARDS / 2, CIRCLE_ROOM = 3 * CARDS + ROW };

// It goes round more than once, so that any 16 rounds can read their cards as Rows.
typedef struct {
    int16_t ranks[CIRCLE_ROOM], suit_counts[CIRCLE_ROOM];
    int16_t pair_starts[CIRCLE_ROOM];  // rank_pair of the rank and a deuce
    uint64_t bits[CIRCLE_ROOM];
} Circle;

// Where the cards of a round are, counting from its centre.
typedef struct {
    int to_come, holes;
    int runout[BOARD_SIZE], distances[MOST_HOLES];
} Seating;

typedef struct {
    Row suit_counts;  // four bits each, from 3, as in a Hand
    int16_t states[ROW];
    uint64_t cards[ROW];
} Boards;

INLINE void lay_circle(Circle *circle, const uint8_t *deck, int size, int length) {
    for (int at = 0; at < size; at++) {
        circle->ranks[at] = deck[at] % 16;
        circle->suit_counts[at] = (int16_t)(1 << deck[at] / 16 * 4);
        circle->pair_starts[at] = (int16_t)rank_pair(deck[at] % 16, 0);
        circle->bits[at] = 1ull << deck[at];
    }
    for (int at = size; at < length; at += size) {
        memcpy(circle->ranks + at, circle->ranks, size * sizeof(int16_t));
        memcpy(circle->suit_counts + at, circle->suit_counts, size * sizeof(int16_t));
        memcpy(circle->pair_starts + at, circle->pair_starts, size * sizeof(int16_t));
        memcpy(circle->bits + at, circle->bits, size * sizeof(uint64_t));
    }
}

// The run-out's cards are spread out, so that no two rounds share many of them.
INLINE void seat_cards(Seating *seating, int size, int to_come) {
    const int second = size / 6 + 2;
    int taken = to_come % 2;
    seating->to_come = to_come, seating->holes = 0, seating->runout[0] = 0;
    for (int distance = 1; distance <= size / 2; distance++) {
        if (taken < to_come && (distance == 1 || distance == second)) {
            seating->runout[taken++] = distance;
            seating->runout[taken++] = -distance;
        } else seating->distances[seating->holes++] = distance;
    }
}

INLINE void deal_boards(Boards *boards, const Circle *circle, int centre, const Seating *seating,
                        uint64_t known) {
    Row ranks[BOARD_SIZE], suit_counts = row_splat(0x3333);
    for (int lane = 0; lane < ROW; lane++) boards->cards[lane] = known;
    UNROLLED for (int i = 0; i < BOARD_SIZE; i++) {
        if (i < seating->to_come) {
            const int at = centre + seating->runout[i];
            ranks[i] = row_load(circle->ranks + at);
            suit_counts = row_add(suit_counts, row_load(circle->suit_counts + at));
            for (int lane = 0; lane < ROW; lane++) boards->cards[lane] |= circle->bits[at + lane];
        } else {
            ranks[i] = row_splat(lowest_rank_in(known));
            suit_counts = row_add(suit_counts, row_splat(1 << lowest_bit(known) / 16 * 4));
            known &= known - 1;
        }
    }
    boards->suit_counts = suit_counts;
    row_store(boards->states, board_states(ranks));
}

// Fills a row for the hero and then one for each hole, with levels or the scores of flushes.
INLINE void score_rounds(const Ranking *ranking, int16_t (*scores)[ROW], const Hole *hero,
                         const Circle *circle, int centre, const Seating *seating,
                         const Boards *boards) {
    uint16_t flushes[MOST_HOLES * ROW + 8], *end = flushes;
    uint64_t found = 0;
    for (int hole = 0; hole < seating->holes; hole++) {
        const int one = centre + seating->distances[hole],
                  other = centre - seating->distances[hole];
        Row start =
            row_max(row_load(circle->pair_starts + one), row_load(circle->pair_starts + other));
        Row low = row_min(row_load(circle->ranks + one), row_load(circle->ranks + other));
        row_store(scores[1 + hole], row_add(start, low));
        Row suits =
            row_add(row_load(circle->suit_counts + one), row_load(circle->suit_counts + other));
        found |= flush_lanes(row_add(boards->suit_counts, suits)) << hole % 4 * ROW;
        if (hole % 4 == 3 || hole + 1 == seating->holes) {
            end = list_bits(end, found, hole / 4 * 4 * ROW, 4);
            found = 0;
        }
    }

    row_store(scores[0], row_splat(hero->ranks));
    for (int first = 0; first < ROW; first += ROW / 2) {
        const uint8_t *levels[ROW / 2];
        find_level_rows(ranking->hole_level, boards->states + first, levels);
        for (int row = 0; row <= seating->holes; row++) {
            UNROLLED for (int i = 0; i < ROW / 2; i++) {
                size_t level = levels[i][(uint16_t)scores[row][first + i]];
                keep_scalar(level);
                scores[row][first + i] = (int16_t)level;
            }
        }
    }

    for (const uint16_t *flush = flushes; flush < end; flush++) {
        const int hole = *flush / ROW, lane = *flush % ROW, distance = seating->distances[hole];
        const uint64_t *around = circle->bits + centre + lane;
        scores[1 + hole][lane] =
            flush_score(ranking, boards->cards[lane] | around[distance] | around[-distance]);
    }
    uint64_t own = flush_lanes(row_add(boards->suit_counts, row_splat(hero->suit_counts)));
    for (; own; own &= own - 1)
        scores[0][lowest_bit(own)] =
            flush_score(ranking, boards->cards[lowest_bit(own)] | hero->cards);
}

static void play_rounds(const RoundRobin *round_robin, int rounds, RoundResults *results) {
    const Ranking *ranking = round_robin->ranking;
    Circle circle;
    Seating seating;
    lay_circle(&circle, round_robin->deck, round_robin->size, rounds + ROW + round_robin->size);
    seat_cards(&seating, round_robin->size, BOARD_SIZE - count_bits(round_robin->board));
    for (int first = 0; first < rounds; first += ROW) {
        const int centre = round_robin->size / 2 + first;
        Boards boards;
        ALIGNED int16_t scores[1 + MOST_HOLES][ROW];
        deal_boards(&boards, &circle, centre, &seating, round_robin->board);
        score_rounds(ranking, scores, &round_robin->hero, &circle, centre, &seating, &boards);

        Row mine = as_scores(ranking, row_load(scores[0])), beaten = row_splat(0),
            tied = row_splat(0);
        for (int row = 1; row <= seating.holes; row++) {
            Row theirs = as_scores(ranking, row_load(scores[row]));
            beaten = row_subtract(beaten, row_greater(mine, theirs));
            tied = row_subtract(tied, row_equal(mine, theirs));
        }
        row_store(results->beaten + first, beaten);
        row_store(results->tied + first, tied);
    }
}
