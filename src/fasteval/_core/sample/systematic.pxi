# Circular systematic sampling. A batch takes one deal from the dealer, and gets more by moving each
# seat to the next slot of its cycle that fits. That only permutes the deals, so each one is fair.

cdef enum:
    WINDOW = 6  # slots that are looked at together, to spare wrong guesses at a branch

cdef uint64_t CERTAIN = 2 ** 64 - 1

# One seat's range, by slot.
ctypedef struct Cycle:
    size_t size
    Hole holes[MOST_SLOTS]
    uint64_t cards[MOST_SLOTS + WINDOW]  # going on round the cycle
    uint64_t chances[MOST_SLOTS]  # of stopping there, out of 2^64

# The unknown cards, as the positions of their bits: two for each seat, then the rest shuffled.
ctypedef struct Deck:
    uint8_t cards[2 * CARDS]
    uint8_t places[64]


cdef inline bint stops_at(const Cycle* cycle, size_t slot, uint64_t* counter) noexcept nogil:
    return cycle.chances[slot] == CERTAIN or random_bits(counter) < cycle.chances[slot]


cdef inline size_t next_fitting(
    const Cycle* cycle, size_t start, uint64_t used, uint64_t* counter
) noexcept nogil:
    """The next slot round the cycle that fits the other seats. A fair deal stays fair."""
    cdef size_t slot = start, fitting
    cdef int ahead
    while True:
        fitting = 1 << WINDOW
        for ahead in range(1, WINDOW):
            fitting |= <size_t>(not cycle.cards[slot + ahead] & used) << ahead
        slot += lowest_bit(fitting)
        slot -= cycle.size if slot >= cycle.size else 0
        if not cycle.cards[slot] & used and (stops_at(cycle, slot, counter) or slot == start):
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


@cython.final
cdef class SystematicSampler(Sampler):
    """A cycle is the combos of its slots and their weights, and `dealer` draws a slot of each."""

    cdef Dealer dealer
    cdef Cycle cycles[MAX_SEATS]
    cdef int deck_size, grid_size

    def __init__(self, question, list order, list twins, Dealer dealer not None, list cycles):
        Sampler.__init__(self, question, order, twins)
        self.dealer, self.deck = dealer, self.deck | self.hole_cards
        self.deck_size = count_bits(self.deck) - 2 * self.seats
        self.grid_size = min(GRID_COLUMNS * self.to_come, self.deck_size)
        for seat in range(self.seats):
            fill_cycle(&self.cycles[seat], cycles[seat].cards, cycles[seat].weights)

    cdef int deal_holes(self, uint64_t* holes, uint64_t* counter) noexcept nogil:
        cdef size_t slots[MAX_SEATS]
        cdef int seat
        self.dealer.deal(slots, counter)
        for seat in range(self.seats):
            holes[seat] = self.cycles[seat].cards[slots[seat]]
        return self.seats

    cdef inline void deal_round(
        self, size_t* slots, Deal* deals, int count, uint64_t* counter
    ) noexcept nogil:
        """Shuffle once. Then, for each deal, move every seat on and cut the deck."""
        cdef size_t seat, seats = self.seats
        cdef size_t cut, cuts = self.deck_size - self.grid_size + 1
        cdef uint64_t bits, used = 0
        cdef const Cycle* cycle
        cdef const Hole* hole
        cdef Deck deck
        cdef int at
        for seat in range(seats):
            hole = &self.cycles[seat].holes[slots[seat]]
            memcpy(deck.cards + 2 * seat, hole.positions, 2)
            used |= hole.cards
        shuffle_rest(&deck, self.deck & ~used, 2 * seats, counter)
        for at in range(count):
            for seat in range(seats):
                cycle = &self.cycles[seat]
                used ^= cycle.cards[slots[seat]]
                slots[seat] = next_fitting(cycle, slots[seat], used, counter)
                used ^= cycle.cards[slots[seat]]
                deals[at].holes[seat] = &cycle.holes[slots[seat]]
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

    cdef void play_batch(self, uint64_t counter, int trials, Estimate* estimates) noexcept nogil:
        cdef size_t slots[MAX_SEATS]
        cdef Deal deals[MAX_DEALS]
        cdef Tally tally, total
        cdef int count
        self.dealer.deal(slots, &counter)
        clear_total(&total, self.seats)
        while trials:
            count = 0
            while trials and count < MAX_DEALS:
                deals[count].runouts = min(trials, self.runouts)
                trials -= deals[count].runouts
                count += 1
            self.deal_round(slots, deals, count, &counter)
            kernels().play_deals(&self.spot.rules, deals, count, self.seats, self.board, &tally)
            add_to_total(&total, &tally, self.seats)
        add_tally(estimates, &total, self.twins, self.seats)


cdef int fill_cycle(Cycle* cycle, cnp.ndarray combos, cnp.ndarray weights) except -1:
    cdef int i, size = min(len(combos), MOST_SLOTS)
    cdef const uint8_t* cards = <uint8_t*>data(combos, cnp.NPY_UINT8, 2 * size)
    cdef const double* slot_weights = <double*>data(weights, cnp.NPY_DOUBLE, size)
    cdef double chance, heaviest = weights.max()
    cycle.size = size
    for i in range(size):
        chance = slot_weights[i] / heaviest
        cycle.holes[i] = hole_of(cards[2 * i], cards[2 * i + 1])
        cycle.chances[i] = <uint64_t>(chance * 2.0 ** 64) if chance < 1 else CERTAIN
    for i in range(size + WINDOW):
        cycle.cards[i] = cycle.holes[i % size].cards
    return 0
