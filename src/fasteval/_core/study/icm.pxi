# The Independent Chip Model: each place goes to a remaining player in proportion to its stack.

cdef enum:
    MOST_IN_SETS = 12  # players. Beyond that, the integral is quicker
    LONG_MOMENT = 100000  # players times prizes, from which a row heeds Ctrl-C

cdef double NEGLIGIBLE = 1e-100  # keeps chances clear of subnormal numbers, which are slow


cdef void sum_over_sets(
    const double* stacks, int players, const double* prizes, int paid, double* equities,
    double* room
) noexcept nogil:
    """What happens next depends only on who is left, and not on the order of the others."""
    cdef double* chances = room  # by set of players, that they are the ones left
    cdef double* chips = room + (1 << players)
    cdef double per_chip, chance
    cdef unsigned left, others, everyone = (1 << players) - 1
    cdef int place, player
    chips[0] = chances[0] = 0
    for left in range(1, everyone + 1):
        chips[left] = chips[left & (left - 1)] + stacks[lowest_bit(left)]
        chances[left] = 0
    chances[everyone] = 1
    for left in range(everyone, 0, -1):
        place = players - count_bits(left)
        others = left if place < paid else 0
        per_chip = chances[left] / chips[left]
        while others:
            player = lowest_bit(others)
            others &= others - 1
            chance = per_chip * stacks[player]
            equities[player] += chance * prizes[place]
            chances[left ^ 1 << player] += chance


@cython.final
@cython.internal
cdef class Race:
    """The same model as a race, in which a player finishes at a rate equal to its stack.

    One who finishes at some moment gets the prize for the number of others who already have. They
    are independent, so that number's distribution is built one player at a time. The moment is
    then integrated out by the trapezoidal rule, whose error falls exponentially with its step.
    """

    cdef const double* prizes
    cdef Py_ssize_t paid
    cdef double step
    cdef object memory
    cdef double* finished  # by player, the chance of that
    cdef double* running  # and of the opposite
    cdef double* worth  # by k: the mean prize, once the players after i are counted too
    cdef double* ahead  # by i and k: the chance that k of the players before i have finished

    def __init__(self, Py_ssize_t players, cnp.ndarray prizes):
        self.paid = prizes.shape[0]
        self.prizes = <double*>data(prizes, cnp.NPY_DOUBLE, self.paid)
        # The time of the k-th place has a relative spread of at least 1 / sqrt(k).
        self.step = 1 / (4.5 + 1.3 * sqrt(self.paid))
        self.memory = np.zeros(2 * players + (players + 2) * (self.paid + 1))
        self.finished = <double*>data(self.memory, cnp.NPY_DOUBLE, len(self.memory))
        self.running, self.worth = self.finished + players, self.finished + 2 * players
        self.ahead = self.worth + self.paid + 1
        self.ahead[0] = 1

    cdef int integrate(
        self, const double* stacks, Py_ssize_t players, double* equities
    ) except -1 nogil:
        cdef double time, chips = 0, shortest = stacks[0], at = -3.75
        cdef Py_ssize_t player
        for player in range(players):
            chips += stacks[player]
            shortest = min(shortest, stacks[player])
        while True:
            # Moments are evenly spaced in the logarithm, but for a quick start from time 0.
            time = exp(at - exp(-at) - 2) / chips
            if time * shortest > 40 or self.count_finishers(stacks, players, time) < 1e-18:
                return 0
            self.add_prizes(stacks, players, time * (1 + exp(-at)) * self.step, equities)
            at += self.step
            if players * self.paid > LONG_MOMENT:
                with gil:
                    PyErr_CheckSignals()

    cdef double count_finishers(
        self, const double* stacks, Py_ssize_t players, double time
    ) noexcept nogil:
        """Returns the chance that no more have finished than are paid."""
        cdef const double* before
        cdef double* after = NULL
        cdef double finished, running, total = 0
        cdef Py_ssize_t player, k
        for player in range(players):
            finished = self.finished[player] = -expm1(-stacks[player] * time)
            running = self.running[player] = exp(-min(stacks[player] * time, 200))
            after = self.ahead + (player + 1) * (self.paid + 1)
            before = after - (self.paid + 1)
            after[0] = before[0] * running + NEGLIGIBLE
            for k in range(1, self.paid + 1):
                after[k] = before[k] * running + before[k - 1] * finished + NEGLIGIBLE
        for k in range(self.paid + 1):
            total += after[k]
        return total

    cdef void add_prizes(
        self, const double* stacks, Py_ssize_t players, double duration, double* equities
    ) noexcept nogil:
        cdef double* worth = self.worth
        cdef const double* ahead
        cdef double finished, running, prize
        cdef Py_ssize_t player, k
        for k in range(self.paid):
            worth[k] = self.prizes[k]
        for player in range(players - 1, -1, -1):
            finished, running = self.finished[player], self.running[player]
            ahead, prize = self.ahead + player * (self.paid + 1), 0
            for k in range(self.paid):
                prize += ahead[k] * worth[k]
                worth[k] = worth[k] * running + worth[k + 1] * finished + NEGLIGIBLE
            equities[player] += stacks[player] * running * duration * prize


