"""Samples known holes against ranges with no preparation, for small jobs and for many rows.

Every deal is drawn afresh. A spot's random numbers depend only on the seed and its cards. It gives
up on a spot where the sampler of sampling.pyx is worth its preparation.
"""

from math import comb

cimport cython
cimport numpy as cnp
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from fasteval._core.combos cimport board_bits
from fasteval._core.estimates cimport (
    add_batch, add_tally, next_look, short_batch, standard_error, variance_of_mean
)
from fasteval._core.evaluator cimport kernels
from fasteval._core.native cimport (
    ALL_CARDS, BOARD_SIZE, CARDS, GRID_COLUMNS, MAX_DEALS, MAX_RUNOUTS, Standings, Tally,
    Tournament, card_at, count_bits, data, hole_of
)
from fasteval._core.opponent cimport Opponent, draw_hole
from fasteval._core.random_bits cimport mix, random_bits, shuffle
from fasteval._core.spots cimport checked_spot

cnp.import_array()

cdef enum:
    # Before a standard error is believed. A batch of rounds holds far more deals.
    FEWEST_BATCHES = 32
    FEWEST_TOURNAMENTS = 16
    # Work is counted in draws of a hole.
    DRAWS_PER_SEAT = 12  # to play a deal
    MOST_DRAWS = 1000000  # about the cost of preparing the other sampler
    DRAWS_PER_EFFORT = 32

cdef double CHOOSE[CARDS][MAX_SEATS + 1]
CHOOSE = [[comb(holes, chosen) for chosen in range(MAX_SEATS + 1)] for holes in range(CARDS)]


cdef inline int clamped(double value, int most) noexcept nogil:
    return <int>max(min(value, most), 1)


cdef inline int circle_size(uint64_t deck) noexcept nogil:
    return (count_bits(deck) - 1) | 1


cdef inline int holes_in_round(uint64_t deck, int to_come) noexcept nogil:
    return circle_size(deck) // 2 - to_come // 2


