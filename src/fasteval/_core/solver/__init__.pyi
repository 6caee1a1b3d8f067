from typing import Any

from typing_extensions import disjoint_base

from fasteval._base.types import Array, CardArray, Cards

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

@disjoint_base
class PreparedIndex:
    def _prepare(self, numbering: Any, variant: Any) -> None: ...
    def _index_cards(self, cards: Cards) -> int: ...
    def _index_rows(self, cards: CardArray, indexes: Array) -> int: ...
    def _unindex_rows(self, indexes: Array, cards: CardArray) -> None: ...
    def _count_deals(self, indexes: Array, counts: Array) -> None: ...

def canonical_rows(
    boards: CardArray,
    holes: CardArray,
    new_boards: CardArray,
    new_holes: CardArray,
    variant: object,
) -> int: ...
