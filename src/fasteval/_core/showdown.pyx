"""Showdowns: scores the shown hands, and pays each pot to its best. Sets of seats are bits."""

cimport numpy as cnp
from libc.stdint cimport INT64_MIN, int8_t, int16_t, int64_t, uint32_t
from libc.string cimport memset

from fasteval._core.contests cimport (
    BAD_VALUE, NO_FAULT, NOTHING_SHOWN, SHORT_BOARD, Contest, ContestRows, Fault, code_of,
    contest_rows, most_chips, read_contest, unrolled_void
)
from fasteval._core.evaluator cimport score_holes
from fasteval._core.native cimport BOARD_SIZE, MAX_SEATS, data, lowest_bit
from fasteval._core.pots cimport (
    contenders_for, filled_pots, find_winners, is_several, pay, seats_in
)

cnp.import_array()

MAX_CHIPS = most_chips
NO_CHIPS = INT64_MIN  # NaN or None: allowed only at a seat without cards

ctypedef struct Standings:
    int scores[MAX_SEATS]  # 0 for a hand that is folded or unseen
    int strengths[MAX_SEATS]  # the same, but an unseen hand beats a folded one
    int places[MAX_SEATS]
    int winners[MAX_SEATS]  # by pot

ctypedef struct Lows:
    int scores[MAX_SEATS]  # 0 for none
    int winners[MAX_SEATS]  # by pot; none if no contender has a low

ctypedef struct Call:  # a call's arrays, how far it has come, and the last row's working
    ContestRows rows
    const int64_t* buttons
    int16_t* scores
    int16_t* low_scores  # NULL where the high takes all
    int8_t* places
    int64_t* payouts
    Py_ssize_t row
    Fault fault
    Contest contest
    Standings standings
    Lows lows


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
    return NO_FAULT


cdef void rank_lows(const Contest* contest, int seats, Lows* lows) noexcept nogil:
    cdef int16_t scores[MAX_SEATS]  # of the shown holes
    cdef int seat, pot, hole = 0, ranked = 0
    if contest.spot.board_size >= 3:
        score_holes(&contest.spot, scores, True)
        ranked = contest.shown & contest.pots.live
    for seat in range(seats):
        lows.scores[seat] = scores[hole] if ranked >> seat & 1 else 0
        hole += contest.shown >> seat & 1
    find_winners(&contest.pots, seats, lows.scores, lows.winners)
    for pot in range(seats):
        if not lows.scores[lowest_bit(lows.winners[pot])]:
            lows.winners[pot] = 0


cdef inline void pay_pot(const Call* call, int pot, int button, int64_t* paid) noexcept nogil:
    """The high half has the odd chip."""
    cdef int64_t amount = call.contest.pots.amounts[pot]
    if call.low_scores and call.lows.winners[pot]:
        pay(amount // 2, call.lows.winners[pot], button, paid)
        amount -= amount // 2
    pay(amount, call.standings.winners[pot], button, paid)


cdef inline void settle_rows(Call* call, int seats) noexcept nogil:
    cdef Contest* contest = &call.contest
    cdef Standings* standings = &call.standings
    cdef int64_t* paid
    cdef int64_t button
    cdef Py_ssize_t row
    cdef int seat, pot
    for row in range(call.rows.spots.rows):
        call.row = row
        button = call.buttons[row]
        call.fault = read_contest(&call.rows, seats, row, contest)
        if not call.fault:
            call.fault = rank_hands(contest, seats, standings) if 0 <= button < seats else BAD_VALUE
        if call.fault:
            return
        if call.low_scores:
            rank_lows(contest, seats, &call.lows)
            for seat in range(seats):
                call.low_scores[row * seats + seat] = call.lows.scores[seat]
        paid = call.payouts + row * seats
        for seat in range(seats):
            call.scores[row * seats + seat] = standings.scores[seat]
            paid[seat] = 0
        for seat in range(seats):
            call.places[row * seats + seat] = standings.places[seat]
        paid[contest.pots.by_bet[seats - 1]] = contest.pots.refund
        for pot in range(seats):
            pay_pot(call, pot, button, paid)


cdef unrolled_void settle(Call* call) noexcept nogil:
    cdef int seats = call.rows.spots.seats
    if seats == 2:
        settle_rows(call, 2)
    elif seats == 6:
        settle_rows(call, 6)
    else:
        settle_rows(call, max(seats, 3))


def showdown_rows(
    cards, bets, cnp.ndarray buttons, cnp.ndarray scores, cnp.ndarray places, cnp.ndarray payouts,
    cnp.ndarray low_scores=None, list pots=None
):
    """Fill the last arrays. Returns the last row read, and the code of its fault, if any.

    `pots` receives the fields of a Pot for each pot of the last row.
    """
    cdef Call call
    call.rows = contest_rows(cards, bets)
    cdef Py_ssize_t cells = call.rows.spots.rows * call.rows.spots.seats
    call.buttons = <int64_t*>data(buttons, cnp.NPY_INT64, call.rows.spots.rows)
    call.scores = <int16_t*>data(scores, cnp.NPY_INT16, cells)
    call.low_scores = NULL
    if call.rows.spots.rules.has_low:
        call.low_scores = <int16_t*>data(low_scores, cnp.NPY_INT16, cells)
    call.places = <int8_t*>data(places, cnp.NPY_INT8, cells)
    call.payouts = <int64_t*>data(payouts, cnp.NPY_INT64, cells)
    call.row, call.fault = 0, NO_FAULT
    with nogil:
        settle(&call)
    if pots is not None and not call.fault:
        for pot in filled_pots(&call.contest.pots, call.rows.spots.seats):
            pots.append(describe_pot(&call, pot))
    return call.row, code_of(call.fault)


cdef tuple describe_pot(const Call* call, int pot):
    cdef int64_t shares[MAX_SEATS]
    cdef int seats = call.rows.spots.seats, high = call.standings.winners[pot]
    cdef int low = call.lows.winners[pot] if call.low_scores else 0
    memset(shares, 0, sizeof(shares))
    pay_pot(call, pot, call.buttons[call.row], shares)
    return (
        call.contest.pots.amounts[pot],
        contenders_for(&call.contest.pots, seats, pot),
        seats_in(high | low),
        tuple([share for share in shares[:seats]]),
        (seats_in(high), seats_in(low)) if call.low_scores else None,
    )
