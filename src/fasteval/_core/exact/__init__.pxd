from libc.stdint cimport int16_t, uint16_t

from fasteval._core.native cimport MAX_SEATS, Spot


cdef enum:
    EQUITY, WIN, TIE, LOW, SHARE_KINDS

# Sums over deals and run-outs, each by its weight. Shares of the pot are in 1 / WHOLE_POT.
ctypedef struct Totals:
    double sums[SHARE_KINDS][MAX_SEATS]
    double whole
    double with_clashes  # where the clashing deals are subtracted, what they are taken from


cdef class Counter:
    cdef int count(self, const Spot* spot, Totals* totals) noexcept nogil


cdef bint as_chances(Totals* totals, int seats) noexcept nogil
cdef int sort_by_score(int16_t* scores, int count, uint16_t* in_order) noexcept nogil
