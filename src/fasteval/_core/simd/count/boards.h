// Exact equity of known hands, on any street.

#include "count/flop.h"
#include "count/board_ways.h"
#include "count/preflop.h"
#include "count/omaha_preflop.h"

INLINE void count_street(const Spot *spot, int seats, int is_omaha, Credit *credit) {
    if (spot->board_size == 3) count_flop(spot, seats, is_omaha, 2, credit);
    else if (spot->board_size == 4) count_flop(spot, seats, is_omaha, 1, credit);
    else if (is_omaha) count_omaha_preflop(spot, seats, credit);
    else count_preflop(spot, seats, credit);
}

// The usual tables get code of their own, where each seat's scores can stay in a register.
#define TABLE(name, seats, is_omaha)                                \
    static NOT_INLINE void name(const Spot *spot, Credit *credit) { \
        count_street(spot, seats, is_omaha, credit);                \
    }
TABLE(count_two, 2, 0)
TABLE(count_three, 3, 0)
TABLE(count_six, 6, 0)
TABLE(count_holdem, spot->seats, 0)
TABLE(count_two_omaha, 2, 1)
TABLE(count_omaha, spot->seats, 1)

INLINE void count_table(const Spot *spot, Credit *credit) {
    if (spot->rules.is_omaha) (spot->seats == 2 ? count_two_omaha : count_omaha)(spot, credit);
    else if (spot->seats == 2) count_two(spot, credit);
    else if (spot->seats == 3) count_three(spot, credit);
    else if (spot->seats == 6) count_six(spot, credit);
    else count_holdem(spot, credit);
}

// Turns a board of two or five cards into flops, or a turn.
static NOT_INLINE void count_any(const Spot *spot, Credit *credit) {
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
    other.board_size = 3;
    for (uint8_t lowest = 0; lowest < CARDS; lowest++) {
        if (other.gone & card_bit(lowest)) continue;
        other.board[2] = lowest;
        other.gone |= card_bit(lowest);  // and stays gone
        count_table(&other, credit);
    }
}

INLINE void tally_table(const Spot *spot, int seats, int pots, const int *contenders,
                        Tally *tally) {
    Credit credit;
    clear_credit(&credit, &spot->rules, pots, seats);
    count_any(spot, &credit);
    total_credit(&credit, &spot->rules, pots, contenders, tally);
}

static void tally_boards(const Spot *spot, Tally *tally) {
    if (spot->seats == 2) tally_table(spot, 2, 1, (const int[]){2}, tally);
    else if (spot->seats == 3 && spot->pots == 1) tally_table(spot, 3, 1, (const int[]){3}, tally);
    else tally_table(spot, spot->seats, spot->pots, spot->contenders, tally);
}

// The boards that hold one given card are all boards, less those on which it is dead.
static void count_boards(const Spot *spot, Tally *tally) {
    if (spot->board_size != 1) {
        tally_boards(spot, tally);
        return;
    }
    Spot preflop = *spot;
    Tally without;
    preflop.board_size = 0;
    tally_boards(&preflop, &without);
    preflop.gone ^= card_bit(spot->board[0]);
    tally_boards(&preflop, tally);
    tally->boards -= without.boards;
    for (int pot = 0; pot < spot->pots; pot++)
        for (int seat = 0; seat < spot->contenders[pot]; seat++)
            tally->shares[pot][seat] -= without.shares[pot][seat];
    for (int seat = 0; spot->pots == 1 && seat < spot->contenders[0]; seat++) {
        tally->wins[seat] -= without.wins[seat];
        tally->ties[seat] -= without.ties[seat];
        tally->low_shares[seat] -= without.low_shares[seat];
    }
}
