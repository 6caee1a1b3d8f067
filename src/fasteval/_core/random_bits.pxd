# SplitMix64: random numbers from a counter, which can be started anywhere at no cost.

from libc.stdint cimport uint8_t, uint64_t

from fasteval._core.native cimport lowest_bit

cdef enum:
    FRACTION_BITS = 58  # leaves room to multiply by 64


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


cdef inline uint64_t next_digit(uint64_t* fraction, uint64_t base) noexcept nogil:
    """Take the leading digit, in any base up to 64, off a fraction of FRACTION_BITS."""
    cdef uint64_t scaled = fraction[0] * base
    fraction[0] = scaled & (1ULL << FRACTION_BITS) - 1
    return scaled >> FRACTION_BITS


cdef inline size_t shuffle(uint8_t* shuffled, uint64_t cards, uint64_t* counter) noexcept nogil:
    """List the positions of the cards' bits in a random order, and return their number.

    This is Fisher-Yates, inside out. One random fraction has digits enough for four picks.
    """
    cdef uint64_t fraction = 0, pick, size = 0
    while cards:
        if size % 4 == 0:
            fraction = random_bits(counter) & (1ULL << FRACTION_BITS) - 1
        pick = next_digit(&fraction, size + 1)
        shuffled[size] = shuffled[pick]  # unset if pick is size, and then overwritten
        shuffled[pick] = <uint8_t>lowest_bit(cards)
        cards &= cards - 1
        size += 1
    return size
