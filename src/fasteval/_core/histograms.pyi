from fasteval._base.types import Array, Floats
from fasteval._core.sweeping import Ranges

def sweep_histograms(ranges: Ranges, runouts: Array, totals: Floats) -> None: ...
