from libc.stdint cimport int16_t, int32_t, uint8_t, uint16_t
from fasteval._core.native cimport Backend, HandTables, Spot

# A hole's preflop results: it wins counts[2 * relabel[villain]] boards, and ties the next number.
ctypedef struct HeadsUp:
    const int32_t* counts
    const uint16_t* relabel

cdef const Backend* kernels() noexcept nogil
cdef void score_holes(const Spot* spot, int16_t* scores) noexcept nogil
cdef const uint8_t* hole_levels(const uint8_t* board) noexcept nogil
cdef const HandTables* shared_tables() noexcept nogil
cdef HeadsUp heads_up(int combo) noexcept nogil
