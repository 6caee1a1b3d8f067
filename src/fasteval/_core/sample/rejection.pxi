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
    REHEARSED_DEALS = 16
    FEWEST_BATCHES = 32
    DRAWS_PER_EFFORT = 32

cdef int[7] DECK_DRAWS = [0, 0, 4, 0, 9, 12, 20]  # the work of a draw from the deck, by its cards

ctypedef struct Work:
    Py_ssize_t deals, draws, most_draws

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
cdef class RejectionSampler(Sampler):
    """The known holes take the first seats, then come `sources`, and the rest are random hands.

    Work is counted in draws from a short list. To play a deal takes `play_draws`, and a job is
    short if it takes no more than `most_draws`.
    """

    cdef list sources
    cdef Supply supplies[MAX_SEATS]  # by source
    cdef int count, from_deck  # of the sources; and a bit for each that does not use its list
    cdef int efforts[MAX_SEATS]  # of one draw
    cdef double play_draws, most_draws
    cdef bint is_joint
    cdef double tolls[64]  # by a card's position
    cdef uint64_t tolled  # the cards that have one
    cdef public bint uses_gibbs
    cdef readonly double draws  # for each deal; infinite if the last rehearsal found none
    cdef readonly double work  # that is left after the first look

    def __init__(
        self, question, list order, list twins, list sources, double play_draws,
        double most_draws, tolls=(), bint is_joint=False
    ):
        Sampler.__init__(self, question, order, twins)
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
        self.cluster = self.runouts
        self.choose_supplies()

        # The first look shows what the job will take.
        cdef Work work = Work(0, 0, 0)
        self.clear(FEWEST_BATCHES)
        cdef uint64_t first_look = min(<uint64_t>FEWEST_BATCHES * self.batch, self.wanted), stop
        while self.done < first_look:
            stop = min(self.done + self.batch, first_look)
            work.most_draws = <Py_ssize_t>min(work.draws + self.most_draws / 16, self.most_draws)
            if not self.play_within(
                self.counter_at(self.seed, self.done), stop - self.done, self.estimates, &work
            ):
                break
            self.done = stop
        self.draws = <double>work.draws / work.deals if work.deals else INFINITY
        self.look()
        cdef double per_trial = (self.draws + self.play_draws) / self.runouts
        self.work = (self.wanted - self.done) * per_trial
        if self.done < first_look or self.work > self.most_draws:
            return False
        self.batch_effort = 1 + <int>(self.batch * per_trial / DRAWS_PER_EFFORT)
        return True

    cdef void choose_supplies(self) noexcept nogil:
        """Whichever takes less work for each hole that fits."""
        cdef int size = self.spot.rules.hole_size, left = count_bits(self.deck), at, i
        cdef int by_list, by_deck = DECK_DRAWS[size]
        cdef double fits
        self.from_deck = 0
        for at in range(self.count):
            fits = 1
            for i in range(size):
                fits *= <double>(left - size * at - i) / (left - i)
            self.efforts[at] = by_list = 2 * list_effort(&self.supplies[at]) - 1  # each draw waits
            if not self.supplies[at].size or self.supplies[at].density * by_list > fits * by_deck:
                self.from_deck, self.efforts[at] = self.from_deck | 1 << at, by_deck

    def rehearse(self, Py_ssize_t step_draws, int steps):
        """Deal for longer, to learn `draws`, in steps that Ctrl-C need not wait for."""
        cdef uint64_t holes[MAX_SEATS]
        cdef uint64_t counter = 0
        cdef Work work = Work(0, 0, 0)
        for _ in range(steps):
            work.most_draws += step_draws
            with nogil:
                while work.deals < REHEARSED_DEALS and self.deal(holes, &work, &counter):
                    pass
            PyErr_CheckSignals()
            checkpoint()
        self.draws = <double>work.draws / work.deals if work.deals else INFINITY

    cdef inline uint64_t draw(self, int at, uint64_t deck, uint64_t* counter) noexcept nogil:
        """A hole, which may clash; or 0."""
        cdef const Supply* supply = &self.supplies[at]
        if self.from_deck >> at & 1:
            return draw_from_deck(supply, deck, self.spot.rules.hole_size, counter)
        return supply.cards[draw_row(supply, counter)]

    cdef inline uint64_t deal(self, uint64_t* holes, Work* work, uint64_t* source) noexcept nogil:
        """Returns the cards that are left, with every bit that is no card; or 0 to give up."""
        if self.from_deck or self.is_joint or self.tolled:
            return self.deal_from(holes, work, source, False)
        return self.deal_from(holes, work, source, True)  # on its own, for the compiler to simplify

    cdef inline uint64_t deal_from(
        self, uint64_t* holes, Work* work, uint64_t* source, bint is_plain
    ) noexcept nogil:
        cdef uint64_t counter = source[0], gone = self.spot.gone, deck = ~gone, hole
        cdef Py_ssize_t draws = work.draws
        cdef size_t row = 0
        cdef int at = 0
        while at < self.count and draws < work.most_draws:
            draws += self.efforts[at]
            if is_plain:
                hole = self.supplies[at].cards[draw_row(&self.supplies[at], &counter)]
            elif self.is_joint:
                row = row if at else draw_row(self.supplies, &counter)
                hole = self.supplies[at].cards[row]
            else:
                hole = self.draw(at, deck, &counter)
            if hole & gone:  # then it is no part of the range, and costs only one more draw
                continue
            holes[at], at = hole, at + 1
            if hole & ~deck or not (is_plain or hole and self.pays_toll(at, deck ^ hole, &counter)):
                at, deck = 0, ~gone
            else:
                deck ^= hole
        source[0], work.draws = counter, draws
        work.deals += at == self.count
        return deck if at == self.count else 0

    cdef inline bint pays_toll(self, int dealt, uint64_t deck, uint64_t* counter) noexcept nogil:
        """A whole deal is kept with a chance that shrinks by the tolls of the cards left."""
        cdef uint64_t unpaid = self.tolled & deck
        if not unpaid or dealt < self.count:
            return True
        return random_fraction(counter) < exp(-self.toll_of(unpaid))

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

    cdef int deal_holes(self, uint64_t* holes, uint64_t* counter) noexcept nogil:
        cdef Work work = Work(0, 0, PY_SSIZE_T_MAX)
        cdef int seat
        for seat in range(self.spot.seats):
            holes[seat] = bits_of_row(self.spot.holes[seat], self.spot.rules.hole_size)
        self.deal(holes + self.spot.seats, &work, counter)
        return self.spot.seats + self.count

    cdef void play_batch(self, uint64_t counter, int trials, Estimate* estimates) noexcept nogil:
        cdef Work work = Work(0, 0, PY_SSIZE_T_MAX)
        self.play_within(counter, trials, estimates, &work)

    cdef bint play_within(
        self, uint64_t counter, int trials, Estimate* estimates, Work* work
    ) noexcept nogil:
        """Returns whether the draws were enough."""
        cdef Deal deals[MAX_DEALS]
        cdef Hole seated[MAX_DEALS][MAX_SEATS]
        cdef uint64_t holes[MAX_SEATS]
        cdef uint64_t* drawn = holes + self.spot.seats
        cdef uint64_t deck = 0
        cdef Tally tally, total
        cdef int count = 0, seat
        for seat in range(self.spot.seats):
            holes[seat] = bits_of_row(self.spot.holes[seat], self.spot.rules.hole_size)
        clear_total(&total, self.seats)
        while trials:
            if deck and self.uses_gibbs:
                deck = self.redraw(drawn, deck, &counter)
            elif not (deck := self.deal(drawn, work, &counter)):
                return False
            finish_deal(
                self, &deals[count], holes, self.spot.seats + self.count, seated[count],
                deck & ALL_CARDS, random_bits(&counter)
            )
            deals[count].runouts = min(trials, self.runouts)
            trials -= deals[count].runouts
            count += 1
            if count == MAX_DEALS or not trials:
                kernels().play_deals(&self.spot.rules, deals, count, self.seats, self.board, &tally)
                add_to_total(&total, &tally, self.seats)
                count = 0
        add_tally(estimates, &total, self.twins, self.seats)
        return True


