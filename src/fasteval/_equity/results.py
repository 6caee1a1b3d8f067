"""The results of equity calculations."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

import numpy as np

from fasteval._base.moved import answer_to_old_names
from fasteval._base.results import Result, plain
from fasteval._base.tables import Table, Tabular, spread
from fasteval._base.types import Array, Floats
from fasteval._core.cards import card_name
from fasteval._model.subjects import Named, board_note, headed, matchup, player_names
from fasteval._model.variant import Variant

_LINE_WIDTH = 88
_NO_ERRORS = [np.frombuffer(bytes(8 * seats)) for seats in range(16)]  # which nobody can change

Shares = Floats | Sequence[Sequence[float] | Floats]  # rows of equity, win, tie and any low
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
        """The result in plain JSON types. It has `high` and `low` only in hi/lo.

        >>> list(hand_equity("AhKh").to_dict())
        ['equity', 'win', 'tie', 'stderr', 'exact']
        """
        fields: dict[str, Any] = super().to_dict()  # type: ignore[misc]
        return {**fields, **plain(self._halves())}

    def _halves(self) -> dict[str, _Share]:
        return {} if self._low is None else {"high": self.high, "low": self.low}

    def _shares(self) -> dict[str, _Share]:
        return {name: getattr(self, name) for name in ("equity", "win", "tie")} | self._halves()


class Equity(_Halves[Floats], Named, Tabular, Result):
    """The result of `equity`, with arrays by player.

    `equity` is the share of the pot, and `stderr` its standard error. `win` is the chance of the
    whole pot, and `tie` that of a part. `high` and `low` are the two parts of the equity in hi/lo.
    `exact` says that every deal was counted; otherwise `trials` of them were sampled.

    >>> result = equity(["AhKh", "AsKd"], "2h7hJc")
    >>> result.win.round(3).tolist(), result.tie.round(3).tolist(), result.exact
    ([0.364, 0.0], [0.636, 0.636], True)
    """

    equity: Floats
    win: Floats
    tie: Floats
    stderr: Floats
    exact: bool
    trials: int
    _low: Floats | None = None

    def _table(self) -> Table:
        seats = len(self.equity)
        players = {"seat": range(seats), "player": player_names(self._subject, seats)}
        errors = {} if self.exact else {"stderr": self.stderr}
        note = f"{board_note(self._subject)}{precision(self).capitalize()}."
        columns = {**players, **self._shares(), **errors}
        return Table(columns, note, exceptions={"stderr": ".4%"})


def equity_from(
    shares: Shares, variant: Variant, stderr: Floats | None = None, trials: int = 0
) -> Equity:
    """It is exact unless it has trials."""
    rows = np.asarray(shares, float)
    rows.setflags(write=False)
    result = object.__new__(Equity)  # as its constructor would take a sixth of a quick call
    fields = vars(result)
    fields["equity"], fields["win"], fields["tie"] = rows[0], rows[1], rows[2]
    fields["stderr"] = _NO_ERRORS[rows.shape[1]] if stderr is None else stderr
    fields["exact"], fields["trials"] = not trials, trials
    fields["_low"] = rows[3] if variant.has_low else None
    return result


def precision(result: Equity) -> str:
    """How far a result can be trusted, in words."""
    if result.exact:
        return "exact"
    return f"sampled: {result.trials:,} trials, standard error up to {result.stderr.max():.4%}"


class Equities(_Halves[Floats], Tabular, Result):
    """The result of `equity_many`: the exact `equity`, `win` and `tie` of `Equity`, each (N, P).

    >>> equity_many([["AhKh", "QsQd"], ["AhKh", "2c2d"]]).win.round(3).tolist()
    [[0.46, 0.536], [0.498, 0.496]]
    """

    equity: Floats
    win: Floats
    tie: Floats
    _low: Floats | None = None

    def _table(self) -> Table:
        return Table({"row": range(len(self.equity)), **spread(**self._shares())})


class HandEquity(_Halves[float], Named, Result):
    """The result of `hand_equity`: the fields of `Equity` for one hand, as plain numbers.

    >>> result = hand_equity("AhKh", "2h7hJc", "AK")
    >>> round(result.win, 3), round(result.tie, 3), result.exact
    (0.364, 0.631, True)
    """

    equity: float
    win: float
    tie: float
    stderr: float
    exact: bool
    _low: float | None = None

    def __str__(self) -> str:
        shares = ", ".join(f"{name} {share:.2%}" for name, share in self._shares().items())
        trust = "exact" if self.exact else f"sampled: standard error {self.stderr:.4%}"
        return headed(self._subject, f"{shares} ({trust})")


class HandEquities(_Halves[Floats], Tabular, Result):
    """The result of `hand_equity_many`: the fields of `HandEquity`, as arrays by row.

    >>> hand_equity_many(["AhKh", "7c7d"], opponents=[5, 1], rng=1).exact.tolist()
    [False, True]
    """

    equity: Floats
    win: Floats
    tie: Floats
    stderr: Floats
    exact: Array
    _low: Floats | None = None

    def _table(self) -> Table:
        trust = {"stderr": self.stderr, "exact": self.exact}
        columns = {"row": range(len(self.equity)), **self._shares(), **trust}
        return Table(columns, exceptions={"stderr": ".4%"})


class NextCard(Named, Tabular, Result):
    """The result of `next_card`: `equity` and `stderr`, each (52, P), and whether all is `exact`.

    A card that cannot come has NaN.

    >>> next_card(["AhKh", "QsQd"], "2h7hJc3s").equity[parse_cards("4h")].tolist()
    [1.0, 0.0]
    """

    equity: Floats
    stderr: Floats
    exact: bool

    def _cards(self) -> list[int]:
        cards: list[int] = np.flatnonzero(~np.isnan(self.equity[:, 0]))[::-1].tolist()
        return cards

    def _table(self) -> Table:
        cards = self._cards()
        numbers = spread(
            equity=self.equity[cards], stderr=None if self.exact else self.stderr[cards]
        )
        return Table({"card": list(map(card_name, cards)), **numbers})

    def __str__(self) -> str:
        cells = [
            card_name(card) + "".join(f"{share:8.2%}" for share in self.equity[card])
            for card in self._cards()
        ]
        across = max(1, _LINE_WIDTH // (len(cells[0]) + 3))
        lines = ["   ".join(cells[at : at + across]) for at in range(0, len(cells), across)]
        return "\n".join([*lines, matchup(self._subject)]).rstrip()

    _repr_html_ = Result._repr_html_  # the table would hide most cards


answer_to_old_names(__name__)
