from libc.stdint cimport int16_t, int32_t, uint8_t, uint16_t, uint64_t

from fasteval._core.native cimport Backend, HandTables, Ranking, Rules, Spot

# A hole's preflop results: it wins counts[2 * relabel[villain]] boards, and ties the next number.
ctypedef struct HeadsUp:
    const int32_t* counts
    const uint16_t* relabel


cdef class CoreRules:
    cdef Rules rules


cdef inline Rules rules_of(object variant) except *:
    return (<CoreRules?>variant.core).rules


cdef Rules holdem() noexcept nogil
cdef const Backend* kernels() noexcept nogil
cdef int score_cards(const Ranking* ranking, const uint8_t* cards, int count) noexcept nogil
cdef int score_omaha(uint64_t hole, int hole_size, uint64_t board, bint wants_low) noexcept nogil
cdef int checked_omaha(
    const uint8_t* hole, int width, int hole_size, const uint8_t* board, int board_width,
    bint wants_low
) noexcept nogil
cdef void score_holes(const Spot* spot, int16_t* scores, bint wants_low) noexcept nogil
cdef const uint8_t* hole_levels(const Ranking* ranking, const uint8_t* board) noexcept nogil
cdef HandTables shared_tables() noexcept nogil
cdef HeadsUp heads_up(const Ranking* ranking, int combo) noexcept nogil
