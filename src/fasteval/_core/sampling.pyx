"""Samples deals in independent batches. docs/design.md explains why the estimate is unbiased.

A batch draws one deal from scratch, then redraws seat after seat to get a few more cheaply.
Its random numbers depend only on the seed and the batch's number.
"""

cimport cython
cimport numpy as cnp
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from fasteval._core.evaluator cimport kernels
from fasteval._core.native cimport (
    COMBOS, MAX_DEALS, MAX_RUNOUTS, MAX_SEATS, WHOLE_POT, Deal, Tally, count_bits, data, lowest_bit
)
from fasteval._core.seats cimport Seat, bits_of, list_seats

cnp.import_array()

cdef enum:
    REDRAWS = 3  # proposals for each seat between two deals

ctypedef struct Slot:  # of an alias table: an even pick of slot, then a biased coin
    uint64_t holes[2]
    uint64_t threshold


cdef inline uint64_t mix(uint64_t bits) noexcept nogil:
    """The output function of SplitMix64."""
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9ULL
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebULL
    return bits ^ bits >> 31


cdef inline uint64_t random_bits(uint64_t* counter) noexcept nogil:
    counter[0] += 0x9e3779b97f4a7c15ULL
    return mix(counter[0])


cdef void fill_slots(const Seat* seat, Slot* slots) noexcept nogil:
    """Vose's alias method: top up each light combo's slot from a heavy one."""
    cdef double mass[COMBOS]
    cdef int light[COMBOS]
    cdef int heavy[COMBOS]
    cdef double total = 0
    cdef int i, donor, lights = 0, heavies = 0
    for i in range(seat.size):
        total += seat.weights[i]
    for i in range(seat.size):
        slots[i].holes[0] = slots[i].holes[1] = seat.bits[i]
        slots[i].threshold, mass[i] = 0, seat.weights[i] * seat.size / total
        light[lights] = heavy[heavies] = i
        lights, heavies = lights + (mass[i] < 1), heavies + (mass[i] >= 1)
    while lights and heavies:
        i, donor = light[lights - 1], heavy[heavies - 1]
        slots[i].holes[1], slots[i].threshold = seat.bits[donor], <uint64_t>(mass[i] * 2.0 ** 32)
        mass[donor] -= 1 - mass[i]
        light[lights - 1] = donor
        lights, heavies = lights - (mass[donor] >= 1), heavies - (mass[donor] < 1)


cdef inline void shuffle(uint64_t cards, Deal* deal, uint64_t* counter) noexcept nogil:
    """Fisher-Yates, inside out. Four picks come from each random number, as its leading digits."""
    cdef uint64_t fraction, pick, size = 0
    cdef int _
    while cards:
        fraction = random_bits(counter)
        for _ in range(4):
            fraction = (fraction & (1ULL << 58) - 1) * (size + 1)
            pick = fraction >> 58
            deal.deck[size] = deal.deck[pick]
            deal.deck[pick] = <uint8_t>lowest_bit(cards)
            cards, size = cards & (cards - 1), size + 1
            if not cards:
                break
    deal.deck_size = size