cdef inline void finish_deal(
    Sampler table, Deal* deal, const uint64_t* holes, int first_random, Hole* seated,
    uint64_t deck, uint64_t counter
) noexcept nogil:
    """The random hands and the run-outs come off the cards that are left."""
    cdef uint8_t rest[CARDS]
    cdef int size = table.spot.rules.hole_size
    cdef bint needs_cards = table.to_come or first_random < table.seats
    cdef int left = shuffle(rest, deck, &counter) if needs_cards else 0
    cdef int seat, i
    if size == 2:
        for seat in range(first_random):
            deal.holes[seat] = &TWO_CARDS[highest_bit(holes[seat])][lowest_bit(holes[seat])]
        for seat in range(first_random, table.seats):
            left -= 2
            deal.holes[seat] = &TWO_CARDS[rest[left]][rest[left + 1]]
    else:
        for seat in range(table.seats):
            deal.holes[seat] = &seated[seat]
            seated[seat].cards = holes[seat] & ALL_CARDS if seat < first_random else 0
        for seat in range(first_random, table.seats):
            left -= size
            for i in range(size):
                seated[seat].cards |= 1ULL << rest[left + i]
    deal.deck_size = min(GRID_COLUMNS * table.to_come, left)
    memcpy(deal.deck, rest, GRID_SIZE)
    deal.turns = <uint32_t>random_bits(&counter)
