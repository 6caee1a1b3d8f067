"""Showdowns and all-in EV over rows."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from fasteval._base.arrays import hides_a_bool, refuse_masked
from fasteval._base.errors import InputError, explaining_row
from fasteval._base.messages import bad_argument, fault
from fasteval._base.threads import chunk_size, run_chunks
from fasteval._base.types import Array, Rows
from fasteval._core.cards import is_missing
from fasteval._core.pots import MAX_CHIPS, NO_CHIPS, allin_rows, showdown_rows
from fasteval._model.chips import chips
from fasteval._model.spot_rows import SpotRows
from fasteval._model.variant import variant_named
from fasteval._showdown.bets import BetArrays, explain_fault, read_bets
from fasteval._showdown.results import AllInEVs, Showdowns
from fasteval._showdown.single import showdown

_CHUNK = 1 << 14
_BAD_NUMBER = -1  # the kernels refuse its row


def showdown_many(
    holes: Rows,
    boards: Rows,
    contributions: Rows = None,
    *,
    folded: Rows = None,
    button: Rows = None,
    dead_money: Rows = None,
    workers: int = 1,
    variant: str = "holdem",
) -> Showdowns:
    """`showdown` for each row. `folded` is a boolean (N, P) array.

    `button` and `dead_money` are one number for all rows, or one for each.

    >>> holes, boards = [["AhAd", "KhKd"], ["AhKd", "AsKc"]], ["2c7d9h3s4c"] * 2
    >>> showdown_many(holes, boards, [[100, 150], [80, 80]]).payouts.tolist()
    [[200, 50], [80, 80]]
    """
    spots = SpotRows(holes, boards, None, variant_named(variant))
    shape = spots.rows, spots.seats
    bet_rows = _BetRows(shape, contributions, folded, dead_money)
    if contributions is None and np.any(bet_rows.dead_money):
        raise fault("dead_money_alone", "dead_money")
    buttons = _numbers(spots.seats - 1 if button is None else button, "button", shape[:1])
    scores, places, payouts = (np.empty(shape, kind) for kind in (np.int16, np.int8, np.int64))
    lows = np.empty(shape, np.int16) if spots.variant.has_low else None

    def settle_chunk(start: int, stop: int) -> None:
        results = scores[start:stop], places[start:stop], payouts[start:stop]
        row, code = showdown_rows(
            spots.read(start, stop),
            bet_rows.read(start, stop),
            _whole(buttons[start:stop]),
            *results,
            None if lows is None else lows[start:stop],
        )
        if code:
            row += start
            with explaining_row(row, board="boards"):
                spot, seat = spots.checked(row), buttons[row]
                if is_missing(seat) or (isinstance(seat, float | np.floating) and seat % 1):
                    raise bad_argument("button", f"button must be a seat number, not {seat}")
                bets = bet_rows.arguments(row)
                showdown(spot.holes, spot.board, **bets, button=int(seat), variant=variant)

    run_chunks(settle_chunk, spots.rows, _CHUNK, workers)
    return Showdowns(scores, places, payouts, lows)


def allin_ev_many(
    holes: Rows,
    boards: Rows,
    contributions: Rows,
    *,
    folded: Rows = None,
    dead: Rows = None,
    dead_money: Rows = None,
    workers: int = 1,
    variant: str = "holdem",
) -> AllInEVs:
    """`allin_ev` for each row of known hands. `folded` is a boolean (N, P) array.

    >>> holes, boards = [["AhKh", "QsQd"]] * 2, ["", "2h7hJc"]
    >>> allin_ev_many(holes, boards, [[100, 100]] * 2).net.round(1).tolist()
    [[-7.6, 7.6], [8.9, -8.9]]
    """
    if contributions is None:
        raise TypeError("all-in EV needs contributions")
    spots = SpotRows(holes, boards, dead, variant_named(variant))
    shape = spots.rows, spots.seats
    bet_rows = _BetRows(shape, contributions, folded, dead_money)
    payouts, net = np.empty(shape), np.empty(shape)

    def count_chunk(start: int, stop: int) -> Iterator[int]:
        cards, bets, row = spots.read(start, stop), bet_rows.read(start, stop), 0
        while start + row < stop:
            row, code = allin_rows(cards, bets, payouts[start:stop], net[start:stop], row)
            if code:
                with explaining_row(start + row, board="boards"):
                    spot, given = spots.checked(start + row), bet_rows.arguments(start + row)
                    checked = read_bets(spot, **given)
                    if code != "bad_value":
                        raise explain_fault(code, spot, checked)
            yield start + row

    run_chunks(count_chunk, spots.rows, chunk_size(spots.rows, _CHUNK, workers), workers)
    return AllInEVs(payouts, net)


class _BetRows:
    """The chips and folds of a `_many` call."""

    def __init__(
        self, shape: tuple[int, int], contributions: Rows, folded: Rows, dead_money: Rows
    ) -> None:
        self.dead_money = _numbers(0 if dead_money is None else dead_money, "dead_money", shape[:1])
        self._contributions = (
            np.broadcast_to(0, shape)
            if contributions is None
            else _numbers(_padded(contributions, None), "contributions", shape)
        )
        self._folded = None if folded is None else _flags(folded, shape)

    def read(self, start: int, stop: int) -> BetArrays:
        """Unchecked numbers, for a kernel."""
        bets, dead_money = self._contributions[start:stop], self.dead_money[start:stop]
        folded = None if self._folded is None else self._folded[start:stop].copy()
        return BetArrays(_whole(bets), folded, _whole(dead_money), has_gaps=bets.dtype.kind in "fO")

    def arguments(self, row: int) -> dict[str, Any]:
        """One row, as the single calls take it."""
        return {
            "contributions": list(self._contributions[row]),
            "folded": () if self._folded is None else np.flatnonzero(self._folded[row]),
            "dead_money": self.dead_money[row],
        }


def _padded(rows: Rows, filler: object) -> Rows:
    """Lists with fewer seats than the longest end in empty seats."""
    if len(getattr(rows, "shape", ())) == 1:  # a column of lists
        rows = list(np.asanyarray(rows))
    if not isinstance(rows, list | tuple) or not all(hasattr(row, "__len__") for row in rows):
        return rows
    seats = max(map(len, rows), default=0)
    return [row if len(row) == seats else [*row, *[filler] * (seats - len(row))] for row in rows]


def _fitted(values: Rows, name: str, shape: tuple[int, ...]) -> Array:
    refuse_masked(values, name)
    try:
        array = np.asarray(values)
    except ValueError:
        raise bad_argument(name, f"{name} must have the shape {shape}, but is ragged") from None
    if array.size == 0 and shape[0] == 0:
        return array.reshape(shape)
    if array.shape != shape and (array.ndim, len(shape)) != (0, 1):
        raise bad_argument(name, f"{name} must have the shape {shape}, not {array.shape}")
    return np.broadcast_to(array, shape)


def _numbers(values: Rows, name: str, shape: tuple[int, ...]) -> Array:
    array = _fitted(values, name, shape)
    if array.dtype.kind in "iuf" and hides_a_bool(values, array):
        raise TypeError(f"{name} must be numbers, not booleans")
    if array.dtype.kind not in "iufO":
        raise TypeError(f"{name} must be numbers, not {array.dtype}")
    return array


def _flags(folded: Rows, shape: tuple[int, int]) -> Array:
    array = _fitted(_padded(folded, False), "folded", shape)
    if array.dtype != bool and not all(isinstance(cell, bool | np.bool_) for cell in array.flat):
        raise TypeError(f"folded must be booleans, one per row and seat, not {array.dtype}")
    return array.astype(bool, copy=False)


def _whole(values: Array) -> Array:
    """Contiguous int64, with marks for what is missing or no whole number."""
    if values.dtype.kind == "O":
        return np.array([_whole_cell(cell) for cell in values.flat], np.int64)
    if values.dtype.kind == "f":
        numbers = values.astype(np.promote_types(values.dtype, float), order="C")
        is_whole = (numbers >= 0) & (numbers <= MAX_CHIPS) & (numbers == np.floor(numbers))
        whole = np.where(is_whole, numbers, _BAD_NUMBER).astype(np.int64)
        whole[np.isnan(numbers)] = NO_CHIPS
        return whole
    return np.require(values, np.int64, ("C", "A"))


def _whole_cell(cell: object) -> int:
    try:
        return NO_CHIPS if is_missing(cell) else chips(cell, "")
    except (InputError, TypeError):
        return _BAD_NUMBER
