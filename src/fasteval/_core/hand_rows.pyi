from collections.abc import Callable, Iterable
from typing import Any, final

from fasteval._base.types import Array, Floats
from fasteval._core.opponent import Opponent
from fasteval._core.quick_sampling import QuickSampler

@final
class HandRows:
    def __init__(self, opponent: Opponent, sampler: QuickSampler | None) -> None: ...
    def advance(
        self,
        cards: Any,
        opponents: Array,
        results: list[Floats],
        row: int,
        solve: Callable[[int], Iterable[float]],
    ) -> int: ...
    def first_bad(self, cards: Any, opponents: Array) -> int: ...
