"""The results of equity calculations."""

from dataclasses import field
from typing import Any, Generic, TypeVar

import numpy as np

from fasteval._base.messages import seat_names
from fasteval._base.results import Result, plain
from fasteval._base.types import Array, Floats
from fasteval._core.cards import card_name
from fasteval._model.cards import CARDS
from fasteval._model.variant import Variant
from fasteval._ranges.combos import by_cell, class_name

LEAST_WEIGHT = 1e-290  # of all deals; below it, doubles begin to lose digits


_Share = TypeVar("_Share", float, Floats)


class _Halves(Generic[_Share]):
    """The two parts of `equity`. Unless the variant is hi/lo, the high is all of it."""

    equity: _Share
    _low: _Share | None

    @property
    def high(self) -> _Share:
        """The share of the pot that the high hand earns."""
        return abs(self.equity - self.low)

    @property
    def low(self) -> _Share:
        """The share of the pot that the low hand earns."""
        return self.equity * 0 if self._low is None else self._low

    def to_dict(self) -> dict[str, Any]:
        names = () if self._low is None else ("high", "low")
        fields: dict[str, Any] = super().to_dict()  # type: ignore[misc]
        return fields | {name: plain(getattr(self, name)) for name in names}


class Equity(_Halves[Floats], Result):
    """For each player: the share of the pot, and how often it wins all of it or part of it."""

    equity: Floats
    win: Floats
    tie: Floats
    stderr: Floats
    exact: bool
    trials: int
    _low: Floats | None = field(default=None, repr=False)

    def __str__(self) -> str:
        lines = [
            f"{seat_names(seat)}: equity {equity:7.2%}, win {win:7.2%}, tie {tie:7.2%}"
            for seat, (equity, win, tie) in enumerate(
                zip(self.equity, self.win, self.tie, strict=True)
            )
        ]
        if self._low is not None:
            halves = zip(lines, self.high, self.low, strict=True)
            lines = [f"{line}, high {high:7.2%}, low {low:7.2%}" for line, high, low in halves]
        return "\n".join([*lines, precision(self)])


def equity_from(
    shares: Floats | list[Floats], variant: Variant, stderr: Floats | None = None, trials: int = 0
) -> Equity:
    """From rows of equity, win, tie and, if there is one, low. It is exact unless it has trials."""
    errors = np.zeros(len(shares[0])) if stderr is None else stderr
    low = shares[3] if variant.has_low else None
    return Equity(shares[0], shares[1], shares[2], errors, not trials, trials, low)


def precision(result: Equity) -> str:
    """How far a result can be trusted, in words."""
    if result.exact:
        return "exact"
    return f"sampled: {result.trials:,} trials, standard error up to {result.stderr.max():.4%}"


class Equities(_Halves[Floats], Result):
    """Exact equity, win and tie for each row and seat."""

    equity: Floats
    win: Floats
    tie: Floats
    _low: Floats | None = field(default=None, repr=False)


class HandEquity(_Halves[float], Result):
    """One hand's share of the pot, and how often it wins alone or shares."""

    equity: float
    win: float
    tie: float
    stderr: float
    exact: bool
    _low: float | None = field(default=None, repr=False)

    def __str__(self) -> str:
        trust = "exact" if self.exact else f"sampled: standard error {self.stderr:.4%}"
        halves = "" if self._low is None else f", high {self.high:.2%}, low {self.low:.2%}"
        return f"equity {self.equity:.2%}, win {self.win:.2%}, tie {self.tie:.2%}{halves} ({trust})"


class HandEquities(_Halves[Floats], Result):
    """The fields of HandEquity, for each row."""

    equity: Floats
    win: Floats
    tie: Floats
    stderr: Floats
    exact: Array
    _low: Floats | None = field(default=None, repr=False)


class ComboEquity(Result):
    """Every combo's equity against a range, and its weight in the hero's overall equity."""

    equity: Floats
    weight: Floats
    overall: float
    _grid_size: int = 13

    def grid(self) -> Floats:
        """The weighted mean by class, as in `Range.grid`; NaN outside the hero's range."""
        weights = by_cell(self.weight)
        sums = by_cell(self.weight * np.nan_to_num(self.equity))
        means: Floats = np.divide(sums, weights, out=np.full((13, 13), np.nan), where=weights > 0)
        return means[: self._grid_size, : self._grid_size]

    def __repr__(self) -> str:
        return f"<Equity {self.overall:.2%} over {np.count_nonzero(self.weight)} combos>"

    def __str__(self) -> str:
        rows = [
            " ".join(
                f"{class_name(row, column):3} {'-' if np.isnan(equity) else f'{equity:.0%}':>4}"
                for column, equity in enumerate(line)
            )
            for row, line in enumerate(self.grid())
        ]
        return "\n".join([*rows, f"overall {self.overall:.2%}"])


class NextCard(Result):
    """Equity and its standard error by next card and seat; NaN where the card cannot come."""

    equity: Floats
    stderr: Floats
    exact: bool

    def __str__(self) -> str:
        return "\n".join(
            card_name(card) + "".join(f"{share:9.2%}" for share in self.equity[card])
            for card in reversed(range(CARDS))
            if not np.isnan(self.equity[card, 0])
        )
