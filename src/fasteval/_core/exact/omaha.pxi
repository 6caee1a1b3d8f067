# Exact outcomes of two four-card Omaha players, from the flop on.
#
# One hole against a range is simd/count/omaha_range.h. Two ranges are swept on each board: walk up
# the order of highs, keeping the villain's weight so far in all, and by every set of one to three
# cards. Card removal is then inclusion and exclusion. Each sum has a lane for each low on the
# board, which holds the weight with that low or a worse one.

cdef enum:
    LOWS = 57
    MOST_LANES = 29  # no low, and one for each two low ranks
    SUBSETS = 15  # of a hole, short of the whole
    # Where the sums for sets of each size start.
    SINGLES = 1
    PAIRS = 53
    TRIPLES = 1379
    SUMS = 23479

ctypedef struct Ranked:
    int32_t index  # in its list
    int16_t high
    uint8_t lane
    uint8_t cards[4]  # ascending, in an order of their own

# A range's live holes on one board. Those with a score run from ends[score - 1] to ends[score].
ctypedef struct HighOrder:
    Ranked* holes
    int32_t ends[SCORES]

ctypedef struct PairScores:
    uint64_t cards
    int lanes
    int16_t highs[CARDS][CARDS]
    uint8_t lanes_of[CARDS][CARDS]

cdef int FIRST_PAIR[CARDS]
cdef int FIRST_TRIPLE[CARDS]
FIRST_PAIR = [comb(card, 2) for card in range(CARDS)]
FIRST_TRIPLE = [comb(card, 3) for card in range(CARDS)]


