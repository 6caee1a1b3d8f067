"""One hole against unknown opponents."""

from collections.abc import Sequence

import numpy as np

from fasteval._base.errors import naming_row, players_named
from fasteval._base.messages import bad_argument
from fasteval._base.threads import check_options
from fasteval._base.types import Array, Cards, Progress, Rows, Seed
from fasteval._equity.hand_rows import HandSolver, hero_shares
from fasteval._equity.opponents import Opponents, counts_by_row
from fasteval._equity.players import Player, Players
from fasteval._equity.question import Goal, read_goal
from fasteval._equity.results import HandEquities, HandEquity
from fasteval._model.cards import optional_cards
from fasteval._model.spot_rows import OneSeatRows, SpotArrays
from fasteval._model.spots import check_deal, read_board, require_hole
from fasteval._model.variant import Variant, variant_named
from fasteval._ranges.players import Seat

_DEFAULT_GOAL = Goal(1e-3)


def hand_equity(
    hole: Cards,
    board: Cards | None = "",
    against: Player | Sequence[Player] = "random",
    *,
    opponents: int = 1,
    dead: Cards | None = "",
    stderr: float | None = None,
    trials: int | None = None,
    rng: Seed = None,
    variant: str = "holdem",
) -> HandEquity:
    """A known hole's share of the pot against opponents whose cards are unknown.

    >>> hand_equity("AhKh", "2h7hJc", against="TT+,AK")
    AhKh vs TT+,AK on 2h7hJc: equity 52.65%, win 43.18%, tie 18.94% (exact)

    Each of `opponents` holds the range `against`. That may also be a list with a range for each
    opponent, and `opponents` must then be left at 1 or agree with it. In errors, the hand is seat 0
    and the opponents follow.

    Known holes are exact, and so is one range, whatever `stderr` and `trials` say. In Omaha, that
    range must be of four cards with the flop out, or else quicker to count. The rest is sampled, to a
    standard error of 0.001 unless one of those is given. The error allows for rare deals that the
    sample may have missed. So it is overstated for a few trials, against random hands on the turn
    and river, and for a hand that nearly always wins or loses.

    >>> round(hand_equity("AhKh", "2h7hJc", opponents=5, rng=1).equity, 2)
    0.45
    """
    goal, game = read_goal(stderr, trials) or _DEFAULT_GOAL, variant_named(variant)
    with players_named("hole", "against"):
        others = Opponents(against, game)
        ranges = others.ranges[: others.count(opponents)]
        spot = _read_spot(hole, board, dead, ranges, game)
        equity, win, tie, error, low = hero_shares(spot, goal, rng, workers=1)
    result = HandEquity(equity, win, tie, error, not error, low if game.has_low else None)
    return result._about(spot.subject)


def hand_equity_many(
    holes: Rows,
    boards: Rows = None,
    against: Player | Sequence[Player] = "random",
    *,
    opponents: Rows = 1,
    dead: Rows = None,
    stderr: float | None = None,
    trials: int | None = None,
    rng: Seed = None,
    workers: int = 1,
    progress: Progress | None = None,
    variant: str = "holdem",
) -> HandEquities:
    """`hand_equity` for each row: holes (N, hole size), boards (N, 0 to 5), opponents (N,).

    >>> hand_equity_many(["AhKh", "7c2d"], ["2h7hJc", ""]).equity.round(3).tolist()
    [0.721, 0.346]

    Any of those and `dead` may also be one value for all rows, and rows may differ in street. Every
    row meets the whole of `against`; for a different range in each row, use `bulk.equity`.

    A row's result depends only on the seed and its cards, and is the one that `hand_equity` gives.
    A row that leaves the ranges no deal is an error. Cards are checked before any row is sampled.
    """
    goal, game = read_goal(stderr, trials) or _DEFAULT_GOAL, variant_named(variant)
    check_options(workers, progress)
    with players_named("holes", "against"):
        others = Opponents(against, game)
    counts = counts_by_row(opponents)
    spots = OneSeatRows(holes, boards, dead, game, None if counts is None else len(counts))
    if counts is None:
        counts = np.broadcast_to(others.count(opponents), spots.rows)
    elif counts.shape != (spots.rows,):
        raise bad_argument(
            "opponents", f"opponents has the shape {counts.shape}, but there are {spots.rows} rows"
        )

    def read(start: int, stop: int) -> tuple[SpotArrays, Array]:
        return spots.read(start, stop), others.as_bytes(counts[start:stop])

    def check(row: int) -> Players:
        with naming_row(row, hole="holes", board="boards"):
            ranges = others.ranges[: others.checked(counts[row])]
            hole, board, gone = spots.cards(row)
            return _read_spot(hole, board, gone, ranges, game)

    solver = HandSolver(others.ranges, counts, game, goal, rng)
    equity, win, tie, error, *low = solver.solve_rows(read, check, workers, progress)
    return HandEquities(equity, win, tie, error, error == 0, *low)


def _read_spot(
    hole: Cards, board: Cards | None, dead: Cards | None, others: list[Seat], variant: Variant
) -> Players:
    held = require_hole(hole, 0, variant, "hole")
    spot = Players([held, *others], read_board(board), optional_cards(dead, "dead"), variant)
    check_deal(spot.known, ranges=len(spot.ranges), argument="hole")
    return spot
