"""Exact equity of known hands, row by row. simd/count/boards.h has the method."""

cimport numpy as cnp
from libc.stdint cimport uint8_t

from fasteval._core.evaluator cimport kernels
from fasteval._core.native cimport WHOLE_POT, Spot, Tally, data
from fasteval._core.rules cimport holdem
from fasteval._core.spots cimport EFFORT_PER_CALL, SpotRows, count_spot, read_spot, spot_rows

cnp.import_array()


def equity_rows(cards, cnp.ndarray equity, cnp.ndarray win, cnp.ndarray tie, Py_ssize_t row):
    """Work from `row` for a few milliseconds. Returns the row reached, and whether it is bad."""
    cdef SpotRows spots = spot_rows(cards)
    cdef Py_ssize_t cell, cells = spots.rows * spots.seats
    cdef double* equities = <double*>data(equity, cnp.NPY_DOUBLE, cells)
    cdef double* wins = <double*>data(win, cnp.NPY_DOUBLE, cells)
    cdef double* ties = <double*>data(tie, cnp.NPY_DOUBLE, cells)
    cdef Spot spot
    cdef Tally tally
    cdef int shown, seat, player, effort = 0
    cdef double runouts
    cdef bint bad = False
    with nogil:
        while row < spots.rows and effort < EFFORT_PER_CALL:
            shown = read_spot(&spots, spots.seats, row, &spot)
            bad = shown < 0 or spot.seats < 2
            if bad:
                break
            spot.pots, spot.contenders[0] = 1, spot.seats
            effort += count_spot(&spot, &tally)
            runouts = tally.boards
            player = 0
            for seat in range(spots.seats):
                cell = row * spots.seats + seat
                if shown >> seat & 1:
                    equities[cell] = tally.shares[0][player] / (runouts * WHOLE_POT)
                    wins[cell] = tally.wins[player] / runouts
                    ties[cell] = tally.ties[player] / runouts
                    player += 1
                else:
                    equities[cell] = wins[cell] = ties[cell] = 0
            row += 1
    return row, bad


def count_heads_up(int hero_high, int hero_low, int villain_high, int villain_low):
    """The hero's wins and ties preflop, without the table: this is what fills it."""
    cdef uint8_t[4] cards = [hero_high, hero_low, villain_high, villain_low]
    cdef SpotRows spots = SpotRows(1, 0, 0, 2, &cards[0], &cards[0], &cards[0], holdem())
    cdef Spot spot
    cdef Tally tally
    if read_spot(&spots, 2, 0, &spot) != 0b11:
        raise ValueError("not four different cards")
    spot.pots, spot.contenders[0] = 1, 2
    kernels().count_boards(&spot, &tally)
    return tally.wins[0], tally.ties[0]
