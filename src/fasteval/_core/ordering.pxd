from libc.stdint cimport uint8_t, uint16_t, uint64_t

from fasteval._core.native cimport CARDS, COMBOS, Combo
from fasteval._core.seats cimport Seat

cdef enum:
    MOST_RANGES = 3
    MOST_KINDS = 364  # 91 pairs of ranks, and which of the two cards are in the flush suit
    KIND_SIZE = 16  # combos of one kind, at most
    PADDED_COMBOS = 1342  # room to copy a whole KIND_SIZE at the end
    ABREAST = 2  # boards that are swept together, where they share an order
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

# The boards that a sweep is on, one in each lane, with the order and weights of the combos there.
ctypedef struct Runouts:
    double weights[MOST_RANGES][COMBOS][ABREAST]
    double copies[ABREAST]  # how many boards each stands for; 0 in a lane that is not in use
    const uint8_t* boards[ABREAST]
    uint64_t signature
    Order order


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
    cdef void block(self, Runouts* runouts, int lane, bint blocked) noexcept nogil


cdef void start_runouts(Ranges ranges, Runouts* runouts) noexcept nogil
cdef int move_to(Ranges ranges, Runouts* runouts, const uint8_t* rows, int most) noexcept nogil
