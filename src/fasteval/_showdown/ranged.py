"""The ways to count an all-in with ranges: by the planner of equity, deal by deal, or sampled.

The planner serves one contested pot with no range outside it. For ICM, that also needs at most
three contenders and no low, as the outcomes' chances then follow from the wins and ties.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from fasteval._base.messages import bad_argument, fault
from fasteval._base.types import Floats, Seed
from fasteval._base.watch import STEP_SECONDS
from fasteval._core.exact import LEAST_WEIGHT
from fasteval._core.pots import MeanShares, OutcomeCounts
from fasteval._core.sample import ALLOWED_UNSEEN
from fasteval._equity.feasibility import refuse
from fasteval._equity.plan import plan
from fasteval._equity.players import can_list
from fasteval._equity.question import Goal, Question
from fasteval._equity.sample.deals import FairDeals
from fasteval._showdown import costs
from fasteval._showdown.allin import AllIn

USUAL_STDERR, LEAST_STDERR = 5e-4, 1e-5  # of the most that a seat has at stake
_FEWEST_DEALS, _PILOT_DEALS, _LIKELY_DEALS = 256, 1 << 14, 1 << 19

Worth = Callable[[Floats], Floats]  # from the payouts of each outcome to what they are worth


class Estimate(NamedTuple):
    mean: Floats
    stderr: Floats
    exact: bool


class PotChances(NamedTuple):
    """The fields of an Equity, by seat of the whole table."""

    equity: Floats
    win: Floats
    tie: Floats
    stderr: Floats
    exact: bool


def is_one_pot(allin: AllIn, shares: MeanShares) -> bool:
    """Whether it is a question of equity. A range outside the pot would still remove cards."""
    (_, contenders), *side_pots = shares.contested()
    others = (seat for at, seat in enumerate(allin.seats) if at not in contenders)
    return not side_pots and all(isinstance(seat, tuple) for seat in others)


def ask_planner(allin: AllIn, shares: MeanShares, stderr: float, rng: Seed) -> PotChances:
    """For one pot, of which `stderr` is a share."""
    [(_, contenders)] = shares.contested()
    with allin.players_at(contenders) as spot:
        is_cheap = not spot.variant.has_combos and has_few_deals(allin, shares, by_outcome=False)
        patience = math.inf if is_cheap else costs.PATIENCE
        found = plan(Question(spot, Goal(stderr), patience, rng)).run(1, None)
    rows = np.zeros((4, len(allin.seats)))
    rows[:, contenders] = found.equity, found.win, found.tie, found.stderr
    return PotChances(rows[0], rows[1], rows[2], rows[3], found.exact)


def has_few_deals(allin: AllIn, shares: MeanShares, by_outcome: bool) -> bool:
    with allin.players_at(allin.dealt_in) as spot:
        if not all(map(can_list, spot.ranges)):
            return False
        deals = math.prod(len(holes.cards) for holes in spot.live_holes())
    pots = [len(contenders) for _, contenders in shares.contested()]
    return deals * costs.deal_seconds(allin.spot, pots, by_outcome) <= costs.PATIENCE


def add_every_deal(allin: AllIn, shares: MeanShares) -> None:
    with allin.players_at(allin.dealt_in) as spot:
        shares.add_every_deal(spot.live_holes())
        if not shares.weight > LEAST_WEIGHT:
            refuse(spot)


def sample(
    allin: AllIn, counts: OutcomeCounts, worth: Worth, stderr: float | None, rng: Seed
) -> Estimate:
    """Monte Carlo over independent deals. Without `stderr`, it settles for what is quick."""
    with allin.players_at(allin.dealt_in) as spot:
        deals = FairDeals(spot, _LIKELY_DEALS, rng)
    seconds = deals.seconds + costs.showdown_seconds(allin.spot.variant, len(spot.seats))
    most = int((costs.SAMPLING if stderr is None else costs.LONGEST_JOB) / seconds)
    if most < _FEWEST_DEALS:
        raise fault("too_rare", "holes")

    counts.list_scoops()  # which show what is at stake, even for a seat that is never seen to win
    done, chunk = 0, math.ceil(STEP_SECONDS / seconds)
    wanted = min(_PILOT_DEALS, most, max(int(costs.SAMPLING / seconds), _FEWEST_DEALS))
    while True:
        for start in range(done, wanted, chunk):
            counts.add_showdowns(*deals.draw(start, min(start + chunk, wanted)))
        done = wanted
        payouts, chances = counts.settle()
        values = worth(payouts)
        mean, at_stake = chances @ values, np.ptp(values, axis=0)
        variance, unseen = chances @ (values - mean) ** 2, ALLOWED_UNSEEN * at_stake
        errors = np.sqrt(variance / (done - 1) + (unseen / done) ** 2) * (at_stake > 0)
        goal = stderr_share(stderr, at_stake.max()) * at_stake.max()
        if errors.max() <= goal or (done == most and stderr is None):
            return Estimate(mean, errors, exact=False)
        wanted = int(1.02 * (variance / goal**2 + unseen / goal).max()) + 2
        if wanted > most and stderr is not None:
            raise bad_argument("stderr", "so small a stderr would take over an hour")
        wanted = min(wanted, most)


def stderr_share(stderr: float | None, at_stake: float) -> float:
    """The goal, as a share of what is at stake."""
    if stderr is None:
        return USUAL_STDERR
    if float(stderr) < LEAST_STDERR * at_stake:
        cause = f"stderr must be at least {LEAST_STDERR:.3%} of what is at stake"
        raise bad_argument("stderr", f"{cause}; it is an amount, and not a share")
    return float(stderr) / max(at_stake, float(stderr))
