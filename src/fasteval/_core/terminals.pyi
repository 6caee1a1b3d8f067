from typing import Any

from typing_extensions import disjoint_base

from fasteval._base.types import Array, CardArray

LARGEST_PAYOFF: float

def largest_weight(number_size: int, payoffs: tuple[float, float, float] | None) -> float: ...

@disjoint_base
class PreparedBoards:
    @property
    def _most_rivers(self) -> int: ...
    def _prepare(self, boards: CardArray, dead: CardArray, variant: Any, is_batch: bool) -> int: ...
    def _write_values(
        self,
        payoffs: tuple[float, float, float] | None,
        reach: Array,
        out: Array,
        start: int,
        stop: int,
    ) -> bool: ...
    def _values_at_once(self, payoffs: Any, reach: Any, out: Any, workers: Any) -> Array | None: ...
