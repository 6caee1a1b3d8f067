"""`equity`: reads the players and what is asked, and leaves the method to the planner."""

import math
from collections.abc import Iterable
from typing import Literal

from fasteval._base.arguments import check_choice
from fasteval._base.messages import bad_argument
from fasteval._base.threads import thread_count
from fasteval._base.types import Cards, Progress, Seed
from fasteval._base.watch import Watch
from fasteval._equity import costs
from fasteval._equity.answer import answer
from fasteval._equity.players import Player, read_players
from fasteval._equity.question import Goal, Question, default_goal, read_goal
from fasteval._equity.results import Equity
from fasteval._model.variant import variant_named

DEFAULT_GOAL = default_goal(1e-4)
_PATIENCE = {"auto": costs.EQUITY_PATIENCE, "exact": math.inf, "sample": None}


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
    timeout: float | None = None,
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
    and usually where it takes a second. A sample that would take over a second or two settles for a
    larger error, of 0.002 at most. All this is decided from the input and never from a clock. In
    Hold'em, known hands, any two players, and three ranges from the flop on are exact. In Omaha, so
    are known hands, and from the flop on a hand of four cards against a range. `method="exact"` is
    refused if it would take over about an hour.

    `stderr` is another goal, for the least certain player, and is at least 0.000001. It is met
    however long that takes, and exactly where that is quicker. `trials`, of at most 10^12, and
    `method="sample"` always sample. After `timeout` seconds the call gives the best answer so far,
    or raises `TimeoutError` if it has none.

    >>> result = equity(["AA", "random", "random", "random"], stderr=0.001, rng=1)
    >>> result.exact, round(float(result.equity[0]), 2)
    (False, 0.64)
    """
    goal, patience = read_wish(method, stderr, trials)
    thread_count(workers)
    if progress is None and timeout is None:  # on its own, as a watch takes a tenth of a quick call
        spot = read_players(players, board, dead, variant_named(variant))
        question = Question(spot, goal, patience, rng)
        return answer(question, workers, None, math.inf)._about(spot.subject)
    with Watch(progress, timeout) as watch:
        spot = read_players(players, board, dead, variant_named(variant))
        question = Question(spot, goal, patience, rng)
        return answer(question, workers, watch.report, watch.timeout)._about(spot.subject)


def read_wish(method: str, stderr: float | None, trials: int | None) -> tuple[Goal, float | None]:
    """The goal and the patience of a Question."""
    check_choice(method, "method", ("auto", "exact", "sample"))
    if not (goal := read_goal(stderr, trials)):
        return DEFAULT_GOAL, _PATIENCE[method]
    if method == "exact":
        raise bad_argument("method", "an exact answer takes neither stderr nor trials")
    return goal, None if goal.trials or method == "sample" else 0
