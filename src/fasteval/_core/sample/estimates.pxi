# What a sample says of a seat, and how much more it takes.
#
# Batches are independent, as the trials within one are not, so a standard error comes from the
# spread between batches.

# A rare deal shows in no spread until it is drawn, so a standard error allows for so many.
cdef int UNSEEN_DEALS = 2
ALLOWED_UNSEEN = UNSEEN_DEALS

ESTIMATE_SIZE = sizeof(Estimate) // sizeof(double)

# Sums over batches. Python holds these as rows of doubles.
ctypedef struct Estimate:
    double share, wins, ties, low, trials, batches
    double share_squared, share_by_trials, trials_squared


cdef inline Estimate* estimates_in(cnp.ndarray rows, int seats) except NULL:
    return <Estimate*>data(rows, cnp.NPY_DOUBLE, seats * sizeof(Estimate) // sizeof(double))


cdef inline void add_batch(
    Estimate* estimate, double share, double wins, double ties, double trials
) noexcept nogil:
    estimate.share += share
    estimate.wins += wins
    estimate.ties += ties
    estimate.trials += trials
    estimate.batches += 1
    estimate.share_squared += share * share
    estimate.share_by_trials += share * trials
    estimate.trials_squared += trials * trials


cdef inline void clear_total(Tally* total, int seats) noexcept nogil:
    cdef int seat
    total.boards = 0
    for seat in range(seats):
        total.shares[0][seat] = total.wins[seat] = total.ties[seat] = total.low_shares[seat] = 0


cdef inline void add_to_total(Tally* total, const Tally* tally, int seats) noexcept nogil:
    cdef int seat
    total.boards += tally.boards
    for seat in range(seats):
        total.shares[0][seat] += tally.shares[0][seat]
        total.wins[seat] += tally.wins[seat]
        total.ties[seat] += tally.ties[seat]
        total.low_shares[seat] += tally.low_shares[seat]


cdef inline void add_tally(
    Estimate* estimates, const Tally* tally, const int* twins, int seats
) noexcept nogil:
    """Add a batch of one pot. Seats with the same range have the same equity, so they pool their
    results: `twins[seat]` is the first of them."""
    cdef double shares[MAX_SEATS]
    cdef uint32_t lows[MAX_SEATS]
    cdef uint32_t wins[MAX_SEATS]
    cdef uint32_t ties[MAX_SEATS]
    cdef uint32_t trials[MAX_SEATS]
    cdef Estimate* estimate
    cdef int seat, first
    for seat in range(seats):
        first = twins[seat]
        shares[seat] = wins[seat] = ties[seat] = lows[seat] = trials[seat] = 0
        shares[first] += tally.shares[0][seat]
        wins[first] += tally.wins[seat]
        ties[first] += tally.ties[seat]
        lows[first] += tally.low_shares[seat]
        trials[first] += tally.boards
    for seat in range(seats):
        first = twins[seat]
        estimate = &estimates[seat]
        add_batch(estimate, shares[first] / WHOLE_POT, wins[first], ties[first], trials[first])
        estimate.low += lows[first] * (1.0 / WHOLE_POT)


cdef inline double variance_of_mean(const Estimate* estimate) noexcept nogil:
    cdef double mean = estimate.share / estimate.trials
    cdef double spread = estimate.share_squared - 2 * mean * estimate.share_by_trials
    spread = max(spread + mean * mean * estimate.trials_squared, 0)
    # A few batches often miss the largest ones, and a sample tends to stop just when they do.
    spread *= (estimate.batches + 6) / max(estimate.batches - 1, 1)
    return spread / (estimate.trials * estimate.trials)


cdef double standard_error(double variance, double cluster, double trials) noexcept nogil:
    """`cluster` is how many of the trials one deal can decide."""
    cdef double unseen = UNSEEN_DEALS * cluster / trials
    return min(sqrt(variance + unseen * unseen), 0.5)


cdef double trials_needed(double per_trial, double cluster, double stderr) noexcept nogil:
    """The inverse of standard_error, for this variance of one trial."""
    cdef double unseen = 2 * UNSEEN_DEALS * cluster * stderr
    return (per_trial + sqrt(per_trial * per_trial + unseen * unseen)) / (2 * stderr * stderr)


cdef double next_look(
    double variance, double cluster, double stderr, double done, double batch
) noexcept nogil:
    """The trials at which to look again, in whole batches; or `done` once the goal is met."""
    if standard_error(variance, cluster, done) <= stderr:
        return done
    cdef double needed = trials_needed(variance * done, cluster, stderr)
    needed *= 0.9 if needed > 4 * done else 1.005  # an early estimate is rough, so stop short of it
    return batch * floor(max(needed, done) / batch + 1)


cpdef double short_batch(double trials) noexcept nogil:
    """So few of these trials that a deal which decides them all adds little to the error."""
    return sqrt(trials) / 20
