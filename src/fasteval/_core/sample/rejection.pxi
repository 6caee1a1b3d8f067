# Rejection sampling, for any variant.
#
# A seat draws from its list, and fails if the hole clashes; or draws from the cards that are left,
# and fails as often as the hole's weight says. A failure starts the deal again, so deals are fair.
# Where that takes long, a batch gets further deals from its first one by Gibbs sampling: each seat
# draws again while the others keep their cards.
#
# The lists may be tilted, as _equity/sample/tilting.py explains. A Metropolis step then undoes the
# tilt of a hole that is drawn again. Or they may be joint: row by row, they list every deal.

cdef enum:
    REDRAWS = 24  # before a seat keeps the hole that it has
    MOST_BLOCKED = 1000  # draws of known cards in one attempt, which must end
    REHEARSED_DEALS = 16
    FEWEST_BATCHES = 32
    DRAWS_PER_EFFORT = 32

cdef Hole TWO_CARDS[64][64]  # by the positions of their bits


cdef void list_two_cards() noexcept:
    cdef int one, other
    cdef Hole hole
    for one in range(CARDS):
        for other in range(CARDS):
            hole = hole_of(one, other)
            TWO_CARDS[hole.positions[0]][hole.positions[1]] = hole


list_two_cards()


@cython.final
@cython.auto_pickle(False)
cdef class RejectionSampler(Sampler):
    """The known holes take the first seats, then come `sources`, and the rest are random hands.

    Work is counted in draws of a hole. To play a deal takes `play_draws` for each seat, and a job
    is short if it takes no more than `most_draws`.
    """

    cdef list sources
    cdef Supply supplies[MAX_SEATS]  # by source
    cdef int count, from_deck  # of the sources; and a bit for each that does not use its list
    cdef double play_draws, most_draws
    cdef bint is_joint
    cdef double tolls[64]  # by a card's position
    cdef uint64_t tolled  # the cards that have one
    cdef public bint uses_gibbs
    cdef readonly double draws  # for each deal; infinite if the last rehearsal found none
    cdef readonly double work  # of the whole job, at most, if it is short

    def __init__(
        self, question, list twins, list sources, double play_draws, double most_draws,
        tolls=(), bint is_joint=False
    ):
        Sampler.__init__(self, question, twins)
        cdef int i
        self.sources, self.count = sources, min(len(sources), self.seats - self.spot.seats)
        for i in range(self.count):
            self.supplies[i] = (<Source?>sources[i]).supply
        self.play_draws, self.most_draws, self.is_joint = play_draws, most_draws, is_joint
        for i, toll in enumerate(tolls[:64]):
            self.tolls[i] = toll
            self.tolled |= <uint64_t>(self.tolls[i] > 0) << i

    cdef bint plan(self) noexcept nogil:
        cdef double trials = self.goal_trials
        if trials:
            self.runouts = clamped(short_batch(trials), self.runouts)
        cdef double deals = trials / self.runouts if trials else 2 / self.goal_stderr
        self.batch = self.runouts * clamped(deals / (2 * FEWEST_BATCHES), MAX_DEALS)
        self.cluster, self.fewest_batches = self.runouts, FEWEST_BATCHES
        self.choose_supplies()
        if self.find_deals(0, <Py_ssize_t>self.most_draws // FEWEST_BATCHES) < REHEARSED_DEALS:
            return False

        cdef double per_trial = (self.draws + self.seats * self.play_draws) / self.runouts
        self.batch_effort = 1 + <int>(self.batch * per_trial / DRAWS_PER_EFFORT)
        if not trials:  # at worst, each deal is a coin's toss
            trials = trials_needed(self.runouts / 4.0, self.cluster, self.goal_stderr)
        if trials * per_trial > self.most_draws:
            trials = self.pilot(FEWEST_BATCHES)
        self.work = trials * per_trial
        return self.work <= self.most_draws

    cdef void choose_supplies(self) noexcept nogil:
        """Whichever fails less often."""
        cdef int size = self.spot.rules.hole_size, left = count_bits(self.deck), at, i
        cdef double fits
        self.from_deck = 0
        for at in range(self.count):
            fits = 1
            for i in range(size):
                fits *= <double>(left - size * at - i) / (left - i)
            if not self.supplies[at].size or self.supplies[at].density > fits:
                self.from_deck |= 1 << at

    cdef int find_deals(self, uint64_t counter, Py_ssize_t most_draws) noexcept nogil:
        """Rehearse, to learn `draws`. Returns the number of deals found."""
        cdef uint64_t holes[MAX_SEATS]
        cdef Py_ssize_t draws = 0
        cdef int dealt = 0
        while dealt < REHEARSED_DEALS and draws < most_draws:
            dealt += self.try_deal(holes, &draws, &counter) != 0
        self.draws = <double>draws / dealt if dealt else INFINITY
        return dealt

    def rehearse(self, Py_ssize_t step_draws, int steps):
        """For longer than `plan` does, in steps that Ctrl-C need not wait for."""
        cdef int step, dealt = 0, found
        cdef double draws = 0
        for step in range(steps):
            with nogil:
                found = self.find_deals(mix(step), step_draws)
            PyErr_CheckSignals()
            dealt, draws = dealt + found, draws + (self.draws * found if found else step_draws)
            if dealt >= REHEARSED_DEALS:
                break
        self.draws = draws / dealt if dealt else INFINITY

    cdef inline uint64_t draw(self, int at, uint64_t deck, uint64_t* counter) noexcept nogil:
        """A hole, which may clash; or 0."""
        cdef const Supply* supply = &self.supplies[at]
        if self.from_deck >> at & 1:
            return draw_from_deck(supply, deck, self.spot.rules.hole_size, counter)
        return supply.cards[draw_row(supply, counter)]

    cdef inline uint64_t try_deal(
        self, uint64_t* holes, Py_ssize_t* draws, uint64_t* counter
    ) noexcept nogil:
        """Returns the cards that are left, with every bit that is no card; or 0.

        A hole with a known card is no part of its range, and so costs only one more draw.
        """
        cdef uint64_t deck = ~self.spot.gone, unpaid = self.tolled, hole
        cdef size_t row = draw_row(self.supplies, counter) if self.is_joint else 0
        cdef int at = 0, blocked = 0
        while at < self.count:
            draws[0] += 1
            hole = self.supplies[at].cards[row] if self.is_joint else self.draw(at, deck, counter)
            if hole & self.spot.gone and blocked < MOST_BLOCKED:
                blocked += 1
            elif hole & ~deck or not hole:
                return 0
            else:
                holes[at], deck, unpaid = hole, deck ^ hole, unpaid & ~hole
                at += 1
        return 0 if unpaid and random_fraction(counter) >= exp(-self.toll_of(unpaid)) else deck

    cdef inline double toll_of(self, uint64_t cards) noexcept nogil:
        cdef double toll = 0
        while cards:
            toll += self.tolls[lowest_bit(cards)]
            cards &= cards - 1
        return toll

    cdef uint64_t redraw(self, uint64_t* holes, uint64_t deck, uint64_t* counter) noexcept nogil:
        cdef uint64_t hole
        cdef int at, _
        for at in range(self.count):
            deck |= holes[at]
            for _ in range(REDRAWS):
                hole = self.draw(at, deck, counter)
                if hole and not hole & ~deck:
                    if not holes[at] & self.tolled or random_fraction(counter) < exp(
                        self.toll_of(hole) - self.toll_of(holes[at])
                    ):
                        holes[at] = hole
                    break
            deck ^= holes[at]
        return deck

    cdef void play_batch(self, uint64_t counter, int trials, Estimate* estimates) noexcept nogil:
        cdef Deal deals[MAX_DEALS]
        cdef Hole seated[MAX_DEALS][MAX_SEATS]
        cdef uint64_t holes[MAX_SEATS]
        cdef uint64_t* drawn = holes + self.spot.seats
        cdef uint64_t deck = 0
        cdef Py_ssize_t draws = 0
        cdef Tally tally, total
        cdef int count = 0, seat
        for seat in range(self.spot.seats):
            holes[seat] = bits_of_row(self.spot.holes[seat], self.spot.rules.hole_size)
        clear_total(&total, self.seats)
        while trials:
            deck = self.redraw(drawn, deck, &counter) if deck and self.uses_gibbs else 0
            while not deck:
                deck = self.try_deal(drawn, &draws, &counter)
            self.finish_deal(&deals[count], holes, seated[count], deck & ALL_CARDS, &counter)
            deals[count].runouts = min(trials, self.runouts)
            trials -= deals[count].runouts
            count += 1
            if count == MAX_DEALS or not trials:
                kernels().play_deals(&self.spot.rules, deals, count, self.seats, self.board, &tally)
                add_to_total(&total, &tally, self.seats)
                count = 0
        add_tally(estimates, &total, self.twins, self.seats)

    cdef inline void finish_deal(
        self, Deal* deal, const uint64_t* holes, Hole* seated, uint64_t deck, uint64_t* counter
    ) noexcept nogil:
        """The random hands and the run-outs come off the cards that are left."""
        cdef uint8_t rest[CARDS]
        cdef int first_random = self.spot.seats + self.count, size = self.spot.rules.hole_size
        cdef int left = shuffle(rest, deck, counter) if self.to_come or first_random < self.seats else 0
        cdef int seat, _
        cdef uint64_t cards
        for seat in range(self.seats):
            cards = holes[seat] & ALL_CARDS if seat < first_random else 0
            for _ in range(0 if cards else size):
                left -= 1
                cards |= 1ULL << rest[left]
            if size == 2:
                deal.holes[seat] = &TWO_CARDS[highest_bit(cards)][lowest_bit(cards)]
            else:
                seated[seat].cards, deal.holes[seat] = cards, &seated[seat]
        deal.deck_size = min(GRID_COLUMNS * self.to_come, left)
        memcpy(deal.deck, rest, GRID_SIZE)
        deal.turns = <uint32_t>random_bits(counter)
