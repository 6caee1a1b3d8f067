// Exact equity of known hands, on any street.

#include "count_flop.h"
#include "count_preflop.h"

INLINE void count_seats(const Spot *spot, int seats, Credit *credit) {
    if (spot->board_size == 0) count_preflop(spot, seats, credit);
    else if (spot->board_size == 3) count_flop(spot, seats, 2, credit);
    else count_flop(spot, seats, 1, credit);
}

static void count_street(const Spot *spot, Credit *credit) {
    if (spot->board_size == 5) {  // the last card is put back, as the only one that can come
        Spot turn = *spot;
        turn.gone = ~card_bit(turn.board[--turn.board_size]);
        count_street(&turn, credit);
    } else if (spot->board_size == 1 ||
               spot->board_size == 2) {  // each lowest card to come, in turn
        Spot longer = *spot;
        longer.board_size++;
        for (uint8_t card = 0; card < CARDS; card++) {
            if (longer.gone & card_bit(card)) continue;
            longer.gone |= card_bit(longer.board[spot->board_size] = card);
            count_street(&longer, credit);
        }
    }
    // The usual tables get code of their own, with each seat's scores in a register.
    else if (spot->seats == 2)
        count_seats(spot, 2, credit);
    else if (spot->seats == 3) count_seats(spot, 3, credit);
    else if (spot->seats == 6) count_seats(spot, 6, credit);
    else count_seats(spot, spot->seats, credit);
}

static void count_boards(const Spot *spot, Tally *tally) {
    Credit credit;
    clear_credit(&credit, spot->pots, spot->seats);
    count_street(spot, &credit);
    total_credit(&credit, spot->pots, spot->contenders, tally);
}
