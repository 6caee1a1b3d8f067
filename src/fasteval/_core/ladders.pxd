from libc.stdint cimport uint8_t

from fasteval._core.native cimport Ladders, Ranking


cdef const Ladders* all_tied() noexcept nogil
cdef const Ladders* ladders_on(const Ranking* ranking, const uint8_t* board, dict built) except NULL
