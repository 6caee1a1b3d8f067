"""Fast, exact Hold'em, Omaha and short deck: hand evaluation, equity and showdowns."""

import importlib as _importlib
import typing as _typing

from fasteval._base import moved as _moved
from fasteval._base.errors import InputError
from fasteval._base.include import get_include
from fasteval._core import startup as _startup
from fasteval._core.cards import parse_cards
from fasteval._core.evaluator import backend
from fasteval._equity.choice import equity
from fasteval._equity.hands import hand_equity, hand_equity_many
from fasteval._equity.known import equity_many
from fasteval._equity.results import (
    ComboEquity,
    Equities,
    Equity,
    HandEquities,
    HandEquity,
    NextCard,
)
from fasteval._equity.views import combo_equity, next_card, outs
from fasteval._model.card_rows import parse_many
from fasteval._model.cards import NO_CARD, format_cards
from fasteval._model.dealing import deal
from fasteval._model.rankings import Category
from fasteval._ranges.combos import COMBOS, combo_index
from fasteval._ranges.value import Range
from fasteval._scoring.categories import category
from fasteval._scoring.description import Description, describe
from fasteval._scoring.many import evaluate_low_many, evaluate_many
from fasteval._scoring.single import evaluate, evaluate_low
from fasteval._showdown.many import allin_ev_many, showdown_many
from fasteval._showdown.results import AllInEV, AllInEVs, Pot, PotEquity, Showdown, Showdowns
from fasteval._showdown.single import allin_ev, showdown

__version__ = "0.1.0"
__all__ = [
    "COMBOS",
    "NO_CARD",
    "AllInEV",
    "AllInEVs",
    "Category",
    "ComboEquity",
    "Description",
    "Equities",
    "Equity",
    "HandEquities",
    "HandEquity",
    "InputError",
    "NextCard",
    "Pot",
    "PotEquity",
    "Range",
    "Showdown",
    "Showdowns",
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
    "evaluate_low",
    "evaluate_low_many",
    "evaluate_many",
    "format_cards",
    "get_include",
    "hand_equity",
    "hand_equity_many",
    "next_card",
    "outs",
    "parse_cards",
    "parse_many",
    "showdown",
    "showdown_many",
]

if _typing.TYPE_CHECKING:
    from fasteval import bulk, compat, features, game, histories, plot  # noqa: F401
else:

    def __getattr__(name: str) -> object:
        """The public modules load on first use."""
        if name in ("bulk", "compat", "features", "game", "histories", "plot"):
            return _importlib.import_module(f"fasteval.{name}")
        raise AttributeError(f"module 'fasteval' has no attribute {name!r}")


_startup.choose_backend()
_moved.restore_old_names("fasteval", "fasteval._model.spots")
