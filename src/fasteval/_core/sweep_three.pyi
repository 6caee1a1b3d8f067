from fasteval._base.types import CardArray, Floats
from fasteval._core.ordering import Ranges

def sweep_three(ranges: Ranges, runouts: CardArray, totals: Floats) -> None: ...
