# What all samplers share: they play independent batches until they reach a goal.

cdef enum:
    PLAN_EFFORT = 200  # roughly
    BATCH_DEALS = 16  # on average, where a batch is counted in deals

RUNOUTS_PER_DEAL, DEALS_PER_BATCH = MAX_RUNOUTS, BATCH_DEALS


cdef inline int clamped(double value, int most) noexcept nogil:
    return <int>max(min(value, most), 1)


cdef inline uint64_t draw_cards(uint64_t deck, int count, uint64_t* counter) noexcept nogil:
    cdef uint64_t bits = 0, cards = 0, card
    cdef int tries = 0
    while count:
        bits = bits >> 6 if tries % 10 else random_bits(counter)
        tries += 1
        card = 1ULL << (bits & 63) & deck & ~cards
        cards |= card
        count -= card != 0
    return cards


cdef class Sampler(RowSolver):
    """A batch's random numbers depend only on the seed, the known cards and its first trial.

    In the sampler's own order of seats, `twins[seat]` is the first with the same range.
    """

    cdef double goal_stderr, goal_trials  # one of them is 0
    cdef double roughest  # the error to settle for after `affordable` trials
    cdef public double affordable
    cdef int twins[MAX_SEATS]
    cdef uint64_t seed
    # The spot in hand.
    cdef Spot spot
    cdef uint64_t board, deck, hole_cards, cards_key
    cdef int to_come
    cdef readonly int runouts  # of one deal
    cdef public int batch  # in trials
    cdef public double cluster  # how many trials one deal may decide
    cdef int batch_effort
    # The run so far.
    cdef readonly uint64_t done, wanted
    cdef Estimate estimates[MAX_SEATS]

    def __init__(self, question, list order, list twins):
        RowSolver.__init__(self, order, question.hero_only)
        goal = question.goal
        self.goal_stderr, self.goal_trials = goal.stderr or 0, goal.trials or 0
        self.roughest, self.affordable = max(goal.roughest, self.goal_stderr), INFINITY
        self.seed = question.seed()
        for seat in range(self.seats):
            self.twins[seat] = twins[seat]
        asked = question.spot
        cdef Spot spot = checked_spot(asked.holes, asked.board, asked.dead, asked.variant)
        self.set_spot(&spot)

    cdef void set_spot(self, const Spot* spot) noexcept nogil:
        cdef uint64_t hole
        cdef int seat
        self.spot, self.board, self.deck = spot[0], board_bits(spot), ALL_CARDS & ~spot.gone
        self.to_come = BOARD_SIZE - spot.board_size
        self.runouts = MAX_RUNOUTS if self.to_come else 1
        self.hole_cards, self.cards_key = 0, mix(mix(self.board) ^ self.deck)
        for seat in range(spot.seats):
            hole = bits_of_row(spot.holes[seat], spot.rules.hole_size)
            self.hole_cards, self.cards_key = self.hole_cards | hole, mix(self.cards_key ^ hole)

    cdef bint plan(self) noexcept nogil:
        """Choose the batches and start the run. Returns whether one thread will do."""
        return False

    cdef void play_batch(self, uint64_t counter, int trials, Estimate* estimates) noexcept nogil:
        """Each kind of sampler has its own way. It changes nothing else, so threads can share."""

    cdef int deal_holes(self, uint64_t* holes, uint64_t* counter) noexcept nogil:
        """One fair deal. Returns how many seats it has filled: the rest are random hands."""
        return 0

    cdef uint64_t counter_at(self, uint64_t seed, uint64_t trial) noexcept nogil:
        return mix(mix(mix(seed) ^ self.cards_key) ^ mix(trial))

    cdef void play(
        self, uint64_t seed, uint64_t start, uint64_t stop, Estimate* estimates
    ) noexcept nogil:
        cdef int trials
        while start < stop:
            trials = min(<uint64_t>self.batch, stop - start)
            self.play_batch(self.counter_at(seed, start), trials, estimates)
            start += trials

    cdef double largest_variance(self) noexcept nogil:
        cdef double variance = 0
        cdef int seat
        for seat in range(self.watched):
            variance = max(variance, variance_of_mean(&self.estimates[seat]))
        return variance

    cdef void clear(self, int first_batches) noexcept nogil:
        """No standard error is believed before so many batches."""
        memset(self.estimates, 0, self.seats * sizeof(Estimate))
        self.done = 0
        self.wanted = <uint64_t>self.goal_trials or <uint64_t>first_batches * self.batch

    cdef void look(self) noexcept nogil:
        """Decide when to look again, if the goal is not met."""
        if not self.goal_stderr or self.done != self.wanted:
            return
        cdef double variance = self.largest_variance()
        cdef double done = self.done, batch = self.batch
        cdef double best = next_look(variance, self.cluster, self.goal_stderr, done, batch)
        cdef double least = next_look(variance, self.cluster, self.roughest, done, batch)
        self.wanted = <uint64_t>min(best, max(least, floor(self.affordable / batch) * batch))

    cdef Shares shares_of(self, int seat) noexcept nogil:
        cdef const Estimate* own = &self.estimates[seat]
        return Shares(
            own.share / own.trials, own.wins / own.trials, own.ties / own.trials,
            standard_error(variance_of_mean(own), self.cluster, self.done), own.low / own.trials
        )

    cdef Outcome begin(self, const Spot* spot, int* effort) noexcept nogil:
        self.set_spot(spot)
        effort[0] += PLAN_EFFORT
        return self.resume(effort) if self.plan() else GIVEN_UP

    cdef Outcome resume(self, int* effort) noexcept nogil:
        cdef uint64_t stop
        cdef int seat
        while self.done < self.wanted:
            if effort[0] >= EFFORT_PER_CALL:
                return UNFINISHED
            stop = min(self.done + self.batch, self.wanted)
            self.play(self.seed, self.done, stop, self.estimates)
            self.done = stop
            self.look()
            effort[0] += self.batch_effort
        for seat in range(self.watched):
            self.shares[seat] = self.shares_of(seat)
        return FINISHED

    def is_short(self):
        """Starts the run, and says whether `advance` is to do the whole job."""
        cdef bint is_short
        with nogil:
            is_short = self.plan()
        return is_short

    def trials_to_goal(self, int batches):
        """Roughly, from a pilot run of so many batches. It is the same for any seed."""
        if self.goal_trials:
            return self.goal_trials
        cdef uint64_t start, step = 4 * self.batch
        self.clear(batches)
        for start in range(0, self.wanted, step):
            checkpoint()
            with nogil:
                self.play(0, start, min(start + step, self.wanted), self.estimates)
        return trials_needed(self.largest_variance() * self.wanted, self.cluster, self.goal_stderr)

    def restart(self, uint64_t seed, int first_batches):
        self.seed = seed
        self.clear(first_batches)

    def advance(self):
        """Go on for a few milliseconds, on this thread."""
        cdef int effort = 0
        with nogil:
            self.resume(&effort)

    def sample(self, uint64_t start, uint64_t stop, cnp.ndarray sums):
        """On any thread, add these trials after `done` to each seat's Estimate in `sums`."""
        cdef Estimate* estimates = estimates_in(sums, self.seats)
        with nogil:
            self.play(self.seed, self.done + start, self.done + stop, estimates)

    def add(self, cnp.ndarray sums, uint64_t trials):
        """Take in what `sample` found."""
        cdef const double* found = <double*>estimates_in(sums, self.seats)
        for at in range(<int>sums.size):
            (<double*>self.estimates)[at] += found[at]
        self.done += trials
        self.look()

    def fill_deals(self, uint64_t first, cnp.ndarray deals):
        """On any thread, fill each row with a hole for every seat, and then a full board."""
        cdef Py_ssize_t row, rows = deals.shape[0], width = self.seats + 1
        cdef uint64_t* cards = <uint64_t*>data(deals, cnp.NPY_UINT64, rows * width)
        with nogil:
            for row in range(rows):
                self.fill_deal(cards + row * width, self.counter_at(self.seed, ~(first + row)))

    cdef void fill_deal(self, uint64_t* cards, uint64_t counter) noexcept nogil:
        cdef int dealt = self.deal_holes(cards, &counter)
        cdef uint64_t deck = self.add_random_hands(cards, dealt, &counter)
        cards[self.seats] = self.board | draw_cards(deck, self.to_come, &counter)

    cdef uint64_t add_random_hands(
        self, uint64_t* holes, int dealt, uint64_t* counter
    ) noexcept nogil:
        """Returns the cards that are left."""
        cdef uint64_t deck = self.deck
        cdef int seat
        for seat in range(self.seats):
            if seat >= dealt:
                holes[seat] = draw_cards(deck, self.spot.rules.hole_size, counter)
            holes[seat] &= ALL_CARDS
            deck &= ~holes[seat]
        return deck

    def tally_cards(self, uint64_t start, uint64_t stop, CardTally tally not None):
        """On any thread, deal the batches with these numbers."""
        with nogil:
            while start < stop:
                self.deal_batch(self.counter_at(self.seed, ~start), tally)
                tally.end_batch()
                start += 1

    cdef void deal_batch(self, uint64_t counter, CardTally tally) noexcept nogil:
        cdef uint64_t holes[MAX_SEATS]
        cdef int _
        for _ in range(BATCH_DEALS):
            self.add_random_hands(holes, self.deal_holes(holes, &counter), &counter)
            tally.add_deal(&self.spot, holes, &counter)

    @property
    def played(self):
        """The numbers of batches and of trials so far."""
        cdef int twins = sum([first == 0 for first in self.twins[:self.seats]])
        return round(self.estimates[0].batches), round(self.estimates[0].trials / twins)

    def results(self):
        """A row for each of the Shares, by the spot's seats."""
        found = np.empty((5, self.seats))
        cdef double* cells = <double*>data(found, cnp.NPY_DOUBLE, 5 * self.seats)
        cdef Shares shares
        cdef int at, row
        for at in range(self.seats):
            shares = self.shares_of(at)
            for row in range(5):
                cells[row * self.seats + self.order[at]] = (<double*>&shares)[row]
        return found
