# One hole against unknown opponents, row by row, by whichever solver the planner has given.

ctypedef enum Outcome:
    UNFINISHED
    FINISHED
    GIVEN_UP

ctypedef struct Shares:  # the hero's
    double equity, win, tie, error, low

# Rows before the flop are slow, and a table has few different ones.
ctypedef struct Earlier:
    uint64_t hole, board, gone
    Shares shares


cdef class RowSolver:
    """Works on one row at a time. This one gives up on them all, which leaves them to Python."""

    cdef Shares shares

    cdef Outcome begin(self, const Spot* spot, int* effort) noexcept nogil:
        """Adds to `effort` as count_spot does. The hero is the spot's first seat."""
        return GIVEN_UP

    cdef Outcome resume(self, int* effort) noexcept nogil:
        return GIVEN_UP


@cython.final
cdef class KnownRows(RowSolver):
    cdef Outcome begin(self, const Spot* spot, int* effort) noexcept nogil:
        cdef Tally tally
        effort[0] += count_spot(spot, &tally)
        cdef double runouts = tally.boards, whole = runouts * WHOLE_POT
        self.shares = Shares(
            tally.shares[0][0] / whole, tally.wins[0] / runouts, tally.ties[0] / runouts, 0,
            tally.low_shares[0] / whole if spot.rules.has_low else 0
        )
        return FINISHED


@cython.final
cdef class RankPairRows(RowSolver):
    cdef RangeByPairs opponent

    def __init__(self, RangeByPairs opponent not None):
        self.opponent = opponent

    cdef Outcome begin(self, const Spot* spot, int* effort) noexcept nogil:
        cdef Matchup chances
        effort[0] += find_chances(self.opponent, spot, NULL, &chances)
        self.shares = Shares(chances.won + chances.tied / 2, chances.won, chances.tied, 0, 0)
        return FINISHED if chances.met else GIVEN_UP


@cython.final
cdef class HandRows:
    """Works through rows on one thread. `solvers` are by the number of opponents.

    `known` is the Spot of the opponents whose holes are known.
    """

    cdef dict owned
    cdef PyObject* solvers[MAX_SEATS]
    cdef Spot known
    cdef Earlier* earlier  # by the number of opponents and the first two cards
    # The row in hand.
    cdef Spot spot
    cdef int opponents
    cdef bint is_begun

    def __init__(self, dict solvers, known):
        cdef RowSolver solver
        self.owned = dict.fromkeys(range(MAX_SEATS), RowSolver()) | solvers
        for count in range(MAX_SEATS):
            solver = self.owned[count]
            self.solvers[count] = <PyObject*>solver
        self.known = checked_spot(known.holes, (), (), known.variant)

    def __dealloc__(self):
        free(self.earlier)

    def advance(self, cards, cnp.ndarray opponents, list results, Py_ssize_t row, solve):
        """Work from `row` for a few milliseconds, and return the row reached.

        `results` has a column for each of the Shares, though it may lack the low. `solve(row)`
        gives those of a row that is beyond this loop, or refuses it.
        """
        cdef SpotRows spots = spot_rows(cards)
        cdef const uint8_t* counts = <uint8_t*>data(opponents, cnp.NPY_UINT8, spots.rows)
        cdef double* columns[5]
        for at in range(5):
            columns[at] = NULL
            if at < len(results):
                columns[at] = <double*>data(results[at], cnp.NPY_DOUBLE, spots.rows)
        cdef Outcome outcome = FINISHED
        cdef Shares shares
        cdef int effort = 0
        with nogil:
            while outcome != GIVEN_UP and row < spots.rows and effort < EFFORT_PER_CALL:
                outcome = self.work(&spots, row, counts[row], &shares, &effort)
                self.is_begun = outcome == UNFINISHED
                if outcome == FINISHED:
                    self.write(&shares, columns, row)
                    row += 1
        if outcome == GIVEN_UP:
            shares.equity, shares.win, shares.tie, shares.error, shares.low = solve(row)
            self.write(&shares, columns, row)
            row += 1
        return row

    def first_bad(self, cards, cnp.ndarray opponents, holes):
        """The first row with bad cards or a bad count, or that blocks all these holes; or -1."""
        cdef SpotRows spots = spot_rows(cards)
        cdef const uint8_t* counts = <uint8_t*>data(opponents, cnp.NPY_UINT8, spots.rows)
        cdef HoleList held = hole_list(holes) if holes else HoleList(NULL, NULL, 0)
        cdef Py_ssize_t row
        cdef size_t blocked
        for row in range(spots.rows):
            if not self.read(&spots, row, counts[row]):
                return row
            blocked = 0
            while blocked < held.size and held.cards[blocked] & self.spot.gone:
                blocked += 1
            if 0 < blocked == held.size:
                return row
        return -1

    cdef inline bint read(
        self, const SpotRows* spots, Py_ssize_t row, int opponents
    ) noexcept nogil:
        cdef Spot* spot = &self.spot
        if read_spot(spots, 1, row, spot) != 1 or not has_room(spot, opponents):
            return False
        spot.pots, spot.contenders[0] = 1, 1 + opponents
        if not self.known.seats:
            return True
        cdef uint64_t clashes = spot.gone & self.known.gone & ~spot.rules.ranking.missing
        if clashes or opponents < self.known.seats:
            return False
        memcpy(spot.holes[1], self.known.holes, self.known.seats * sizeof(spot.holes[0]))
        spot.seats, spot.gone = 1 + self.known.seats, spot.gone | self.known.gone
        return True

    cdef inline Outcome work(
        self, const SpotRows* spots, Py_ssize_t row, int opponents, Shares* shares, int* effort
    ) noexcept nogil:
        cdef const Earlier* earlier
        cdef Outcome outcome
        if self.is_begun:
            outcome = (<RowSolver>self.solvers[self.opponents]).resume(effort)
        else:
            self.opponents = opponents if self.read(spots, row, opponents) else 0
            if (earlier := self.slot()) and is_same_row(earlier, &self.spot):
                shares[0] = earlier.shares
                return FINISHED
            outcome = (<RowSolver>self.solvers[self.opponents]).begin(&self.spot, effort)
        shares[0] = (<RowSolver>self.solvers[self.opponents]).shares
        return outcome

    cdef inline void write(
        self, const Shares* shares, double** columns, Py_ssize_t row
    ) noexcept nogil:
        cdef Earlier* earlier = self.slot()
        if earlier:
            earlier[0] = Earlier(
                hero_bits(&self.spot), board_bits(&self.spot), self.spot.gone, shares[0]
            )
        columns[0][row], columns[1][row] = shares.equity, shares.win
        columns[2][row], columns[3][row] = shares.tie, shares.error
        if columns[4]:
            columns[4][row] = shares.low

    cdef inline Earlier* slot(self) noexcept nogil:
        """Where the row in hand is remembered, if it is."""
        if not self.opponents or self.spot.board_size >= 3:
            return NULL
        if not self.earlier:
            self.earlier = <Earlier*>calloc(MAX_SEATS * COMBOS, sizeof(Earlier))
        cdef int combo = combo_of(self.spot.holes[0][0], self.spot.holes[0][1])
        return self.earlier + self.opponents * COMBOS + combo if self.earlier else NULL


cdef inline uint64_t hero_bits(const Spot* spot) noexcept nogil:
    return bits_of_row(spot.holes[0], spot.rules.hole_size)


cdef inline bint is_same_row(const Earlier* earlier, const Spot* spot) noexcept nogil:
    return (
        earlier.gone == spot.gone and earlier.board == board_bits(spot)
        and earlier.hole == hero_bits(spot)
    )
