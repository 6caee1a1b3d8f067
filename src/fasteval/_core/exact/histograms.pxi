# Each combo's equity on each board: walk up its order, keeping the villain's weight so far.
#
# The weight that shares no card with the hero's (a, b) is the total, less the weight holding a,
# less the weight holding b, plus the combo (a, b) itself, which was taken away twice.

# The last index of each array is the lane, which holds one board.
ctypedef struct Villain:
    double by_card[CARDS][BOARD_LANES]
    double total[BOARD_LANES]

ctypedef double ByCombo[COMBOS][BOARD_LANES]


cdef inline Pair avoiding(const Villain* villain, Pair total, const Combo* combo) noexcept nogil:
    cdef Pair on_high = pair_load(villain.by_card[combo.high])
    return pair_subtract(pair_subtract(total, on_high), pair_load(villain.by_card[combo.low]))


cdef inline void add_halves(
    const Position* position, ByCombo halves, Villain* villain
) noexcept nogil:
    """Add, by hero combo, twice the weight that it wins, with ties counting half."""
    cdef const Order* order = &position.order
    cdef const Combo* combo
    cdef Py_ssize_t level, i
    memset(villain, 0, sizeof(Villain))
    cdef Pair weight, hero
    cdef Pair total = pair_load(villain.total)
    cdef Pair copies = pair_load(position.copies)
    for level in range(order.levels):
        for i in range(order.ends[level][0], order.ends[level + 1][0]):
            combo = &order.combos[0][i]
            hero = pair_multiply(copies, pair_load(position.weights[0][combo.index]))
            add_pair_to(halves[combo.index], pair_multiply(hero, avoiding(villain, total, combo)))
        for i in range(order.ends[level][1], order.ends[level + 1][1]):
            combo = &order.combos[1][i]
            weight = pair_load(position.weights[1][combo.index])
            total = pair_add(total, weight)
            add_pair_to(villain.by_card[combo.high], weight)
            add_pair_to(villain.by_card[combo.low], weight)
        for i in range(order.ends[level][0], order.ends[level + 1][0]):
            combo = &order.combos[0][i]
            hero = pair_multiply(copies, pair_load(position.weights[0][combo.index]))
            weight = pair_load(position.weights[1][combo.index])
            weight = pair_add(avoiding(villain, total, combo), weight)
            add_pair_to(halves[combo.index], pair_multiply(hero, weight))
    add_pair_to(villain.total, total)


def sweep_histograms(Ranges ranges not None, cnp.ndarray runouts, cnp.ndarray totals):
    """Add each hero combo's equity on each board to its row of `totals`, by the weight it meets.

    A row holds the bins, then the sums of the equity and of its square.
    """
    cdef int row = 0, count = runouts.shape[0], bins = totals.shape[1] - 2, taken, lane, i
    cdef const Runout* boards = runouts_in(runouts)
    cdef double* sums = <double*>data(totals, cnp.NPY_DOUBLE, COMBOS * (bins + 2))
    cdef ByCombo halves
    cdef double total, met, equity
    cdef double* own
    cdef Combo combo
    cdef Villain villain
    cdef Sweep started = Sweep(ranges)
    cdef Position* position = &started.position
    with nogil:
        while row < count:
            taken = move_to(ranges, position, boards + row, count - row)
            row += taken
            memset(halves, 0, sizeof(halves))
            add_halves(position, halves, &villain)
            for i in range(ranges.lists[0].size):
                combo = ranges.lists[0].combos[i]
                own = sums + combo.index * (bins + 2)
                for lane in range(taken):
                    total = villain.total[lane]
                    met = total - villain.by_card[combo.high][lane]
                    met += position.weights[1][combo.index][lane] - villain.by_card[combo.low][lane]
                    if not position.weights[0][combo.index][lane] or met <= 1e-14 * total:
                        continue
                    equity = min(max(halves[combo.index][lane] / (2 * met), 0), 1)
                    # An equity right on an edge belongs above it, however it was rounded.
                    own[min(<int>(equity * bins + 1e-9), bins - 1)] += met
                    own[bins] += met * equity
                    own[bins + 1] += met * equity * equity
