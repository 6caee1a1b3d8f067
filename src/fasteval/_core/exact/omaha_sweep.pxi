# Two ranges of four-card Omaha, swept on each board.
#
# Walk up the order of holes, keeping the villain's weight so far in all, and by every set of one to
# three cards. Card removal is then inclusion-exclusion. It ends with the hole's twin, which is the
# villain's copy of that very hole.
#
# Where high and low are wanted together, each sum has a lane for each low on the board, which holds
# the weight with that low or a worse one.

cdef enum:
    MOST_LANES = 29  # no low, and one for each two low ranks
    MOST_LEVELS = 256  # highs and lows on one board
    HOLES_PER_STEP = 32768
    HOLE_PAIRS = 6
    SUBSETS = 14  # of a hole, short of the whole and of none
    # Where the sums for sets of each size start. Those for pairs come first.
    SINGLES = 1326
    TRIPLES = 1378
    NO_CARDS = 23478
    SUMS = 23479

ctypedef struct SweptHole:
    uint64_t cards
    double weight
    int32_t index  # in its range
    uint16_t subsets[SUBSETS]  # where each has its sum, with the pairs first

# A range from worst to best. Level i ties, and runs from ends[i] to ends[i + 1].
ctypedef struct HoleOrder:
    SweptHole* holes
    int32_t ends[MOST_LEVELS + 1]


