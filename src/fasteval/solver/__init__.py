"""Equilibria: of heads-up games after the flop, and of push or fold.

>>> solution = solve(["AA,76s", "KK"], "Qs9h4d3c2s", pot=100, stack=100, bets=[1])
>>> solution.node().actions
('check', 'bet 100')
"""

from fasteval.solver._api import size, solve
from fasteval.solver._hits import ActionHits
from fasteval.solver._node import Node
from fasteval.solver._plan import Size
from fasteval.solver._push_fold.chart import Chart, push_fold
from fasteval.solver._report import report
from fasteval.solver._solution import Solution, load

__all__ = [
    "ActionHits",
    "Chart",
    "Node",
    "Size",
    "Solution",
    "load",
    "push_fold",
    "report",
    "size",
    "solve",
]
