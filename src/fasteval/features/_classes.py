"""The 169 classes of Hold'em holes, such as AKs."""

import numpy as np

from fasteval._base.types import Array
from fasteval._ranges.combos import CELLS, class_name

# Row by row through the 13 x 13 grid, which has AA top left and suited hands above the diagonal.
CLASSES: tuple[str, ...] = tuple(
    class_name(row, column) for row in range(13) for column in range(13)
)
# For each combo, the position of its class there.
COMBO_CLASSES: Array = np.frombuffer(CELLS.astype(np.int64).tobytes(), np.int64)
