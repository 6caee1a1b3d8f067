"""`equity`: reads the players and chooses the method."""

from collections.abc import Iterable
from typing import Literal

from fasteval._base.arguments import check_choice
from fasteval._base.messages import bad_argument
from fasteval._base.threads import check_options
from fasteval._base.types import Cards, Progress, Seed
from fasteval._equity.dealable import dealable_weights
from fasteval._equity.exact import MOST_SECONDS, cheapest_exact, exact_equity
from fasteval._equity.goals import Goal, draw_seed, read_goal
from fasteval._equity.heads_up import heads_up_equity
from fasteval._equity.known import known_equity
from fasteval._equity.players import Player, Players, read_players
from fasteval._equity.results import Equity
from fasteval._equity.sampling import Sampling, sampled_equity
from fasteval._model.variant import HOLDEM

_DEFAULT_GOAL = Goal(1e-4)
_AUTO_SECONDS = 1


def equity(
    players: Iterable[Player],
    board: Cards | None = "",
    dead: Cards | None = "",
    *,
    method: Literal["auto", "exact", "sample"] = "auto",
    stderr: float | None = None,
    trials: int | None = None,
    rng: Seed = None,
    workers: int = 1,
    progress: Progress | None = None,
) -> Equity:
    """Each player's share of the pot. A player is two known cards, range text or a `Range`.

    "auto" is exact where that takes about a second, or less time than sampling to a standard error
    of 0.0001. `stderr` (for the least certain player) or `trials` selects sampling.
    """
    goal = sampling_goal(method, stderr, trials)
    check_options(workers, progress)
    spot = read_players(players, board, dead, HOLDEM)
    if goal:
        result = sampled_equity(spot, goal, draw_seed(rng), workers, progress)
    elif all((known := spot.known).holes):
        result = known_equity(known)
    elif len(spot.seats) == 2:
        result = heads_up_equity(spot, workers, progress)
    else:
        result = _by_cheapest_method(spot, method == "exact", rng, workers, progress)
    if progress:
        progress(1.0)
    return result


def sampling_goal(method: str, stderr: float | None, trials: int | None) -> Goal | None:
    """None unless the caller asks for sampling."""
    check_choice(method, "method", ("auto", "exact", "sample"))
    goal = read_goal(stderr, trials)
    if goal and method == "exact":
        raise bad_argument("method", "an exact answer takes neither stderr nor trials")
    return goal or (_DEFAULT_GOAL if method == "sample" else None)


def _by_cheapest_method(
    spot: Players, must_be_exact: bool, rng: Seed, workers: int, progress: Progress | None
) -> Equity:
    weights = dealable_weights(spot.weights())
    exact = cheapest_exact(spot, weights)
    if not must_be_exact and exact.seconds > _AUTO_SECONDS:
        sampling = Sampling(spot, weights, _DEFAULT_GOAL)
        if exact.seconds > MOST_SECONDS or exact.seconds > sampling.seconds():
            return sampling.run(draw_seed(rng), workers, progress)
    return exact_equity(spot, exact, workers, progress)
