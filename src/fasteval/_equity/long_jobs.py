"""The methods that are worth preparing for. They load late, to keep `import fasteval` quick."""

import numpy as np

from fasteval._base.types import Progress, Seed
from fasteval._equity.dealable import dealable_weights
from fasteval._equity.deals import AUTO_SECONDS, MOST_SECONDS, exact_equity, seconds_per_deal
from fasteval._equity.drawing import Drawing
from fasteval._equity.exact import cheapest_exact
from fasteval._equity.goals import Goal, draw_seed
from fasteval._equity.players import Players
from fasteval._equity.results import Equity
from fasteval._equity.sampling import Sampling

# Of the deck, in holes: more than at any table of Hold'em. Wheels then hardly turn.
_CROWDED = 0.4
_EASY_DRAWS = 10_000  # for a deal


def by_cheapest_method(
    spot: Players, goal: Goal | None, rng: Seed, workers: int, progress: Progress | None
) -> Equity:
    """For three seats or more. Exact, unless sampling to a goal would save much time."""
    weights = dealable_weights(spot.weights())
    all_deals = np.count_nonzero(weights, axis=1).prod(dtype=float)
    if (
        goal
        and all_deals * seconds_per_deal(spot) > AUTO_SECONDS
        and (drawing := _if_crowded(spot))
    ):
        return drawing.run(goal, draw_seed(rng), workers, progress)
    exact = cheapest_exact(spot, weights)
    if goal and exact.seconds > AUTO_SECONDS:
        sampling = Sampling(spot, weights, goal)
        if exact.seconds > MOST_SECONDS or exact.seconds > sampling.seconds():
            return sampling.run(draw_seed(rng), workers, progress)
    return exact_equity(spot, exact, workers, progress)


def long_sample(
    spot: Players,
    goal: Goal,
    seed: int,
    workers: int,
    progress: Progress | None,
    hero_only: bool = False,
) -> Equity:
    weights = dealable_weights(spot.weights())
    if drawing := _if_crowded(spot):
        return drawing.run(goal, seed, workers, progress, hero_only)
    return Sampling(spot, weights, goal, hero_only).run(seed, workers, progress)


def _if_crowded(spot: Players) -> Drawing | None:
    """The plainer sampler, for a full table whose deals are easy to draw."""
    if spot.variant.hole_size * len(spot.seats) < _CROWDED * len(spot.variant.deck):
        return None
    drawing = Drawing(spot, steps=1)
    return drawing if drawing.draws < _EASY_DRAWS else None