cdef Outcomes* outcomes_in(cnp.ndarray array) except NULL:
    return <Outcomes*>data(array, cnp.NPY_DOUBLE, sizeof(Outcomes) // sizeof(double))


def count_against_holes(tuple hole, villain, tuple board, tuple dead, variant):
    """The Outcomes of a checked hole against a range."""
    cdef Spot spot = checked_spot((hole,), board, dead, variant)
    cdef HoleList holes = hole_list(villain)
    room, found = np.empty(BITSET_WORDS, np.uint64), np.empty((COMPARISONS, COMPARISONS + 1))
    cdef uint64_t* words = <uint64_t*>data(room, cnp.NPY_UINT64, BITSET_WORDS)
    cdef Outcomes* outcomes = outcomes_in(found)
    if spot.board_size < 3 or spot.rules.hole_size != 4:
        raise SystemError("fasteval asked its core to face a range that it cannot")
    with nogil:
        kernels().count_against_holes(&spot, &holes, words, outcomes)
    return found


cdef inline int numbered(int position) noexcept nogil:
    """A card's number in the order of its bit, which is the order that a hole's cards come in."""
    return position - 3 * (position // 16)


cdef void score_pairs(PairScores* board, bint has_low) noexcept nogil:
    cdef uint8_t lane_of[LOWS]
    cdef uint64_t pair
    cdef int high, low, one, other
    memset(lane_of, 0, sizeof(lane_of))
    memset(board.lanes_of, 0, sizeof(board.lanes_of))
    for one in range(CARDS):
        for other in range(CARDS):
            pair = CARD_BITS[one] | CARD_BITS[other]
            if CARD_BITS[one] > CARD_BITS[other] and not pair & board.cards:
                high = numbered(lowest_bit(CARD_BITS[one]))
                low = numbered(lowest_bit(CARD_BITS[other]))
                board.highs[high][low] = score_omaha(pair, 2, board.cards, False)
                board.lanes_of[high][low] = has_low and score_omaha(pair, 2, board.cards, True)
                lane_of[board.lanes_of[high][low]] = True
    board.lanes, lane_of[0] = 1, 0
    for low in range(1, LOWS):
        if lane_of[low]:
            lane_of[low] = board.lanes
            board.lanes += 1
    for high in range(CARDS):
        for low in range(high):
            board.lanes_of[high][low] = lane_of[board.lanes_of[high][low]]


cdef void put_in_order(
    const HoleList* holes, const PairScores* board, Ranked* unsorted, HighOrder* order
) noexcept nogil:
    """A counting sort."""
    cdef Ranked* hole = unsorted
    cdef uint64_t cards
    cdef size_t index
    cdef int i, j, start = 0
    memset(order.ends, 0, sizeof(order.ends))
    for index in range(holes.size):
        cards = holes.cards[index]
        if cards & board.cards:
            continue
        hole.index, hole.high, hole.lane = index, 0, 0
        for i in range(4):
            hole.cards[i] = numbered(lowest_bit(cards))
            cards &= cards - 1
            for j in range(i):
                hole.high = max(hole.high, board.highs[hole.cards[i]][hole.cards[j]])
                hole.lane = max(hole.lane, board.lanes_of[hole.cards[i]][hole.cards[j]])
        order.ends[hole.high] += 1
        hole += 1
    for i in range(SCORES):
        order.ends[i], start = start, start + order.ends[i]
    for i in range(start):
        order.holes[order.ends[unsorted[i].high]] = unsorted[i]
        order.ends[unsorted[i].high] += 1


cdef inline void list_subsets(const Ranked* hole, int* subsets) noexcept nogil:
    """Where each has its sum. The first seven are those of an even size."""
    cdef int i, j, k, pairs = 1, triples = 11
    subsets[0] = 0
    for i in range(4):
        subsets[7 + i] = SINGLES + hole.cards[i]
        for j in range(i):
            subsets[pairs] = PAIRS + FIRST_PAIR[hole.cards[i]] + hole.cards[j]
            pairs += 1
            for k in range(j):
                subsets[triples] = TRIPLES + FIRST_TRIPLE[hole.cards[i]]
                subsets[triples] += FIRST_PAIR[hole.cards[j]] + hole.cards[k]
                triples += 1


cdef inline double unblocked(const double* lane, const int* subsets, int lanes) noexcept nogil:
    cdef double even = 0, odd = 0
    cdef int i
    for i in range(7):
        even += lane[subsets[i] * lanes]
    for i in range(7, SUBSETS):
        odd += lane[subsets[i] * lanes]
    return even - odd


@cython.final
cdef class OmahaSweeper:
    """Two ranges without the known cards, on one thread.

    `twins` is the villain's weight for each of the hero's holes.
    """

    cdef list arrays
    cdef bint has_low
    cdef HoleList hero, villain
    cdef const double* twins
    cdef Ranked* unsorted
    cdef HighOrder heroes, villains
    cdef PairScores board
    cdef double* sums

    def __init__(self, hero, villain, cnp.ndarray twins, bint has_low):
        self.arrays, self.has_low = [hero, villain, twins], has_low
        self.hero, self.villain = hole_list(hero), hole_list(villain)
        self.twins = <double*>data(twins, cnp.NPY_DOUBLE, self.hero.size)
        self.unsorted = <Ranked*>self.room(max(self.hero.size, self.villain.size) * sizeof(Ranked))
        self.heroes.holes = <Ranked*>self.room(self.hero.size * sizeof(Ranked))
        self.villains.holes = <Ranked*>self.room(self.villain.size * sizeof(Ranked))
        self.sums = <double*>self.room(SUMS * (MOST_LANES if has_low else 1) * sizeof(double))

    cdef void* room(self, size_t size) except NULL:
        self.arrays.append(np.empty(size, np.uint8))
        return data(self.arrays[len(self.arrays) - 1], cnp.NPY_UINT8, size)

    def add_board(self, tuple board, cnp.ndarray totals):
        """Add the Outcomes on five checked cards."""
        cdef Outcomes* outcomes = outcomes_in(totals)
        self.board.cards = bits_of(board)
        with nogil:
            score_pairs(&self.board, self.has_low)
            put_in_order(&self.hero, &self.board, self.unsorted, &self.heroes)
            put_in_order(&self.villain, &self.board, self.unsorted, &self.villains)
            memset(self.sums, 0, SUMS * self.board.lanes * sizeof(double))
            if self.board.lanes == 1:  # on its own, for the compiler to simplify
                self.sweep(1, outcomes)
            else:
                self.sweep(self.board.lanes, outcomes)

    cdef inline void sweep(self, int lanes, Outcomes* outcomes) noexcept nogil:
        cdef int score, first, last
        for score in range(1, SCORES):
            first, last = self.heroes.ends[score - 1], self.heroes.ends[score]
            self.meet(first, last, lanes, False, outcomes.weights[<int>AHEAD])
            self.add(self.villains.ends[score - 1], self.villains.ends[score], lanes)
            self.meet(first, last, lanes, True, outcomes.weights[<int>NOT_BEHIND])
        self.meet(0, self.heroes.ends[SCORES - 1], lanes, True, outcomes.weights[<int>ANYHOW])

    cdef inline void add(self, int first, int last, int lanes) noexcept nogil:
        cdef int subsets[SUBSETS]
        cdef const Ranked* hole
        cdef double weight
        cdef int at, i, lane
        for at in range(first, last):
            hole = &self.villains.holes[at]
            weight = self.villain.weights[hole.index]
            list_subsets(hole, subsets)
            for i in range(SUBSETS):
                for lane in range(hole.lane if lanes > 1 else 0, lanes):
                    self.sums[subsets[i] * lanes + lane] += weight

    cdef inline void meet(
        self, int first, int last, int lanes, bint meets_twin, double* by_low
    ) noexcept nogil:
        """Inclusion and exclusion ends with the villain's copy of the hero's very hole."""
        cdef int subsets[SUBSETS]
        cdef const Ranked* hole
        cdef double weight, twin, met
        cdef int at
        for at in range(first, last):
            hole = &self.heroes.holes[at]
            weight, twin = self.hero.weights[hole.index], self.twins[hole.index] * meets_twin
            list_subsets(hole, subsets)
            met = weight * (unblocked(self.sums + lanes - 1, subsets, lanes) + twin)
            by_low[<int>ANYHOW] += met
            if lanes > 1:
                met = weight * (unblocked(self.sums + hole.lane, subsets, lanes) + twin)
            by_low[<int>NOT_BEHIND if hole.lane else <int>NO_LOWS] += met
            if hole.lane:
                by_low[<int>AHEAD] += weight * unblocked(self.sums + hole.lane - 1, subsets, lanes)
