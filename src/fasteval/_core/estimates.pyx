"""What a sample says of a seat, and how much more it takes.

Batches are independent, as the trials within one are not, so a standard error comes from the
spread between batches.
"""

import numpy as np

cimport numpy as cnp
from libc.math cimport floor, sqrt

cnp.import_array()

# A rare deal shows in no spread until it is drawn, so a standard error allows for so many.
cdef int UNSEEN_DEALS = 2

ESTIMATE_SIZE = sizeof(Estimate) // sizeof(double)


def summary(cnp.ndarray rows):
    """From each seat's Estimate: its equity, win, tie and low, and the variance of the first."""
    cdef const Estimate* estimates = estimates_in(rows, len(rows))
    cdef const Estimate* own
    found = np.empty((5, len(rows)))
    for seat in range(len(rows)):
        own = &estimates[seat]
        found[:4, seat] = np.divide([own.share, own.wins, own.ties, own.low], own.trials)
        found[4, seat] = variance_of_mean(own)
    return found


cpdef double standard_error(double variance, double sway, double trials) noexcept nogil:
    """`sway` is how many of the trials one deal can decide."""
    cdef double unseen = UNSEEN_DEALS * sway / trials
    return min(sqrt(variance + unseen * unseen), 0.5)


cpdef double trials_needed(double per_trial, double sway, double stderr) noexcept nogil:
    """The inverse of standard_error, for this variance of one trial."""
    cdef double unseen = 2 * UNSEEN_DEALS * sway * stderr
    return (per_trial + sqrt(per_trial * per_trial + unseen * unseen)) / (2 * stderr * stderr)


cpdef double next_look(
    double variance, double sway, double stderr, double done, double batch
) noexcept nogil:
    """The trials at which to look again, in whole batches; or `done` once the goal is met."""
    if standard_error(variance, sway, done) <= stderr:
        return done
    cdef double needed = trials_needed(variance * done, sway, stderr)
    needed *= 0.9 if needed > 4 * done else 1.005  # an early estimate is rough, so stop short of it
    return batch * floor(max(needed, done) / batch + 1)


cpdef double short_batch(double trials) noexcept nogil:
    """So few of these trials that a deal which sways them all adds little to the error."""
    return sqrt(trials) / 20
