import numpy as np

from fasteval._base.types import Array, CardArray

RUNOUT: np.dtype[np.void]
NO_SYMMETRY: CardArray

def list_runouts(board: tuple[int, ...], dead: tuple[int, ...], symmetries: CardArray) -> Array: ...
