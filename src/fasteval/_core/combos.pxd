# Ranges as lists of their combos, and sets of cards as bits.

cimport numpy as cnp
from libc.stdint cimport uint8_t, uint64_t

from fasteval._core.native cimport CARD_BITS, CARDS, COMBOS, MAX_SEATS, Combo, Spot, data

cdef enum:
    FLUSH_KEY_BITS = 20  # that any flush_key fits in

ctypedef struct ComboList:
    int size
    Combo combos[COMBOS]
    uint64_t bits[COMBOS]
    double weights[COMBOS]


cdef inline int list_combos(cnp.ndarray weights, ComboList* lists, int most) except -1:
    """List the combos of each row of weights, and return the number of rows."""
    cdef int count = min(weights.shape[0], most, MAX_SEATS), row, high, low, index
    cdef const double* source = <double*>data(weights, cnp.NPY_DOUBLE, count * COMBOS)
    cdef ComboList* held
    for row in range(count):
        held = &lists[row]
        held.size = index = 0
        for high in range(CARDS):
            for low in range(high):
                if source[row * COMBOS + index] > 0:
                    held.combos[held.size] = Combo(index, high, low)
                    held.bits[held.size] = CARD_BITS[high] | CARD_BITS[low]
                    held.weights[held.size] = source[row * COMBOS + index]
                    held.size += 1
                index += 1
    return count


cdef inline uint64_t bits_of(object cards) except? 0:
    cdef uint64_t bits = 0
    cdef uint8_t card
    for card in cards:
        bits |= CARD_BITS[card]
    return bits


cdef inline uint64_t bits_of_row(const uint8_t* cards, int count) noexcept nogil:
    cdef uint64_t bits = 0
    cdef int i
    for i in range(count):
        bits |= CARD_BITS[cards[i]]
    return bits


cdef inline uint64_t board_bits(const Spot* spot) noexcept nogil:
    return bits_of_row(spot.board, spot.board_size)


cdef inline int flush_key(uint64_t board) noexcept nogil:
    """The suit with three or more cards on a full board, as suit << 16 | ranks; or 0."""
    cdef int suit, ranks, less_one, less_two
    for suit in range(4):
        ranks = board >> 16 * suit & 0xffff
        less_one = ranks & (ranks - 1)
        less_two = less_one & (less_one - 1)
        if less_two:
            return suit << 16 | ranks
    return 0
