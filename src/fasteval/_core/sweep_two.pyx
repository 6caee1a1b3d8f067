"""Exact equity of two ranges: walk up each board's order, keeping the villain's weight so far.

The weight that shares no card with the hero's (a, b) is the total, less the weight holding a,
less the weight holding b, plus the combo (a, b) itself, which was taken away twice.
"""

cimport numpy as cnp
from libc.stdint cimport uint8_t
from libc.string cimport memset

from fasteval._core.native cimport CARDS, COMBOS, Combo, data
from fasteval._core.ordering cimport Order, Ranges, Runout, move_to, start_runouts

cnp.import_array()


cdef inline double sweep(
    const Runout* runout, double copies, double* beaten, double* matched, double* by_card
) noexcept nogil:
    """Add, by hero combo, the weight of the deals that it wins, and that it wins or ties.

    Leaves the villain's whole weight in `by_card` and the result.
    """
    cdef const Order* order = &runout.order
    cdef const double* hero = runout.weights[0]
    cdef const double* villain = runout.weights[1]
    cdef const Combo* combo
    cdef double total = 0, weight
    cdef Py_ssize_t level, i
    memset(by_card, 0, CARDS * sizeof(double))
    for level in range(order.levels):
        for i in range(order.ends[level][0], order.ends[level + 1][0]):
            combo = &order.combos[0][i]
            weight = total - by_card[combo.high] - by_card[combo.low]
            beaten[combo.index] += copies * hero[combo.index] * weight
        for i in range(order.ends[level][1], order.ends[level + 1][1]):
            combo = &order.combos[1][i]
            weight = villain[combo.index]
            total += weight
            by_card[combo.high] += weight
            by_card[combo.low] += weight
        for i in range(order.ends[level][0], order.ends[level + 1][0]):
            combo = &order.combos[0][i]
            weight = total - by_card[combo.high] - by_card[combo.low] + villain[combo.index]
            matched[combo.index] += copies * hero[combo.index] * weight
    return total


def sweep_two(Ranges ranges not None, cnp.ndarray runouts, cnp.ndarray totals):
    """Add to `totals` (2, 1326) what each hero combo wins, and wins or ties."""
    cdef Py_ssize_t row, rows = runouts.shape[0]
    cdef const uint8_t* boards = <uint8_t*>data(runouts, cnp.NPY_UINT8, 6 * rows)
    cdef double* sums = <double*>data(totals, cnp.NPY_DOUBLE, 2 * COMBOS)
    cdef double by_card[CARDS]
    cdef Runout runout
    with nogil:
        start_runouts(ranges, &runout)
        for row in range(rows):
            move_to(ranges, &runout, boards + 6 * row)
            sweep(&runout, boards[6 * row + 5], sums, sums + COMBOS, by_card)


def sweep_histograms(Ranges ranges not None, cnp.ndarray runouts, cnp.ndarray totals):
    """Add each hero combo's equity on each board to its row of `totals`, by the weight it meets.

    A row holds the bins, then the sums of the equity and of its square.
    """
    cdef Py_ssize_t row, rows = runouts.shape[0], bins = totals.shape[1] - 2, i
    cdef const uint8_t* boards = <uint8_t*>data(runouts, cnp.NPY_UINT8, 6 * rows)
    cdef double* sums = <double*>data(totals, cnp.NPY_DOUBLE, COMBOS * (bins + 2))
    cdef double by_card[CARDS]
    cdef double halves[COMBOS]  # twice the weight that the combo wins, ties counting half
    cdef double total, met, equity
    cdef double* own
    cdef Combo combo
    cdef Runout runout
    with nogil:
        start_runouts(ranges, &runout)
        for row in range(rows):
            move_to(ranges, &runout, boards + 6 * row)
            memset(halves, 0, sizeof(halves))
            total = sweep(&runout, 1, halves, halves, by_card)
            for i in range(ranges.seats[0].size):
                combo = ranges.seats[0].combos[i]
                met = total - by_card[combo.high] - by_card[combo.low]
                met += runout.weights[1][combo.index]
                if not runout.weights[0][combo.index] or met <= 1e-14 * total:
                    continue
                equity = min(max(halves[combo.index] / (2 * met), 0), 1)
                own = sums + combo.index * (bins + 2)
                # An equity right on an edge belongs above it, however it was rounded.
                own[min(<Py_ssize_t>(equity * bins + 1e-9), bins - 1)] += met
                own[bins] += met * equity
                own[bins + 1] += met * equity * equity
