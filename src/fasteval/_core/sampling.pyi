from typing import Any, final

from fasteval._base.types import Floats
from fasteval._core.dealer import Dealer

RUNOUTS_PER_DEAL: int

@final
class Sampler:
    def __init__(
        self,
        wheels: list[Any],
        dealer: Dealer,
        board: tuple[int, ...],
        dead: tuple[int, ...],
        variant: Any,
        twins: list[int],
    ) -> None: ...
    def sample(
        self, seed: int, start: int, stop: int, batch_trials: int, totals: Floats
    ) -> None: ...
