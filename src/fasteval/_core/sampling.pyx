"""Samples deals in independent batches. docs/design.md explains why the estimate is unbiased.

A batch takes one deal from the dealer, and gets more from it in one of two ways: by turning each
seat's wheel of combos, or by offering holes to a crowd of deals. Its random numbers depend
only on the seed and the batch's number.
"""

cimport cython
cimport numpy as cnp
from libc.math cimport ceil
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from fasteval._core.dealer cimport Dealer
from fasteval._core.estimates cimport Estimate, add_tally, add_to_total, clear_total, estimates_in
from fasteval._core.evaluator cimport kernels, rules_of
from fasteval._core.native cimport (
    ALL_CARDS, BOARD_SIZE, CARDS, CROWD, GRID_COLUMNS, GRID_SIZE, GROUP, MAX_DEALS, MAX_RUNOUTS,
    MAX_SEATS, MOST_SLOTS, Crowd, Deal, Hole, Ring, Rules, Tally, count_bits, data, hole_of,
    lowest_bit
)
from fasteval._core.random_bits cimport mix, random_bits, shuffle
from fasteval._core.combos cimport bits_of

cnp.import_array()

cdef enum:
    WINDOW = 6  # slots that are looked at together, to spare wrong guesses at a branch

RUNOUTS_PER_DEAL = MAX_RUNOUTS
DEALS_IN_CROWD = CROWD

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


cdef inline void shuffle_rest(
    Deck* deck, uint64_t cards, size_t first, uint64_t* counter
) noexcept nogil:
    cdef size_t place
    for place in range(first + shuffle(deck.cards + first, cards, counter)):
        deck.places[deck.cards[place]] = <uint8_t>place


cdef inline void swap_into(Deck* deck, size_t place, uint8_t card) noexcept nogil:
    """A shuffled deck stays so, since the card that goes back takes the place of the other."""
    cdef uint8_t old = deck.cards[place], source = deck.places[card]
    deck.cards[source] = old
    deck.places[old] = source
    deck.cards[place] = card
    deck.places[card] = <uint8_t>place


@cython.auto_pickle(False)
cdef class Sampler:
    """Ranges, narrowest first, to be dealt on a board.

    A wheel is the combos of its slots and their weights, and `dealer` draws a slot of each.
    `twins[seat]` is the first seat with the same range.
    """

    cdef Dealer dealer
    cdef int twins[MAX_SEATS]
    cdef int count

    def __init__(self, Dealer dealer not None, list twins):
        self.dealer, self.count = dealer, min(len(twins), MAX_SEATS)
        for seat in range(self.count):
            self.twins[seat] = twins[seat]

    cdef void play_batch(
        self, size_t* slots, uint64_t counter, int trials, Tally* total
    ) noexcept nogil:
        """From the slots of a fair deal. Each kind of sampler has its own way."""

    def sample(
        self, uint64_t seed, uint64_t start, uint64_t stop, int batch_trials, cnp.ndarray totals
    ):
        """Play trials `start` to `stop`, and add them to each seat's Estimate in `totals`."""
        cdef Estimate* estimates = estimates_in(totals, self.count)
        cdef Tally tally
        cdef size_t slots[MAX_SEATS]
        cdef uint64_t counter
        cdef int trials
        with nogil:
            while start < stop:
                trials = min(<uint64_t>batch_trials, stop - start)
                counter = mix(seed ^ mix(start))
                self.dealer.deal(slots, &counter)
                self.play_batch(slots, counter, trials, &tally)
                add_tally(estimates, &tally, self.twins, self.count)
                start += trials


@cython.final
@cython.auto_pickle(False)
cdef class WheelSampler(Sampler):
    """Plays one deal at a time, on many run-outs. It finds a hole that fits, however rare."""

    cdef Rules rules
    cdef Wheel wheels[MAX_SEATS]
    cdef int runouts, deck_size, grid_size
    cdef uint64_t board, deck

    def __init__(self, dealer, list twins, list wheels, tuple board, tuple dead, variant):
        Sampler.__init__(self, dealer, twins)
        self.rules, self.board = rules_of(variant), bits_of(board)
        self.deck = ALL_CARDS & ~bits_of(board + dead) & ~self.rules.ranking.missing
        self.deck_size = count_bits(self.deck) - 2 * self.count
        self.grid_size = min(GRID_COLUMNS * (BOARD_SIZE - len(board)), self.deck_size)
        self.runouts = MAX_RUNOUTS if len(board) < BOARD_SIZE else 1
        for seat in range(self.count):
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
        shuffle_rest(&deck, self.deck & ~used, 2 * seats, counter)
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

    cdef void play_batch(
        self, size_t* slots, uint64_t counter, int trials, Tally* total
    ) noexcept nogil:
        cdef Deal deals[MAX_DEALS]
        cdef Tally tally
        cdef int count
        clear_total(total, self.count)
        while trials:
            count = 0
            while trials and count < MAX_DEALS:
                deals[count].runouts = min(trials, self.runouts)
                trials -= deals[count].runouts
                count += 1
            self.deal_round(slots, deals, count, &counter)
            kernels().play_deals(&self.rules, deals, count, self.count, self.board, &tally)
            add_to_total(total, &tally, self.count)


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


@cython.final
@cython.auto_pickle(False)
cdef class CrowdSampler(Sampler):
    """Plays many deals at once, each on one run-out. simd/sample/play_crowd.h has the method.

    Each seat gets `first_offers` of another hole to begin with, and `offers` for each trial.
    """

    cdef Crowd crowd

    def __init__(
        self, dealer, list twins, list wheels, tuple board, tuple dead, variant,
        double first_offers, double offers
    ):
        Sampler.__init__(self, dealer, twins)
        cdef Crowd* crowd = &self.crowd
        crowd.rules, crowd.seats = rules_of(variant), self.count
        crowd.first_offers, crowd.offers = first_offers, offers
        crowd.gone = sum([1 << card for card in board + dead])
        crowd.board_size = min(len(board), BOARD_SIZE)
        for at in range(crowd.board_size):
            crowd.board[at] = board[at]
        for at in range(self.count):
            fill_ring(&crowd.rings[at], wheels[at].cards, wheels[at].weights, crowd.gone)

    cdef void play_batch(
        self, size_t* slots, uint64_t counter, int trials, Tally* total
    ) noexcept nogil:
        kernels().play_crowd(kernels(), &self.crowd, slots, counter, trials, total)


cdef int fill_ring(Ring* ring, cnp.ndarray combos, cnp.ndarray weights, uint64_t gone) except -1:
    cdef int i, side, card, size = min(len(combos), MOST_SLOTS)
    cdef const uint8_t* cards = <uint8_t*>data(combos, cnp.NPY_UINT8, 2 * size)
    cdef const double* slot_weights = <double*>data(weights, cnp.NPY_DOUBLE, size)
    cdef double heaviest = weights.max()
    ring.size, ring.is_weighted = size, weights.min() < heaviest
    for i in range(size + GROUP):
        ring.chances[i] = <uint32_t>(ceil(slot_weights[i % size] / heaviest * 2.0 ** 32) - 1)
        for side in range(2):
            card = cards[i % size * 2 + side]
            ring.cards[side][i] = card - count_bits(gone & (1ULL << card) - 1)
    return 0
