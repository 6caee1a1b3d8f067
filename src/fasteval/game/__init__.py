"""Poker by the rules: one hand, a whole table, or thousands of hands at once."""

from fasteval.game._actions import Action, IllegalAction, Legal
from fasteval.game._batch import HandBatch, Legals
from fasteval.game._pettingzoo import pettingzoo_env
from fasteval.game._play import Hand, View
from fasteval.game._table import Table

__all__ = [
    "Action",
    "Hand",
    "HandBatch",
    "IllegalAction",
    "Legal",
    "Legals",
    "Table",
    "View",
    "pettingzoo_env",
]
