"""Samples deals in independent batches. docs/design.md explains why the estimate is unbiased.

A batch draws one deal from scratch, and gets more by turning each seat's wheel of combos.
Its random numbers depend only on the seed and the batch's number.
"""

cimport cython
cimport numpy as cnp
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from fasteval._core.evaluator cimport kernels
from fasteval._core.native cimport (
    CARDS, GRID_COLUMNS, GRID_SIZE, MAX_DEALS, MAX_RUNOUTS, MAX_SEATS, WHOLE_POT, Deal, Hole,
    Tally, count_bits, data, hole_of, lowest_bit
)
from fasteval._core.seats cimport bits_of

cnp.import_array()

cdef enum:
    MOST_SLOTS = 2652  # twice the combos
    WINDOW = 6  # slots that are looked at together, to spare wrong guesses at a branch
    DEALS_PER_BATCH = 64

cdef uint64_t CERTAIN = 2 ** 64 - 1

# One seat's range, by slot. The weights and prices serve only the seat-by-seat deal.
ctypedef struct Wheel:
    size_t size
    Hole holes[MOST_SLOTS]
    uint64_t cards[MOST_SLOTS + WINDOW]  # going on round the wheel
    uint64_t chances[MOST_SLOTS]  # of stopping there, out of 2^64
    double weights[MOST_SLOTS]
    double prices[MOST_SLOTS]

# The unknown cards, as the positions of their bits: two for each seat, then the rest shuffled.
ctypedef struct Deck:
    uint8_t cards[2 * CARDS]
    uint8_t places[64]

# A seat's sums over one batch.
ctypedef struct Takings:
    uint32_t shares, wins, ties, trials


cdef inline uint64_t mix(uint64_t bits) noexcept nogil:
    """The output function of SplitMix64."""
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9ULL
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebULL
    return bits ^ bits >> 31


cdef inline uint64_t random_bits(uint64_t* counter) noexcept nogil:
    counter[0] += 0x9e3779b97f4a7c15ULL
    return mix(counter[0])


cdef inline bint stops_at(const Wheel* wheel, size_t slot, uint64_t* counter) noexcept nogil:
    return wheel.chances[slot] == CERTAIN or random_bits(counter) < wheel.chances[slot]


cdef inline size_t spin(const Wheel* wheel, uint64_t* counter) noexcept nogil:
    """Draw a slot by its weight."""
    cdef size_t slot
    while True:
        slot = (random_bits(counter) >> 12) * wheel.size >> 52
        if stops_at(wheel, slot, counter):
            return slot


cdef inline size_t turn(
    const Wheel* wheel, size_t start, uint64_t used, uint64_t* counter
) noexcept nogil:
    """The next slot round the wheel that fits the other seats. A fair deal stays fair."""
    cdef size_t slot = start, fitting
    cdef int ahead
    while True:
        fitting = 1 << WINDOW
        for ahead in range(1, WINDOW):
            fitting |= <size_t>(not wheel.cards[slot + ahead] & used) << ahead
        slot += lowest_bit(fitting)
        slot -= wheel.size if slot >= wheel.size else 0
        if not wheel.cards[slot] & used and (stops_at(wheel, slot, counter) or slot == start):
            return slot


cdef inline void shuffle(
    Deck* deck, uint64_t cards, size_t first, uint64_t* counter
) noexcept nogil:
    """Fisher-Yates, inside out. Four picks come from each random number, as its leading digits."""
    cdef uint8_t* shuffled = deck.cards + first
    cdef uint64_t fraction = 0, pick, size = 0
    while cards:
        if size % 4 == 0:
            fraction = random_bits(counter)
        fraction = (fraction & (1ULL << 58) - 1) * (size + 1)
        pick = fraction >> 58
        shuffled[size] = shuffled[pick]
        shuffled[pick] = <uint8_t>lowest_bit(cards)
        cards, size = cards & (cards - 1), size + 1
    for pick in range(first + size):
        deck.places[deck.cards[pick]] = <uint8_t>pick


cdef inline void swap_into(Deck* deck, size_t place, uint8_t card) noexcept nogil:
    """A shuffled deck stays so, since the card that goes back takes the place of the other."""
    cdef uint8_t old = deck.cards[place], source = deck.places[card]
    deck.cards[source], deck.places[old] = old, source
    deck.cards[place], deck.places[card] = card, <uint8_t>place


