# Rows of known cards against the same ranges, each by the solver that the planner has given.

ctypedef enum Outcome:
    UNFINISHED
    FINISHED
    GIVEN_UP
    UNPLANNED

ctypedef struct Shares:  # of one seat
    double equity, win, tie, error, low

# Rows of one hole before the flop are slow, and a table has few different ones.
ctypedef struct Earlier:
    uint64_t hole, board, gone
    Py_ssize_t row

cdef enum:
    SHAPES = MAX_SEATS * (BOARD_SIZE + 1) * CARDS  # by other seats, board cards and cards gone


cdef class RowSolver:
    """Works on one row at a time. This one gives up on them all, which leaves them to Python.

    `order` has the spot's seats as the solver has them: the known holes first.
    """

    cdef int seats, watched  # the first so many are those whose results are wanted
    cdef int order[MAX_SEATS]
    cdef Shares shares[MAX_SEATS]

    def __init__(self, order, bint hero_only):
        self.seats = min(len(order), MAX_SEATS)
        self.watched = 1 if hero_only else self.seats
        for at in range(self.seats):
            self.order[at] = order[at]

    cdef Outcome begin(self, const Spot* spot, int* effort) noexcept nogil:
        """Adds to `effort` as count_spot does."""
        return GIVEN_UP

    cdef Outcome resume(self, int* effort) noexcept nogil:
        return GIVEN_UP


@cython.final
cdef class CountedRows(RowSolver):
    cdef Counter counter

    def __init__(self, Counter counter not None, order, bint hero_only):
        RowSolver.__init__(self, order, hero_only)
        self.counter = counter

    cdef Outcome begin(self, const Spot* spot, int* effort) noexcept nogil:
        cdef Totals totals
        cdef int seat, kind
        totals.whole = totals.with_clashes = 0
        for seat in range(self.seats):  # and not all of it, which would slow a river's row
            for kind in range(SHARE_KINDS):
                totals.sums[kind][seat] = 0
        effort[0] += self.counter.count(spot, &totals)
        if not as_chances(&totals, self.watched):
            return GIVEN_UP
        for seat in range(self.watched):
            self.shares[seat] = Shares(
                totals.sums[<int>EQUITY][seat], totals.sums[<int>WIN][seat],
                totals.sums[<int>TIE][seat], 0, totals.sums[<int>LOW][seat]
            )
        return FINISHED


