from libc.stdint cimport int16_t, int32_t, uint8_t

from fasteval._core.native cimport Backend, Spot


cdef const Backend* kernels() noexcept nogil
cdef void score_holes(const Spot* spot, int16_t* scores) noexcept nogil
cdef const int32_t* preflop_counts(const uint8_t* hero, const uint8_t* villain) noexcept nogil
