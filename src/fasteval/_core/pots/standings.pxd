# Scores a contest's shown hands, and pays each pot to its best. Sets of seats are bits.

from libc.stdint cimport int16_t, int64_t, uint32_t

from fasteval._core.native cimport BOARD_SIZE, MAX_SEATS, lowest_bit
from fasteval._core.pots.contests cimport NOTHING_SHOWN, NO_FAULT, SHORT_BOARD, Contest, Fault
from fasteval._core.pots.rules cimport find_winners, is_several, pay
from fasteval._core.score cimport score_holes

ctypedef struct Standings:
    int scores[MAX_SEATS]  # 0 for a hand that is folded or unseen
    int strengths[MAX_SEATS]  # the same, but an unseen hand beats a folded one
    int places[MAX_SEATS]
    int winners[MAX_SEATS]  # by pot
    int low_scores[MAX_SEATS]  # only in hi/lo, as is the next; 0 for none
    int low_winners[MAX_SEATS]  # by pot; none if no contender has a low


cdef inline void score_seats(
    const Contest* contest, int seats, Standings* standings
) noexcept nogil:
    cdef int16_t scores[MAX_SEATS]  # of the shown holes
    cdef int seat, hole = 0, live = contest.pots.live, ranked = 0
    if contest.spot.board_size >= 3:
        score_holes(&contest.spot, scores, False)
        ranked = contest.shown & live
    if ranked == (1 << seats) - 1:
        for seat in range(seats):
            standings.scores[seat] = standings.strengths[seat] = scores[seat]
        return
    for seat in range(seats):
        standings.scores[seat] = scores[hole] if ranked >> seat & 1 else 0
        standings.strengths[seat] = standings.scores[seat] if live >> seat & 1 else -1
        hole += contest.shown >> seat & 1


cdef inline void place_seats(int seats, int live, Standings* standings) noexcept nogil:
    cdef int seat, other, ahead
    for seat in range(seats):
        ahead = 0
        for other in range(seats):  # by the sign of a difference, which needs no branch
            ahead += <uint32_t>(standings.scores[seat] - standings.scores[other]) >> 31
        standings.places[seat] = ahead + 1 if standings.scores[seat] else 0
    if not is_several(live):
        standings.places[lowest_bit(live)] = 1


cdef inline Fault rank_hands(
    const Contest* contest, int seats, Standings* standings
) noexcept nogil:
    cdef int pot, live = contest.pots.live
    if is_several(live) and contest.spot.board_size < BOARD_SIZE:
        return SHORT_BOARD
    if is_several(live) and not contest.shown & live:
        return NOTHING_SHOWN
    score_seats(contest, seats, standings)
    place_seats(seats, live, standings)
    find_winners(&contest.pots, seats, standings.strengths, standings.winners)
    if live & ~contest.shown:
        for pot in range(seats):
            if contest.pots.amounts[pot] and is_several(standings.winners[pot] & ~contest.shown):
                return NOTHING_SHOWN
    if contest.spot.rules.has_low:
        rank_lows(contest, seats, standings)
    return NO_FAULT


cdef inline void rank_lows(const Contest* contest, int seats, Standings* standings) noexcept nogil:
    cdef int16_t scores[MAX_SEATS]  # of the shown holes
    cdef int seat, pot, hole = 0, ranked = 0
    if contest.spot.board_size >= 3:
        score_holes(&contest.spot, scores, True)
        ranked = contest.shown & contest.pots.live
    for seat in range(seats):
        standings.low_scores[seat] = scores[hole] if ranked >> seat & 1 else 0
        hole += contest.shown >> seat & 1
    find_winners(&contest.pots, seats, standings.low_scores, standings.low_winners)
    for pot in range(seats):
        if not standings.low_scores[lowest_bit(standings.low_winners[pot])]:
            standings.low_winners[pot] = 0


cdef inline void pay_pot(
    const Contest* contest, const Standings* standings, int pot, int button, int64_t* paid
) noexcept nogil:
    """In hi/lo, the high half has the odd chip."""
    cdef int64_t amount = contest.pots.amounts[pot]
    if contest.spot.rules.has_low and standings.low_winners[pot]:
        pay(amount // 2, standings.low_winners[pot], button, paid)
        amount -= amount // 2
    pay(amount, standings.winners[pot], button, paid)


cdef inline void pay_pots(
    const Contest* contest, const Standings* standings, int seats, int button, int64_t* paid
) noexcept nogil:
    """Fill in each seat's winnings and refund."""
    cdef int seat, pot
    for seat in range(seats):
        paid[seat] = 0
    paid[contest.pots.by_bet[seats - 1]] = contest.pots.refund
    for pot in range(seats):
        pay_pot(contest, standings, pot, button, paid)