cdef inline int numbered(int position) noexcept nogil:
    """A card's number in the order of its bit, which is the order that a hole's cards come in."""
    return position - 3 * (position // 16)


cdef inline int list_subsets(uint64_t hole, uint16_t* subsets) noexcept nogil:
    """Returns the hole's own number among all holes."""
    cdef int cards[4]
    cdef int i, j, k, card, pairs = 0, triples = HOLE_PAIRS + 4
    for i in range(4):
        card = cards[i] = numbered(lowest_bit(hole))
        hole &= hole - 1
        subsets[HOLE_PAIRS + i] = SINGLES + card
        for j in range(i):
            subsets[pairs] = combo_of(card, cards[j])
            pairs += 1
            for k in range(j):
                subsets[triples] = TRIPLES + card * (card - 1) * (card - 2) // 6
                subsets[triples] += combo_of(cards[j], cards[k])
                triples += 1
    return card * (card - 1) * (card - 2) * (card - 3) // 24 + subsets[HOLE_PAIRS + 4] - TRIPLES


cdef inline int take_hole(const HoleList* holes, int at, SweptHole* hole) except -1:
    """Returns its number among all holes."""
    if at % HOLES_PER_STEP == 0:
        checkpoint()
    hole.cards, hole.weight, hole.index = holes.cards[at], holes.weights[at], at
    return list_subsets(hole.cards, hole.subsets)


cdef inline double is_free(const SweptHole* hole, uint64_t board) noexcept nogil:
    """A factor from a table, since a branch on it would cost more than the work that it saves."""
    cdef double[2] factors = [0, 1]
    return factors[not hole.cards & board]


cdef inline void add_to_sums(
    double* sums, const SweptHole* hole, double weight, int first_lane, int lanes
) noexcept nogil:
    cdef int i, lane
    for lane in range(first_lane, lanes):
        sums[NO_CARDS * lanes + lane] += weight
    for i in range(SUBSETS):
        for lane in range(first_lane, lanes):
            sums[hole.subsets[i] * lanes + lane] += weight


cdef inline double unblocked(const double* lane, const SweptHole* hole, int lanes) noexcept nogil:
    """Short of the twin."""
    cdef double even = lane[NO_CARDS * lanes], odd = 0
    cdef int i
    for i in range(HOLE_PAIRS):
        even += lane[hole.subsets[i] * lanes]
    for i in range(HOLE_PAIRS, SUBSETS):
        odd += lane[hole.subsets[i] * lanes]
    return even - odd


cdef int level_pairs(uint64_t board, bint wants_low, int16_t* levels) noexcept nogil:
    """Returns the number of levels. Only a pair that makes a flush needs more than its ranks."""
    cdef int16_t by_ranks[RANKS][RANKS]
    cdef int high, low, suit, first
    for high in range(RANKS):
        for low in range(high + 1):
            by_ranks[high][low] = score_omaha(1ULL << high | 1ULL << 16 + low, 2, board, wants_low)
            by_ranks[low][high] = by_ranks[high][low]
    for high in range(CARDS):
        for low in range(high):
            levels[combo_of(high, low)] = by_ranks[high % RANKS][low % RANKS]
    for suit in range(SUITS):
        if count_bits(board >> 16 * suit & 0xffff) >= 3 and not wants_low:
            first = RANKS * suit
            for high in range(RANKS):
                for low in range(high):
                    levels[combo_of(first + high, first + low)] = score_omaha(
                        (1ULL << high | 1ULL << low) << 16 * suit, 2, board, False
                    )
    return number_levels(levels, COMBOS)


cdef inline int best_pair(const int16_t* levels, const SweptHole* hole) noexcept nogil:
    cdef int i, best = 0
    for i in range(HOLE_PAIRS):
        best = max(best, levels[hole.subsets[i]])
    return best


cdef void put_in_order(
    const SweptHole* holes, int size, const int16_t* by_pair, uint8_t* by_hole, HoleOrder* order
) except *:
    """A counting sort."""
    cdef int32_t* places = order.ends + 1
    cdef int i, start = 0
    with nogil:
        memset(order.ends, 0, sizeof(order.ends))
        for i in range(size):
            by_hole[i] = best_pair(by_pair, holes + i)
            places[by_hole[i]] += 1
        for i in range(MOST_LEVELS):
            places[i], start = start, start + places[i]
        for i in range(size):
            order.holes[places[by_hole[i]]] = holes[i]
            places[by_hole[i]] += 1
    if size > HOLES_PER_STEP:
        checkpoint()


@cython.final
cdef class OmahaRanges:
    """A hero's holes and a villain's, which threads can share."""

    cdef list memory
    cdef bint has_low
    cdef int hero_size, villain_size
    cdef SweptHole* heroes
    cdef SweptHole* villains
    cdef double* twins  # the villain's weight for each of the hero's holes

    def __init__(self, hero, villain, bint has_low):
        cdef HoleList ours = hole_list(hero), theirs = hole_list(villain)
        self.memory, self.has_low = [], has_low
        self.hero_size, self.villain_size = ours.size, theirs.size
        self.heroes = <SweptHole*>allocate(self.memory, ours.size * sizeof(SweptHole))
        self.villains = <SweptHole*>allocate(self.memory, theirs.size * sizeof(SweptHole))
        self.twins = <double*>allocate(self.memory, ours.size * sizeof(double))
        weights = np.zeros(comb(CARDS, 4))
        cdef double* by_number = <double*>data(weights, cnp.NPY_DOUBLE, len(weights))
        cdef int at
        for at in range(self.villain_size):
            by_number[take_hole(&theirs, at, self.villains + at)] = theirs.weights[at]
        for at in range(self.hero_size):
            self.twins[at] = by_number[take_hole(&ours, at, self.heroes + at)]

    def unblocked(self):
        """For each of the hero's holes, the weight of the villain's that share no card with it."""
        room, found = np.zeros(SUMS), np.empty(self.hero_size)
        cdef double* sums = <double*>data(room, cnp.NPY_DOUBLE, SUMS)
        cdef double* met = <double*>data(found, cnp.NPY_DOUBLE, self.hero_size)
        cdef int at
        with nogil:
            for at in range(self.villain_size):
                add_to_sums(sums, self.villains + at, self.villains[at].weight, 0, 1)
            for at in range(self.hero_size):
                met[at] = unblocked(sums, self.heroes + at, 1) + self.twins[at]
        return found


@cython.final
cdef class OmahaSweeper:
    """For one thread. Neighbouring run-outs often share an order, which is then kept."""

    cdef list memory
    cdef OmahaRanges ranges
    cdef uint64_t board, signature
    cdef bint is_low_half
    cdef int levels, low_levels
    cdef int16_t lows[COMBOS]  # each pair's level, where 0 is no low
    cdef HoleOrder heroes, villains
    cdef uint8_t* by_hole
    cdef double* sums

    def __init__(self, OmahaRanges ranges not None):
        self.memory, self.ranges = [], ranges
        heroes, villains = ranges.hero_size, ranges.villain_size
        self.heroes.holes = <SweptHole*>allocate(self.memory, heroes * sizeof(SweptHole))
        self.villains.holes = <SweptHole*>allocate(self.memory, villains * sizeof(SweptHole))
        self.by_hole = <uint8_t*>allocate(self.memory, max(heroes, villains))
        lanes = MOST_LANES if ranges.has_low else 1
        self.sums = <double*>allocate(self.memory, SUMS * lanes * sizeof(double))

    def add_outcomes(self, cnp.ndarray runouts, Py_ssize_t at, cnp.ndarray totals):
        """Add the Outcomes of all deals on one run-out."""
        cdef Outcomes* outcomes = outcomes_in(totals)
        self.move_to(runouts_in(runouts) + at, False)
        with nogil:
            if self.low_levels == 1:  # on its own, for the compiler to simplify
                self.sweep_outcomes(1, outcomes)
            else:
                self.sweep_outcomes(self.low_levels, outcomes)

    def add_shares(self, cnp.ndarray runouts, Py_ssize_t at, bint is_low_half, cnp.ndarray by_hole):
        """For each of the hero's holes, add the villain's weight times its share of the pot.

        Where a run-out allows no low, the high half is the whole pot.
        """
        cdef double* shares = <double*>data(by_hole, cnp.NPY_DOUBLE, self.ranges.hero_size)
        self.move_to(runouts_in(runouts) + at, is_low_half)
        with nogil:
            self.sweep_shares(0.5 if self.low_levels > 1 else 1, shares)

    cdef void move_to(self, const Runout* runout, bint is_low_half) except *:
        cdef uint64_t signature = signature_of(runout.cards)
        cdef OmahaRanges ranges = self.ranges
        cdef int16_t by_pair[COMBOS]
        self.board = bits_of_row(runout.cards, BOARD_SIZE)
        if signature == self.signature and is_low_half == self.is_low_half:
            return
        self.signature, self.is_low_half = signature, is_low_half
        self.levels = self.level_half(by_pair)
        if self.levels:
            put_in_order(ranges.heroes, ranges.hero_size, by_pair, self.by_hole, &self.heroes)
            put_in_order(
                ranges.villains, ranges.villain_size, by_pair, self.by_hole, &self.villains
            )

    cdef int level_half(self, int16_t* by_pair) noexcept:
        """Returns the number of levels. The low half goes by the high where nobody has a low."""
        cdef int pair, high_levels = level_pairs(self.board, False, by_pair)
        self.low_levels = level_pairs(self.board, True, self.lows) if self.ranges.has_low else 1
        if not self.is_low_half:
            return high_levels
        for pair in range(COMBOS):
            if self.lows[pair]:
                by_pair[pair] = high_levels + self.lows[pair]
        return high_levels + self.low_levels if self.low_levels > 1 else 0

    cdef inline void add_level(self, int level, int lanes) noexcept nogil:
        cdef const SweptHole* hole
        cdef int at
        for at in range(self.villains.ends[level], self.villains.ends[level + 1]):
            hole = self.villains.holes + at
            if lanes == 1:
                add_to_sums(self.sums, hole, hole.weight * is_free(hole, self.board), 0, 1)
            elif not hole.cards & self.board:
                add_to_sums(self.sums, hole, hole.weight, best_pair(self.lows, hole), lanes)

    cdef void sweep_shares(self, double pot, double* shares) noexcept nogil:
        """A hole earns half the pot where it is ahead, and half again where it is not behind."""
        cdef int level
        memset(self.sums, 0, SUMS * sizeof(double))
        for level in range(self.levels):
            self.pay_level(level, False, pot / 2, shares)
            self.add_level(level, 1)
            self.pay_level(level, True, pot / 2, shares)

    cdef inline void pay_level(
        self, int level, bint meets_twin, double prize, double* shares
    ) noexcept nogil:
        cdef const SweptHole* hole
        cdef double met
        cdef int at
        for at in range(self.heroes.ends[level], self.heroes.ends[level + 1]):
            hole = self.heroes.holes + at
            met = unblocked(self.sums, hole, 1)
            if meets_twin:
                met += self.ranges.twins[hole.index]
            shares[hole.index] += met * prize * is_free(hole, self.board)

    cdef inline void sweep_outcomes(self, int lanes, Outcomes* outcomes) noexcept nogil:
        cdef int level, first, last = 0
        memset(self.sums, 0, SUMS * lanes * sizeof(double))
        for level in range(self.levels):
            first, last = self.heroes.ends[level], self.heroes.ends[level + 1]
            self.meet(first, last, lanes, False, outcomes.weights[<int>AHEAD])
            self.add_level(level, lanes)
            self.meet(first, last, lanes, True, outcomes.weights[<int>NOT_BEHIND])
        self.meet(0, last, lanes, True, outcomes.weights[<int>ANYHOW])

    cdef inline void meet(
        self, int first, int last, int lanes, bint meets_twin, double* by_low
    ) noexcept nogil:
        cdef const SweptHole* hole
        cdef double weight, twin, met, anyhow = 0, no_lows = 0
        cdef int at, lane
        for at in range(first, last):
            hole = self.heroes.holes + at
            weight = hole.weight * is_free(hole, self.board)
            twin = self.ranges.twins[hole.index] if meets_twin else 0
            lane = best_pair(self.lows, hole) if lanes > 1 else 0
            met = weight * (unblocked(self.sums + lanes - 1, hole, lanes) + twin)
            anyhow += met
            if lanes > 1:
                met = weight * (unblocked(self.sums + lane, hole, lanes) + twin)
            if lane:
                by_low[<int>NOT_BEHIND] += met
                by_low[<int>AHEAD] += weight * unblocked(self.sums + lane - 1, hole, lanes)
            else:
                no_lows += met
        by_low[<int>ANYHOW] += anyhow
        by_low[<int>NO_LOWS] += no_lows
