from libc.stdint cimport uint8_t, uint16_t, uint64_t

from fasteval._core.native cimport CARDS, COMBOS, Combo
from fasteval._core.seats cimport Seat

cdef enum:
    MOST_RANGES = 3
    MOST_KINDS = 364  # 91 pairs of ranks, and which of the two cards are in the flush suit
    KIND_SIZE = 16  # combos of one kind, at most
    PADDED_COMBOS = 1342  # room to copy a whole KIND_SIZE at the end
    LAYOUTS = 9  # no flush; and for each suit, three on the board or more

# Combos that score the same on every board of a layout.
ctypedef struct Kind:
    uint16_t ranks, suited
    uint16_t first[MOST_RANGES]
    uint8_t size[MOST_RANGES]

ctypedef struct Layout:
    int kind_count
    Kind kinds[MOST_KINDS]
    Combo combos[MOST_RANGES][PADDED_COMBOS]

# Each range's combos from worst to best. Level i ties, and runs from ends[i] to ends[i + 1].
ctypedef struct Order:
    int levels
    uint16_t ends[MOST_KINDS + 1][MOST_RANGES]
    Combo combos[MOST_RANGES][PADDED_COMBOS]


cdef class Ranges:
    cdef int count
    cdef Seat seats[MOST_RANGES]
    cdef Layout layouts[LAYOUTS]
    cdef uint16_t holding[MOST_RANGES][CARDS][CARDS]  # by card: how many combos, then which
    cdef uint16_t staggered[MOST_RANGES][PADDED_COMBOS]  # positions in `seats`
    cdef double weights[MOST_RANGES][COMBOS]
    cdef int known  # board cards that every run-out shares

    cdef void lay_out(self, Layout* layout, int suit, int needed) noexcept nogil
    cdef void sort(self, const uint8_t* board, int flush, Order* order) noexcept nogil
    cdef void block(self, const uint8_t* board, double* weights, bint blocked) noexcept nogil


# The board that a sweep is on, with the order and weights of the combos there.
ctypedef struct Runout:
    const uint8_t* board
    uint64_t signature
    Order order
    double weights[MOST_RANGES][COMBOS]

cdef void start_runouts(Ranges ranges, Runout* runout) noexcept nogil
cdef void move_to(Ranges ranges, Runout* runout, const uint8_t* board) noexcept nogil
