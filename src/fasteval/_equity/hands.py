"""One hole against unknown opponents."""

from collections.abc import Sequence

import numpy as np

from fasteval._base.errors import naming_row, players_named
from fasteval._base.messages import bad_argument
from fasteval._base.threads import check_options
from fasteval._base.types import Array, Cards, Progress, Rows, Seed
from fasteval._base.watch import Watch
from fasteval._equity import costs
from fasteval._equity.answer import answer
from fasteval._equity.opponents import Opponents, counts_by_row
from fasteval._equity.players import Player, Players, can_list, listed, prepared
from fasteval._equity.question import DrawnSeed, Goal, Question, default_goal, draw_seed, read_goal
from fasteval._equity.results import HandEquities, HandEquity
from fasteval._equity.rows import RowJob
from fasteval._model.cards import optional_cards
from fasteval._model.spot_rows import OneSeatRows, SpotArrays
from fasteval._model.spots import Spot, read_board, require_hole
from fasteval._model.variant import Variant, variant_named
from fasteval._ranges.players import Seat
from fasteval._ranges.value import Range

_DEFAULT_GOAL = default_goal(1e-3)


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
    progress: Progress | None = None,
    timeout: float | None = None,
    variant: str = "holdem",
) -> HandEquity:
    """A known hole's share of the pot against opponents whose cards are unknown.

    >>> hand_equity("AhKh", "2h7hJc", against="TT+,AK")
    AhKh vs TT+,AK on 2h7hJc: equity 52.65%, win 43.18%, tie 18.94% (exact)

    Each of `opponents` holds the range `against`. That may also be a list with a range for each
    opponent, and `opponents` must then be left at 1 or agree with it. In errors, the hand is seat 0
    and the opponents follow.

    Known holes are exact, and so is one range, whatever `stderr` and `trials` say. In Omaha, that
    range must be of four cards with the flop out. With two cards and the flop out, two opponents
    are exact too, unless `trials` is given, or both are random and `stderr` is. The rest is exact
    where that is quicker than a sample.

    A sample goes to a standard error of 0.001, or up to 0.002 where it is slow. The error allows
    for rare deals that the sample may have missed. So it is overstated for a few trials, against
    random hands on the turn and river, and for a hand that nearly always wins or loses. `timeout`
    is as in `equity`.

    >>> round(hand_equity("AhKh", "2h7hJc", opponents=5, rng=1).equity, 2)
    0.45
    """
    goal, game = read_goal(stderr, trials) or _DEFAULT_GOAL, variant_named(variant)
    with Watch(progress, timeout) as watch, players_named("hole", "against"):
        others = Opponents(against, game)
        spot = _read_spot(hole, board, dead, others.ranges[: others.count(opponents)], game)
        found = answer(_question(spot, goal, rng), 1, watch.report, watch.timeout)
    equity, win, tie, error = (
        r.item(0) for r in (found.equity, found.win, found.tie, found.stderr)
    )
    low = found.low.item(0) if game.has_low else None
    result = HandEquity(equity, win, tie, error, found.exact, low)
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

    ranges = [seat for seat in others.ranges if isinstance(seat, Range)]
    most = (counts if counts.strides[0] else counts[:1]).max(initial=1)  # one may stand for all
    may_sample = ranges and (most > 1 or not game.has_combos)
    seed = DrawnSeed(draw_seed(rng) if may_sample else 0)

    def read(start: int, stop: int) -> tuple[SpotArrays, Array]:
        return spots.read(start, stop), others.as_bytes(counts[start:stop])

    def ask(row: int) -> Question:
        with naming_row(row, hole="holes", board="boards"):
            seats = others.ranges[: others.checked(counts[row])]
            hole, board, gone = spots.cards(row)
            return _question(_read_spot(hole, board, gone, seats, game), goal, seed)

    job = RowJob(spots.rows, 1, Spot(others.known, (), (), game), 1, read, ask)
    with Watch(progress, None) as watch, players_named("holes", "against"):
        if may_sample:  # which takes long, so a typo must not wait for its turn
            job.refuse_bad_rows(prepared(listed, ranges[0]) if can_list(ranges[0]) else None)
        equity, win, tie, error, *low = job.run(workers, progress and watch.report)[..., 0]
    return HandEquities(equity, win, tie, error, error == 0, *low)


def _question(spot: Players, goal: Goal, rng: Seed) -> Question:
    opponents = len(spot.seats) - 1
    patience: float | None
    if opponents == 1 or not spot.ranges:
        patience = costs.HAND_PATIENCE
    elif goal.trials:
        patience = None
    else:
        is_swept = opponents == 2 and len(spot.board) >= 3 and spot.variant.has_combos
        # A rough answer against random hands can be fifty times as quick.
        may_be_rough = not goal.roughest and all(held._weights.is_random for held in spot.ranges)
        patience = costs.HAND_PATIENCE if is_swept and not may_be_rough else 0
    return Question(spot, goal, patience, rng, hero_only=True)


def _read_spot(
    hole: Cards, board: Cards | None, dead: Cards | None, others: list[Seat], variant: Variant
) -> Players:
    held = require_hole(hole, 0, variant, "hole")
    spot = Players([held, *others], read_board(board), optional_cards(dead, "dead"), variant)
    spot.check("hole")
    return spot