@cython.final
@cython.auto_pickle(False)
cdef class Sampler:
    """Ranges, narrowest first, to be dealt on a board.

    A wheel is the combos of its slots, their weights, and their prices, which steer the
    seat-by-seat draw away from cards that too many seats want. `twins[seat]` is the first seat
    with the same range.
    """

    cdef Wheel wheels[MAX_SEATS]
    cdef int twins[MAX_SEATS]
    cdef int count, runouts, deck_size, grid_size
    cdef uint64_t board, deck
    cdef readonly int batch_trials

    def __init__(self, list wheels, tuple board, tuple dead, list twins):
        cdef int seat
        self.count = min(len(wheels), MAX_SEATS)
        self.board, self.deck = bits_of(board), bits_of(range(CARDS)) & ~bits_of(board + dead)
        self.deck_size = count_bits(self.deck) - 2 * self.count
        self.grid_size = min(GRID_COLUMNS * (5 - len(board)), self.deck_size)
        self.runouts = MAX_RUNOUTS if len(board) < 5 else 1
        self.batch_trials = DEALS_PER_BATCH * self.runouts
        for seat in range(self.count):
            self.twins[seat] = twins[seat]
            fill_wheel(&self.wheels[seat], wheels[seat][0], wheels[seat][1], wheels[seat][2])

    cdef double deal_or_reject(self, size_t* slots, uint64_t* counter) noexcept nogil:
        """Draw every seat on its own. Returns the deal's weight: 1, or 0 after a clash."""
        cdef uint64_t used = 0, clash = 0
        cdef int seat
        for seat in range(self.count):
            slots[seat] = spin(&self.wheels[seat], counter)
            clash |= used & self.wheels[seat].cards[slots[seat]]
            used |= self.wheels[seat].cards[slots[seat]]
        return not clash

    cdef double deal_in_turn(self, size_t* slots, uint64_t* counter) noexcept nogil:
        """Draw each seat from what is left. Returns the weight that undoes the bias of that."""
        cdef double running[MOST_SLOTS]
        cdef double left, target, weight = 1
        cdef uint64_t used = 0
        cdef const Wheel* wheel
        cdef size_t i, pick
        cdef int seat
        for seat in range(self.count):
            wheel, left, pick = &self.wheels[seat], 0, 0
            for i in range(wheel.size):
                left += wheel.weights[i] * wheel.prices[i] * (not wheel.cards[i] & used)
                running[i] = left
            target = (random_bits(counter) >> 11) / 2.0 ** 53 * left
            for i in range(wheel.size):
                pick += running[i] <= target
            if pick == wheel.size:
                return 0
            slots[seat], used = pick, used | wheel.cards[pick]
            weight *= left / wheel.prices[pick]
        return weight

    cdef inline void deal_round(
        self, size_t* slots, Deal* deals, int count, uint64_t* counter
    ) noexcept nogil:
        """Shuffle once. Then, for each deal, turn every wheel and cut the deck."""
        cdef size_t seat, seats = self.count
        cdef size_t cuts = self.deck_size - self.grid_size + 1
        cdef uint64_t bits, used = 0
        cdef const Wheel* wheel
        cdef const Hole* hole
        cdef Deck deck
        cdef int at
        for seat in range(seats):
            hole = &self.wheels[seat].holes[slots[seat]]
            memcpy(deck.cards + 2 * seat, hole.positions, 2)
            used |= hole.cards
        shuffle(&deck, self.deck & ~used, 2 * seats, counter)
        for at in range(count):
            for seat in range(seats):
                wheel = &self.wheels[seat]
                used ^= wheel.cards[slots[seat]]
                slots[seat] = turn(wheel, slots[seat], used, counter)
                used ^= wheel.cards[slots[seat]]
                deals[at].holes[seat] = &wheel.holes[slots[seat]]
        for at in range(count):
            for seat in range(seats):
                hole = deals[at].holes[seat]
                swap_into(&deck, 2 * seat, hole.positions[0])
                swap_into(&deck, 2 * seat + 1, hole.positions[1])
            bits = random_bits(counter)
            memcpy(deals[at].deck, deck.cards + 2 * seats + ((bits >> 32) * cuts >> 32), GRID_SIZE)
            deals[at].deck_size, deals[at].turns = self.grid_size, <uint32_t>bits

    cdef double play_batch(
        self, uint64_t counter, int trials, bint in_turn, Takings* takings
    ) noexcept nogil:
        """Add up so many trials, and return the batch's weight."""
        cdef Deal deals[MAX_DEALS]
        cdef size_t slots[MAX_SEATS]
        cdef Takings* own
        cdef Tally tally
        cdef double weight = 0
        cdef int seat, count
        while not weight:
            if in_turn:
                weight = self.deal_in_turn(slots, &counter)
            else:
                weight = self.deal_or_reject(slots, &counter)
        while trials:
            count = 0
            while trials and count < MAX_DEALS:
                deals[count].runouts = min(trials, self.runouts)
                trials, count = trials - deals[count].runouts, count + 1
            self.deal_round(slots, deals, count, &counter)
            kernels().play_deals(deals, count, self.count, self.board, &tally)
            # Seats with the same range have the same equity, so they pool their results.
            for seat in range(self.count):
                own = &takings[self.twins[seat]]
                own.shares += tally.shares[0][seat]
                own.wins += tally.wins[seat]
                own.ties += tally.ties[seat]
                own.trials += tally.boards
        return weight

    def survey(self, int tries):
        """Estimate the weight of all deals. Also returns the share of tries that found one."""
        cdef size_t slots[MAX_SEATS]
        cdef uint64_t counter = 0
        cdef double weight, total = 0, found = 0
        cdef int _
        for _ in range(tries):
            weight = self.deal_in_turn(slots, &counter)
            total, found = total + weight, found + (weight > 0)
        return total / tries, found / tries

    def sample(
        self, uint64_t seed, uint64_t start, uint64_t stop, int batch_trials, bint in_turn,
        cnp.ndarray totals
    ):
        """Play trials `start` to `stop`. With x a batch's weighted share and n its weighted
        trials, add to each seat's sums of x, wins, ties, x², xn, n² and n."""
        cdef double* sums = <double*>data(totals, cnp.NPY_DOUBLE, 7 * self.count)
        cdef Takings takings[MAX_SEATS]
        cdef const Takings* own
        cdef double weight, share, size
        cdef int seat, trials, count = self.count
        with nogil:
            while start < stop:
                trials = min(<uint64_t>min(batch_trials, self.batch_trials), stop - start)
                memset(takings, 0, sizeof(takings))
                weight = self.play_batch(mix(seed ^ mix(start)), trials, in_turn, takings)
                for seat in range(count):
                    own = &takings[self.twins[seat]]
                    share, size = weight * own.shares / WHOLE_POT, weight * own.trials
                    sums[seat] += share
                    sums[count + seat] += weight * own.wins
                    sums[2 * count + seat] += weight * own.ties
                    sums[3 * count + seat] += share * share
                    sums[4 * count + seat] += share * size
                    sums[5 * count + seat] += size * size
                    sums[6 * count + seat] += size
                start += trials


cdef int fill_wheel(
    Wheel* wheel, cnp.ndarray combos, cnp.ndarray weights, cnp.ndarray prices
) except -1:
    cdef int i, size = min(len(combos), MOST_SLOTS)
    cdef const uint8_t* cards = <uint8_t*>data(combos, cnp.NPY_UINT8, 2 * size)
    cdef double chance, heaviest = weights.max()
    memcpy(wheel.weights, data(weights, cnp.NPY_DOUBLE, size), size * sizeof(double))
    memcpy(wheel.prices, data(prices, cnp.NPY_DOUBLE, size), size * sizeof(double))
    wheel.size = size
    for i in range(size):
        chance = wheel.weights[i] / heaviest
        wheel.holes[i] = hole_of(cards[2 * i], cards[2 * i + 1])
        wheel.chances[i] = <uint64_t>(chance * 2.0 ** 64) if chance < 1 else CERTAIN
    for i in range(size + WINDOW):
        wheel.cards[i] = wheel.holes[i % size].cards
    return 0
