"""The best that is known so far of each of the hero's holes."""

from collections.abc import Callable

import numpy as np

from fasteval._base.errors import InputError
from fasteval._base.messages import fault
from fasteval._base.types import Array, Floats
from fasteval._base.watch import STEP_SECONDS, checkpoint
from fasteval._core.exact import ROUNDING
from fasteval._equity import costs
from fasteval._equity.players import Players
from fasteval._equity.question import DrawnSeed
from fasteval._equity.sample.deals import FairDeals

UNTRIED_ERROR = 0.5
_WEIGHING_DEALS = round((0.5 / costs.ROUGHEST) ** 2)


class Findings:
    """By hole: its `equity` and `stderr`, and the weight of the opponents' deals that it meets.

    A sample of several opponents gives that weight only in a unit of its own. Where units differ,
    deals that include the hero tell how often it holds the holes of each.
    """

    def __init__(
        self,
        spot: Players,
        holes: Array,
        weights: Floats,
        asked: Array,
        seed: Callable[[], DrawnSeed],
    ) -> None:
        self._spot, self._holes, self._weights, self._seed = spot, holes, weights, seed
        self.equity, self.stderr = np.full(len(holes), np.nan), np.full(len(holes), np.nan)
        self.stderr[asked], self._asked = UNTRIED_ERROR, len(asked)
        self._met = np.zeros(len(holes))
        self._units = np.zeros(len(holes), np.int32)  # 0 is that of the ranges' own weights
        self._times_dealt: Array | None = None

    def note_exact(self, places: Array, equity: Floats, met: Floats) -> None:
        """A hole that has no deal has an equity of NaN."""
        equity = np.where(equity < ROUNDING, 0, np.minimum(equity, 1))
        self.note(places, equity, equity * 0, met)

    def note(
        self, places: Array, equity: Floats, stderr: Floats, met: Floats, in_own_unit: bool = False
    ) -> None:
        may_mix_units = len(places) < self._asked and (in_own_unit or self._units.any())
        if may_mix_units and self._times_dealt is None and (self._weights[places] * met).any():
            self._times_dealt = self._count_deals()
        self.equity[places], self.stderr[places], self._met[places] = equity, stderr, met
        self._units[places] = self._units.max() + 1 if in_own_unit else 0

    def rule_out(self, places: Array) -> None:
        self.equity[places] = self.stderr[places] = np.nan
        self._met[places] = self._units[places] = 0

    def met(self) -> Floats:
        """All in one unit."""
        if self._times_dealt is None or not self._units[self._weights > 0].any():
            return self._met
        # Holes that were never dealt are still possible, so they get a part of a deal.
        dealt = np.maximum(np.bincount(self._units, self._times_dealt), 1e-3)
        found = np.bincount(self._units, self._weights * self._met)
        scales = np.divide(dealt, found, out=np.zeros(len(found)), where=found > 0)
        scaled: Floats = self._met * scales[self._units]
        return scaled

    def _count_deals(self) -> Array:
        try:
            deals = FairDeals(self._spot, _WEIGHING_DEALS, self._seed())
        except InputError:  # which must not pass for having no deal, as one has been found
            raise fault("too_rare", "players") from None
        step, heroes = max(1, int(STEP_SECONDS / deals.seconds)), []
        for start in range(0, _WEIGHING_DEALS, step):
            checkpoint()
            heroes.append(deals.draw(start, min(start + step, _WEIGHING_DEALS))[0][:, 0])
        dealt = np.sort(np.concatenate(heroes))
        checkpoint()
        return dealt.searchsorted(self._holes, "right") - dealt.searchsorted(self._holes)
