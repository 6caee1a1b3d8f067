"""What each combo wins at the leaves of a solver's tree."""

from functools import partial
from typing import Any, TypeAlias

import numpy as np

from fasteval._base.arguments import is_number
from fasteval._base.arrays import first_of, regular_array, usable_output
from fasteval._base.errors import explaining_row
from fasteval._base.messages import bad_argument
from fasteval._base.threads import run_chunks
from fasteval._base.types import Array, Rows
from fasteval._core.solver import LARGEST_PAYOFF, PreparedBoards, largest_weight
from fasteval._model.card_rows import CardRows, card_row
from fasteval._model.cards import BOARD_SIZE, CARDS, format_cards
from fasteval._model.spots import read_postflop
from fasteval._model.variant import variant_named
from fasteval._ranges.combos import COUNT

_Payoffs: TypeAlias = tuple[float, float, float] | None  # win, tie and lose; or None for a fold
_RIVERS_IN_A_CHUNK = 1024


class Terminals(PreparedBoards):
    """One board of 3 to 5 cards, or B of them, prepared for a solver's terminal values.

    Reach may be zero, negative or over 1. NaN and infinity are refused, even in a blocked combo. So
    that no sum can overflow, neither a reach nor its product with a payoff may be over 1e34 in
    float32, or 1e300 in float64. A payoff is a single number, of size 1e15 at most.

    The rounding error is about 1e-6 of a row's total reach in float32, and 1e-15 in float64, times
    the largest payoff. A row gives the same bits in any batch and on any back end.

    Each flop takes 19 KB. The orders of the rivers take 1 to 3 KB each, and boards with the same
    ranks and flush cards share one.

    >>> from fasteval import Range, combo_index
    >>> river, reach = Terminals("Ks9s4d2sJh"), Range("AA,QQ").weights
    >>> river.showdown(reach)[combo_index(["KhQh", "AhJd"])].tolist()
    [-3.0, -9.0]

    `dead` is one set of cards for all boards, or has a row for each. Threads may share the object.
    """

    __module__ = "fasteval.features"

    def __init__(self, boards: Rows, *, dead: Rows = "", variant: str = "holdem") -> None:
        self._variant = variant_named(variant)
        if not self._variant.has_combos:
            raise self._variant.lacks("terminal values, which are for holes of two cards")
        rows = CardRows.one_or_many(boards, "boards", BOARD_SIZE)
        if len(rows.shape) > 1:
            raise bad_argument("boards", f"boards is one board or (B, k), not rows of {rows.shape}")
        self._shape = rows.shape
        if not rows.shape:
            self._cards: tuple[Any, Any] = read_postflop(boards, dead, self._variant, "boards")
            self._prepare(card_row(self._cards[0]), card_row(self._cards[1]), self._variant, False)
            return
        gone = CardRows.beside(dead, "dead", CARDS, rows.size)
        self._cards = rows.read(0, rows.size).copy(), gone.read(0, rows.size).copy()
        if (bad := self._prepare(*self._cards, self._variant, True)) >= 0:
            with explaining_row(bad):
                read_postflop(rows.cards(bad), gone.cards(bad), self._variant, "boards")

    def showdown(
        self,
        reach: Rows,
        *,
        win: float = 1,
        tie: float = 0,
        lose: float = -1,
        out: Array | None = None,
        workers: int = 1,
    ) -> Array:
        """For each combo, the sum of reach times payoff over the opponent's combos that it meets.

        >>> river, reach = Terminals("Ks9s4d2sJh"), Range("AA,QQ").weights
        >>> river.showdown(reach, win=3, tie=1, lose=-1)[combo_index(["KhQh"])].tolist()
        [3.0]

        `reach` is (..., 1326), or (B, ..., 1326) for B boards, and the result has its shape and its
        dtype, float32 or float64. Integers and booleans count as float64. On a flop or turn, the
        payoff is the mean over the run-outs. Combos that cannot be dealt count as 0, and get 0.
        `out` may be `reach` itself. After an error, any other `out` is partly written.
        """
        values = self._values_at_once((win, tie, lose), reach, out, workers)
        if values is not None:
            return values
        payoffs = _payoff(win, "win"), _payoff(tie, "tie"), _payoff(lose, "lose")
        return self._values(payoffs, reach, out, workers)

    def fold(self, reach: Rows, *, out: Array | None = None, workers: int = 1) -> Array:
        """For each combo, the reach of the opponent's combos that it meets. See `showdown`.

        >>> Terminals("Ks9s4d2sJh").fold(Range("AA").weights)[combo_index(["AhQh"])].tolist()
        [3.0]
        """
        values = self._values_at_once(None, reach, out, workers)
        return self._values(None, reach, out, workers) if values is None else values

    def __reduce__(self) -> tuple[Any, ...]:
        boards, dead = self._cards
        return partial(type(self), dead=dead, variant=self._variant.name), (boards,)

    def __repr__(self) -> str:
        boards = f"{self._shape[0]:,} boards" if self._shape else format_cards(self._cards[0])
        return f"<Terminals of {boards}, {self._variant.name}>"

    def _values(self, payoffs: _Payoffs, reach: Rows, out: Array | None, workers: int) -> Array:
        given = self._read_reach(reach)
        dtype = np.dtype(given.dtype.type if given.dtype.kind == "f" else float)
        result = usable_output(out, given.shape, dtype)
        limit = largest_weight(dtype.itemsize, payoffs)
        if np.may_share_memory(result, given):
            _refuse_beyond(limit, given)  # before any of it is overwritten
            given = given.copy()
        values = result if result.flags.carray else np.empty(given.shape, dtype)
        weights = given
        if given.dtype != dtype or not (given.flags.c_contiguous and given.flags.aligned):
            values[...] = given
            weights = values

        def write_chunk(start: int, stop: int) -> None:
            if not self._write_values(payoffs, weights, values, start, stop):
                _refuse_beyond(limit, given)
                raise bad_argument("reach", "reach changed while it was being read")

        rivers = 1 if payoffs is None else max(self._most_rivers, 1)
        run_chunks(write_chunk, given.size // COUNT, max(2, _RIVERS_IN_A_CHUNK // rivers), workers)
        if values is not result:
            result[...] = values
        return result

    def _read_reach(self, reach: Rows) -> Array:
        given = regular_array(reach, "reach")
        if given.dtype.kind not in "biu" and given.dtype.type not in (np.float32, np.float64):
            kind = given.dtype if given.ndim else type(reach).__name__
            raise TypeError(f"reach must be an array of float32 or float64, not {kind}")
        if given.shape[-1:] != (COUNT,) or given.shape[:-1][: len(self._shape)] != self._shape:
            wanted = ", ".join(map(str, (*self._shape, "...", COUNT)))
            raise bad_argument("reach", f"reach must have the shape ({wanted}), not {given.shape}")
        return given


def _payoff(value: Any, name: str) -> float:
    if not is_number(value):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    if value != value or abs(value) > LARGEST_PAYOFF:
        raise bad_argument(name, f"{name} must be a finite number, of size 10^15 at most")
    return float(value)


def _refuse_beyond(limit: float, reach: Array) -> None:
    is_beyond = ~((reach >= -limit) & (reach <= limit))
    if is_beyond.any():
        value, row = first_of(reach, is_beyond)
        *lead, combo = row if isinstance(row, tuple) else (row,)
        fault = "is not finite"
        if np.isfinite(value):
            fault = f"is too large: with these payoffs, sums of {reach.dtype} allow {limit:.3g}"
        where = lead[0] if len(lead) == 1 else tuple(lead) or None
        raise bad_argument("reach", f"the reach {value} of combo {combo} {fault}", where)
