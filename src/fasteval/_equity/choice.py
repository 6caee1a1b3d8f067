"""`equity`: reads the players and chooses the method."""

from collections.abc import Iterable
from numbers import Real
from typing import Literal, cast

import numpy as np

from fasteval._base.arguments import check_choice, generator, whole_number
from fasteval._base.messages import bad_argument, fault
from fasteval._base.threads import check_options
from fasteval._base.types import Cards, Floats, Progress, Seed
from fasteval._equity.dealable import dealable_weights
from fasteval._equity.exact import ExactMethod, cheapest_exact
from fasteval._equity.known import known_equity
from fasteval._equity.players import Player, Players, read_players
from fasteval._equity.results import Equity
from fasteval._equity.sampling import Goal, Sampling
from fasteval._model.variant import HOLDEM

_DEFAULT_STDERR = 1e-4
_LEAST_STDERR = 1e-6
_MOST_TRIALS = 10**12
_AUTO_SECONDS = 1
_MOST_SECONDS = 3600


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
    must_sample = check_method(method, stderr, trials)
    check_options(workers, progress)
    spot = read_players(players, board, dead, HOLDEM)
    if all((known := spot.known).holes) and not must_sample:
        result = known_equity(known)
    else:
        weights = dealable_weights(spot.weights())
        if must_sample:
            goal = Goal(None, int(trials)) if trials else Goal(float(stderr or _DEFAULT_STDERR))
            chosen: ExactMethod | Sampling = Sampling(spot, weights, goal)
        else:
            chosen = _choose_method(spot, weights, must_be_exact=method == "exact")
        if isinstance(chosen, Sampling):
            result = chosen.run(
                int(generator(rng).integers(2**64, dtype=np.uint64)), workers, progress
            )
        else:
            result = _exact_equity(spot, chosen, workers, progress)
    if progress:
        progress(1.0)
    return result


def check_method(method: str, stderr: float | None, trials: int | None) -> bool:
    """Whether the caller asks for sampling."""
    check_choice(method, "method", ("auto", "exact", "sample"))
    if stderr is not None and trials is not None:
        raise bad_argument("trials", "give stderr or trials, not both")
    if method == "exact" and (stderr is not None or trials is not None):
        raise bad_argument("method", "an exact answer takes neither stderr nor trials")
    if trials is not None and whole_number(trials, "trials", least=1) > _MOST_TRIALS:
        raise bad_argument("trials", "trials is at most 10^12")
    if stderr is not None:
        if isinstance(stderr, bool) or not isinstance(stderr, Real):
            raise TypeError(f"stderr must be a number, not {type(stderr).__name__}")
        if not _LEAST_STDERR <= cast(float, stderr) <= 1:
            raise bad_argument(
                "stderr", f"stderr must be from {_LEAST_STDERR:f} to 1, not {stderr}"
            )
    return method == "sample" or stderr is not None or trials is not None


def _choose_method(spot: Players, weights: Floats, must_be_exact: bool) -> ExactMethod | Sampling:
    exact = cheapest_exact(spot, weights)
    if must_be_exact or exact.seconds <= _AUTO_SECONDS:
        return exact
    sampling = Sampling(spot, weights, Goal(_DEFAULT_STDERR))
    is_cheaper = exact.seconds <= _MOST_SECONDS and exact.seconds <= sampling.seconds()
    return exact if is_cheaper else sampling


def _exact_equity(
    spot: Players, method: ExactMethod, workers: int, progress: Progress | None
) -> Equity:
    if method.seconds > _MOST_SECONDS:
        showdowns, hours = method.deals * spot.runouts, method.seconds / 3600
        raise fault("too_slow", "method", showdowns=f"{showdowns:.1e}", hours=f"{hours:,.0f}")
    totals = method.run(workers, progress)
    whole = totals[0].sum()
    if not whole > 1e-290:
        raise fault("too_light", "players")
    shares = np.clip(totals / whole, 0, 1)
    shares[shares < 1e-14] = 0  # what rounding left of a subtraction
    return Equity(shares[0], shares[1], shares[2], np.zeros(len(shares[0])), exact=True, trials=0)
