from libc.stdint cimport int16_t, uint8_t, uint16_t, uint64_t

from fasteval._core.native cimport Combo, Ranking
from fasteval._core.combos cimport ComboList

cdef enum:
    MOST_RANGES = 3
    MOST_GROUPS = 364  # 91 pairs of ranks, and which of the two cards are in the flush suit
    GROUP_SIZE = 16  # combos, at most
    PADDED_COMBOS = 1342  # room to copy a whole GROUP_SIZE at the end
    LAYOUTS = 9  # no flush; and for each suit, three on the board or more

# Combos that score the same on every board of a layout.
ctypedef struct Group:
    uint16_t ranks, suited
    uint16_t first[MOST_RANGES]
    uint8_t size[MOST_RANGES]

ctypedef struct Layout:
    int group_count
    Group groups[MOST_GROUPS]
    Combo combos[MOST_RANGES][PADDED_COMBOS]

# Some ranges' combos, ready to be ordered on any board. It holds no weights.
ctypedef struct Sorter:
    const Ranking* ranking
    int ranges
    Layout layouts[LAYOUTS]

# Each range's combos from worst to best. Level i ties, and runs from ends[i] to ends[i + 1].
ctypedef struct Order:
    int levels
    uint16_t ends[MOST_GROUPS + 1][MOST_RANGES]
    Combo combos[MOST_RANGES][PADDED_COMBOS]


cdef void start_sorter(
    Sorter* sorter, const Ranking* ranking, const ComboList* lists, int ranges
) noexcept nogil
cdef int sort_by_score(int16_t* scores, int count, uint16_t* in_order) noexcept nogil
cdef uint64_t signature_of(const uint8_t* board) noexcept nogil
cdef void sort_combos(
    const Sorter* sorter, const uint8_t* board, uint64_t signature, Order* order
) noexcept nogil
