"""The `_many` functions over pandas, Polars, Arrow and Dask tables, dicts of lists, and files.

A function that takes a table returns the same kind with result columns added, and a lazy table
stays lazy. Anything else with `__arrow_c_stream__`, such as a DuckDB relation, gives a
`pyarrow.RecordBatchReader`. Seats count from 1, as the column names do. These keywords are common:

    columns     maps a role, such as "hand1", to the table's own name for that column
    prefix      goes before the name of every added column
    keep_going  puts the cause of a bad row in an `error` column, instead of raising
    variant     is the game of every row that names none in a column `variant`; not for `classify`

Where there is money, `decimal` is the decimal mark in text like "1,250". It is needed only if no
other amount shows the mark. A column that would change the answer is read, or refused until its
role is mapped, if only to "".
"""

from collections.abc import Mapping
from decimal import Decimal
from typing import Literal

from fasteval._base.types import Progress, Seed
from fasteval.bulk._classify_job import ClassifyJob
from fasteval.bulk._equity_job import EquityJob
from fasteval.bulk._files import FileSummary, run_file, write_result
from fasteval.bulk._jobs import EvaluateJob
from fasteval.bulk._plan import Settings
from fasteval.bulk._pot_jobs import AllInJob, ShowdownJob
from fasteval.bulk._tables import Table as _Table
from fasteval.bulk._tables import add_columns

__all__ = [
    "FileSummary",
    "allin_ev",
    "classify",
    "equity",
    "evaluate",
    "run_file",
    "showdown",
    "write_result",
]


def evaluate(
    table: _Table,
    *,
    columns: Mapping[str, str] | None = None,
    prefix: str = "",
    keep_going: bool = False,
    workers: int = 1,
    progress: Progress | None = None,
    variant: str = "holdem",
) -> _Table:
    """Add `score`, `category` and `description`, from `cards`, or from `hand1` and `board`.

    >>> import pandas as pd
    >>> evaluate(pd.DataFrame({"hand1": ["KhKd"], "board": ["Kc7s7d"]}))
      hand1   board  score    category                       description
    0  KhKd  Kc7s7d   7278  FULL_HOUSE  Full house, kings full of sevens
    """
    settings = Settings(columns, prefix, keep_going, workers, variant)
    return add_columns(table, EvaluateJob(settings), progress)


def classify(
    table: _Table,
    *,
    columns: Mapping[str, str] | None = None,
    prefix: str = "",
    keep_going: bool = False,
    workers: int = 1,
    progress: Progress | None = None,
) -> _Table:
    """Add `made` and `draws` in words, from a Hold'em `hand1` and a `board` of 3 to 5 cards.

    With `keep_going`, a row with no hole or no board has null results. With a column `hole` in
    place of `hand1` it always has, and so has a row of another variant.

    >>> import pandas as pd
    >>> classify(pd.DataFrame({"hand1": ["AhJh", "Ts8s"], "board": "2h7hJc"}))
      hand1   board      made                       draws
    0  AhJh  2h7hJc  top pair  flush draw, nut flush draw
    1  Ts8s  2h7hJc   nothing                     gutshot
    """
    settings = Settings(columns, prefix, keep_going, workers, "holdem")
    return add_columns(table, ClassifyJob(settings), progress)


def equity(
    table: _Table,
    *,
    method: Literal["auto", "exact", "sample"] = "auto",
    stderr: float | None = None,
    trials: int | None = None,
    rng: Seed = None,
    overlap: Literal["raise", "first", "last", "max"] = "raise",
    columns: Mapping[str, str] | None = None,
    prefix: str = "",
    keep_going: bool = False,
    workers: int = 1,
    progress: Progress | None = None,
    variant: str = "holdem",
) -> _Table:
    """Add each seat's `equity`, `win`, `tie` and `stderr`, from `hand1`..., `board` and `dead`.

    A hand may be a range. Only such rows follow `method`, `stderr`, `trials`, `rng` and `overlap`.
    The seats in `folded` get nothing, and their cards are dead. A column `hole` may stand for
    `hand1`: it plays a random hand unless there is a `hand2`, and has null results where empty.

    >>> import pandas as pd
    >>> spots = pd.DataFrame({"Hero": "AhKh", "Villain": ["QsQd", "TT+,AK"], "board": "2h7hJc"})
    >>> equity(spots, columns={"hand1": "Hero", "hand2": "Villain"})["equity1"].round(3).tolist()
    [0.544, 0.527]
    """
    settings = Settings(columns, prefix, keep_going, workers, variant)
    return add_columns(table, EquityJob(settings, method, stderr, trials, rng, overlap), progress)


def showdown(
    table: _Table,
    *,
    chip: Decimal | float | str = 1,
    decimal: Literal[".", ","] | None = None,
    columns: Mapping[str, str] | None = None,
    prefix: str = "",
    keep_going: bool = False,
    workers: int = 1,
    progress: Progress | None = None,
    variant: str = "holdem",
) -> _Table:
    """Add each seat's `place` and, given `bet1`..., its `payout`. `chip` is the smallest chip.

    >>> import pandas as pd
    >>> spot = {"hand1": "AhAd", "hand2": "KhKd", "board": "2c7d9h3s4c", "bet1": 50, "bet2": 80}
    >>> showdown(pd.DataFrame([spot]))[["place1", "place2", "payout1", "payout2"]]
       place1  place2  payout1  payout2
    0       1       2      100       30
    """
    settings = Settings(columns, prefix, keep_going, workers, variant, decimal)
    return add_columns(table, ShowdownJob(settings, chip), progress)


def allin_ev(
    table: _Table,
    *,
    decimal: Literal[".", ","] | None = None,
    columns: Mapping[str, str] | None = None,
    prefix: str = "",
    keep_going: bool = False,
    workers: int = 1,
    progress: Progress | None = None,
    variant: str = "holdem",
) -> _Table:
    """Add each seat's expected payout, `ev`, in the units of the bets.

    >>> import pandas as pd
    >>> spot = {"hand1": "AhKh", "hand2": "QsQd", "board": "2h7hJc", "bet1": 50, "bet2": 80}
    >>> allin_ev(pd.DataFrame([spot]))[["ev1", "ev2"]].round(2)
         ev1    ev2
    0  54.44  75.56
    """
    settings = Settings(columns, prefix, keep_going, workers, variant, decimal)
    return add_columns(table, AllInJob(settings), progress)
