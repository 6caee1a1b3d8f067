from fasteval._core.ordering import Ranges
from fasteval._types import CardArray, Floats

def sweep_two(ranges: Ranges, runouts: CardArray, totals: Floats) -> None: ...
