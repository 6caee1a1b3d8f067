"""What the exact methods share."""

from abc import abstractmethod
from collections.abc import Sequence
from math import prod

import numpy as np

from fasteval._base.types import Floats, Progress
from fasteval._core.exact import ROUNDING
from fasteval._equity.feasibility import refuse
from fasteval._equity.question import Method
from fasteval._equity.results import LEAST_WEIGHT, Equity, Shares, equity_from


class Exact(Method):
    @abstractmethod
    def count(self, workers: int, progress: Progress | None) -> tuple[Shares, float]:
        """Also the weight of all deals, which is in proportion to the chance of the board."""

    def run(self, workers: int, progress: Progress | None) -> Equity:
        return equity_from(self.count(workers, progress)[0], self.question.spot.variant)

    def run_for_hero(self, workers: int) -> list[float]:
        equity, win, tie, *low = self.count(workers, None)[0]
        return [
            float(equity[0]),
            float(win[0]),
            float(tie[0]),
            0.0,
            float(low[0][0]) if low else 0.0,
        ]

    def as_shares(self, totals: Floats, units: Sequence[float]) -> tuple[Shares, float]:
        """From sums over deals and run-outs, in which each seat's weights are in its own unit."""
        if not (whole := float(totals[0].sum())) > LEAST_WEIGHT:
            refuse(self.question.spot)
        shares = np.minimum(totals / whole, 1)
        shares[shares < ROUNDING] = 0
        return shares, whole / self.question.spot.runouts * prod(units)
