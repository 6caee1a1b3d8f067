# One all-in, whose holes may change from deal to deal: each player's mean share of each pot.


cdef class MeanShares:
    """A deal is a set of cards for each seat that has a hole in the spot."""

    cdef readonly str fault  # the code, if the hand cannot be settled
    cdef readonly double weight  # of all that has been added
    cdef double sums[MAX_SEATS][MAX_SEATS]  # of tallies' shares, by contested pot and player
    cdef Contest contest
    cdef int64_t contributions[MAX_SEATS]
    cdef Shares shares
    cdef Spot spot  # the players, lined up
    cdef int hole_of[MAX_SEATS]  # by player: its place in a deal
    cdef int seats, effort
    cdef HoleList ranges[MAX_SEATS]
    cdef uint64_t deal[MAX_SEATS]

    def __init__(self, spot, bets):
        cdef Rules rules = rules_of(spot.variant)
        # One row in bytes, since arrays would take a sixth of a quick call.
        no_hole = [NO_CARD] * rules.hole_size
        cdef bytes holes = b"".join([bytes(hole or no_hole) for hole in spot.holes])
        cdef bytes board = bytes(spot.board), dead = bytes(spot.dead)
        self.seats = min(len(holes) // rules.hole_size, MAX_SEATS)
        cdef ContestRows rows = contest_rows(
            SpotRows(1, len(board), len(dead), self.seats, holes, board, dead, rules), bets
        )
        memcpy(self.contributions, rows.contributions, self.seats * sizeof(int64_t))
        cdef Fault fault = read_contest(&rows, max(self.seats, 2), 0, &self.contest)
        self.fault = code_of(fault or line_up(&self.contest, self.seats, &self.shares, &self.spot))
        for player in range(self.spot.seats):
            earlier_seats = (1 << self.shares.seat_of[player]) - 1
            self.hole_of[player] = count_bits(self.contest.shown & earlier_seats)

    def contested(self):
        """The amount and the contenders of each pot that has several."""
        cdef const Pots* pots = &self.contest.pots
        return [
            (pots.amounts[pot], contenders_for(pots, self.seats, pot))
            for pot in filled_pots(pots, self.seats)
            if self.shares.contenders[pot] > 1
        ]

    def add_known(self):
        """Every run-out of the spot's own holes."""
        with nogil:
            self.add_runouts(1)

    def add_every_deal(self, list ranges):
        """Every run-out of every deal of these lists of holes."""
        cdef const Spot* shown = &self.contest.spot
        cdef uint64_t gone = shown.gone
        for at in range(shown.seats):
            self.ranges[at] = hole_list(ranges[at])
            gone ^= bits_of_row(shown.holes[at], shown.rules.hole_size)
        with nogil:
            self.deal_from(0, gone, 1)

    def set_equities(self, cnp.ndarray equities):
        """By seat, where a single pot is contested."""
        cdef const double* equity = <double*>data(equities, cnp.NPY_DOUBLE, self.seats)
        for player in range(self.spot.seats):
            self.sums[0][player] = WHOLE_POT * equity[self.shares.seat_of[player]]
        self.weight = self.shares.tally.boards = 1

    def expected(self):
        """Rows of payouts, net payouts and zeros for errors; and each PotEquity's fields."""
        cdef cnp.npy_intp[2] shape = [3, self.seats]
        cdef int pot, player, seat, seats = self.seats
        for pot in range(self.spot.pots):
            for player in range(self.spot.contenders[pot]):
                self.shares.tally.shares[pot][player] = self.sums[pot][player] / self.weight
        rows = cnp.PyArray_ZEROS(2, shape, cnp.NPY_DOUBLE, False)
        cdef double* paid = <double*>cnp.PyArray_DATA(rows)
        expect_payouts(&self.contest.pots, &self.shares, seats, paid)
        for seat in range(seats):
            paid[seats + seat] = paid[seat] - self.contributions[seat]
        return rows, [self.describe(pot) for pot in filled_pots(&self.contest.pots, seats)]

    cdef tuple describe(self, int pot):
        cdef double equities[MAX_SEATS]
        memset(equities, 0, sizeof(equities))
        expect(&self.shares, pot, 1, equities)
        return (
            self.contest.pots.amounts[pot],
            contenders_for(&self.contest.pots, self.seats, pot),
            tuple([share for share in equities[:self.seats]]),
        )

    cdef int deal_from(self, int at, uint64_t gone, double weight) except -1 nogil:
        if self.effort > EFFORT_PER_CALL:
            self.effort = 0
            with gil:
                PyErr_CheckSignals()
        if at == self.contest.spot.seats:
            self.seat_holes(self.deal, &self.spot)
            self.spot.gone = gone
            return self.add_runouts(weight)
        cdef const HoleList* holes = &self.ranges[at]
        cdef size_t i
        for i in range(holes.size):
            if not holes.cards[i] & gone:
                self.deal[at] = holes.cards[i]
                self.deal_from(at + 1, gone | holes.cards[i], weight * holes.weights[i])
        return 0

    @cython.final
    cdef inline void seat_holes(self, const uint64_t* deal, Spot* spot) noexcept nogil:
        cdef int player
        for player in range(spot.seats):
            list_cards(deal[self.hole_of[player]], spot.holes[player])

    cdef int add_runouts(self, double weight) except -1 nogil:
        if self.spot.pots:
            self.effort += 1 + count_spot(&self.spot, &self.shares.tally)
            self.add_shares(weight)
            self.weight += weight
        return 0

    @cython.final
    cdef inline void add_shares(self, double weight) noexcept nogil:
        cdef int pot, player
        for pot in range(self.spot.pots):
            for player in range(self.spot.contenders[pot]):
                self.sums[pot][player] += weight * self.shares.tally.shares[pot][player]