@cython.final
@cython.auto_pickle(False)
cdef class QuickSampler:
    """Deals the first so many of `ranges`, up to a standard error or else a number of trials.

    With `hero_only`, only the first seat's results are wanted.
    """

    def __init__(self, list ranges, uint64_t seed, stderr, trials, bint hero_only):
        cdef Opponent opponent
        self.ranges = ranges[:MAX_SEATS]
        for at, opponent in enumerate(self.ranges):
            self.urns[at] = NULL if opponent.is_random else &opponent.urn
            self.range_twins[at] = ranges.index(opponent)
        self.seed, self.target, self.trials = seed, stderr or 0, trials or 0
        self.hero_only = hero_only

    def sample(self, list holes, tuple board, tuple dead, variant, cnp.ndarray results):
        """Fill each seat's Shares, for checked cards. Returns the trials, or 0 to give up."""
        cdef Spot spot = checked_spot(holes, board, dead, variant)
        self.start(&spot, min(len(self.ranges), MAX_SEATS - spot.seats))
        cdef Shares* by_seat = <Shares*>data(results, cnp.NPY_DOUBLE, 4 * self.seats)
        cdef int seat
        with nogil:
            while self.outcome == UNFINISHED:
                self.advance()
        if self.outcome == GIVEN_UP:
            return 0
        for seat in range(self.seats):
            by_seat[seat] = self.shares(seat)
        return int(self.done)

    cdef void start(self, const Spot* spot, int opponents) noexcept nogil:
        cdef int seat
        self.rules = spot.rules
        self.known, self.seats = spot.seats, spot.seats + opponents
        self.to_come = BOARD_SIZE - spot.board_size
        self.board, self.deck = board_bits(spot), ALL_CARDS & ~spot.gone
        self.counter = mix(mix(mix(self.seed) ^ self.board) ^ self.deck)
        self.in_rounds = self.hero_only
        for seat in range(self.known):
            self.holes[seat] = hole_of(spot.holes[seat][0], spot.holes[seat][1])
            self.counter = mix(self.counter ^ self.holes[seat].cards)
            self.twins[seat] = seat
        for seat in range(opponents):
            self.twins[self.known + seat] = self.known + self.range_twins[seat]
            self.in_rounds &= self.urns[seat] == NULL
        self.in_rounds &= holes_in_round(self.deck, self.to_come) >= opponents
        if self.in_rounds:
            self.plan_rounds()
        else:
            self.plan_deals()
        self.wanted = self.first_look = min(self.first_look, self.trials or self.first_look)
        self.done, self.draws, self.outcome = 0, 0, UNFINISHED
        memset(self.estimates, 0, self.seats * sizeof(Estimate))

    cdef void plan_rounds(self) noexcept nogil:
        """A whole circle is the best batch, unless the job is only a few of those."""
        cdef double rounds = self.trials / FEWEST_BATCHES if self.trials else 0.25 / self.target
        self.batch = clamped(rounds, circle_size(self.deck))
        self.first_look = FEWEST_TOURNAMENTS * self.batch
        self.sway = 1
        if not self.to_come:  # what is rare is then a hole, and only some of a round's are played
            self.sway = <double>(self.seats - 1) / holes_in_round(self.deck, 0)

    cdef void plan_deals(self) noexcept nogil:
        cdef double runouts = short_batch(self.trials) if self.trials else MAX_RUNOUTS
        self.runouts = clamped(runouts, MAX_RUNOUTS if self.to_come else 1)
        cdef double deals = self.trials / self.runouts if self.trials else 2 / self.target
        self.batch = self.runouts * clamped(deals / (2 * FEWEST_BATCHES), MAX_DEALS)
        self.first_look = FEWEST_BATCHES * self.batch
        self.sway = self.runouts

    cdef int advance(self) noexcept nogil:
        """Play one batch, and return roughly how much work that was, as count_spot does."""
        cdef Py_ssize_t before = self.draws
        cdef int trials = <int>min(self.batch, self.wanted - self.done)
        if self.in_rounds:
            self.play_rounds(trials)
        else:
            self.play_deals(trials)
        self.done += trials
        if self.outcome == UNFINISHED and self.done >= self.wanted:
            self.look()
        return 1 + (self.draws - before) // DRAWS_PER_EFFORT

    cdef void look(self) noexcept nogil:
        """Stop, or decide when to look again."""
        cdef double done = self.done, variance = 0
        cdef int seat
        self.wanted = self.trials
        if self.target:
            for seat in range(1 if self.hero_only else self.seats):
                variance = max(variance, variance_of_mean(&self.estimates[seat]))
            self.wanted = next_look(variance, self.sway, self.target, done, self.batch)
        cdef bint is_long = self.draws * self.wanted / done > MOST_DRAWS
        if self.wanted == done:
            self.outcome = FINISHED
        elif is_long and done == self.first_look and not self.in_rounds:
            self.outcome = GIVEN_UP

    cdef Shares shares(self, int seat) noexcept nogil:
        cdef const Estimate* own = &self.estimates[seat]
        return Shares(
            own.share / own.trials, own.wins / own.trials, own.ties / own.trials,
            standard_error(variance_of_mean(own), self.sway, self.done)
        )

    cdef void play_rounds(self, int trials) noexcept nogil:
        """Credit each round with the mean over every choice of its holes for the opponents."""
        cdef Tournament tournament
        cdef Standings standings
        tournament.hero, tournament.board = self.holes[0], self.board
        tournament.ranking = self.rules.ranking
        tournament.size = circle_size(self.deck)
        shuffle(tournament.deck, self.deck, &self.counter)
        kernels().play_rounds(&tournament, trials, &standings)

        cdef int at, beaten, tied, opponents = self.seats - 1
        cdef double share = 0, wins = 0, ties = 0
        for at in range(trials):
            beaten, tied = standings.beaten[at], standings.tied[at]
            wins += CHOOSE[beaten][opponents]
            ties += CHOOSE[beaten + tied][opponents] - CHOOSE[beaten][opponents]
            # Tables that hold one of the tied, the hero included, split evenly among those.
            share += (
                CHOOSE[beaten + tied + 1][opponents + 1] - CHOOSE[beaten][opponents + 1]
            ) / (tied + 1)
        cdef double choices = CHOOSE[holes_in_round(self.deck, self.to_come)][opponents]
        add_batch(&self.estimates[0], share / choices, wins / choices, ties / choices, trials)
        self.draws += DRAWS_PER_SEAT * trials

    cdef void play_deals(self, int trials) noexcept nogil:
        cdef Deal deals[MAX_DEALS]
        cdef Hole random_holes[MAX_DEALS][MAX_SEATS]
        cdef Tally tally
        cdef int count = 0
        while trials:
            if not self.deal(&deals[count], random_holes[count]):
                self.outcome = GIVEN_UP
                return
            deals[count].runouts = min(trials, self.runouts)
            trials -= deals[count].runouts
            count += 1
        kernels().play_deals(&self.rules, deals, count, self.seats, self.board, &tally)
        add_tally(self.estimates, &tally, self.twins, self.seats)
        self.draws += DRAWS_PER_SEAT * count * self.seats

    cdef bint deal(self, Deal* deal, Hole* random_holes) noexcept nogil:
        """A clash between ranges starts them all again. Random hands come off what is left."""
        cdef uint64_t left = self.deck, counter = self.counter
        cdef int draws = 0
        cdef const Hole* hole
        cdef int seat = self.known
        while seat < self.seats:
            if not self.urns[seat - self.known]:
                seat += 1
                continue
            draws += 1
            if draws > MOST_DRAWS // FEWEST_BATCHES:
                return False
            hole = draw_hole(self.urns[seat - self.known], &counter)
            if not hole.cards & ~left:
                deal.holes[seat] = hole
                left ^= hole.cards
                seat += 1
            elif not hole.cards & ~self.deck:
                left, seat = self.deck, self.known

        cdef uint8_t rest[CARDS]
        cdef int taken = 0, size = shuffle(rest, left, &counter)
        for seat in range(self.seats):
            if seat < self.known:
                deal.holes[seat] = &self.holes[seat]
            elif not self.urns[seat - self.known]:
                random_holes[seat] = hole_of(card_at(rest[taken]), card_at(rest[taken + 1]))
                deal.holes[seat] = &random_holes[seat]
                taken += 2
        deal.deck_size = min(GRID_COLUMNS * self.to_come, size - taken)
        memcpy(deal.deck, rest + taken, deal.deck_size)
        deal.turns = <uint32_t>random_bits(&counter)
        self.counter = counter
        self.draws += draws
        return True
