"""Samples deals in independent batches. docs/design.md explains why the estimate is unbiased.

A batch takes one deal from the dealer, and gets more by turning each seat's wheel of combos.
Its random numbers depend only on the seed and the batch's number.
"""

cimport cython
cimport numpy as cnp
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from fasteval._core.dealer cimport Dealer
from fasteval._core.evaluator cimport kernels
from fasteval._core.native cimport (
    BOARD_SIZE, CARDS, GRID_COLUMNS, GRID_SIZE, MAX_DEALS, MAX_RUNOUTS, MAX_SEATS, WHOLE_POT, Deal,
    Hole, Tally, count_bits, data, hole_of, lowest_bit
)
from fasteval._core.random_bits cimport mix, random_bits
from fasteval._core.combos cimport bits_of

cnp.import_array()

cdef enum:
    MOST_SLOTS = 2652  # twice the combos
    FRACTION_BITS = 58  # leaves room to multiply by 64
    WINDOW = 6  # slots that are looked at together, to spare wrong guesses at a branch

RUNOUTS_PER_DEAL = MAX_RUNOUTS

cdef uint64_t CERTAIN = 2 ** 64 - 1

# One seat's range, by slot.
ctypedef struct Wheel:
    size_t size
    Hole holes[MOST_SLOTS]
    uint64_t cards[MOST_SLOTS + WINDOW]  # going on round the wheel
    uint64_t chances[MOST_SLOTS]  # of stopping there, out of 2^64

# The unknown cards, as the positions of their bits: two for each seat, then the rest shuffled.
ctypedef struct Deck:
    uint8_t cards[2 * CARDS]
    uint8_t places[64]

# A seat's sums over one batch.
ctypedef struct Takings:
    uint32_t shares, wins, ties, trials


cdef inline bint stops_at(const Wheel* wheel, size_t slot, uint64_t* counter) noexcept nogil:
    return wheel.chances[slot] == CERTAIN or random_bits(counter) < wheel.chances[slot]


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


cdef inline uint64_t next_digit(uint64_t* fraction, uint64_t base) noexcept nogil:
    """Take the leading digit, in any base up to 64, off a fraction of FRACTION_BITS."""
    cdef uint64_t scaled = fraction[0] * base
    fraction[0] = scaled & (1ULL << FRACTION_BITS) - 1
    return scaled >> FRACTION_BITS


cdef inline void shuffle(
    Deck* deck, uint64_t cards, size_t first, uint64_t* counter
) noexcept nogil:
    """Fisher-Yates, inside out. One random fraction has digits enough for four picks."""
    cdef uint8_t* shuffled = deck.cards + first
    cdef uint64_t fraction = 0, pick, place, size = 0
    while cards:
        if size % 4 == 0:
            fraction = random_bits(counter) & (1ULL << FRACTION_BITS) - 1
        pick = next_digit(&fraction, size + 1)
        shuffled[size] = shuffled[pick]
        shuffled[pick] = <uint8_t>lowest_bit(cards)
        cards &= cards - 1
        size += 1
    for place in range(first + size):
        deck.places[deck.cards[place]] = <uint8_t>place


cdef inline void swap_into(Deck* deck, size_t place, uint8_t card) noexcept nogil:
    """A shuffled deck stays so, since the card that goes back takes the place of the other."""
    cdef uint8_t old = deck.cards[place], source = deck.places[card]
    deck.cards[source] = old
    deck.places[old] = source
    deck.cards[place] = card
    deck.places[card] = <uint8_t>place


