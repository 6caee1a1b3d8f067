"""The mean worth of an all-in's outcomes, where worth is not in proportion to chips."""

import numpy as np

from fasteval._base.types import Seed
from fasteval._core.pots import OutcomeCounts
from fasteval._showdown import ranged
from fasteval._showdown.allin import AllIn

_ANY_SAMPLE = 0.1  # a standard error, for a question whose answer is kept only if it is exact


def expected_worth(
    allin: AllIn, worth: ranged.Worth, stderr: float | None, rng: Seed
) -> ranged.Estimate:
    counts = allin.start(OutcomeCounts)
    if not allin.has_ranges or not counts.contested():
        counts.add_known()
    elif chances := _exact_chances(allin, counts):
        counts.add_chances(chances.win, chances.tie)
    elif ranged.has_few_deals(allin, counts, by_outcome=True):
        ranged.add_every_deal(allin, counts)
    else:
        return ranged.sample(allin, counts, worth, stderr, rng)
    payouts, weights = counts.settle()
    mean = weights @ worth(payouts)
    return ranged.Estimate(mean, np.zeros(len(mean)), exact=True)


def _exact_chances(allin: AllIn, counts: OutcomeCounts) -> ranged.PotChances | None:
    """Wins and ties give the chance of every outcome if at most three contest one whole pot."""
    _, contenders = counts.contested()[0]
    if len(contenders) > 3 or allin.spot.variant.has_low or not ranged.is_one_pot(allin, counts):
        return None
    chances = ranged.ask_planner(allin, counts, _ANY_SAMPLE, rng=0)
    return chances if chances.exact else None
