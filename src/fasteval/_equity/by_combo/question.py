"""What is asked about many holes at once, and what a way of answering must offer."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from fasteval._base.types import Array, Progress
from fasteval._equity import costs
from fasteval._equity.by_combo.findings import Findings
from fasteval._equity.players import Players
from fasteval._equity.question import DrawnSeed
from fasteval._ranges.holes import cards_in


@dataclass(frozen=True)
class ComboQuestion:
    """About some holes for the first seat of `spot`. None has a card that is known to be gone."""

    spot: Players
    holes: Array  # as sets of cards
    places: Array  # of those holes in a range's weights
    seed: Callable[[], DrawnSeed]
    workers: int
    patience: float = costs.COMBO_PATIENCE

    @cached_property
    def shared(self) -> tuple[int, ...]:
        """The cards that all the holes have."""
        return cards_in(int(np.bitwise_and.reduce(self.holes)))

    @cached_property
    def opponents(self) -> Players:
        """The other seats, for whom the shared cards are dead."""
        spot = self.spot
        return Players(spot.seats[1:], spot.board, spot.dead + self.shared, spot.variant)

    def about(self, kept: Array) -> Self:
        """Fewer holes, which get a part of the time."""
        patience = self.patience * max(len(kept) / len(self.holes), costs.LEAST_COMBO_SHARE)
        return replace(self, holes=self.holes[kept], places=self.places[kept], patience=patience)


class Way(ABC):
    """To make one is to find out how many `seconds` it would take."""

    seconds: float

    @staticmethod
    @abstractmethod
    def applies(question: ComboQuestion) -> bool: ...

    def __init__(self, question: ComboQuestion) -> None:
        self.question = question

    @abstractmethod
    def run(self, findings: Findings, progress: Progress) -> Array:
        """Returns, for each hole, whether the opponents block it too often for this way."""
