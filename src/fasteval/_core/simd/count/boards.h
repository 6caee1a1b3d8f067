// Exact equity of known hands, on any street.

#include "count/flop.h"
#include "count/preflop.h"

INLINE void count_street(const Spot *spot, int seats, Credit *credit) {
    if (spot->board_size == 0) count_preflop(spot, seats, credit);
    else if (spot->board_size == 3) count_flop(spot, seats, 2, credit);
    else count_flop(spot, seats, 1, credit);
}

// The usual tables get code of their own, where each seat's scores can stay in a register.
static void count_table(const Spot *spot, Credit *credit) {
    if (spot->seats == 2) count_street(spot, 2, credit);
    else if (spot->seats == 3) count_street(spot, 3, credit);
    else if (spot->seats == 6) count_street(spot, 6, credit);
    else count_street(spot, spot->seats, credit);
}

// Turns a board of one, two or five cards into flops, or a turn.
static void count_any(const Spot *spot, Credit *credit) {
    if (spot->board_size == 0 || spot->board_size == 3 || spot->board_size == 4) {
        count_table(spot, credit);
        return;
    }
    Spot other = *spot;
    if (spot->board_size == 5) {  // the last card is put back, as the only one that can come
        other.board_size = 4;
        other.gone = ~card_bit(other.board[4]);
        count_table(&other, credit);
        return;
    }
    other.board_size++;
    for (uint8_t lowest = 0; lowest < CARDS; lowest++) {
        if (other.gone & card_bit(lowest)) continue;
        other.board[spot->board_size] = lowest;
        other.gone |= card_bit(lowest);  // and stays gone
        count_any(&other, credit);
    }
}

static void count_boards(const Spot *spot, Tally *tally) {
    Credit credit;
    clear_credit(&credit, spot->pots, spot->seats);
    count_any(spot, &credit);
    total_credit(&credit, spot->pots, spot->contenders, tally);
}
