# SplitMix64: random numbers from a counter, which can be started anywhere at no cost.

from libc.stdint cimport uint64_t


cdef inline uint64_t mix(uint64_t bits) noexcept nogil:
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9ULL
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebULL
    return bits ^ bits >> 31


cdef inline uint64_t random_bits(uint64_t* counter) noexcept nogil:
    counter[0] += 0x9e3779b97f4a7c15ULL
    return mix(counter[0])


cdef inline double random_fraction(uint64_t* counter) noexcept nogil:
    """From 0 to just under 1."""
    return <long long>(random_bits(counter) >> 11) / 2.0 ** 53
