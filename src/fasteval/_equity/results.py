"""The results of equity calculations."""

import numpy as np

from fasteval._base.messages import seat_names
from fasteval._base.results import Result
from fasteval._base.types import Array, Floats
from fasteval._core.cards import card_name
from fasteval._model.cards import CARDS
from fasteval._ranges.combos import by_cell, class_name

LEAST_WEIGHT = 1e-290  # of all deals; below it, doubles begin to lose digits


class Equity(Result):
    """For each player: the share of the pot, and how often it is won alone or shared."""

    equity: Floats
    win: Floats
    tie: Floats
    stderr: Floats
    exact: bool
    trials: int

    def __str__(self) -> str:
        lines = [
            f"{seat_names(seat)}: equity {equity:7.2%}, win {win:7.2%}, tie {tie:7.2%}"
            for seat, (equity, win, tie) in enumerate(
                zip(self.equity, self.win, self.tie, strict=True)
            )
        ]
        return "\n".join([*lines, precision(self)])


def precision(result: Equity) -> str:
    """How far a result can be trusted, in words."""
    if result.exact:
        return "exact"
    return f"sampled: {result.trials:,} trials, standard error up to {result.stderr.max():.4%}"


class Equities(Result):
    """Exact equity, win and tie for each row and seat."""

    equity: Floats
    win: Floats
    tie: Floats


class HandEquity(Result):
    """One hand's share of the pot, and how often it wins alone or shares."""

    equity: float
    win: float
    tie: float
    stderr: float
    exact: bool

    def __str__(self) -> str:
        trust = "exact" if self.exact else f"sampled: standard error {self.stderr:.4%}"
        return f"equity {self.equity:.2%}, win {self.win:.2%}, tie {self.tie:.2%} ({trust})"


class HandEquities(Result):
    """The fields of HandEquity, for each row."""

    equity: Floats
    win: Floats
    tie: Floats
    stderr: Floats
    exact: Array


class ComboEquity(Result):
    """Every combo's equity against a range, and its weight in the hero's overall equity."""

    equity: Floats
    weight: Floats
    overall: float

    def grid(self) -> Floats:
        """The weighted mean by class: (13, 13), and NaN outside the hero's range."""
        weights = by_cell(self.weight)
        sums = by_cell(self.weight * np.nan_to_num(self.equity))
        means: Floats = np.divide(sums, weights, out=np.full((13, 13), np.nan), where=weights > 0)
        return means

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
