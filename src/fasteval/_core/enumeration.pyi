from typing import Any

from typing_extensions import disjoint_base

from fasteval._base.types import Array, Floats

@disjoint_base
class Deals:
    def __init__(
        self, ranges: list[Any], board: tuple[int, ...], dead: tuple[int, ...], variant: Any
    ) -> None: ...
    def count(self, odometer: Array, stop: int, totals: Floats) -> None: ...
