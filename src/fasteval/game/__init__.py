"""Poker by the rules: one hand, a whole table, or thousands of hands at once."""

from fasteval._base.moved import restore_old_names as _restore_old_names
from fasteval.game._actions import Action, IllegalAction, Legal
from fasteval.game._batch import HandBatch, Legals
from fasteval.game._hand import Hand, View
from fasteval.game._table import Table

__all__ = ["Action", "Hand", "HandBatch", "IllegalAction", "Legal", "Legals", "Table", "View"]

_restore_old_names("fasteval.game", "fasteval.game._format_1", "fasteval.game._stakes")
