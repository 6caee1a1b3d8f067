// Plays sampled deals, each on up to 16 run-outs.

#include "sample/runouts.h"
#include "sample/play_omaha.h"

// Scores each seat as if it had no flush.
INLINE void score_ranks(const Ranking *ranking, const Deal *deal, int seats, const Runouts *runouts,
                        int16_t (*scores)[ROW]) {
    for (int first = 0; first < ROW; first += ROW / 2) {
        const uint8_t *boards[ROW / 2];
        find_level_rows(ranking->hole_level, runouts->states + first, boards);
        for (int seat = 0; seat < seats; seat++) {
            const uint8_t pair = deal->holes[seat]->ranks;
            gather_half(scores[seat] + first, boards, &pair, 0);
        }
    }
}

// A bit for each lane whose suit counts show a flush.
INLINE uint64_t flush_lanes(Row counts) {
    return row_bits(row_equal(row_and(counts, row_splat(0x8888)), row_splat(0))) ^ 0xffff;
}

// From levels, or the scores of flushes, to numbers that all compare rightly.
INLINE Row as_scores(const Ranking *ranking, Row found) {
    Row is_strong = row_equal(row_shift_right(found, 7), row_splat(STRONG >> 7));
    return row_add(found, row_and(is_strong, row_splat(strong_gap(ranking))));
}

// Lists where a seat has a flush, by seat and lane.
INLINE uint16_t *list_flushes(const Deal *deal, int seats, const Runouts *runouts,
                              uint16_t *flushes, int first_seat) {
    for (int first = 0; first < seats; first += 4) {
        uint64_t found = 0;
        for (int seat = first; seat < first + 4 && seat < seats; seat++) {
            Row counts = row_add(runouts->suit_counts, row_splat(deal->holes[seat]->suit_counts));
            found |= flush_lanes(counts) << (seat - first) * ROW;
        }
        flushes = list_bits(flushes, found, (first_seat + first) * ROW, 4);
    }
    return flushes;
}

INLINE void play_all(const Ranking *ranking, const Deal *deals, int count, int seats,
                     const KnownBoard *board, int to_come, Credit *credit) {
    enum { SLOTS = 16 };  // for each deal's seats
    Runouts runouts[MAX_DEALS];
    ALIGNED int16_t scores[MAX_DEALS * SLOTS][ROW];
    uint16_t flushes[MAX_DEALS * MAX_SEATS * ROW + 8], *end = flushes;
    for (int at = 0; at < count; at++) lay_out(&deals[at], board, to_come, &runouts[at]);
    for (int at = 0; at < count; at++) {
        score_ranks(ranking, &deals[at], seats, &runouts[at], scores + at * SLOTS);
        end = list_flushes(&deals[at], seats, &runouts[at], end, at * SLOTS);
    }

    for (const uint16_t *flush = flushes; flush < end; flush++) {
        size_t slot = *flush / ROW, lane = *flush % ROW;
        uint64_t hand = deals[slot / SLOTS].holes[slot % SLOTS]->cards;
        UNROLLED for (int row = 0; row < 5; row++) {
            hand |= 1ull << runouts[slot / SLOTS].cards[row][lane];
        }
        scores[slot][lane] = flush_score(ranking, hand);
    }

    for (int at = 0; at < count; at++) {
        Row rows[MAX_SEATS], best = row_splat(0);
        for (int seat = 0; seat < seats; seat++) {
            rows[seat] = as_scores(ranking, row_load(scores[at * SLOTS + seat]));
            best = row_max(best, rows[seat]);
        }
        award(credit, 0, rows, seats, best, first_lanes(deals[at].runouts), 1);
    }
}

static void play_deals(const Rules *rules, const Deal *deals, int count, int seats,
                       uint64_t board_cards, Tally *tally) {
    KnownBoard board = {{0}, 0};
    for (uint64_t cards = board_cards; cards; cards &= cards - 1)
        board.cards[board.size++] = (uint8_t)lowest_bit(cards);
    Credit credit;
    clear_credit(&credit, rules, 1, seats);
    if (rules->is_omaha && board.size == BOARD_SIZE)
        play_rivers(rules, deals, count, seats, board_cards, &credit);
    else if (rules->is_omaha) play_omaha(rules, deals, count, seats, &board, &credit);
    else if (board.size == 0) play_all(rules->ranking, deals, count, seats, &board, 5, &credit);
    else play_all(rules->ranking, deals, count, seats, &board, 5 - board.size, &credit);
    total_credit(&credit, rules, 1, &seats, tally);
}
