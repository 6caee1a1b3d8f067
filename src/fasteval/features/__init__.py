"""Tools for solvers and bots: terminal values, a dense index, exact features and buckets.

`CLASSES` has the 169 names of Hold'em's holes, row by row through the grid of `Range.grid`, and
`COMBO_CLASSES` has each combo's position there. That is not the order of `Indexer((2,))`.

>>> CLASSES[:3], CLASSES[COMBO_CLASSES[combo_index("Ah7d")]]
(('AA', 'AKs', 'AQs'), 'A7o')
"""

from fasteval._base import moved as _moved
from fasteval._ranges.combos import CLASSES, COMBO_CLASSES
from fasteval.features._abstraction import Abstraction
from fasteval.features._canonical import canonical, canonical_boards, canonical_many
from fasteval.features._histograms import Histograms, equity_histograms
from fasteval.features._indexer import Indexer
from fasteval.features._potential import Potential, hand_potential
from fasteval.features._terminals import Terminals

__all__ = [
    "CLASSES",
    "COMBO_CLASSES",
    "Abstraction",
    "Histograms",
    "Indexer",
    "Potential",
    "Terminals",
    "canonical",
    "canonical_boards",
    "canonical_many",
    "equity_histograms",
    "hand_potential",
]

_moved.answer_to_old_names(__name__)
