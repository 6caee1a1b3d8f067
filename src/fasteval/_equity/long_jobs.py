"""The methods that are worth preparing for. They load late, to keep `import fasteval` quick."""

from fasteval._base.types import Progress, Seed
from fasteval._equity.dealable import dealable_weights
from fasteval._equity.deals import MOST_SECONDS, exact_equity
from fasteval._equity.exact import cheapest_exact
from fasteval._equity.goals import Goal, draw_seed
from fasteval._equity.players import Players
from fasteval._equity.results import Equity
from fasteval._equity.sampling import Sampling

_AUTO_SECONDS = 1


def by_cheapest_method(
    spot: Players, goal: Goal | None, rng: Seed, workers: int, progress: Progress | None
) -> Equity:
    """For three seats or more. Exact, unless sampling to a goal would save much time."""
    weights = dealable_weights(spot.weights())
    exact = cheapest_exact(spot, weights)
    if goal and exact.seconds > _AUTO_SECONDS:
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
    sampling = Sampling(spot, dealable_weights(spot.weights()), goal, hero_only)
    return sampling.run(seed, workers, progress)
