"""What chips are worth in a tournament."""

import math
from collections.abc import Iterable
from dataclasses import field

import numpy as np

from fasteval._base.arguments import is_number
from fasteval._base.arrays import hides_a_bool, regular_array
from fasteval._base.errors import Row
from fasteval._base.messages import bad_argument
from fasteval._base.results import Result
from fasteval._base.tables import Table, Tabular
from fasteval._base.threads import run_chunks
from fasteval._base.types import Cards, Chips, Floats, Rows, Seed
from fasteval._core.pots import MAX_CHIPS
from fasteval._core.study import first_bad_amount, icm_rows
from fasteval._equity.players import Player
from fasteval._showdown.allin import check_stderr, read_allin
from fasteval._showdown.outcomes import expected_worth
from fasteval._showdown.results import Estimated

_LEAST_AMOUNT = 1e-15  # other than 0
_MOST_PAIRS = 10**7  # of a player and a prize. Each takes eight bytes
_PLAYERS_IN_A_CHUNK = 2048


class AllInICM(Estimated, Tabular, Result):
    """The result of `allin_icm`: `equity` is each player's expected prize.

    `stderr` is its standard error, which is 0 if the result is `exact`.

    >>> result = allin_icm(["AhKh", "QsQd"], "", [300, 300], [0, 0, 400], [70, 30])
    >>> result.equity.round(1).tolist()
    [25.0, 29.1, 46.0]
    """

    equity: Floats
    stderr: Floats = field(default_factory=lambda: np.zeros(0))
    exact: bool = True

    def _table(self) -> Table:
        return self._seat_table(equity=self.equity)


def icm(stacks: Rows, prizes: Rows, *, workers: int = 1) -> Floats:
    """Each player's expected prize by the Independent Chip Model of Malmuth and Harville.

    `stacks` is (..., players), and `prizes` starts with first place. Players without chips share
    the last places. Up to 12 players are exact, and more are good to 1e-9 of the prizes.

    >>> icm([5000, 3000, 2000], [50, 30, 20]).round(2).tolist()
    [38.39, 32.75, 28.86]
    """
    chips = read_amounts(stacks, "stacks")
    paid = read_prizes(prizes, players=chips.shape[-1])
    if not (has_chips := chips.any(axis=-1)).all():
        row = _row_of(int(has_chips.argmin()) * chips.shape[-1], chips)
        raise bad_argument("stacks", "stacks are all 0: somebody must have chips", row)
    return expected_prizes(chips, paid, workers)


def allin_icm(
    holes: Iterable[Player | None],
    board: Cards | None,
    contributions: Iterable[Chips | None],
    stacks: Rows,
    prizes: Rows,
    *,
    folded: Iterable[int] = (),
    dead: Cards | None = "",
    dead_money: Chips = 0,
    stderr: float | None = None,
    rng: Seed = None,
    variant: str = "holdem",
) -> AllInICM:
    """Each player's expected prize after an all-in of hands or ranges, as `allin_ev` takes it.

    `stacks` are the chips behind of everyone left in the tournament, with these seats first.
    Of two who bust together, the larger starting stack finishes higher, and equal ones share.
    `stderr` is in the units of the prizes.

    The result is the mean of the model over the deals and run-outs. For those at risk, that is less
    than the model of their expected chips.

    >>> allin_icm(["AhKh", "QsQd"], "", [3000, 3000], [2000, 0, 2000], [50, 30, 20])
    seat  hole  equity
       0  AhKh   37.13
       1  QsQd   31.30
       2         31.57
    """
    behind = read_amounts(stacks, "stacks")
    if behind.ndim != 1:
        raise bad_argument("stacks", f"stacks must be one list, not of the shape {behind.shape}")
    paid = read_prizes(prizes, players=len(behind))
    check_stderr(stderr)
    allin = read_allin(holes, board, contributions, folded, dead, dead_money, variant)
    seats = len(allin.seats)
    if len(behind) < seats:
        cause = f"there are {seats} seats, but {len(behind)} stacks: give 0 for one that is all in"
        raise bad_argument("stacks", cause)
    starting = behind.copy()
    starting[:seats] += allin.bets.contributions

    def prizes_after(payouts: Floats) -> Floats:
        finishing = behind[None].repeat(len(payouts), axis=0)
        finishing[:, :seats] += payouts
        return expected_prizes(finishing, paid, 1, starting)

    return AllInICM(*expected_worth(allin, prizes_after, stderr, rng))._about(allin.subject)


def expected_prizes(
    stacks: Floats, prizes: Floats, workers: int, starting: Floats | None = None
) -> Floats:
    rows = stacks.reshape(-1, stacks.shape[-1])
    equities = np.empty(rows.shape)

    def solve_chunk(start: int, stop: int) -> None:
        icm_rows(rows[start:stop], prizes, equities[start:stop], starting)

    run_chunks(solve_chunk, len(rows), max(1, _PLAYERS_IN_A_CHUNK // rows.shape[1]), workers)
    return equities.reshape(stacks.shape)


def read_prizes(prizes: Rows, players: int) -> Floats:
    paid = read_amounts(prizes, "prizes")
    if paid.ndim != 1:
        raise bad_argument("prizes", f"prizes must be one list, not of the shape {paid.shape}")
    if len(paid) > players:
        cause = f"there are {len(paid):,} prizes, but only {players:,} players"
        raise bad_argument("prizes", f"{cause}: give the prizes that are still to be won")
    if players * len(paid) > _MOST_PAIRS:
        cause = f"{players:,} players times {len(paid):,} prizes is over the limit of 10^7"
        raise bad_argument("prizes", cause)
    return paid


def read_amounts(values: Rows, name: str) -> Floats:
    is_plain = type(values) is list and {int, float}.issuperset(map(type, values))
    try:
        amounts: Floats = np.array(values, float) if is_plain else _as_floats(values, name)
    except OverflowError:
        raise bad_argument(name, f"{name} {_why_wrong(math.inf)}") from None
    if amounts.ndim == 0 or amounts.shape[-1] == 0:
        raise bad_argument(name, f"{name} must list at least one amount")
    if (bad := first_bad_amount(amounts, _LEAST_AMOUNT, MAX_CHIPS)) >= 0:
        raise bad_argument(name, f"{name} {_why_wrong(amounts.flat[bad])}", _row_of(bad, amounts))
    return amounts


def _as_floats(values: Rows, name: str) -> Floats:
    array = regular_array(values, name)
    holds_numbers = array.dtype == object and all(map(is_number, array.flat))
    if not (holds_numbers or array.dtype.kind in "iuf") or hides_a_bool(values, array):
        raise TypeError(f"{name} must be a list or an array of numbers")
    return np.require(array, float, ("C", "A"))


def _row_of(flat_index: int, amounts: Floats) -> Row:
    row = tuple(map(int, np.unravel_index(flat_index, amounts.shape)[:-1]))
    return row[0] if len(row) == 1 else row or None


def _why_wrong(amount: float) -> str:
    if math.isnan(amount):
        return "cannot be NaN"
    if amount < 0:
        return f"cannot be negative, as {amount:g} is"
    return "must each be 0, or from 10^-15 to 10^15"
