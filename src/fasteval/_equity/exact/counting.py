"""What the exact methods share."""

from abc import abstractmethod
from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from fasteval._base.types import Floats, Progress
from fasteval._core.exact import Counter, shares_in
from fasteval._equity.question import Method
from fasteval._equity.results import Equity, Shares, equity_from


class Counting(NamedTuple):
    counter: Counter
    order: Sequence[int]  # the seats, as the counter has them


class Exact(Method):
    @abstractmethod
    def count(self, workers: int, progress: Progress | None) -> tuple[Shares, float]:
        """Also the weight of all deals, which is in proportion to the chance of the board."""

    def counting(self) -> Counting | None:
        """The method as one brief call of the core, for any spot of this shape."""
        return None

    def run(self, workers: int, progress: Progress | None) -> Equity:
        spot, counting = self.question.spot, self.counting()
        found = counting and counting.counter.shares(spot, counting.order)
        return equity_from((found or self.count(workers, progress))[0], spot.variant)

    def from_totals(
        self, totals: Floats, order: Sequence[int], units: Sequence[float]
    ) -> tuple[Shares, float] | None:
        """What `count` gives, where each range's weights are in a unit; or None if too light."""
        found = shares_in(totals, order)
        return found and (found[0], found[1] / self.question.spot.runouts * prod(units))
