# Exact equity of three ranges. Each level of the order meets what it beats and what it ties.


@cython.final
@cython.internal
cdef class Layers:
    """Two empty layers, aligned for vectors. They are too large for a thread's stack."""

    cdef Layer* pair
    cdef Layer room[3]

    def __cinit__(self):
        self.pair = <Layer*>((<size_t>self.room + 31) // 32 * 32)


cdef inline void set_edge(Graph* graph, Combo combo, double weight) noexcept nogil:
    graph.edges[combo.high][combo.low] = graph.edges[combo.low][combo.high] = weight


cdef inline void fill_level(
    Layer* tied, const Position* position, int level, int seat
) noexcept nogil:
    cdef Graph* graph = &tied.ranges[seat]
    cdef Margins* both = &tied.both[seat]
    cdef Combo combo
    cdef double weight, product, total = 0, products = 0
    cdef unsigned ranks = 0
    cdef int i
    for i in range(position.order.ends[level][seat], position.order.ends[level + 1][seat]):
        combo = position.order.combos[seat][i]
        weight = position.weights[seat][combo.index][0]
        set_edge(graph, combo, weight)
        graph.margins.by_card[combo.high] += weight
        graph.margins.by_card[combo.low] += weight
        total += weight
        if seat:  # only the last seat would read the first's, and it meets nobody
            product = weight * position.weights[(seat + 1) % 3][combo.index][0]
            both.by_card[combo.high] += product
            both.by_card[combo.low] += product
            products += product
        ranks |= 1 << combo.high // 4 | 1 << combo.low // 4
    graph.margins.total = total
    both.total = products
    graph.ranks = ranks


cdef inline void move_margins(Margins* source, Margins* target, unsigned ranks) noexcept nogil:
    cdef int first, suit
    while ranks:
        first = 4 * lowest_bit(ranks)
        ranks &= ranks - 1
        for suit in range(4):
            target.by_card[first + suit] += source.by_card[first + suit]
            source.by_card[first + suit] = 0
    target.total += source.total


cdef inline void sink_level(
    Layer* tied, Layer* below, const Position* position, int level, int seat
) noexcept nogil:
    cdef Graph* source = &tied.ranges[seat]
    cdef Graph* target = &below.ranges[seat]
    cdef Combo combo
    cdef int i
    for i in range(position.order.ends[level][seat], position.order.ends[level + 1][seat]):
        combo = position.order.combos[seat][i]
        set_edge(target, combo, position.weights[seat][combo.index][0])
        set_edge(source, combo, 0)
    move_margins(&source.margins, &target.margins, source.ranks)
    if seat:
        move_margins(&tied.both[seat], &below.both[seat], source.ranks)
    target.ranks |= source.ranks


cdef inline void meet_level(
    const Layer* below, const Layer* tied, const Order* order, int level, bint by_combo,
    double* outcomes
) noexcept nogil:
    """Add four outcomes for each of the first two seats, or else for each combo of the first."""
    cdef const Combo* combo
    cdef int seat, first, count, i
    if by_combo:
        for i in range(order.ends[level][0], order.ends[level + 1][0]):
            combo = &order.combos[0][i]
            kernels().meet_pairs(below, tied, 0, combo, 1, outcomes + 4 * combo.index)
        return
    for seat in range(2):
        first = order.ends[level][seat]
        count = order.ends[level + 1][seat] - first
        if count:
            kernels().meet_pairs(
                below, tied, seat, &order.combos[seat][first], count, outcomes + 4 * seat
            )


cdef void sweep_levels(
    const Position* position, Layer* below, Layer* tied, bint by_combo, double* outcomes
) noexcept nogil:
    """Both layers start empty and are left so."""
    cdef const Order* order = &position.order
    cdef int level, seat, i
    for level in range(order.levels):
        for seat in range(3):
            fill_level(tied, position, level, seat)
        meet_level(below, tied, order, level, by_combo, outcomes)
        for seat in range(3):
            sink_level(tied, below, position, level, seat)
    for seat in range(3):
        for i in range(order.ends[order.levels][seat]):
            set_edge(&below.ranges[seat], order.combos[seat][i], 0)
        memset(&below.ranges[seat].margins, 0, sizeof(Margins))
        memset(&below.both[seat], 0, sizeof(Margins))
        below.ranges[seat].ranks = 0


def sweep_three(Ranges ranges not None, cnp.ndarray runouts, cnp.ndarray totals):
    """For the first two seats, add to `totals` (2, 4) the weight of the deals that it wins alone,
    with the next seat, with the last, and with both. The third seat wins the rest alone."""
    cdef Py_ssize_t row, rows = runouts.shape[0]
    cdef const Runout* boards = runouts_in(runouts)
    cdef double* sums = <double*>data(totals, cnp.NPY_DOUBLE, 8)
    cdef double outcomes[8]
    cdef Sweep started = Sweep(ranges)
    cdef Position* position = &started.position
    cdef int i
    cdef Layers layers = Layers()
    with nogil:
        for row in range(rows):
            move_to(ranges, position, boards + row, 1)
            memset(outcomes, 0, sizeof(outcomes))
            sweep_levels(position, layers.pair, layers.pair + 1, False, outcomes)
            for i in range(8):
                sums[i] += position.copies[0] * outcomes[i]


def sweep_each_combo(Ranges ranges not None, cnp.ndarray runouts, cnp.ndarray totals):
    """The same for each combo of the first seat, as (COMBOS, 4). A run-out counts once."""
    cdef Py_ssize_t row, rows = runouts.shape[0]
    cdef const Runout* boards = runouts_in(runouts)
    cdef double* sums = <double*>data(totals, cnp.NPY_DOUBLE, 4 * COMBOS)
    cdef Sweep started = Sweep(ranges)
    cdef Layers layers = Layers()
    with nogil:
        for row in range(rows):
            move_to(ranges, &started.position, boards + row, 1)
            sweep_levels(&started.position, layers.pair, layers.pair + 1, True, sums)


cdef void sweep_as_ties(Ranges ranges, bint by_combo, double* outcomes) except *:
    """If all combos tie, the deals that all three win are those without a clash."""
    cdef Sweep started = Sweep(ranges)
    cdef Position* position = &started.position
    cdef Layers layers = Layers()
    cdef int seat, size
    position.order.levels = 1
    for seat in range(3):
        size = ranges.lists[seat].size
        position.order.ends[0][seat], position.order.ends[1][seat] = 0, size
        memcpy(position.order.combos[seat], ranges.lists[seat].combos, size * sizeof(Combo))
    sweep_levels(position, layers.pair, layers.pair + 1, by_combo, outcomes)


def weigh_deals(Ranges ranges not None):
    """The weight of the deals without a clash."""
    cdef double outcomes[8]
    memset(outcomes, 0, sizeof(outcomes))
    sweep_as_ties(ranges, False, outcomes)
    return outcomes[3]


def weigh_each_combo(Ranges ranges not None):
    """The same, by the first seat's combo."""
    outcomes = np.zeros((COMBOS, 4))
    sweep_as_ties(ranges, True, <double*>data(outcomes, cnp.NPY_DOUBLE, 4 * COMBOS))
    return outcomes[:, 3]
