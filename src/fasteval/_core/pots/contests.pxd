# A contest is a spot with chips at stake. Showdowns and all-in EV both read rows of them.

cimport numpy as cnp
from libc.stdint cimport INT64_MIN, int64_t, uint8_t, uint64_t

from fasteval._core.native cimport MAX_SEATS, Spot, data
from fasteval._core.pots.rules cimport Pots, build_pots
from fasteval._core.spots cimport SpotRows, read_spot

cdef extern from *:
    """
    // Compiles the inline functions that it calls afresh for each number of seats, and so unrolled.
    #if defined(__GNUC__)
    #define UNROLLED_VOID __attribute__((flatten)) void
    #else
    #define UNROLLED_VOID void
    #endif
    """
    ctypedef void unrolled_void "UNROLLED_VOID"
    const int64_t most_chips "1000000000000000"

cdef enum Fault:  # why a row cannot be settled
    NO_FAULT, BAD_VALUE, NOBODY_LEFT, SHORT_BOARD, NOTHING_SHOWN, UNSEEN_CONTENDER

ctypedef struct ContestRows:
    SpotRows spots
    const int64_t* contributions
    const uint8_t* folded  # or NULL
    const int64_t* dead_money
    bint has_gaps  # whether INT64_MIN marks a missing bet, rather than being the caller's number

ctypedef struct Contest:
    Spot spot  # the shown holes, in order of seat
    int shown  # their seats
    Pots pots


cdef inline str code_of(Fault fault):
    """As InputError has it."""
    return (
        "", "bad_value", "nobody_left", "short_board", "nothing_shown", "unseen_contender"
    )[<int>fault]


cdef inline ContestRows contest_rows(SpotRows spots, object bets) except *:
    cdef ContestRows rows
    rows.spots = spots
    cdef Py_ssize_t cells = rows.spots.rows * rows.spots.seats
    rows.contributions = <int64_t*>data(bets.contributions, cnp.NPY_INT64, cells)
    rows.folded = NULL
    if bets.folded is not None:
        rows.folded = <uint8_t*>data(bets.folded, cnp.NPY_BOOL, cells)
    rows.dead_money = <int64_t*>data(bets.dead_money, cnp.NPY_INT64, rows.spots.rows)
    rows.has_gaps = bets.has_gaps
    return rows


cdef inline bint is_chips(int64_t amount) noexcept nogil:
    return <uint64_t>amount <= <uint64_t>most_chips


cdef inline Fault read_contest(
    const ContestRows* rows, int seats, Py_ssize_t row, Contest* contest
) noexcept nogil:
    cdef int64_t bets[MAX_SEATS]
    cdef int64_t dead_money = rows.dead_money[row]
    cdef int seat, shown = read_spot(&rows.spots, seats, row, &contest.spot)
    if shown < 0 or not is_chips(dead_money):
        return BAD_VALUE
    for seat in range(seats):
        bets[seat] = rows.contributions[row * seats + seat]
        if not is_chips(bets[seat]):
            if bets[seat] != INT64_MIN or not rows.has_gaps or shown >> seat & 1:
                return BAD_VALUE
            bets[seat] = 0

    cdef int live = shown
    if shown != (1 << seats) - 1:
        for seat in range(seats):
            live |= (bets[seat] > 0) << seat
    if rows.folded:
        for seat in range(seats):
            live &= ~((rows.folded[row * seats + seat] != 0) << seat)
    if not live:
        return NOBODY_LEFT
    contest.shown = shown
    build_pots(&contest.pots, seats, live, bets, dead_money)
    return NO_FAULT
