from libc.stdint cimport int16_t, uint16_t

from fasteval._core.combos cimport ComboList
from fasteval._core.native cimport Matchup, Memo, PairWeights, Spot


cdef class RangeByPairs:
    cdef ComboList held
    cdef PairWeights by_pairs


# The hero is the spot's first seat. Returns roughly the work done, as count_spot does.
cdef int find_chances(
    RangeByPairs opponent, const Spot* spot, Memo* memo, Matchup* chances
) noexcept nogil
cdef int sort_by_score(int16_t* scores, int count, uint16_t* in_order) noexcept nogil
