from libc.stdint cimport uint64_t

from fasteval._core.estimates cimport Estimate
from fasteval._core.facing cimport Shares
from fasteval._core.native cimport MAX_SEATS, Deal, Hole, Rules, Spot
from fasteval._core.opponent cimport Urn

ctypedef enum Outcome:
    UNFINISHED
    FINISHED
    GIVEN_UP


cdef class QuickSampler:
    cdef list ranges
    cdef const Urn* urns[MAX_SEATS]  # by range; NULL for a random hand
    cdef int range_twins[MAX_SEATS]
    cdef uint64_t seed
    cdef double target, trials  # a standard error, or else a number of trials
    cdef bint hero_only

    # The spot in hand. Its known holes take the first seats.
    cdef Rules rules
    cdef Hole holes[MAX_SEATS]
    cdef int twins[MAX_SEATS]
    cdef int known, seats, to_come
    cdef uint64_t board, deck, counter
    cdef bint in_rounds
    cdef int runouts  # of one deal
    cdef double batch, sway, first_look, wanted, done  # in trials
    cdef Py_ssize_t draws
    cdef Estimate estimates[MAX_SEATS]
    cdef Outcome outcome

    cdef void start(self, const Spot* spot, int opponents) noexcept nogil
    cdef int advance(self) noexcept nogil
    cdef Shares shares(self, int seat) noexcept nogil

    cdef void plan_rounds(self) noexcept nogil
    cdef void plan_deals(self) noexcept nogil
    cdef void play_rounds(self, int trials) noexcept nogil
    cdef void play_deals(self, int trials) noexcept nogil
    cdef bint deal(self, Deal* deal, Hole* random_holes) noexcept nogil
    cdef void look(self) noexcept nogil
