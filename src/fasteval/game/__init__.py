"""No-limit Hold'em by the rules, one hand or a whole table."""

from fasteval.game._betting import IllegalAction
from fasteval.game._hand import Hand
from fasteval.game._table import Table

__all__ = ["Hand", "IllegalAction", "Table"]
