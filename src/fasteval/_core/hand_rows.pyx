"""One hole against unknown opponents, row by row: exact against one, and sampled against more."""

cimport cython
cimport numpy as cnp
from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport calloc, free

from fasteval._core.combos cimport ComboList, board_bits
from fasteval._core.facing cimport Shares, exact_shares, face
from fasteval._core.native cimport COMBOS, MAX_SEATS, Faced, Spot, combo_of, data
from fasteval._core.opponent cimport Opponent
from fasteval._core.quick_sampling cimport FINISHED, GIVEN_UP, UNFINISHED, Outcome, QuickSampler
from fasteval._core.spots cimport EFFORT_PER_CALL, SpotRows, has_room, read_spot, spot_rows

cnp.import_array()

# Rows before the flop are slow, and a table has few different ones.
ctypedef struct Earlier:
    uint64_t board, gone
    Shares shares


@cython.final
@cython.auto_pickle(False)
cdef class HandRows:
    """Works through rows on one thread. `sampler` may be None if each row has one opponent."""

    cdef Opponent opponent
    cdef QuickSampler sampler
    cdef Earlier* earlier  # by the number of opponents and the combo
    # The row in hand.
    cdef Spot spot
    cdef int opponents, effort
    cdef Shares shares
    cdef bint is_sampling

    def __init__(self, Opponent opponent not None, QuickSampler sampler):
        self.opponent, self.sampler = opponent, sampler

    def __dealloc__(self):
        free(self.earlier)

    def advance(self, cards, cnp.ndarray opponents, list results, Py_ssize_t row, solve):
        """Work from `row` for a few milliseconds, and return the row reached.

        `solve(row)` gives the four results of a row that is beyond this loop, or refuses it.
        """
        cdef SpotRows spots = spot_rows(cards)
        cdef const uint8_t* counts = <uint8_t*>data(opponents, cnp.NPY_UINT8, spots.rows)
        cdef double* columns[4]
        for at in range(4):
            columns[at] = <double*>data(results[at], cnp.NPY_DOUBLE, spots.rows)
        cdef Outcome outcome = FINISHED
        self.effort = 0
        with nogil:
            while outcome == FINISHED and row < spots.rows and self.effort < EFFORT_PER_CALL:
                if self.is_sampling:
                    outcome = self.sample()
                else:
                    outcome = self.start(&spots, row, counts[row])
                if outcome == FINISHED:
                    self.write(columns, row)
                    row += 1
        if outcome == GIVEN_UP:
            self.shares.equity, self.shares.win, self.shares.tie, self.shares.error = solve(row)
            self.write(columns, row)
            row += 1
        return row

    def first_bad(self, cards, cnp.ndarray opponents):
        """The first row with bad cards or a bad count, or that blocks the first range; or -1."""
        cdef SpotRows spots = spot_rows(cards)
        cdef const uint8_t* counts = <uint8_t*>data(opponents, cnp.NPY_UINT8, spots.rows)
        cdef const ComboList* held = &self.opponent.held
        cdef Py_ssize_t row
        cdef int i
        for row in range(spots.rows):
            if not self.read(&spots, row, counts[row]):
                return row
            for i in range(held.size):
                if not held.bits[i] & self.spot.gone:
                    break
            else:
                return row
        return -1

    cdef inline bint read(
        self, const SpotRows* spots, Py_ssize_t row, int opponents
    ) noexcept nogil:
        return read_spot(spots, 1, row, &self.spot) == 1 and has_room(&self.spot, opponents)

    cdef inline Outcome start(
        self, const SpotRows* spots, Py_ssize_t row, int opponents
    ) noexcept nogil:
        cdef Faced chances
        self.opponents = 0
        if not self.read(spots, row, opponents):
            return GIVEN_UP
        self.opponents = opponents
        cdef const Earlier* earlier = self.slot()
        if earlier and earlier.gone == self.spot.gone and earlier.board == board_bits(&self.spot):
            self.shares = earlier.shares
            return FINISHED
        if opponents > 1:
            if self.sampler is None:  # another thread has changed the count
                return GIVEN_UP
            self.sampler.start(&self.spot, opponents)
            return self.sample()
        self.effort += face(self.opponent, &self.spot, NULL, &chances)
        self.shares = exact_shares(chances)
        return FINISHED if chances.met else GIVEN_UP

    cdef Outcome sample(self) noexcept nogil:
        while self.sampler.outcome == UNFINISHED and self.effort < EFFORT_PER_CALL:
            self.effort += self.sampler.advance()
        self.is_sampling = self.sampler.outcome == UNFINISHED
        if self.sampler.outcome == FINISHED:
            self.shares = self.sampler.shares(0)
        return self.sampler.outcome

    cdef inline void write(self, double** columns, Py_ssize_t row) noexcept nogil:
        cdef Earlier* earlier = self.slot()
        if earlier:
            earlier[0] = Earlier(board_bits(&self.spot), self.spot.gone, self.shares)
        columns[0][row], columns[1][row] = self.shares.equity, self.shares.win
        columns[2][row], columns[3][row] = self.shares.tie, self.shares.error

    cdef inline Earlier* slot(self) noexcept nogil:
        """Where the row in hand is remembered, if it is."""
        if not self.opponents or self.spot.board_size >= 3:
            return NULL
        if not self.earlier:
            self.earlier = <Earlier*>calloc(MAX_SEATS * COMBOS, sizeof(Earlier))
        cdef int combo = combo_of(self.spot.holes[0][0], self.spot.holes[0][1])
        return self.earlier + self.opponents * COMBOS + combo if self.earlier else NULL