def first_bad_amount(cnp.ndarray amounts, double least, double most):
    """The flat index of the first that is neither 0 nor within these limits, or -1."""
    cdef Py_ssize_t at, size = cnp.PyArray_SIZE(amounts)
    cdef const double* amount = <double*>data(amounts, cnp.NPY_DOUBLE, size)
    for at in range(size):
        if not (amount[at] == 0 or least <= amount[at] <= most):
            return at
    return -1


cdef double mean_prize(
    const double* prizes, Py_ssize_t paid, Py_ssize_t first, Py_ssize_t places
) noexcept nogil:
    cdef double mean = 0
    cdef Py_ssize_t place
    for place in range(first, min(first + places, paid)):
        mean += prizes[place] / places
    return mean


cdef void pay_busted(
    const double* stacks, const double* starting, Py_ssize_t players, Py_ssize_t live,
    const double* prizes, Py_ssize_t paid, double* equities
) noexcept nogil:
    """The larger starting stack finishes higher, and equal ones share their places."""
    cdef Py_ssize_t player, other, ahead, level, placed = live
    for player in range(players):
        if not stacks[player] and starting[player]:
            ahead, level, placed = live, 0, placed + 1
            for other in range(players):
                ahead += not stacks[other] and starting[other] > starting[player]
                level += not stacks[other] and starting[other] == starting[player]
            equities[player] = mean_prize(prizes, paid, ahead, level)
    cdef double left_over = mean_prize(prizes, paid, placed, players - placed)
    for player in range(players):
        if not stacks[player] and not starting[player]:
            equities[player] = left_over


def icm_rows(
    cnp.ndarray stacks, cnp.ndarray prizes, cnp.ndarray equities, cnp.ndarray starting=None
):
    """Fill `equities` for checked rows. `starting` has the stacks before the hand, for all rows."""
    cdef Py_ssize_t rows = stacks.shape[0], players = stacks.shape[1], paid = prizes.shape[0]
    cdef const double* stack = <double*>data(stacks, cnp.NPY_DOUBLE, rows * players)
    cdef const double* prize = <double*>data(prizes, cnp.NPY_DOUBLE, paid)
    cdef double* equity = <double*>data(equities, cnp.NPY_DOUBLE, rows * players)
    cdef Race race = Race(players, prizes) if players > MOST_IN_SETS else None
    cdef Py_ssize_t size = 2 * players + (2 << min(players, MOST_IN_SETS))
    room = np.empty(size)
    cdef double* live_stacks = <double*>data(room, cnp.NPY_DOUBLE, size)
    cdef double* live_equities = live_stacks + players
    cdef double* by_set = live_equities + players
    cdef const double* before = NULL
    if starting is not None:
        before = <double*>data(starting, cnp.NPY_DOUBLE, players)
    cdef Py_ssize_t player, live
    with nogil:
        for _ in range(rows):
            live = 0
            for player in range(players):
                live_stacks[live], live_equities[live] = stack[player], 0
                live += stack[player] > 0
            if live <= MOST_IN_SETS:
                sum_over_sets(live_stacks, live, prize, paid, live_equities, by_set)
            else:
                race.integrate(live_stacks, live, live_equities)
            live = 0
            for player in range(players):
                equity[player] = live_equities[live]
                live += stack[player] > 0
            if live < players:
                pay_busted(stack, before if before else stack, players, live, prize, paid, equity)
            stack, equity = stack + players, equity + players
