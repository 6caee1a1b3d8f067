"""Independent random deals with full boards, for questions that are about more than one pot."""

import math

import numpy as np

from fasteval._base.messages import fault
from fasteval._base.types import Array, Seed
from fasteval._equity import costs
from fasteval._equity.players import Players
from fasteval._equity.question import Goal, Question
from fasteval._equity.sample.monte_carlo import MonteCarlo
from fasteval._equity.sample.rejection import Rejection
from fasteval._equity.sample.systematic import Systematic
from fasteval._equity.sample.tilting import Tilted


class FairDeals:
    """For about `count` deals, which take `seconds` each. The spot may have a single seat."""

    def __init__(self, spot: Players, count: int, rng: Seed) -> None:
        question = Question(spot, Goal(None, count), None, rng)
        rejection = Rejection(question)
        if (
            Tilted.applies(question)
            and count * rejection.sampler.draws * costs.DRAW > costs.LONG_REHEARSAL
        ):
            rejection = Tilted(question)
        self.method: MonteCarlo = rejection
        self.seconds = rejection.sampler.draws * costs.DRAW
        if spot.variant.has_combos and count * self.seconds > costs.CYCLES_PAY:
            systematic = Systematic(question)
            if systematic.dealing.seconds < self.seconds:
                self.method, self.seconds = systematic, systematic.dealing.seconds
        if self.seconds == math.inf:
            raise fault("no_deal_found", "players")
        self.seconds += costs.FINISH_DEAL
        self.method.sampler.restart(question.seed(), 0)  # it was weighed with a fixed one

    def draw(self, start: int, stop: int) -> tuple[Array, Array]:
        """On any thread, these deals' holes (N, seats) and boards (N,), as sets of cards."""
        order = self.method.order
        cards = np.empty((stop - start, len(order) + 1), np.uint64)
        self.method.sampler.fill_deals(start, cards)
        return cards.take(np.argsort(order), axis=1), cards[:, -1].copy()
