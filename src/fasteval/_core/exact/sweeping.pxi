# Carries ranges' weights from one run-out to the next, without the combos that each blocks.

cdef enum:
    BOARD_LANES = 2  # boards that are swept together, where they share an order

# The combos of one range that hold one card.
ctypedef struct Holders:
    uint16_t count
    uint16_t combos[CARDS]

# Where a sweep is: on a board in each lane, with the weights that each leaves, and their order.
ctypedef struct Position:
    double weights[MOST_RANGES][COMBOS][BOARD_LANES]
    double copies[BOARD_LANES]  # how many boards each stands for; 0 in a lane that is not in use
    const Runout* runouts[BOARD_LANES]
    uint64_t signature
    Order order


cdef inline void add_holder(Holders* holders, Combo combo) noexcept nogil:
    holders.combos[holders.count] = combo.index
    holders.count += 1


@cython.final
cdef class Ranges:
    """Two or three rows of weights, for run-outs after `known` board cards."""

    cdef int count
    cdef int known  # board cards that every run-out shares
    cdef ComboList lists[MOST_RANGES]
    cdef Sorter sorter
    cdef Holders holders[MOST_RANGES][CARDS]
    cdef double weights[MOST_RANGES][COMBOS]

    def __init__(self, cnp.ndarray weights, int known, variant):
        cdef int at, i
        cdef Combo combo
        self.count = list_combos(weights, self.lists, MOST_RANGES)
        self.known = known
        for at in range(self.count):
            for i in range(self.lists[at].size):
                combo = self.lists[at].combos[i]
                self.weights[at][combo.index] = self.lists[at].weights[i]
                add_holder(&self.holders[at][combo.high], combo)
                add_holder(&self.holders[at][combo.low], combo)
        start_sorter(&self.sorter, rules_of(variant).ranking, self.lists, self.count)


cdef inline void set_blocked(
    Ranges ranges, Position* position, int lane, bint blocked
) noexcept nogil:
    """Zero the weights of the combos that hold a card of a lane's run-out, or restore them."""
    cdef const Holders* holders
    cdef Py_ssize_t at, i, j, combo
    for at in range(ranges.count):
        for i in range(ranges.known, BOARD_SIZE):
            holders = &ranges.holders[at][position.runouts[lane].cards[i]]
            for j in range(holders.count):
                combo = holders.combos[j]
                position.weights[at][combo][lane] = 0 if blocked else ranges.weights[at][combo]


@cython.final
@cython.internal
cdef class Sweep:
    """Starts on no board, with all the ranges' weights."""

    cdef Position position  # too large for a thread's stack

    def __cinit__(self, Ranges ranges not None):
        cdef int at, combo, lane
        for at in range(ranges.count):
            for combo in range(COMBOS):
                for lane in range(BOARD_LANES):
                    self.position.weights[at][combo][lane] = ranges.weights[at][combo]


cdef int move_to(Ranges ranges, Position* position, const Runout* runouts, int most) noexcept nogil:
    """Take up to `most` run-outs that share an order, and return their number."""
    cdef uint64_t signature = signature_of(runouts.cards)
    cdef int lane, taken = 1
    if signature != position.signature:
        sort_combos(&ranges.sorter, runouts.cards, signature, &position.order)
        position.signature = signature
    while taken < min(most, BOARD_LANES) and signature_of(runouts[taken].cards) == signature:
        taken += 1
    for lane in range(taken):
        if position.runouts[lane]:
            set_blocked(ranges, position, lane, False)
        position.runouts[lane] = &runouts[lane]
        set_blocked(ranges, position, lane, True)
    for lane in range(BOARD_LANES):
        position.copies[lane] = runouts[lane].copies if lane < taken else 0
    return taken
