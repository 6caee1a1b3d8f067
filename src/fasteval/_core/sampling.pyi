from typing import Any, final

from typing_extensions import disjoint_base

from fasteval._base.types import Floats
from fasteval._core.dealer import Dealer

RUNOUTS_PER_DEAL: int
DEALS_IN_CROWD: int

@disjoint_base
class Sampler:
    def __init__(self, dealer: Dealer, twins: list[int]) -> None: ...
    def sample(
        self, seed: int, start: int, stop: int, batch_trials: int, totals: Floats
    ) -> None: ...

@final
class WheelSampler(Sampler):
    def __init__(
        self,
        dealer: Dealer,
        twins: list[int],
        wheels: list[Any],
        board: tuple[int, ...],
        dead: tuple[int, ...],
        variant: Any,
    ) -> None: ...

@final
class CrowdSampler(Sampler):
    def __init__(
        self,
        dealer: Dealer,
        twins: list[int],
        wheels: list[Any],
        board: tuple[int, ...],
        dead: tuple[int, ...],
        variant: Any,
        first_offers: float,
        offers: float,
    ) -> None: ...
