"""Fast, exact Hold'em, Omaha and short deck: hand evaluation, equity and showdowns.

>>> equity(["AhKh", "TT+,AK"], board="2h7hJc")
seat  player  equity     win     tie
   0  AhKh    52.65%  43.18%  18.94%
   1  TT+,AK  47.35%  37.88%  18.94%
Board 2h7hJc. Exact.

Cards are text like "AhKh", or ints from 0 to 51: 4 * rank + suit. Seats count from 0. A call whose
name ends in `_many` does its single call for each row of an array. These keywords are common:

    variant   the game: "holdem", "omaha", "omaha_hilo", "short_deck" and others
    workers   the number of threads, or -1 for every CPU; results do not depend on it
    rng       a seed, or anything else that `numpy.random.default_rng` takes
    progress  a function that is called with the fraction done

`COMBOS` lists the 1,326 holes of two cards, and `NO_CARD` pads a row of cards. Bad values raise
`InputError`. The modules `bulk`, `compat`, `features`, `game`, `histories`, `plot` and `solver`
load on first use. Examples leave out the imports of NumPy, and of the names in `fasteval` and their
own module.
"""

import importlib as _importlib
import typing as _typing

from fasteval._base import moved as _moved
from fasteval._base.errors import InputError
from fasteval._base.imports import LOADING as _LOADING
from fasteval._base.include import get_include
from fasteval._core import startup as _startup
from fasteval._core.cards import parse_cards
from fasteval._core.score import backend
from fasteval._model.card_rows import parse_many
from fasteval._model.cards import NO_CARD, format_cards
from fasteval._model.dealing import deal
from fasteval._model.rankings import Category
from fasteval._scoring.categories import category
from fasteval._scoring.description import Description, describe
from fasteval._scoring.many import evaluate_low_many, evaluate_many
from fasteval._scoring.single import evaluate, evaluate_low
from fasteval._showdown.many import allin_ev_many, showdown_many
from fasteval._showdown.results import AllInEV, AllInEVs, Pot, PotEquity, Showdown, Showdowns
from fasteval._showdown.single import showdown

__version__ = "0.1.0"
__all__ = [
    "COMBOS",
    "NO_CARD",
    "AllInEV",
    "AllInEVs",
    "AllInICM",
    "Category",
    "Classification",
    "Classifications",
    "ComboEquity",
    "Description",
    "Draw",
    "Equities",
    "Equity",
    "FlopGroups",
    "FlopReport",
    "HandEquities",
    "HandEquity",
    "Hits",
    "InputError",
    "Made",
    "NextCard",
    "Pot",
    "PotEquity",
    "Range",
    "Showdown",
    "Showdowns",
    "allin_ev",
    "allin_ev_many",
    "allin_icm",
    "backend",
    "category",
    "classify",
    "classify_many",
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
    "flop_report",
    "format_cards",
    "get_include",
    "hand_equity",
    "hand_equity_many",
    "icm",
    "next_card",
    "outs",
    "parse_cards",
    "parse_many",
    "showdown",
    "showdown_many",
]

# These load on first use, to keep `import fasteval` quick: the first that has a name gives it.
_LATE = (
    *("_model.labels", "_ranges.combos", "_ranges.hits", "_ranges.value", "_equity.results"),
    *("_equity.many", "_equity.api", "_equity.hands", "_equity.views"),
    *("_equity.by_combo.results", "_equity.by_combo.api"),
    *("_showdown.ev", "_study.classify", "_study.flops", "_study.tournaments"),
)
_MODULES = ("_migrations", "bulk", "compat", "features", "game", "histories", "plot", "solver")

if _typing.TYPE_CHECKING:
    from fasteval import _migrations, bulk, compat, features, game, histories, plot, solver  # noqa: F401
    from fasteval._equity.api import equity
    from fasteval._equity.by_combo.api import combo_equity
    from fasteval._equity.by_combo.results import ComboEquity
    from fasteval._equity.hands import hand_equity, hand_equity_many
    from fasteval._equity.many import equity_many
    from fasteval._equity.results import Equities, Equity, HandEquities, HandEquity, NextCard
    from fasteval._equity.views import next_card, outs
    from fasteval._model.labels import Draw, Made
    from fasteval._ranges.combos import COMBOS, combo_index
    from fasteval._ranges.hits import Hits
    from fasteval._ranges.value import Range
    from fasteval._showdown.ev import allin_ev
    from fasteval._study.classify import Classification, Classifications, classify, classify_many
    from fasteval._study.flops import FlopGroups, FlopReport, flop_report
    from fasteval._study.tournaments import AllInICM, allin_icm, icm
else:

    def __getattr__(name: str) -> object:
        if name in _MODULES:
            return _importlib.import_module(f"fasteval.{name}")
        for module in _LATE if name in __all__ else ():
            with _LOADING:
                names = vars(_importlib.import_module(f"fasteval.{module}"))
            if name in names:
                return globals().setdefault(name, names[name])
        raise AttributeError(f"module 'fasteval' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


_startup.choose_backend()
_moved.stand_in_for_old_modules()
