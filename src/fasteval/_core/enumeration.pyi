from typing_extensions import disjoint_base

from fasteval._base.types import Array, Floats

@disjoint_base
class Deals:
    def __init__(self, weights: Floats, board: tuple[int, ...], dead: tuple[int, ...]) -> None: ...
    def count(self, odometer: Array, stop: int, totals: Floats) -> None: ...