@cython.final
@cython.auto_pickle(False)
cdef class Sampler:
    """Ranges, narrowest first, to be dealt on a board.

    A wheel is the combos of its slots and their weights, and `dealer` draws a slot of each.
    `twins[seat]` is the first seat with the same range.
    """

    cdef Dealer dealer
    cdef Wheel wheels[MAX_SEATS]
    cdef int twins[MAX_SEATS]
    cdef int count, runouts, deck_size, grid_size
    cdef uint64_t board, deck

    def __init__(self, list wheels, Dealer dealer not None, tuple board, tuple dead, list twins):
        cdef int seat
        self.dealer = dealer
        self.count = min(len(wheels), MAX_SEATS)
        self.board = bits_of(board)
        self.deck = bits_of(range(CARDS)) & ~bits_of(board + dead)
        self.deck_size = count_bits(self.deck) - 2 * self.count
        self.grid_size = min(GRID_COLUMNS * (BOARD_SIZE - len(board)), self.deck_size)
        self.runouts = MAX_RUNOUTS if len(board) < BOARD_SIZE else 1
        for seat in range(self.count):
            self.twins[seat] = twins[seat]
            fill_wheel(&self.wheels[seat], wheels[seat].cards, wheels[seat].weights)

    cdef inline void deal_round(
        self, size_t* slots, Deal* deals, int count, uint64_t* counter
    ) noexcept nogil:
        """Shuffle once. Then, for each deal, turn every wheel and cut the deck."""
        cdef size_t seat, seats = self.count
        cdef size_t cut, cuts = self.deck_size - self.grid_size + 1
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
            cut = (bits >> 32) * cuts >> 32
            memcpy(deals[at].deck, deck.cards + 2 * seats + cut, GRID_SIZE)
            deals[at].deck_size = self.grid_size
            deals[at].turns = <uint32_t>bits

    cdef void play_batch(self, uint64_t counter, int trials, Takings* takings) noexcept nogil:
        cdef Deal deals[MAX_DEALS]
        cdef size_t slots[MAX_SEATS]
        cdef Takings* own
        cdef Tally tally
        cdef int seat, count
        self.dealer.deal(slots, &counter)
        while trials:
            count = 0
            while trials and count < MAX_DEALS:
                deals[count].runouts = min(trials, self.runouts)
                trials -= deals[count].runouts
                count += 1
            self.deal_round(slots, deals, count, &counter)
            kernels().play_deals(deals, count, self.count, self.board, &tally)
            # Seats with the same range have the same equity, so they pool their results.
            for seat in range(self.count):
                own = &takings[self.twins[seat]]
                own.shares += tally.shares[0][seat]
                own.wins += tally.wins[seat]
                own.ties += tally.ties[seat]
                own.trials += tally.boards

    def sample(
        self, uint64_t seed, uint64_t start, uint64_t stop, int batch_trials, cnp.ndarray totals
    ):
        """Play trials `start` to `stop`. With x a seat's share of a batch and n its trials, add
        to its sums of x, wins, ties, x², xn, n² and n."""
        cdef double* sums = <double*>data(totals, cnp.NPY_DOUBLE, 7 * self.count)
        cdef Takings takings[MAX_SEATS]
        cdef const Takings* own
        cdef double share, size
        cdef int seat, trials, count = self.count
        with nogil:
            while start < stop:
                trials = min(<uint64_t>batch_trials, stop - start)
                memset(takings, 0, sizeof(takings))
                self.play_batch(mix(seed ^ mix(start)), trials, takings)
                for seat in range(count):
                    own = &takings[self.twins[seat]]
                    share = <double>own.shares / WHOLE_POT
                    size = own.trials
                    sums[seat] += share
                    sums[count + seat] += own.wins
                    sums[2 * count + seat] += own.ties
                    sums[3 * count + seat] += share * share
                    sums[4 * count + seat] += share * size
                    sums[5 * count + seat] += size * size
                    sums[6 * count + seat] += size
                start += trials


cdef int fill_wheel(Wheel* wheel, cnp.ndarray combos, cnp.ndarray weights) except -1:
    cdef int i, size = min(len(combos), MOST_SLOTS)
    cdef const uint8_t* cards = <uint8_t*>data(combos, cnp.NPY_UINT8, 2 * size)
    cdef const double* slot_weights = <double*>data(weights, cnp.NPY_DOUBLE, size)
    cdef double chance, heaviest = weights.max()
    wheel.size = size
    for i in range(size):
        chance = slot_weights[i] / heaviest
        wheel.holes[i] = hole_of(cards[2 * i], cards[2 * i + 1])
        wheel.chances[i] = <uint64_t>(chance * 2.0 ** 64) if chance < 1 else CERTAIN
    for i in range(size + WINDOW):
        wheel.cards[i] = wheel.holes[i % size].cards
    return 0