@cython.final
@cython.auto_pickle(False)
cdef class Sampler:
    """Ranges, narrowest first, to be dealt on a board.

    `twins[seat]` is the first seat with the same range. `prices` steers the seat-by-seat draw
    away from cards that too many seats want, by a factor for each combo.
    """

    cdef Seat seats[MAX_SEATS]
    cdef Slot slots[MAX_SEATS][COMBOS]
    cdef double prices[COMBOS]
    cdef int twins[MAX_SEATS]
    cdef int count, runouts
    cdef uint64_t board, deck
    cdef readonly int batch_trials

    def __init__(
        self, cnp.ndarray weights, tuple board, tuple dead, list twins, cnp.ndarray prices
    ):
        cdef const double* price = <double*>data(prices, cnp.NPY_DOUBLE, COMBOS)
        cdef int i
        self.count = list_seats(weights, self.seats, MAX_SEATS)
        self.board, self.deck = bits_of(board), bits_of(range(52)) & ~bits_of(board + dead)
        self.runouts = MAX_RUNOUTS if len(board) < 5 else 1
        self.batch_trials = MAX_DEALS * self.runouts
        for i in range(COMBOS):
            self.prices[i] = price[i]
        for i in range(self.count):
            self.twins[i] = twins[i]
            fill_slots(&self.seats[i], self.slots[i])

    cdef inline uint64_t draw(self, int seat, uint64_t* counter) noexcept nogil:
        cdef uint64_t bits = random_bits(counter)
        cdef const Slot* slot = &self.slots[seat][(bits >> 32) * self.seats[seat].size >> 32]
        return slot.holes[<uint32_t>bits >= slot.threshold]

    cdef double deal_or_reject(self, uint64_t* holes, uint64_t* counter) noexcept nogil:
        """Draw every seat on its own. Returns the deal's weight: 1, or 0 after a clash."""
        cdef uint64_t used = 0, clash = 0
        cdef int seat
        for seat in range(self.count):
            holes[seat] = self.draw(seat, counter)
            clash |= used & holes[seat]
            used |= holes[seat]
        return not clash

    cdef double deal_in_turn(self, uint64_t* holes, uint64_t* counter) noexcept nogil:
        """Draw each seat from what is left. Returns the weight that undoes the bias of that."""
        cdef double running[COMBOS]
        cdef double offer, left, target, weight = 1
        cdef uint64_t used = 0
        cdef const Seat* seat
        cdef int at, i, pick
        for at in range(self.count):
            seat, left, pick = &self.seats[at], 0, 0
            for i in range(seat.size):
                offer = seat.weights[i] * self.prices[seat.combos[i].index]
                left += offer * (not seat.bits[i] & used)
                running[i] = left
            target = (random_bits(counter) >> 11) / 2.0 ** 53 * left
            for i in range(seat.size):
                pick += running[i] <= target
            if pick == seat.size:
                return 0
            holes[at], used = seat.bits[pick], used | seat.bits[pick]
            weight *= left / self.prices[seat.combos[pick].index]
        return weight

    cdef inline uint64_t redraw(
        self, uint64_t* holes, uint64_t used, uint64_t* counter
    ) noexcept nogil:
        """Offer each seat new holes, and keep the last that fits. A fair deal stays fair."""
        cdef uint64_t offer, hole
        cdef int seat, _
        for seat in range(self.count):
            hole = holes[seat]
            if self.seats[seat].size > 1:
                used ^= hole
                for _ in range(REDRAWS):
                    offer = self.draw(seat, counter)
                    hole ^= (hole ^ offer) & -<uint64_t>(not offer & used)
                holes[seat], used = hole, used | hole
        return used

    cdef double play_batch(
        self, uint64_t counter, int trials, bint in_turn, Tally* tally
    ) noexcept nogil:
        """Tally so many trials, and return the batch's weight."""
        cdef Deal deals[MAX_DEALS]
        cdef uint64_t holes[MAX_SEATS]
        cdef uint64_t used = 0
        cdef double weight = 0
        cdef int seat, count = 0
        while not weight:
            if in_turn:
                weight = self.deal_in_turn(holes, &counter)
            else:
                weight = self.deal_or_reject(holes, &counter)
        for seat in range(self.count):
            used |= holes[seat]
        while trials:
            if count:
                used = self.redraw(holes, used, &counter)
            for seat in range(self.count):
                deals[count].holes[seat] = holes[seat]
            shuffle(self.deck & ~used if count_bits(self.board) < 5 else 0, &deals[count], &counter)
            deals[count].runouts = min(trials, self.runouts)
            trials, count = trials - deals[count].runouts, count + 1
        kernels().play_deals(deals, count, self.count, self.board, tally)
        return weight

    def survey(self, int tries):
        """Estimate the weight of all deals. Also returns the share of tries that found one."""
        cdef uint64_t holes[MAX_SEATS]
        cdef uint64_t counter = 0
        cdef double weight, total = 0, found = 0
        cdef int _
        for _ in range(tries):
            weight = self.deal_in_turn(holes, &counter)
            total, found = total + weight, found + (weight > 0)
        return total / tries, found / tries

    def sample(
        self, uint64_t seed, uint64_t start, uint64_t stop, int batch_trials, bint in_turn,
        cnp.ndarray totals
    ):
        """Play trials `start` to `stop`. With x a batch's weighted share and n its weighted
        trials, add to each seat's sums of x, wins, ties, x², xn, n² and n."""
        cdef double* sums = <double*>data(totals, cnp.NPY_DOUBLE, 7 * self.count)
        cdef uint32_t pooled[MAX_SEATS][4]
        cdef double weight, share, size
        cdef Tally tally
        cdef int seat, trials, count = self.count
        cdef uint32_t* pool
        with nogil:
            while start < stop:
                trials = min(<uint64_t>min(batch_trials, self.batch_trials), stop - start)
                weight = self.play_batch(mix(seed ^ mix(start)), trials, in_turn, &tally)
                # Seats with the same range have the same equity, so they pool their results.
                for seat in range(count):
                    pooled[seat][:] = [0, 0, 0, 0]
                    pool = pooled[self.twins[seat]]
                    pool[0] += tally.shares[0][seat]
                    pool[1] += tally.wins[seat]
                    pool[2] += tally.ties[seat]
                    pool[3] += trials
                for seat in range(count):
                    pool = pooled[self.twins[seat]]
                    share, size = weight * pool[0] / WHOLE_POT, weight * pool[3]
                    sums[seat] += share
                    sums[count + seat] += weight * pool[1]
                    sums[2 * count + seat] += weight * pool[2]
                    sums[3 * count + seat] += share * share
                    sums[4 * count + seat] += share * size
                    sums[5 * count + seat] += size * size
                    sums[6 * count + seat] += size
                start += trials
