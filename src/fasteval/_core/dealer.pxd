from libc.stdint cimport int32_t, uint64_t

from fasteval._core.native cimport MAX_SEATS

# One seat's step through the graph. _equity/deal_graph.py builds and explains these arrays.
ctypedef struct Step:
    size_t moves
    const double* running_chances
    const double* bounds
    const int32_t* next_states
    const int32_t* first_groups
    const uint64_t* group_cards
    const double* group_weights
    const int32_t* first_holes
    const double* running_shares
    const uint64_t* hole_cards
    const int32_t* hole_numbers


cdef class Dealer:
    cdef Step steps[MAX_SEATS]
    cdef int seats
    cdef list arrays

    cdef uint64_t attempt(self, size_t* holes, uint64_t* counter, bint to_the_end) noexcept nogil
    cdef void deal(self, size_t* holes, uint64_t* counter) noexcept nogil