@cython.final
cdef class RowLoop:
    """Works through rows on one thread. Rows of the same shape share a solver.

    A row has holes in the seats that are `shown`, a bit for each, and then so many other seats. The
    first of those may be the holes of the Spot `common`. `results` is by each of the Shares, though
    it may lack the low, and then by row and seat.
    """

    cdef int shown
    cdef Spot common
    cdef list owned
    cdef double* results
    cdef Py_ssize_t kinds, rows, width
    cdef PyObject* solvers[SHAPES]
    cdef Earlier* earlier  # by the number of other seats and the first two cards
    # The row in hand.
    cdef Spot spot
    cdef int others, shape
    cdef bint is_begun

    def __init__(self, int shown, common, cnp.ndarray results):
        self.shown, self.common = shown, checked_spot(common.holes, (), (), common.variant)
        self.kinds, self.rows, self.width = results.shape[0], results.shape[1], results.shape[2]
        self.results = <double*>data(results, cnp.NPY_DOUBLE, self.kinds * self.rows * self.width)
        self.owned = [results]

    def __dealloc__(self):
        free(self.earlier)

    def advance(self, cards, cnp.ndarray others, Py_ssize_t first, Py_ssize_t row):
        """Work from `row` for a few milliseconds, on cards that start with the row `first`.

        Returns the row reached, and whether that needs a "plan" or an "answer", or else "".
        """
        cdef SpotRows spots = spot_rows(cards)
        cdef const uint8_t* counts = <uint8_t*>data(others, cnp.NPY_UINT8, spots.rows)
        cdef Py_ssize_t stop = min(first + spots.rows, self.rows)
        cdef Outcome outcome = FINISHED
        cdef int effort = 0
        with nogil:
            while outcome < GIVEN_UP and row < stop and effort < EFFORT_PER_CALL:
                if self.is_begun or self.read(&spots, row - first, counts[row - first]):
                    outcome = self.work(row, &effort)
                else:
                    outcome = GIVEN_UP
                self.is_begun = outcome == UNFINISHED
                row += outcome == FINISHED
        return row, ("", "", "answer", "plan")[<int>outcome]

    def use(self, RowSolver solver):
        """For the shape of the row that needs a plan. With None, each needs an answer."""
        solver = solver or RowSolver((), False)
        self.owned.append(solver)
        self.solvers[self.shape] = <PyObject*>solver

    def remember(self, Py_ssize_t row):
        """The row that needed an answer now has one in `results`."""
        self.note(row)

    def first_bad(self, cards, cnp.ndarray others, holes):
        """The first row with bad cards or a bad count, or that blocks all these holes; or -1."""
        cdef SpotRows spots = spot_rows(cards)
        cdef const uint8_t* counts = <uint8_t*>data(others, cnp.NPY_UINT8, spots.rows)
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

    cdef inline bint read(self, const SpotRows* spots, Py_ssize_t row, int others) noexcept nogil:
        cdef Spot* spot = &self.spot
        if read_spot(spots, spots.seats, row, spot) != self.shown or not has_room(spot, others):
            return False
        if self.common.seats:
            if spot.gone & self.common.gone & ~spot.rules.ranking.missing:
                return False
            if others < self.common.seats:
                return False
            memcpy(
                spot.holes[spot.seats], self.common.holes, self.common.seats * sizeof(spot.holes[0])
            )
            spot.seats, spot.gone = spot.seats + self.common.seats, spot.gone | self.common.gone
        self.others = others
        self.shape = (others * (BOARD_SIZE + 1) + spot.board_size) * CARDS + count_bits(spot.gone)
        return True

    cdef inline Outcome work(self, Py_ssize_t row, int* effort) noexcept nogil:
        cdef PyObject* solver = self.solvers[self.shape]
        cdef const Earlier* earlier
        cdef Outcome outcome
        cdef Py_ssize_t kind, at
        if not solver:
            return UNPLANNED
        if self.is_begun:
            outcome = (<RowSolver>solver).resume(effort)
        elif (earlier := self.slot()) and is_same_row(earlier, &self.spot):
            for kind in range(self.kinds):
                self.results[kind * self.rows + row] = self.results[kind * self.rows + earlier.row]
            return FINISHED
        else:
            outcome = (<RowSolver>solver).begin(&self.spot, effort)
        if outcome == FINISHED:
            for at in range(min((<RowSolver>solver).watched, self.width)):
                self.write(&(<RowSolver>solver).shares[at], row, (<RowSolver>solver).order[at])
            self.note(row)
        return outcome

    cdef inline void write(self, const Shares* shares, Py_ssize_t row, int seat) noexcept nogil:
        cdef Py_ssize_t kind
        for kind in range(self.kinds):
            self.results[(kind * self.rows + row) * self.width + seat] = (<double*>shares)[kind]

    cdef inline void note(self, Py_ssize_t row) noexcept nogil:
        cdef Earlier* earlier = self.slot()
        if earlier:
            earlier[0] = Earlier(hero_bits(&self.spot), board_bits(&self.spot), self.spot.gone, row)

    cdef inline Earlier* slot(self) noexcept nogil:
        """Where the row in hand is remembered, if it is."""
        if self.width > 1 or self.spot.board_size >= 3:
            return NULL
        if not self.earlier:
            self.earlier = <Earlier*>calloc(MAX_SEATS * COMBOS, sizeof(Earlier))
        cdef int combo = combo_of(self.spot.holes[0][0], self.spot.holes[0][1])
        return self.earlier + self.others * COMBOS + combo if self.earlier else NULL


cdef inline uint64_t hero_bits(const Spot* spot) noexcept nogil:
    return bits_of_row(spot.holes[0], spot.rules.hole_size)


cdef inline bint is_same_row(const Earlier* earlier, const Spot* spot) noexcept nogil:
    return (
        earlier.gone == spot.gone and earlier.board == board_bits(spot)
        and earlier.hole == hero_bits(spot)
    )
