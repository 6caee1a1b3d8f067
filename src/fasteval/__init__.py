"""Fast, exact Texas Hold'em: hand evaluation, equity and showdowns."""

from fasteval import _startup
from fasteval._cards import deal, format_cards, parse_many
from fasteval._core.cards import parse_cards
from fasteval._core.evaluator import backend, evaluate
from fasteval._equity.choice import equity
from fasteval._equity.known import equity_many
from fasteval._equity.views import combo_equity, next_card, outs
from fasteval._errors import InputError
from fasteval._evaluation import evaluate_many
from fasteval._hands import Category, category, describe
from fasteval._include import get_include
from fasteval._ranges.combos import COMBOS, combo_index
from fasteval._ranges.value import Range
from fasteval._rows import NO_CARD
from fasteval._showdown.many import allin_ev_many, showdown_many
from fasteval._showdown.single import allin_ev, showdown

__version__ = "0.1.0"
__all__ = [
    "COMBOS",
    "NO_CARD",
    "Category",
    "InputError",
    "Range",
    "allin_ev",
    "allin_ev_many",
    "backend",
    "category",
    "combo_equity",
    "combo_index",
    "deal",
    "describe",
    "equity",
    "equity_many",
    "evaluate",
    "evaluate_many",
    "format_cards",
    "get_include",
    "next_card",
    "outs",
    "parse_cards",
    "parse_many",
    "showdown",
    "showdown_many",
]

_startup.choose_backend()
