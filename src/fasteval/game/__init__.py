"""No-limit Hold'em by the rules, one hand or a whole table."""

from fasteval._base.moved import restore_old_names as _restore_old_names
from fasteval.game._betting import IllegalAction, Legal
from fasteval.game._hand import Hand, View
from fasteval.game._table import Table
from fasteval.game._view import Action

__all__ = ["Action", "Hand", "IllegalAction", "Legal", "Table", "View"]

_restore_old_names("fasteval.game._stakes")
