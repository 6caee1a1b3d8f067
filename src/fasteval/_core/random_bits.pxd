from libc.stdint cimport uint8_t, uint64_t


cdef extern from "random_bits.h" nogil:
    enum:
        FRACTION_BITS

    uint64_t mix(uint64_t bits)
    uint64_t random_bits(uint64_t* counter)
    double random_fraction(uint64_t* counter)
    uint64_t next_digit(uint64_t* fraction, uint64_t base)
    size_t shuffle(uint8_t* shuffled, uint64_t cards, uint64_t* counter)
