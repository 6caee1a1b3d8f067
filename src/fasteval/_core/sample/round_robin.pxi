# One hole against random hands, stratified by a round robin. simd/sample/round_robin.h has the
# pairings. A trial is one round, and a batch is some rounds of one shuffle.

cdef double CHOOSE[CARDS][MAX_SEATS + 1]
CHOOSE = [[comb(holes, chosen) for chosen in range(MAX_SEATS + 1)] for holes in range(CARDS)]


@cython.final
cdef class RoundRobinSampler(Sampler):
    cdef int circle, holes_in_round

    cdef bint plan(self) noexcept nogil:
        """A whole circle is the best batch, unless the job is only a few of those."""
        cdef double rounds = self.goal_trials / 32 if self.goal_trials else 0.25 / self.goal_stderr
        self.circle = (count_bits(self.deck) - 1) | 1
        self.holes_in_round = self.circle // 2 - self.to_come // 2
        self.batch = clamped(rounds, self.circle)
        self.clear(16)
        self.batch_effort = 1 + self.batch // 2
        # On a river, what is rare is a hole, and only some of a round's are played.
        self.cluster = 1 if self.to_come else <double>(self.seats - 1) / self.holes_in_round
        return self.holes_in_round >= self.seats - 1

    cdef void play_batch(self, uint64_t counter, int trials, Estimate* estimates) noexcept nogil:
        """Credit each round with the mean over every choice of its holes for the opponents."""
        cdef RoundRobin round_robin
        cdef RoundResults results
        round_robin.ranking, round_robin.size = self.spot.rules.ranking, self.circle
        round_robin.hero = hole_of(self.spot.holes[0][0], self.spot.holes[0][1])
        round_robin.board = self.board
        shuffle(round_robin.deck, self.deck, &counter)
        kernels().play_rounds(&round_robin, trials, &results)

        cdef int at, beaten, tied, opponents = self.seats - 1
        cdef double share = 0, wins = 0, ties = 0
        for at in range(trials):
            beaten, tied = results.beaten[at], results.tied[at]
            wins += CHOOSE[beaten][opponents]
            ties += CHOOSE[beaten + tied][opponents] - CHOOSE[beaten][opponents]
            # Tables that hold one of the tied, the hero included, split evenly among those.
            share += (
                CHOOSE[beaten + tied + 1][opponents + 1] - CHOOSE[beaten][opponents + 1]
            ) / (tied + 1)
        cdef double choices = CHOOSE[self.holes_in_round][opponents]
        add_batch(estimates, share / choices, wins / choices, ties / choices, trials)
