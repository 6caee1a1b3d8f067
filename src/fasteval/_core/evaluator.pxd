from libc.stdint cimport int32_t, uint8_t

from fasteval._core.native cimport Backend


cdef const Backend* kernels() noexcept nogil
cdef int score_on_board(const uint8_t* board, int size, const uint8_t* hole) noexcept nogil
cdef const int32_t* preflop_counts(const uint8_t* hero, const uint8_t* villain) noexcept nogil
