from libc.stdint cimport int64_t, uint8_t

from fasteval._core.betting cimport Betting
from fasteval._core.dealt_hands cimport Structure
from fasteval._core.native cimport CARDS, Rules

ctypedef struct Play:  # one hand of a batch
    int64_t* actions  # all that were taken, from which the hand can be played again
    Py_ssize_t taken, room
    bint is_reported  # whether a step has returned its result
    uint8_t cards[CARDS]  # as hole_in reads them
    Betting betting


cdef class ManyHands:
    cdef Play* plays
    cdef Py_ssize_t rows
    cdef int seats
    cdef Rules rules
    cdef Structure structure
    cdef const int64_t* stacks  # that each hand starts with
    cdef object memory, lock

    cdef void advance(self, Play* play) noexcept nogil
