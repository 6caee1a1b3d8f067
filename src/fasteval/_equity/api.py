"""`equity`: reads the players and what is asked, and leaves the method to the planner."""

import math
from collections.abc import Iterable
from typing import Literal

from fasteval._base.arguments import check_choice
from fasteval._base.messages import bad_argument
from fasteval._base.threads import check_options
from fasteval._base.types import Cards, Progress, Seed
from fasteval._equity import costs
from fasteval._equity.plan import plan
from fasteval._equity.players import Player, read_players
from fasteval._equity.question import Goal, Question, read_goal
from fasteval._equity.results import Equity
from fasteval._model.variant import variant_named

DEFAULT_GOAL = Goal(1e-4)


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
    variant: str = "holdem",
) -> Equity:
    """Each player's share of the pot. A player is a known hole, range text or a `Range`.

    >>> equity(["AhKh", "QsQd", "TT+,AK"], board="2h7hJc")
    seat  player  equity     win    tie
       0  AhKh    43.63%  41.14%  4.98%
       1  QsQd    29.77%  28.86%  1.81%
       2  TT+,AK  26.60%  23.21%  6.79%
    Board 2h7hJc. Exact.

    The board has 0 to 5 cards, and `dead` cards are out of the deck. A deal counts by the product
    of its combos' weights. Ranges that cannot be dealt together are refused, with the reason.

    `method="auto"` is exact where that takes less time than sampling to a standard error of 0.0001,
    and usually where it takes a second. It decides from the input and never from a clock. In
    Hold'em, known hands, any two players, and three ranges from the flop on are exact. In Omaha, so
    are known hands, and from the flop on a hand of four cards against a range. `method="exact"` is
    refused if it would take over about an hour.

    `stderr` or `trials` selects sampling. `stderr` is for the least certain player, and is at least
    0.000001. `trials` is at most 10^12.

    >>> result = equity(["AA", "random", "random", "random"], stderr=0.001, rng=1)
    >>> result.exact, round(float(result.equity[0]), 2)
    (False, 0.64)
    """
    goal, patience = read_wish(method, stderr, trials)
    check_options(workers, progress)
    spot = read_players(players, board, dead, variant_named(variant))
    result = plan(Question(spot, goal, patience, rng)).run(workers, progress)
    if progress:
        progress(1.0)
    return result._about(spot.subject)


def read_wish(method: str, stderr: float | None, trials: int | None) -> tuple[Goal, float | None]:
    """The goal and the patience of a Question."""
    check_choice(method, "method", ("auto", "exact", "sample"))
    goal = read_goal(stderr, trials)
    if goal and method == "exact":
        raise bad_argument("method", "an exact answer takes neither stderr nor trials")
    if goal or method == "sample":
        return goal or DEFAULT_GOAL, None
    return DEFAULT_GOAL, math.inf if method == "exact" else costs.EQUITY_PATIENCE
