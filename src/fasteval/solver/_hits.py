"""How each kind of hand plays at a node."""

from typing import Any

import numpy as np

from fasteval._base.results import Result, plain
from fasteval._base.tables import Table, Tabular
from fasteval._base.types import Floats
from fasteval._model.labels import in_words, label_named
from fasteval._ranges.hits import ByLabel


class ActionHits(Tabular, Result, module="fasteval.solver"):
    """The result of `Node.hits`, for the made hands and draws that the player holds there.

    `shares` and `frequencies` are dicts by label, like those of `Hits`.

    >>> solution = solve(["AA,76s", "KK"], "Qs9h4d3c2s", pot=100, stack=100, bets=[1])
    >>> round(solution.node().hits().shares["overpair"], 2)
    0.6
    """

    actions: tuple[str, ...]
    _shares: dict[str, float]
    _frequencies: dict[str, Floats]
    _heading: str

    @property
    def shares(self) -> dict[Any, float]:
        """Each label's part of the range."""
        return ByLabel(self._shares)

    @property
    def frequencies(self) -> dict[Any, Floats]:
        """For each label, an array by action."""
        return ByLabel(self._frequencies)

    def to_dict(self) -> dict[str, Any]:
        return {name: plain(getattr(self, name)) for name in ("actions", "shares", "frequencies")}

    def _table(self) -> Table:
        labels = [in_words(label_named(name)) for name in self.shares]
        by_action = np.reshape(list(self.frequencies.values()), (-1, len(self.actions))).T
        columns = {"label": labels, "share": list(self.shares.values())}
        return Table(columns | dict(zip(self.actions, by_action, strict=True)), f"{self._heading}.")
