from libc.stdint cimport uint16_t, uint32_t, uint64_t

from fasteval._core.combos cimport ComboList
from fasteval._core.native cimport COMBOS, Hole, PairWeights
from fasteval._core.random_bits cimport random_bits

# Walker's alias method: pick any slot, and then its own hole or that of its alias.
ctypedef struct Urn:
    uint64_t size
    Hole holes[COMBOS]
    uint32_t chances[COMBOS]  # of the slot's own hole, out of 2^32
    uint16_t aliases[COMBOS]


cdef class Opponent:
    cdef readonly bint is_random
    cdef ComboList held
    cdef PairWeights by_pairs
    cdef Urn urn


cdef inline const Hole* draw_hole(const Urn* urn, uint64_t* counter) noexcept nogil:
    cdef uint64_t bits = random_bits(counter), slot = (bits >> 32) * urn.size >> 32
    return &urn.holes[slot if <uint32_t>bits < urn.chances[slot] else urn.aliases[slot]]
